//! Authors and their details, wherever they are written.

use crate::read_with;

#[test]
fn further_columns_give_the_authors_details() {
    let conference = read_with(&[
        ("submissions.csv", "id,authors,emails,author affiliations\n1,Ivo Brandt; Lena Voss,i@a.org; l@b.org,Hill; Bay\n2,,,Hill; Bay\n3\n"),
        ("authors.csv", "paper,name,institute\n3,Tom Adler,Lake\n"),
        ("reviewers.csv", "id,company\nann,Bay\n"),
    ])
    .unwrap()
    .conference;
    let authors = conference.submissions().iter().flat_map(|paper| &paper.document.authors);
    let details: Vec<_> = authors.map(|it| format!("{}|{}", it.email, it.affiliation)).collect();
    assert_eq!(details, ["i@a.org|Hill", "l@b.org|Bay", "|Hill", "|Bay", "|Lake"]);
    assert_eq!(conference.submissions()[0].fields["author affiliations"], "Hill; Bay");
    assert_eq!(conference.reviewers()[0].person.affiliation, "Bay");
}

#[cfg(feature = "bibtex")]
#[test]
fn no_quirk_of_bibtex_costs_an_author() {
    let bib = r#"Exported by ann@a.edu
        @string{bo = "Bo Li"} @string{loop = loop # loop}
        @article{a, title={Fog}, author="Ann Reed and " # BO}
        @article(b, title="Fog (again)", author={Ann Reed AND Bo Li})
        @article{broken, title={Fog, author={Tom Adler}}
        @article{c, title={Fog for 5$}, author={Ann Reed, Bo Li, others}}
        @article{d, title={Fog}, author={Reed, Jr., Ann and Li, Bo}}"#;
    let read = read_with(&[("archives/ann.bib", bib)]).unwrap();
    let publications = &read.conference.reviewers()[0].publications;
    assert_eq!((publications.len(), &*publications[2].document.title), (4, "Fog for 5$"));
    for publication in publications {
        let names: Vec<_> = publication.document.authors.iter().map(|it| &it.name).collect();
        assert_eq!(names, ["Ann Reed", "Bo Li"]);
    }
    assert!(read.notes[0].contains("skipped: 1 (line 5)"), "{:?}", read.notes);
}
