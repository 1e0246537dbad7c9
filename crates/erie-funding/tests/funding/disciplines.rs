use erie_core::{Conference, Pair, Run, Scores};
use erie_funding::{Disciplines, Matching, Topics};
use erie_text::Language;

use crate::{SUBJECTS, conference, proposal, reviewer};

fn classify(conference: &Conference) -> Disciplines {
    let topics = Topics::from_text(conference, Language::default(), &Run::new()).unwrap();
    Disciplines::classify(conference, &topics).unwrap()
}

#[test]
fn missing_codes_are_inferred_and_doubtful_ones_pointed_out() {
    let mut conference = conference(12, 1);
    let codes = ["A1", "B1", "C1", "A1", "B1", "C1", "a01", "B1", "C1", "", "A1", "A1;C1"];
    for (proposal, code) in conference.submissions_mut().iter_mut().zip(codes) {
        proposal.fields.insert("discipline".into(), code.into());
    }
    let disciplines = classify(&conference);
    let findings =
        disciplines.findings().iter().map(|(row, finding)| format!("p{} {finding}", row.0));
    assert_eq!(
        findings.collect::<Vec<_>>(),
        [
            "p9 has no code, and was classified as A1 from its text",
            "p10 is filed under A1, but reads more like B1"
        ]
    );
    let first = |row: usize| disciplines.codes()[row].first().unwrap().to_string();
    assert_eq!([first(9), first(10)], ["A1", "A1"]);
}

#[test]
fn without_codes_or_levels_the_degree_is_the_score() {
    let conference = conference(2, 2);
    let (disciplines, scores) =
        (classify(&conference), Scores::dense(2, 2, vec![0.25; 4]).unwrap());
    assert_eq!(disciplines.findings(), []);
    let degrees = Matching::default().degrees(&conference, &disciplines, &scores).unwrap();
    assert_eq!(degrees.range(), 0.25..=0.25);
}

#[test]
fn the_degree_follows_the_formula() {
    let reviewers = [("A1", "4"), ("A1", "low"), ("A2", "4"), ("B1", "4")].map(|(code, level)| {
        reviewer(&format!("{code}{level}"), &[("discipline", code), ("level", level)])
    });
    let conference =
        Conference::new([proposal("p", SUBJECTS[0], &[("discipline", "A1")])], reviewers).unwrap();
    // The best score leads the mean by 3.
    let scores = Scores::dense(1, 4, vec![0.0, 0.0, 0.0, 4.0]).unwrap();
    let matching = Matching { discipline: 0.5, level: 1.0 };
    let degrees = matching.degrees(&conference, &classify(&conference), &scores).unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|column| degrees.get(Pair::new(0, column))),
        [4.5, 2.25, 2.25, 4.0]
    );
}
