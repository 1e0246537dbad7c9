use erie_core::{Bid, Conference, Document, Pair, Reviewer, Run, Submission};
use erie_pipeline::Pipeline;

use crate::{assign, chosen, scored};

fn bidding(mut conference: Conference, bids: &[(usize, usize, Bid)]) -> Conference {
    conference.bids =
        bids.iter().map(|&(row, column, bid)| (Pair::new(row, column), bid)).collect();
    conference
}

#[test]
fn an_eager_bid_decides_among_experts_but_buys_nothing_unfamiliar() {
    let conference = scored(&[[0.8, 0.75, 0.1, 0.1]]);
    assert_eq!(chosen(&assign(bidding(conference.clone(), &[(0, 1, Bid::Level(1.0))]))), ["r1"]);
    let outcome =
        assign(bidding(conference, &[(0, 2, Bid::Number(1e6)), (0, 0, Bid::Level(-1.0))]));
    assert_eq!(outcome.matches.scores.get(Pair::new(0, 2)), 0.1);
    assert_eq!(chosen(&outcome), ["r1"]);
}

#[test]
fn each_reviewers_numbers_are_on_their_own_scale() {
    let bids = [(0, 0, 2.0), (1, 0, 1.0), (0, 1, 2000.0), (1, 1, 1000.0)]
        .map(|(p, r, n)| (p, r, Bid::Number(n)));
    let scores = assign(bidding(scored(&[[0.5, 0.5], [0.5, 0.5]]), &bids)).matches.scores;
    assert_eq!(
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(p, r)| scores.get(Pair::new(p, r))),
        [1.0, 1.0, 0.75, 0.75]
    );
}

#[test]
fn a_refusal_is_assigned_only_when_nothing_else_will_do() {
    let conference = scored(&[[100.0, 0.0], [0.0, 100.0]]);
    assert_eq!(chosen(&assign(bidding(conference.clone(), &[(0, 0, Bid::Refusal)]))), ["r1", "r0"]);

    // Paper 0 is refused by all, so one refusal must be assigned, but not two.
    let refusals = [(0, 0), (0, 1), (1, 1)].map(|(row, column)| (row, column, Bid::Refusal));
    let outcome = assign(bidding(conference, &refusals));
    assert_eq!(chosen(&outcome), ["r1", "r0"]);
    assert!(
        outcome.summary().notes.iter().any(|note| note.contains("refusals are assigned: p0/r1."))
    );
}

fn on_topic(id: &str, title: &str, topic: &str) -> Submission {
    Submission { topics: vec![topic.into()], ..Document::new(id).title(title).into() }
}

fn declaring(id: &str, topic: &str) -> Reviewer {
    Reviewer { topics: vec![topic.into()], ..Reviewer::new(id).load(0, 1) }
}

#[test]
fn topics_and_bids_serve_where_there_is_no_text() {
    let papers =
        [on_topic("p", "", "Routing"), on_topic("q", "", "Caching"), on_topic("s", "", "Other")];
    let reviewers = [
        declaring("a", "caching "),
        declaring("b", "routing"),
        declaring("c", "x"),
        declaring("d", "x"),
    ];
    let conference =
        bidding(Conference::new(papers, reviewers).unwrap(), &[(2, 3, Bid::Level(0.5))]);
    assert_eq!(chosen(&assign(conference)), ["b", "a", "d"]);
}

#[test]
fn a_reviewer_without_publications_is_matched_by_topics() {
    let papers =
        [on_topic("p", "secure routing", "routing"), on_topic("q", "video caching", "caching")];
    let wrote =
        |title: &str| Reviewer::new(title).load(0, 1).publication(Document::new("1").title(title));
    let reviewers = [
        wrote("secure routing"),
        wrote("video of birds"),
        wrote("soil"),
        declaring("new", "caching"),
    ];
    let pipeline = Pipeline::new(Conference::new(papers, reviewers).unwrap()).reviews(1);
    let outcome = pipeline.assign(&Run::new()).unwrap();
    assert_eq!(chosen(&outcome), ["secure routing", "new"]);
    assert!(outcome.summary().reviewers_without_text.contains(&"new".to_owned()));
}
