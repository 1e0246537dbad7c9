//! The conference folder.

use erie_core::{Bid, Document};
use erie_formats::{
    read_conference, read_early_conference, read_embeddings, read_known_pairs, read_pairs,
};

use crate::{assert_fails, folder_of, named, read_with};

#[test]
fn every_part_reaches_the_conference() {
    let read = read_with(&[
        ("submissions.csv", "ID,Title,Reviews,Topics,Status,Budget\n1.0,Fog,2,a; b,,90\n2.0,Rain,,,withdrawn\nTotal,,2,,,90\n"),
        ("submissions/1.pdf", "%PDF"),
        ("submissions/2.PDF", "%PDF"),
        ("submissions/2.txt", "Corrected text"),
        ("submissions/a%2Fb.txt", "Late"),
        ("authors.csv", "paper,first name,last name,e-mail\n1,Ivo,Brandt,ivo@example.org\n"),
        ("reviewers.tsv", "id\tname\troles\tMax load\tRegion\nann\tAnn Oak\tpc;chair\t4.0\tNorth\nzoë\n"),
        ("archives/ann.jsonl", r#"{"id": 7, "content": {"title": {"value": "Mist"}}, "year": "2020-05-01", "authors": ["A B", "C D"], "weight": 2}"#),
        ("archives/Ann Oak/8.txt", "Haze"),
        ("archives/gone.jsonl", "not read"),
        ("background.jsonl", r#"{"text": "Clouds"}"#),
        ("fixed.csv", "paper,reviewer\n1,ann\n"),
        ("done.csv", "paper,reviewer\n1,zoë\n"),
        ("waivers.csv", "paper,reviewer\n2,ann\n"),
        ("README.md", "ignored"),
    ])
    .unwrap();
    let conference = &read.conference;
    assert_eq!(conference.roster().papers(), ["1", "2", "a/b"]);
    let [fog, rain, _] = conference.submissions() else { panic!() };
    assert_eq!(
        (fog.reviews, &*fog.fields["budget"], fog.topics.join("+")),
        (Some(2), "90", "a+b".into())
    );
    assert!(fog.document.pdf.as_ref().unwrap().ends_with("submissions/1.pdf"));
    assert_eq!(fog.document.authors[0].name, "Ivo Brandt");
    assert_eq!(
        (&*rain.document.text, &rain.document.pdf, rain.is_live()),
        ("Corrected text", &None, false)
    );

    let ann = &conference.reviewers()[0];
    assert_eq!((ann.max_load, ann.roles.len(), &*ann.fields["region"]), (Some(4), 2, "North"));
    let [mist, haze] = &ann.publications[..] else { panic!() };
    let Document { title, year, authors, .. } = &mist.document;
    assert_eq!((&**title, *year, authors.len(), mist.weight), ("Mist", Some(2020), 2, 2.0));
    assert_eq!((&*haze.document.text, &*conference.background[0].text), ("Haze", "Clouds"));

    let pairs =
        [&conference.fixed, &conference.done, &read.waivers].map(|pairs| named(conference, pairs));
    assert_eq!(pairs, [["1/ann"], ["1/zoë"], ["2/ann"]]);
    assert_eq!(read.files.len(), 12);
    for (note, word) in read.notes.iter().zip(["gone.jsonl", "totals", "a/b"]) {
        assert!(note.contains(word), "{note}");
    }
    assert_eq!(read.notes.len(), 3);
}

#[test]
fn contradictions_name_their_file_and_row() {
    let fails = |name, text, words: &[&str]| {
        let files = [("conflicts.csv", "paper,reviewer\n2,ann\n"), (name, text)];
        assert_fails(read_with(&files), &[&[name], words].concat());
    };
    fails("submissions.csv", "id\n1\n2\n1\n", &["row 4", "row 2"]);
    fails("submissions.csv", "id,reviews\n2,2.5\n", &["row 2", "whole number"]);
    fails("reviewers.csv", "id,min_load,max_load\nann,5,4\n", &["row 2", "above the maximum"]);
    fails("reviewers.csv", "id\nann@example.org\nAnn@Example.org\n", &["row 3", "already used"]);
    fails("reviewers.csv", "id,max_laod\nann,4\n", &["max_laod", "max_load"]);
    fails("reviewers.csv", "id,Max no. of papers\nann,4\n", &["Max no.", "max_load"]);
    fails("reviewers.csv", "id,conflicts\nann,1;3\n", &["conflicts.csv"]);
    fails("archives/ann.jsonl", "{\"id\": 1}\n{\"id\": 1}\n", &["row 2", "already used"]);
    fails("authors.csv", "paper,name\n8,Ivo\n", &["row 2", "no paper \"8\""]);
    fails("fixed.csv", "paper,reviewer\n1,ann\n2,ann\n", &["row 3", "fixed and in conflict"]);
    fails("bids.csv", "paper,reviewer,bid\n1,ann,yes\n1,ann,no\n", &["row 3", "row 2"]);
    fails("bids.csv", "paper,reviewer,bid\n1,ann,perhaps\n", &["row 2", "perhaps"]);
}

#[test]
fn a_name_that_would_drop_rules_is_an_error() {
    for (name, meant) in [
        ("conflict.csv", "conflicts.csv"),
        ("Confilcts.xlsx", "conflicts.xlsx"),
        ("conflicts (1).csv", "conflicts.csv"),
        ("conflicts - Sheet1.csv", "conflicts.csv"),
        ("conflicts.csv.txt", "conflicts.txt"),
        ("conflicts.numbers", "conflicts.csv"),
        ("coi.csv", "conflicts.csv"),
        ("bid.csv", "bids.csv"),
        ("score.npy", "scores.npy"),
        ("archive/ann.jsonl", "archives"),
        ("erie.tml", "erie.toml"),
    ] {
        assert_fails(read_with(&[(name, "")]), &[&format!("rename it to \"{meant}\"")]);
    }
    for name in
        ["reviews.csv", "ids.csv", "assignment.csv", "scores_lsi.csv", "~$conflicts.xlsx", "erie"]
    {
        assert!(read_with(&[(name, "")]).is_ok(), "{name}");
    }
    assert_fails(read_with(&[("conflicts.csv", ""), ("Conflicts.tsv", "")]), &["keep one"]);
}

#[test]
fn a_negative_bid_is_judged_on_its_reviewers_scale() {
    let bids = "paper,reviewer,bid\n1,ann,-1\n2,ann,-10\n3,ann,-100\n1,zoë,-1\n2,zoë,Very High\n3,zoë,15X\n";
    let conference = read_with(&[("bids.csv", bids)]).unwrap().conference;
    let bids: Vec<Bid> = conference.bids.iter().map(|&(_, bid)| bid).collect();
    assert_eq!(
        bids,
        [Bid::Number(-1.0), Bid::Refusal, Bid::Refusal, Bid::Level(1.0), Bid::Number(15.0)]
    );
    assert_eq!(named(&conference, &conference.conflicts), ["3/ann"]);
}

#[test]
fn ids_of_a_decimal_series_stay_as_they_are() {
    for ids in [["1.0", "1.1"], ["1", "1.0"], ["007", "7"]] {
        let read = read_with(&[("submissions.csv", format!("id\n{}\n", ids.join("\n")))]).unwrap();
        assert_eq!(read.conference.roster().papers(), ids);
    }
}

#[test]
fn only_an_early_conference_may_lack_submissions() {
    let folder = folder_of(&[("archives/ann.jsonl", "{\"id\": 1, \"title\": \"Mist\"}")]);
    assert_fails(read_conference(&folder), &["no submissions"]);
    assert_eq!(read_early_conference(&folder).unwrap().conference.roster().reviewers(), ["ann"]);
}

#[cfg(feature = "bibtex")]
#[test]
fn bibtex_is_read_as_dblp_and_scholar_write_it() {
    let bib = r#"% exported
        @inproceedings{DBLP:conf/x/Oak20, author = {Ann Oak 0001 and J{\"{u}}rgen van der Berg},
          title = {{BERT} in   the {\'E}cole}, booktitle = undefined, year = {2020}}
        @article{oak2021fog, title={Fog}, author={Oak, Ann and others}, year=2021}
        @article{oak2021fog, title={Fog Again}, abstract={50\% more}}"#;
    let conference = read_with(&[("archives/ann.bib", bib)]).unwrap().conference;
    let [first, second, third] = &conference.reviewers()[0].publications[..] else { panic!() };
    assert_eq!((&*first.document.title, first.document.year), ("BERT in the École", Some(2020)));
    let names: Vec<&str> = first.document.authors.iter().map(|author| &*author.name).collect();
    assert_eq!(names, ["Ann Oak", "Jürgen van der Berg"]);
    assert_eq!((second.document.authors.len(), &*third.document.summary), (1, "50% more"));
    assert_fails(
        read_with(&[("archives/ann.bib", "\n@article{a, title={Fog")]),
        &["row 2", "BibTeX"],
    );
    assert_fails(read_with(&[("archives/ann.bib", "{".repeat(100_000))]), &["limit"]);
}

#[test]
fn an_old_assignment_keeps_its_known_pairs() {
    let conference = read_with(&[("notes.txt", "")]).unwrap().conference;
    let folder = folder_of(&[("a.csv", "paper,reviewer,score\n1,ann,0.5\n2,tom,0.5\n")]);
    let path = folder.path().join("a.csv");
    assert_fails(read_pairs(&path, conference.roster()), &["row 3", "tom"]);
    let (known, unknown) = read_known_pairs(&path, conference.roster()).unwrap();
    assert_eq!(named(&conference, &known), ["1/ann"]);
    assert_eq!((unknown.len(), unknown[0].row, &*unknown[0].reviewer), (1, 3, "tom"));
}

#[test]
fn embeddings_have_one_length_and_one_vector_an_id() {
    let read = |second: &str| {
        let lines = format!("{{\"paper_id\": 1, \"embedding\": [0.5, 2]}}\n{second}");
        read_embeddings(folder_of(&[("e.jsonl", lines)]).path().join("e.jsonl"))
    };
    assert_eq!(
        read(r#"{"id": "1", "embedding": [0.5, 2]}"#).unwrap(),
        [("1".into(), vec![0.5, 2.0])]
    );
    assert_fails(read(r#"{"id": "1", "embedding": [0.5, 3]}"#), &["row 2", "already used"]);
    assert_fails(read(r#"{"id": "2", "embedding": [0.5]}"#), &["row 2", "expected 2"]);
}

#[test]
fn an_empty_text_file_does_not_hide_its_pdf() {
    let read = read_with(&[("submissions/1.pdf", "%PDF"), ("submissions/1.txt", "\n")]).unwrap();
    assert!(read.conference.submissions()[0].document.pdf.is_some());
    assert!(read.notes[0].contains("1.txt: the file is empty"), "{:?}", read.notes);
}
