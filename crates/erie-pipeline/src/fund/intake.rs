//! Step 1 in the pipeline. It applies to every command, so that all agree on who takes part.

use erie_core::{Conference, Reviewer};
use erie_funding::{Call, Exclusion, Screening};

use crate::wording::{count, some_of};
use crate::{Error, Settings};

/// The valid part of a funding round, in which every reviewer has a maximum load. Any other conference is
/// returned as it is.
pub(crate) fn intake(
    conference: Conference,
    settings: &Settings,
    absent: &mut Vec<Reviewer>,
    notes: &mut Vec<String>,
) -> Result<(Conference, Screening), Error> {
    let Some(funding) = &settings.funding else { return Ok((conference, Screening::default())) };
    // Panel rules may still name a reviewer who is set aside, so their particulars are kept.
    let particulars =
        |reviewer: &Reviewer| Reviewer { publications: Vec::new(), ..reviewer.clone() };
    let everyone: Vec<_> = conference.reviewers().iter().map(particulars).collect();
    let Call { mut conference, defaults, screening, conflicts_found, void_reviews, .. } =
        funding.open(conference, settings.defaults())?;
    absent.extend(
        everyone.into_iter().filter(|it| conference.roster().find_reviewer(&it.id).is_err()),
    );
    for (noun, excluded) in [("proposal", &screening.proposals), ("reviewer", &screening.reviewers)]
    {
        if !excluded.is_empty() {
            let named: Vec<_> =
                excluded.iter().map(|it| format!("{} ({})", it.id, it.reason())).collect();
            notes.push(format!("{} ineligible: {}.", count(named.len(), noun), some_of(&named)));
        }
    }
    if conflicts_found > 0 {
        let pairs = count(conflicts_found, "pair");
        notes.push(format!(
            "{pairs} barred because the reviewer is the applicant or shares their institution."
        ));
    }
    if !void_reviews.is_empty() {
        let pairs: Vec<_> =
            void_reviews.iter().map(|(paper, reviewer)| format!("{paper}/{reviewer}")).collect();
        notes.push(format!(
            "An ineligible reviewer's finished reviews do not count: {}.",
            some_of(&pairs)
        ));
    }
    let unstated = conference.reviewers().iter().any(|reviewer| reviewer.max_load.is_none());
    if let Some(max) = defaults.max_load.filter(|_| unstated && settings.max_load.is_none()) {
        notes.push(format!(
            "Where no maximum load is given it is {max}: an even share, and room for a group."
        ));
    }
    let loads = conference.loads(&defaults);
    for (reviewer, load) in conference.reviewers_mut().iter_mut().zip(loads) {
        reviewer.max_load = Some(load.max);
    }
    Ok((conference, screening))
}

/// The complaint about an assigned pair, if either of the two is ineligible.
pub(crate) fn stray(screening: &Screening, paper: &str, reviewer: &str) -> Option<String> {
    let find = |all: &[Exclusion], id: &str| all.iter().find(|it| it.id == id).cloned();
    let excluded =
        find(&screening.proposals, paper).or_else(|| find(&screening.reviewers, reviewer))?;
    let (id, reason) = (&excluded.id, excluded.reason());
    Some(format!("paper {paper} is assigned to {reviewer}, but {id} is ineligible ({reason})"))
}
