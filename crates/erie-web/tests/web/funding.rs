use erie_core::Run;
use erie_web::{Edit, Report, Session};

use crate::{Desk, make, pairs};

fn funded() -> Desk {
    let desk = Desk::with_example("sample-round");
    let funded = desk.pipeline().fund(&Run::new()).unwrap();
    Report::of_funding(&funded).save_with_results(desk.path("out")).unwrap();
    desk
}

fn violations(desk: &Desk) -> Vec<String> {
    desk.pipeline().check_file(desk.path("out/assignment.csv")).unwrap().violations
}

fn homes(session: &Session) -> Vec<String> {
    session.funded().unwrap().round.groups().names_by_proposal().map(str::to_owned).collect()
}

#[test]
fn a_moved_proposal_takes_its_new_groups_panel() {
    let desk = funded();
    assert!(desk.read("out/report.html").contains("By group"));
    let mut session = desk.open();
    let (before, first_homes) = (pairs(&session), homes(&session));
    let paper = session.outcome().problem.roster().papers()[0].clone();
    let group = first_homes.iter().find(|&name| *name != first_homes[0]).unwrap().clone();
    assert!(
        make(&mut session, Edit::Move { paper: paper.clone(), group: group.clone() })
            .broken
            .is_empty()
    );
    session.save().unwrap();
    assert!(desk.read("out/groups.csv").contains(&format!("{paper},{group}")));
    assert_eq!(violations(&desk), [""; 0]);
    drop(session);

    let mut session = desk.open();
    assert_eq!(homes(&session)[0], group);
    session.undo(&Run::new()).unwrap();
    assert_eq!((pairs(&session), homes(&session)), (before, first_homes));
}

#[test]
fn a_ban_takes_the_reviewer_off_the_whole_group() {
    let desk = funded();
    let mut session = desk.open();
    let solution = &session.outcome().solution;
    let (pair, (paper, reviewer, _)) =
        (solution.assignment().iter().next().unwrap(), solution.reviews().next().unwrap());
    let edit = Edit::Forbid { paper: paper.into(), reviewer: reviewer.into() };
    let removed = make(&mut session, edit).removed;
    let group = session.companions(pair.paper);
    assert!(group.len() > 1);
    assert!(group.iter().all(|&paper| removed.reviewers_of(paper).any(|it| it == pair.reviewer)));
    make(&mut session, Edit::Resolve);
    assert!(!session.outcome().solution.assignment().contains(pair));
    session.save().unwrap();
    assert_eq!(violations(&desk), [""; 0]);
}
