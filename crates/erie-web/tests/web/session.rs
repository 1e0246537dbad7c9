use erie_core::{Pair, PaperId, Run};
use erie_formats::Platform;
use erie_web::{Edit, WebError};

use crate::{Desk, make, pairs};

fn swap(paper: &str, from: &str, reviewer: &str) -> Edit {
    Edit::Swap { paper: paper.into(), from: from.into(), reviewer: reviewer.into() }
}

fn pin(paper: &str, reviewer: &str) -> Edit {
    Edit::Pin { paper: paper.into(), reviewer: reviewer.into() }
}

fn drop_out(reviewer: &str) -> Edit {
    Edit::Drop { reviewer: reviewer.into() }
}

#[test]
fn a_preview_states_the_cost_and_the_broken_rule_and_changes_nothing() {
    let desk = Desk::with_scores();
    let mut session = desk.open();
    let sound = session.preview(swap("p", "b", "c"), &Run::new()).unwrap();
    assert_eq!((sound.gain, sound.broken.len()), (-0.5, 0));
    let overload = session.preview(swap("p", "b", "a"), &Run::new()).unwrap();
    assert_eq!(overload.broken, ["reviewer a has a load of 2, above the maximum of 1"]);
    assert_eq!(pairs(&session), ["p/b", "q/a"]);
    assert!(session.is_saved());

    session.accept(overload, &Run::new()).unwrap();
    assert!(matches!(session.accept(sound, &Run::new()), Err(WebError::Stale)));
    session.save().unwrap();
    assert!(desk.read("out/summary.json").contains("above the maximum of 1"));
    make(&mut session, Edit::Mend);
    assert_eq!(pairs(&session), ["p/a", "q/c"]);
}

#[test]
fn pins_bans_and_drop_outs_hold_through_a_new_solve() {
    let desk = Desk::with_scores();
    let mut session = desk.open();
    assert_eq!(make(&mut session, pin("p", "a")).gain, -0.375);
    make(&mut session, Edit::Resolve);
    assert_eq!(pairs(&session), ["p/a", "q/c"]);
    make(&mut session, Edit::Forbid { paper: "q".into(), reviewer: "c".into() });
    make(&mut session, drop_out("b"));
    make(&mut session, Edit::Resolve);
    assert_eq!(pairs(&session), ["p/a", "q/d"]);

    let short = make(&mut session, drop_out("d"));
    assert!(!short.remarks.is_empty() && short.broken.len() == 1);
    while session.undo(&Run::new()).unwrap().is_some() {}
    assert_eq!(pairs(&session), ["p/b", "q/a"]);
    assert!(session.pins().is_empty() && session.bans().is_empty());
}

#[test]
fn no_edit_makes_a_conflict_or_moves_a_finished_review() {
    let desk = Desk::with_scores();
    desk.write("conf/done.csv", "paper,reviewer\nq,a\n");
    let mut session = desk.open();
    for edit in [pin("p", "d"), swap("p", "b", "d"), swap("q", "a", "c"), swap("p", "c", "a")] {
        assert!(matches!(session.preview(edit, &Run::new()), Err(WebError::Refused(_))));
    }
    make(&mut session, drop_out("a"));
    assert_eq!((pairs(&session), session.broken()), (vec!["p/b".into(), "q/a".into()], vec![]));
}

#[test]
fn edits_survive_a_restart_before_and_after_a_save() {
    let desk = Desk::with_scores();
    let original = desk.read("out/assignment.csv");
    make(&mut desk.open(), swap("p", "b", "c"));
    assert_eq!(desk.read("out/assignment.csv"), original);

    let mut session = desk.open();
    assert!(matches!(desk.try_open(), Err(WebError::InUse(_))));
    assert!(!session.is_saved() && pairs(&session) == ["p/c", "q/a"]);
    session.save().unwrap();
    assert!(desk.read("out/changes.csv").contains("p,c,add"));
    drop(session);

    let mut session = desk.open();
    assert!(session.is_saved() && session.pins().len() == 1);
    session.undo(&Run::new()).unwrap();
    assert!(!session.is_saved());
    session.save().unwrap();
    assert_eq!(desk.read("out/assignment.csv"), original);
}

#[test]
fn edits_are_not_applied_to_another_assignment_and_are_not_lost() {
    let desk = Desk::with_scores();
    let original = desk.read("out/assignment.csv");
    make(&mut desk.open(), swap("p", "b", "c"));
    desk.write("out/assignment.csv", "paper,reviewer\np,a\nq,c\n");
    assert_eq!(pairs(&desk.open()), ["p/a", "q/c"]);
    desk.write("out/assignment.csv", &original);
    assert_eq!(pairs(&desk.open()), ["p/c", "q/a"]);
}

#[test]
fn a_conflict_declared_after_an_edit_reaches_no_file() {
    let desk = Desk::with_scores();
    make(&mut desk.open(), swap("p", "b", "c"));
    desk.write("conf/conflicts.csv", "paper,reviewer\np,c\n");
    let mut session = desk.open();
    assert!(session.outcome().matches.round.notes[0].contains("p/c"));
    let exported = session.export(Platform::Other, &desk.conference).unwrap();
    assert_eq!(exported.added, 1);
    assert_eq!(desk.read("out/assignment.csv").lines().skip(1).collect::<Vec<_>>(), ["q,a,0.75"]);
}

#[test]
fn stored_edits_are_private_versioned_and_never_overwritten_when_unreadable() {
    let desk = Desk::with_scores();
    drop(desk.open());
    let folder = desk.path("out/.erie/edits").read_dir().unwrap().next().unwrap().unwrap().path();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.metadata().unwrap()) & 0o77, 0);
    let store = |text: &str| std::fs::write(folder.join("edits.json"), text).unwrap();

    let first_format = r#"{"format": 1, "versions": ["HASH"], "saved_steps": 0, "steps": [{
        "edit": {"edit": "swap", "paper": "p", "from": "b", "reviewer": "c"},
        "removed": [["p", "b"]], "added": [["p", "c"]], "gain": -0.5}],
        "start": {"pairs": [["p", "b"], ["q", "a"]], "groups": {}}}"#;
    store(&first_format.replace("HASH", &blake3::hash(b"p\xffb\xffq\xffa\xff").to_hex()[..16]));
    assert_eq!(pairs(&desk.open()), ["p/c", "q/a"]);
    store(r#"{"format": 2}"#);
    assert!(matches!(desk.try_open(), Err(WebError::Newer(_))));
    store("{");
    assert!(matches!(desk.try_open(), Err(WebError::Damaged { .. })));
}

#[test]
fn a_publication_changes_the_scores_until_it_is_removed_or_undone() {
    let desk = Desk::with_example("sample-conference").assigned();
    let mut session = desk.open();
    let conference = &session.outcome().matches.round.conference;
    let reviewer = conference.roster().find_reviewer("bo").unwrap();
    let score = |session: &erie_web::Session| {
        session.outcome().problem.scores().get(Pair { paper: PaperId(0), reviewer })
    };
    let (paper, before) = (conference.submissions()[0].document.clone(), score(&session));

    let (title, summary) = (paper.title, paper.summary);
    make(&mut session, Edit::AddPublication { reviewer: "bo".into(), title, summary });
    let raised = score(&session);
    assert!(raised > before);
    drop(session);
    let mut session = desk.open();
    assert_eq!(score(&session), raised);
    make(
        &mut session,
        Edit::RemovePublication { reviewer: "bo".into(), publication: "added-1".into() },
    );
    assert!(score(&session) < raised);
    while session.undo(&Run::new()).unwrap().is_some() {}
    assert_eq!(score(&session), before);
}
