use std::fs;

use erie_core::Pair;
use erie_formats::Platform::OpenReview;
use erie_formats::{Export, Import};
use serde_json::{Value, json};

use super::Chair;
use crate::{assert_fails, named, put};

#[test]
fn every_layout_of_the_data_set_gives_the_same_folder() {
    let note = r#"{"id": "../aB3", "content": {"title": {"value": "Fog"}, "abstract": null}}"#;
    let publication = r#"{"id": "x", "cdate": 1600000000000, "content": {"title": "Mist"}}"#;
    let archive = ("archives/~Ann_O.Oak1.jsonl", format!("{publication}\n{publication}\n"));
    for files in [
        [("submissions.jsonl", note.into()), archive.clone()],
        [("submissions.json", format!("{{\n \"../aB3\": {note}\n}}")), archive.clone()],
        [("submissions/aB3.jsonl", note.into()), archive.clone()],
        [
            ("submissions.csv", "../aB3,Fog,\n".into()),
            ("expertise.csv", "~Ann_O.Oak1,x,Mist,\n".into()),
        ],
    ] {
        let chair = Chair::with(&files);
        chair.import(Import::new(OpenReview)).unwrap();
        let conference = chair.conference();
        let ([paper], [ann]) = (conference.submissions(), conference.reviewers()) else { panic!() };
        assert_eq!(
            (paper.id(), &*paper.document.title, &*ann.id),
            ("../aB3", "Fog", "~Ann_O.Oak1")
        );
        let [mist] = &ann.publications[..] else { panic!() };
        assert_eq!(mist.document.title, "Mist");
        assert_eq!(mist.document.year, (files[1] == archive).then_some(2020));
    }
}

#[test]
fn the_matchers_files_go_in_and_come_out() {
    let chair = Chair::with(&[
        ("scores.csv", "-aB,~Ann1,0.5\n-aB,~Bo1,0.25\n-aB,~Cy1,1\ncD,~Ann1,0.75\n"),
        ("constraints.csv", "cD, ~Ann1,-1\ncD,~Bo1,1\ncD,~Cy1,0\n"),
        ("max_papers.csv", "~Ann1,2\n"),
    ]);
    chair.import(Import::new(OpenReview)).unwrap();
    let conference = chair.conference();
    assert_eq!(named(&conference, &conference.conflicts), ["cD/~Ann1"]);
    assert_eq!(named(&conference, &conference.fixed), ["cD/~Bo1"]);
    assert_eq!(conference.reviewers()[0].max_load, Some(2));

    let work = chair.work.path();
    put(work, "alternates.csv", "paper,reviewer,score\n-aB,~Bo1,0.25\n");
    let (upload, _) = chair.export(Export::new(OpenReview), "-aB,~Ann1,0.5\n-aB,~Cy1,1\n").unwrap();
    let entry = |user, score: f64| json!({"user": user, "aggregate_score": score});
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(parse(&upload), json!({"-aB": [entry("~Cy1", 1.0), entry("~Ann1", 0.5)]}));
    let alternates = fs::read_to_string(work.join("alternates.json")).unwrap();
    assert_eq!(parse(&alternates), json!({"-aB": [entry("~Bo1", 0.25)]}));

    let (scores, out) = (chair.folder().join("scores.csv"), work.join("affinity.csv"));
    Export::new(OpenReview).run(chair.folder(), &scores, &out).unwrap();
    assert_eq!(fs::read_to_string(out).unwrap(), "-aB,~Ann1,0.5\n-aB,~Bo1,0.25\n-aB,~Cy1,1\n");
    assert_fails(
        Export::new(OpenReview).run(chair.folder(), &scores, &scores),
        &["among the inputs"],
    );
}

#[test]
fn several_score_files_need_weights() {
    let chair =
        Chair::with(&[("affinity.csv", "a,~Ann1,0.5\n"), ("bid_scores.csv", "a,~Ann1,-1\n")]);
    assert_fails(chair.import(Import::new(OpenReview)), &["weights"]);
    let weights = vec![("affinity.csv".into(), 2.0), ("bid_scores".into(), 0.25)];
    chair.import(Import::new(OpenReview).weights(weights)).unwrap();
    assert_eq!(chair.conference().scores.unwrap().get(Pair::new(0, 0)), 0.75);
}
