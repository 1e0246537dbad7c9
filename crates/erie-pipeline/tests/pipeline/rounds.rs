use std::ops::ControlFlow;

use erie_audit::ConflictKind;
use erie_core::{Conference, Defaults, Document, Load, Pair, Person, Reviewer, Run};
use erie_pipeline::{Bar, Error, Pipeline};

use crate::{assign, chosen, scored};

/// The better reviewer, `r0`, works where the author does.
fn with_colleague() -> Conference {
    let mut conference = scored(&[[0.9, 0.1]]);
    let person = Person { affiliation: "Tarn University".into(), ..Person::default() };
    conference.submissions_mut()[0].document.authors.push(person.clone());
    conference.reviewers_mut()[0].person = person;
    conference
}

#[test]
fn an_undeclared_conflict_is_barred_until_it_is_waived() {
    let outcome = assign(with_colleague());
    assert_eq!(chosen(&outcome), ["r1"]);
    assert_eq!(outcome.summary().inferred_conflicts[0].kind, ConflictKind::Institution);

    let mut by_pair = Pipeline::new(with_colleague());
    by_pair.waivers.extend([Pair::new(0, 0)]);
    let mut by_kind = Pipeline::new(with_colleague());
    by_kind.settings.conflicts.waive.push(ConflictKind::Institution);
    for pipeline in [by_pair, by_kind] {
        assert_eq!(chosen(&pipeline.reviews(1).assign(&Run::new()).unwrap()), ["r0"]);
    }
}

#[test]
fn a_waiver_never_lifts_a_declared_conflict() {
    let mut pipeline = Pipeline::new(with_colleague()).reviews(1);
    pipeline.conference.add_conflict("p0", "r0").unwrap();
    pipeline.waivers.extend([Pair::new(0, 0)]);
    assert_eq!(chosen(&pipeline.assign(&Run::new()).unwrap()), ["r1"]);
}

#[test]
fn an_undeclared_conflict_stops_a_fixed_pair_and_voids_a_finished_review() {
    let mut fixed = with_colleague();
    fixed.add_fixed("p0", "r0").unwrap();
    assert!(matches!(Pipeline::new(fixed).round(), Err(Error::FixedLikelyConflict { .. })));

    let mut finished = with_colleague();
    finished.done.extend([Pair::new(0, 0)]);
    let outcome = assign(finished);
    assert_eq!(chosen(&outcome), ["r1"]);
    assert!(outcome.summary().notes.iter().any(|note| note.contains("no longer counts")));
}

#[test]
fn tracks_limit_who_reviews_what() {
    let mut conference = scored(&[[0.9, 0.5, 0.1]]);
    conference.submissions_mut()[0].track = "Theory".into();
    conference.reviewers_mut()[0].tracks = vec!["systems".into()];
    conference.reviewers_mut()[1].tracks = vec!["systems".into(), "theory".into()];
    let outcome = assign(conference);
    assert_eq!(chosen(&outcome), ["r1"]);
    assert_eq!(outcome.matches.round.bar(Pair::new(0, 0)), Some(Bar::Track("Theory".into())));
}

#[test]
fn the_default_load_makes_up_for_those_who_take_less() {
    let papers = (0..10).map(|row| Document::new(row.to_string()));
    let reviewers = [Reviewer::new("a").load(0, 1), Reviewer::new("b"), Reviewer::new("c")];
    let loads = Conference::new(papers, reviewers).unwrap().loads(&Defaults::reviews(1));
    assert_eq!(loads, [1, 5, 5].map(Load::at_most));
}

#[test]
fn a_run_can_be_cancelled_in_any_stage() {
    let paper = |id: &str| Document::new(id).title(format!("routing and caching {id}"));
    let reviewers = ["a", "b"].map(|id| Reviewer::new(id).publication(paper(id)));
    let conference = Conference::new([paper("p"), paper("q")], reviewers).unwrap();
    let attempt = |run: Run| Pipeline::new(conference.clone()).reviews(1).assign(&run);

    let (seen, stages) = std::sync::mpsc::channel();
    let watch = move |progress: erie_core::Progress| {
        seen.send(progress.stage).unwrap();
        ControlFlow::Continue(())
    };
    attempt(Run::new().with_observer(watch)).unwrap();
    let stages: std::collections::BTreeSet<_> = stages.try_iter().collect();
    assert!(stages.len() >= 3, "{stages:?}");
    for stage in stages {
        let run = Run::new().with_observer(move |progress| match progress.stage == stage {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        assert!(matches!(attempt(run), Err(Error::Cancelled(_))), "{stage}");
    }
}
