use erie_formats::Platform::{Edas, Other};
use erie_formats::{Export, Import};

use super::Chair;
use crate::{assert_fails, named};

const PAPERS: &str = "#,Title,Status,Authors with affiliation and country,Author 1 email,\
    Author 1 given,Author 1 surname,Author 1 affiliation,Author 1 email\n\
    1570000001,Fog,Active,,old@x.org,Ivo,Brandt,none,ivo@x.org\n\
    1570000002,Rain,active,\"Lena Voss and Tom Adler (Hill (HI), Chile)\"\n1570000003,Hail,WITHDRAWN\n";

fn edas(conflicts: &str) -> Chair {
    let reviewers = "EDAS ID,Name\n11,Ann Oak\n12,Bo Elm\n";
    Chair::with(&[
        ("c-papers.csv", PAPERS),
        ("c-tpc.csv", reviewers),
        ("c-conflicts.csv", conflicts),
    ])
}

#[test]
fn conflicts_come_as_pairs_or_as_a_matrix_either_way_round() {
    for conflicts in [
        "Paper,Reviewer,Conflict\n1570000002,11,co-author\n1570000001,11,no\n1570000003,12\n",
        "Conflicts\n\nPaper;Title;11;12\n1570000001;Fog;0;\n1570000002;Rain;x;0\n",
        ",1570000001,1570000002,1570000003\n11,,advisor,1\n12,0,0,0\n",
    ] {
        let chair = edas(conflicts);
        chair.import(Import::new(Edas)).unwrap();
        let conference = chair.conference();
        assert_eq!(named(&conference, &conference.conflicts), ["1570000002/11"], "{conflicts}");
        let [fog, rain] = conference.submissions() else { panic!() };
        assert_eq!(
            [&fog.document.authors[0].email, &fog.document.authors[0].affiliation],
            ["ivo@x.org", ""]
        );
        assert_eq!(rain.document.authors[0].affiliation, "Hill (HI), Chile");
    }
    assert_fails(
        edas("Paper,11,13\n1570000001,,x\n").import(Import::new(Edas)),
        &["row 2", "\"13\""],
    );
    assert_fails(
        edas("Paper,Reviewer\n1570000001,13\n").import(Import::new(Edas)),
        &["row 2", "\"13\""],
    );
}

#[test]
fn a_mapping_names_the_files_the_columns_and_the_upload() {
    let mapping = r#"
        papers = { file = "a.csv", id = "Nr", title = "Titel" }
        reviewers = { file = "b.csv", id = "Kürzel", max_load = "Höchstens" }
        conflicts = { file = "c.csv", rows = "reviewers" }
        assigned = { file = "d.csv", paper = "Nr", reviewer = "Wer" }
        output = { columns = ["action", "reviewer", "title"], header = [], separator = ";", remove = "weg" }"#;
    let chair = |mapping: &str| {
        Chair::with(&[
            ("mapping.toml", mapping),
            ("a.csv", "Nr;Titel\n1;=Nebel\n2;Regen\n"),
            ("b.csv", "Kürzel;Höchstens\n1;4\n2;\n"),
            ("c.csv", ";1;2\n1;;x\n2;;\n"),
            ("d.csv", "Nr;Wer\n2;2\n"),
        ])
    };
    let import =
        |from: &str, to: &str| chair(&mapping.replace(from, to)).import(Import::new(Other));
    assert_fails(import(", rows = \"reviewers\"", ""), &["rows = "]);
    assert_fails(import("max_load", "most"), &["most", "max_load"]);
    assert_fails(import("Höchstens", "Maximal"), &["b.csv", "Maximal"]);
    assert_fails(import("conflicts =", "conflict ="), &["mapping.toml", "conflicts"]);

    let chair = chair(mapping);
    chair.import(Import::new(Other).reassign(true)).unwrap();
    let conference = chair.conference();
    assert_eq!(named(&conference, &conference.conflicts), ["2/1"]);
    assert_eq!(conference.reviewers()[0].max_load, Some(4));
    assert_eq!(
        chair.export(Export::new(Other), "1,2\n").unwrap().0,
        "weg;2;Regen\nadd;2;'=Nebel\n"
    );
}
