//! The three searches on small invented conferences.

use erie_audit::{ConflictKind, ConflictSearch, Original, authorship, bidding_rings, near_copies};
use erie_core::{
    Bid, Conference, Document, Pair, PaperId, Person, Reviewer, ReviewerId, Submission, mix,
};

fn person(name: &str, email: &str, affiliation: &str) -> Person {
    Person { name: name.into(), email: email.into(), affiliation: affiliation.into() }
}

fn written_by(id: &str, authors: &[Person]) -> Document {
    Document { authors: authors.to_vec(), ..Document::new(id) }
}

fn kinds(paper: impl Into<Submission>, reviewer: Reviewer) -> Vec<ConflictKind> {
    let conference = Conference::new([paper], [reviewer]).unwrap();
    ConflictSearch::as_of(2027).find(&conference).iter().map(|found| found.kind).collect()
}

#[test]
fn each_kind_of_conflict_is_found_alone() {
    use ConflictKind::*;
    let paper = written_by("p", &[person("Ivo Brask", "ivo@cs.tarn.example", "Tarn University")]);
    let someone =
        |name, email, place| Reviewer { person: person(name, email, place), ..Reviewer::new("r") };
    let stranger = || someone("Lea Moss", "lea@gmail.com", "Bay College");
    let listing = |entry: &str| Reviewer { collaborators: vec![entry.into()], ..stranger() };
    let joint = |year| Document { year, ..written_by("old", &[person("Brask, I.", "", "")]) };

    assert_eq!(kinds(paper.clone(), stranger()), []);
    assert_eq!(kinds(paper.clone(), Reviewer::new("~Ivo_Brask1")), [Author]);
    assert_eq!(
        kinds(paper.clone(), someone("Lea Moss", "Lea <lea@tarn.example>; l@gmail.com", "")),
        [Domain]
    );
    assert_eq!(kinds(paper.clone(), someone("Ivo T. Bräsk", "ib@gmail.com", "")), [Author]);
    assert_eq!(kinds(paper.clone(), Reviewer::new("IVO@cs.tarn.example")), [Author, Domain]);
    assert_eq!(kinds(paper.clone(), someone("Lea Moss", "", "Univ. of Tarn")), [Institution]);
    assert_eq!(kinds(paper.clone(), someone("Lea Moss", "lea@ee.tarn.example", "")), [Domain]);
    for entry in [
        "Ivo Brask (Elsewhere)",
        "Ivo Brask, Elsewhere",
        "Una Reed (Bay), Ivo Brask (Elsewhere)",
        "All (Tarn University)",
        "Tarn University",
        "tarn.example",
    ] {
        assert_eq!(kinds(paper.clone(), listing(entry)), [Collaborator], "{entry}");
    }
    assert_eq!(kinds(paper.clone(), listing("Una Reed (Tarn University)")), []);
    assert_eq!(kinds(paper.clone(), stranger().publication(joint(Some(2025)))), [Coauthor]);
    assert_eq!(kinds(paper.clone(), stranger().publication(joint(None))), [Coauthor]);
    assert_eq!(kinds(paper.clone(), stranger().publication(joint(Some(2015)))), []);
    let listed =
        Submission { collaborators: vec!["Lea Moss (Bay College)".into()], ..paper.into() };
    assert_eq!(kinds(listed, stranger()), [Collaborator]);
}

#[test]
fn an_initial_that_fits_several_authors_names_none() {
    let papers = ["Yan Wang", "Yu Wang"].map(|name| written_by(name, &[person(name, "", "")]));
    let reviewer = Reviewer::new("r").publication(written_by("old", &[person("Y. Wang", "", "")]));
    let conference = Conference::new(papers, [reviewer]).unwrap();
    assert_eq!(ConflictSearch::as_of(2027).find(&conference), []);
}

/// 200 random words; every `changed`-th comes from another stream.
fn prose(seed: u64, changed: u64) -> String {
    let word = |at: u64| mix(seed + u64::from(at % changed == changed - 1) * 100, at) % 500;
    (0..200).map(|at| format!("w{} ", word(at))).collect()
}

#[test]
fn a_lightly_edited_copy_is_found_and_unrelated_texts_are_not() {
    let texts = [prose(1, 999), prose(2, 999), prose(1, 10), prose(3, 999)];
    let papers =
        texts.iter().enumerate().map(|(row, text)| Document::new(row.to_string()).summary(text));
    let own = Document::new("own").text(prose(3, 12).to_uppercase() + &prose(4, 999));
    let conference = Conference::new(papers, [Reviewer::new("r").publication(own)]).unwrap();
    let mut found: Vec<_> =
        near_copies(&conference).iter().map(|copy| (copy.paper, copy.original)).collect();
    found.sort_by_key(|&(paper, _)| paper);
    let twin = (PaperId(2), Original::Submission(PaperId(0)));
    assert_eq!(found, [twin, (PaperId(3), Original::Publication(ReviewerId(0), 0))]);
}

#[test]
fn a_cycle_of_eager_bids_is_a_ring_and_a_chain_is_not() {
    let people = ["Ann Ash", "Bo Birch", "Cy Cedar", "Di Dell"].map(|name| person(name, "", ""));
    let papers = people.iter().map(|author| written_by(&author.name, std::slice::from_ref(author)));
    let reviewers = people.iter().map(|p| Reviewer { person: p.clone(), ..Reviewer::new(&p.name) });
    let mut conference = Conference::new(papers, reviewers).unwrap();
    let wrote = authorship(&conference);
    conference.bids =
        [(1, 0), (2, 1), (0, 3)].map(|(p, r)| (Pair::new(p, r), Bid::Level(1.0))).to_vec();
    assert_eq!(bidding_rings(&conference, &wrote), []);

    conference.bids.push((Pair::new(0, 2), Bid::Number(20.0)));
    let rings = bidding_rings(&conference, &wrote);
    assert_eq!(rings.len(), 1);
    assert_eq!(rings[0].members, [0, 1, 2].map(ReviewerId));
    assert_eq!(rings[0].focus, 1.0);
}
