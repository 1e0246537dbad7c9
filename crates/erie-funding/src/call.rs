//! The round as it stands after step 1: who takes part, their conflicts, and loads that suit groups.

use std::collections::{BTreeMap, BTreeSet};

use erie_core::{Conference, Defaults, Pair, PairSet, Reviewer, Submission};

use crate::cells::{Record, key};
use crate::{Exclusion, Funding, FundingError, Screening};

/// A call for proposals that has been screened, and is ready to be scored.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Call {
    /// The valid proposals and reviewers.
    pub conference: Conference,
    /// The defaults to build the problem with. The maximum load is set.
    pub defaults: Defaults,
    /// Who was set aside, and why.
    pub screening: Screening,
    /// How many conflicts were added for a shared institution or a reviewer's own proposal.
    pub conflicts_found: usize,
    /// The finished reviews of valid proposals that no longer count, as their reviewer was set aside.
    pub void_reviews: Vec<(String, String)>,
}

/// Why a funding round bars a reviewer from a proposal, though nobody declared a conflict.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    /// The reviewer is the applicant.
    Applicant,
    /// The reviewer works at the proposal's institution.
    Institution,
}

impl Funding {
    /// The tie for which [`Funding::open`] bars this pair, if there is one.
    pub fn tie(&self, proposal: &Submission, reviewer: &Reviewer) -> Option<Tie> {
        let is_own = |place| each(reviewer.institution()).any(|own| own == place);
        if each(proposal.applicant()).any(|applicant| names(reviewer).contains(&applicant)) {
            return Some(Tie::Applicant);
        }
        (self.institution_conflicts && each(proposal.institution()).any(is_own))
            .then_some(Tie::Institution)
    }

    /// Runs step 1, bars reviewers from their own and their institution's proposals, and chooses a maximum
    /// load for reviewers who have none.
    pub fn open(&self, conference: Conference, defaults: Defaults) -> Result<Call, FundingError> {
        let group_size = self.grouping().largest()? as u32;
        let screening = self.eligibility.screen(&conference)?;
        let (proposals, reviewers) = (by_id(&screening.proposals), by_id(&screening.reviewers));
        let orphans = |pairs: &PairSet| -> Vec<(String, String)> {
            let roster = conference.roster();
            let ids =
                pairs.iter().map(|pair| (roster.paper(pair.paper), roster.reviewer(pair.reviewer)));
            ids.filter(|(paper, reviewer)| {
                !proposals.contains_key(paper) && reviewers.contains_key(reviewer)
            })
            .map(|(paper, reviewer)| (paper.to_owned(), reviewer.to_owned()))
            .collect()
        };
        if let Some((proposal, reviewer)) = orphans(&conference.fixed).into_iter().next() {
            let reason = format!("is set aside ({})", reviewers[reviewer.as_str()].reason());
            return Err(FundingError::FixedIneligible { proposal, reviewer, reason });
        }
        let void_reviews = orphans(&conference.done);
        let mut conference = conference.select(
            |proposal| !proposals.contains_key(proposal.id()),
            |reviewer| !reviewers.contains_key(reviewer.id.as_str()),
        )?;

        let known = conference.conflicts.len();
        let ties = ties(&conference, self.institution_conflicts);
        conference.conflicts.extend(ties);
        let conflicts_found = conference.conflicts.len() - known;
        let defaults = suit_loads(&mut conference, defaults, group_size);
        Ok(Call { conference, defaults, screening, conflicts_found, void_reviews })
    }
}

fn by_id(exclusions: &[Exclusion]) -> BTreeMap<&str, &Exclusion> {
    exclusions.iter().map(|exclusion| (exclusion.id.as_str(), exclusion)).collect()
}

/// The pairs whose reviewer is the applicant or, with `institutions`, works at the proposal's institution.
fn ties(conference: &Conference, institutions: bool) -> Vec<Pair> {
    let (mut people, mut places) =
        (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for (column, reviewer) in conference.reviewers().iter().enumerate() {
        for name in names(reviewer) {
            people.entry(name).or_default().insert(column);
        }
        for place in each(reviewer.institution().filter(|_| institutions)) {
            places.entry(place).or_default().insert(column);
        }
    }
    let mut pairs = Vec::new();
    for (row, proposal) in conference.submissions().iter().enumerate() {
        let applicants = each(proposal.applicant()).filter_map(|name| people.get(&name));
        let colleagues = each(proposal.institution()).filter_map(|place| places.get(&place));
        pairs.extend(applicants.chain(colleagues).flatten().map(|&column| Pair::new(row, column)));
    }
    pairs
}

/// The keys by which a proposal may name this reviewer as its applicant.
fn names(reviewer: &Reviewer) -> [String; 3] {
    [&reviewer.id, &reviewer.person.name, &reviewer.person.email].map(|name| key(name))
}

/// The keys of the entries of a cell that may hold a list.
fn each(cell: Option<&str>) -> impl Iterator<Item = String> {
    cell.into_iter().flat_map(|cell| cell.split(';')).map(key).filter(|entry| !entry.is_empty())
}

/// Sets the default maximum to an even share of the work, and all but one proposal of a group more.
///
/// Whoever is below their share then has room for any group, so the groups fit whatever their sizes. For
/// the same reason a stated maximum counts for that much less when the share is found.
fn suit_loads(conference: &mut Conference, defaults: Defaults, group_size: u32) -> Defaults {
    if defaults.max_load.is_some() {
        return defaults;
    }
    let margin = group_size - 1;
    let stated: Vec<_> = conference.reviewers().iter().map(|reviewer| reviewer.max_load).collect();
    for reviewer in conference.reviewers_mut() {
        reviewer.max_load = reviewer.max_load.map(|max| max.saturating_sub(margin));
    }
    let share = conference.even_load(&defaults).max(defaults.min_load.unwrap_or(0));
    for (reviewer, stated) in conference.reviewers_mut().iter_mut().zip(stated) {
        let busy = reviewer.min_load.filter(|&min| min > share);
        reviewer.max_load = stated.or(busy.map(|min| min.saturating_add(margin)));
    }
    Defaults { max_load: Some(share.saturating_add(margin)), ..defaults }
}
