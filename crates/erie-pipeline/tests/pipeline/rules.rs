//! The `[[rules]]` of `erie.toml`.

use erie_core::{Conference, Run};
use erie_pipeline::{Error, Outcome, Pipeline};

use crate::{chosen, scored};

/// One paper that needs two reviewers, and five of falling score.
fn committee() -> Conference {
    let mut conference = scored(&[[0.9, 0.8, 0.7, 0.6, 0.5]]);
    let people = [
        ("Tarn University", "", "pc"),
        (" tarn  UNIVERSITY", "student", "pc"),
        ("", "", "pc"),
        ("", "", "pc"),
        ("Fell Labs; Tarn University", " Senior", "meta"),
    ];
    for (reviewer, (affiliation, tag, role)) in conference.reviewers_mut().iter_mut().zip(people) {
        reviewer.person.affiliation = affiliation.into();
        (reviewer.tags, reviewer.roles) = (vec![tag.into()], vec![role.into()]);
    }
    conference.submissions_mut()[0].track = "Theory".into();
    conference
}

fn under(settings: &str) -> Result<Outcome, Error> {
    let mut pipeline = Pipeline::new(committee());
    pipeline.settings = toml::from_str(settings).unwrap();
    pipeline.reviews(2).assign(&Run::new())
}

#[test]
fn each_form_changes_the_panel_whatever_the_case_and_padding() {
    let cases = [
        ("{ at_least = 1, tag = 'senior' }", ["r0", "r4"]),
        ("{ at_most = 0, tag = 'STUDENT' }", ["r0", "r2"]),
        ("{ at_most = 1, per = 'Affiliation' }", ["r0", "r2"]),
        ("{ never_together = ['r0', ' R1', 'r2'] }", ["r0", "r3"]),
        ("{ at_most = 0, track = 'theory', reviewer = 'r0' }", ["r1", "r2"]),
        ("{ at_least = 1, tag = 'senior' }, { at_most = 1, per = 'affiliation' }", ["r2", "r4"]),
    ];
    for (rules, panel) in cases {
        assert_eq!(chosen(&under(&format!("rules = [{rules}]")).unwrap()), panel, "{rules}");
    }
}

#[test]
fn an_empty_attribute_groups_nobody() {
    let rules = "rules = [{ at_most = 0, per = 'affiliation' }]";
    assert_eq!(chosen(&under(rules).unwrap()), ["r2", "r3"]);
}

#[test]
fn a_mistake_is_named_with_its_remedy() {
    let cases = [
        ("{ at_least = 1, tag = 'senoir' }", "did you mean \"senior\""),
        ("{ at_most = 1, per = 'afiliation' }", "did you mean \"affiliation\""),
        ("{ at_most = 1, track = 'systems' }", "the known ones are theory"),
        ("{ never_together = ['r0', 'nobody'] }", "there is no reviewer \"nobody\""),
        ("{ never_together = ['r0', 'R0'] }", "two reviewers"),
        ("{ at_least = 1, per = 'affiliation' }", "at_least, per"),
        ("{ at_least = 2, at_most = 1, tag = 'senior' }", "above"),
        ("{ max_probability = 0.2, reviewer = 'r0' }", "choose random"),
        ("{ at_least = 2, tag = 'senior' }", "at least 2 tagged senior"),
    ];
    for (rule, remedy) in cases {
        let message = under(&format!("rules = [{rule}]")).err().unwrap().to_string();
        assert!(message.contains(remedy), "{rule}: {message}");
    }
}

#[test]
fn a_rule_about_absent_people_is_noted_or_refused() {
    let noted =
        ["{ never_together = ['r0', 'r4'] }", "{ at_least = 1, tag = 'senior', role = 'meta' }"];
    for rule in noted {
        let outcome = under(&format!("role = 'pc'\nrules = [{rule}]")).unwrap();
        assert_eq!(chosen(&outcome), ["r0", "r1"]);
        assert!(outcome.summary().notes.iter().any(|note| note.contains("the rule")), "{rule}");
    }
    let unmet = under("role = 'pc'\nrules = [{ at_least = 1, tag = 'senior' }]").err().unwrap();
    assert!(unmet.to_string().contains("another stage"), "{unmet}");
}

#[test]
fn a_cap_on_a_pair_replaces_the_usual_one() {
    let settings =
        "solver = 'random'\nrules = [{ max_probability = 0.25, paper = 'p0', reviewer = 'r0' }]";
    let outcome = under(settings).unwrap();
    let odds: Vec<_> =
        outcome.solution.lottery().unwrap().probabilities.iter().map(|p| p.1).collect();
    assert_eq!(odds, [0.25, 0.5, 0.5, 0.5, 0.25]);
}
