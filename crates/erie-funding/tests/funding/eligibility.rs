use erie_core::{Conference, Defaults, Pair};
use erie_funding::{Eligibility, Exclusion, Funding, FundingError};

use crate::{proposal, reviewer};

fn rules() -> Eligibility {
    Eligibility {
        required: vec!["Title".into(), "budget".into()],
        deadline: Some("2027-03-31".into()),
        max_budget: Some(1_100_000.0),
        max_per_applicant: Some(1),
        sanctioned: vec!["Dr. Null".into()],
        unavailable: vec!["away".into()],
        ..Eligibility::default()
    }
}

fn call(extra: &[(&str, &str, &str, &str, &str)]) -> Conference {
    let rows = [("ok", "Reefs", "Ada", "31 March 2027", "€1.1M")].iter().chain(extra);
    let proposals = rows.map(|&(id, title, applicant, date, budget)| {
        proposal(
            id,
            title,
            &[("pi", applicant), ("submission date", date), ("budget (eur)", budget)],
        )
    });
    let reviewers = [
        reviewer("fine", &[("sanctioned", "No"), ("available", "")]),
        reviewer("banned", &[("sanctioned", "TRUE")]),
        reviewer("busy", &[("available", "no")]),
        reviewer("away", &[]),
    ];
    Conference::new(proposals, reviewers).unwrap()
}

fn lines(exclusions: &[Exclusion]) -> Vec<String> {
    exclusions.iter().map(|exclusion| format!("{}: {}", exclusion.id, exclusion.reason())).collect()
}

#[test]
fn every_exclusion_has_all_its_reasons() {
    let conference = call(&[
        ("blank", "", "Bo", "2027-03-01", ""),
        ("both", "Soil", "Cy", "2027-04-01", "1,100,001"),
        ("valid", "Soil", "Cy", "2027-03-30", "5"),
        ("later", "Ice", "di", "2027-03-20", "5"),
        ("earlier", "Ice", "Di ", "2027-03-19", "5"),
        ("listed", "Ice", "dr null", "2027-03-19", "5"),
    ]);
    let screening = rules().screen(&conference).unwrap();
    assert_eq!(
        lines(&screening.proposals),
        [
            "blank: missing title; missing budget",
            "both: late: submitted 2027-04-01, after the deadline of 2027-03-31; over budget: 1100001 is above the limit of 1100000",
            "later: too many from one applicant: di may submit 1",
            "listed: sanctioned",
        ]
    );
    assert_eq!(
        lines(&screening.reviewers),
        ["banned: sanctioned", "busy: unavailable", "away: unavailable"]
    );
}

#[test]
fn a_cell_that_cannot_be_trusted_is_named() {
    for (date, budget, complaint) in [
        (
            "03/04/2027",
            "5",
            "the date of proposal \"odd\" is \"03/04/2027\", which could have the day",
        ),
        ("2027-03-04", "1.500", "the budget of proposal \"odd\" is \"1.500\", whose mark"),
        ("2027-03-04", "£5", "budgets are in both EUR and GBP"),
    ] {
        let conference = call(&[("odd", "Ice", "Bo", date, budget)]);
        let error = rules().screen(&conference).unwrap_err().to_string();
        assert!(error.starts_with(complaint), "{error}");
        assert_eq!(Eligibility::default().screen(&conference).unwrap().proposals, []);
    }
}

#[test]
fn a_rule_that_cannot_apply_is_an_error() {
    let dated = Eligibility { deadline: Some("2027-03-31".into()), ..Eligibility::default() };
    let error = dated.screen(&crate::conference(2, 2)).unwrap_err();
    assert!(matches!(error, FundingError::NoColumn { setting: "deadline", .. }), "{error}");

    let mut conference = call(&[]);
    conference.add_fixed("ok", "busy").unwrap();
    let error = Funding::default().open(conference, Defaults::default()).unwrap_err();
    assert!(matches!(error, FundingError::FixedIneligible { .. }), "{error}");
}

#[test]
fn applicants_and_their_colleagues_are_barred() {
    let proposals =
        [proposal("p", "Ice", &[("applicant", "ADA"), ("institution", "North  Univ.")])];
    let mut reviewers = ["ada", "bo", "cy"].map(|id| reviewer(id, &[]));
    reviewers[1].person.affiliation = "South College; north univ".into();
    let conflicts = |institution_conflicts| {
        let conference = Conference::new(proposals.clone(), reviewers.clone()).unwrap();
        let funding = Funding { institution_conflicts, ..Funding::default() };
        Vec::from(funding.open(conference, Defaults::default()).unwrap().conference.conflicts)
    };
    assert_eq!(conflicts(true), [Pair::new(0, 0), Pair::new(0, 1)]);
    assert_eq!(conflicts(false), [Pair::new(0, 0)]);
}

#[cfg(feature = "serde")]
#[test]
fn settings_are_read_from_toml_and_misspellings_refused() {
    let text = "group_by = 'region'\n[eligibility]\ndeadline = 2027-03-31\nmax_budget = 5\n\
        [[adjustments]]\naction = 'move'\nproposal = 'p1'\ngroup = 'G2'";
    let funding: Funding = toml::from_str(text).unwrap();
    assert_eq!(funding.eligibility.deadline.as_deref(), Some("2027-03-31"));
    assert_eq!(funding.adjustments, [erie_funding::Adjustment::move_to("p1", "G2")]);
    assert_eq!(toml::from_str(&toml::to_string(&funding).unwrap()), Ok(funding));
    for key in ["group_by", "deadline", "group ="] {
        assert!(toml::from_str::<Funding>(&text.replace(key, &format!("x{key}"))).is_err());
    }
}
