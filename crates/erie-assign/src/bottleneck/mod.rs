//! Why there is no assignment, from a greatest flow that falls short.
//!
//! Start at a paper that lacks a review, and follow it to the reviewers who could take it, them to the
//! papers that they hold, and so on. Every reviewer met is full, or the flow would not be greatest. So the
//! papers met need more than the reviewers open to them can give: they are one side of a minimum cut. The
//! same walk from a reviewer below their minimum finds reviewers who need more papers than are open to
//! them. Walks that meet are one cause. A fix changes the numbers by exactly the shortfall, and no smaller
//! change could close the cut.

mod cut;
mod walk;
mod words;

use std::cmp::Reverse;

use erie_core::{
    Assignment, Cause, Fix, Infeasibility, PaperId, ReviewerId, Run, Shortage, SolveError,
};

use crate::flow::{Failure, Network, Stuck};
use cut::Shortfall;

impl Network<'_> {
    /// Turns a failure of this network into an error that names its causes.
    pub(crate) fn explain(&self, failure: Failure, run: &Run) -> SolveError {
        let stuck = match failure {
            Failure::Cancelled(cancelled) => return cancelled.into(),
            Failure::Stuck(stuck) => stuck,
        };
        let is_plain = self.quotas.is_empty() && self.tracks.is_empty() && self.split.is_none();
        let plain = Network { quotas: &[], tracks: &[], split: None, unit: 1, ..self.clone() };
        let mut causes = if is_plain && self.unit == 1 && self.reshape.is_none() {
            self.causes(&stuck)
        } else {
            // If the numbers do not add up even without the finer rules, that is the thing to say.
            match (Network { reshape: None, ..plain.clone() }).greatest_flow(run) {
                Ok(flow) => plain.causes(&flow),
                Err(cancelled) => return cancelled.into(),
            }
        };
        if causes.is_empty() {
            causes.push(self.rule_cause(&stuck));
        }
        causes.sort_by_key(|cause| Reverse(cause.needed - cause.available));
        Infeasibility { causes }.into()
    }

    /// How many reviews cannot be filled, however the others are.
    pub(crate) fn shortfall(&self, run: &Run) -> Result<u64, SolveError> {
        let filled = self.greatest_flow(run)?.amounts.len() as u64;
        Ok(self.reviews().saturating_sub(filled))
    }

    fn causes(&self, stuck: &Stuck) -> Vec<Cause> {
        let held: Assignment = stuck.amounts.iter().map(|&(pair, _)| pair).collect();
        let mut shortfall = Shortfall::new(self, &held);
        let mut causes = shortfall.overfixed();
        if self.unfilled == 0 {
            causes.extend(shortfall.short_of_reviewers());
        }
        causes.extend(shortfall.short_of_papers());
        for cause in &mut causes {
            cause.message = words::describe(cause, self.problem);
        }
        causes
    }

    fn rule_cause(&self, stuck: &Stuck) -> Cause {
        let mut quotas: Vec<_> =
            stuck.quotas.iter().map(|&(quota, _)| &self.quotas[quota]).collect();
        quotas.sort_by_key(|&quota| (&quota.name, &quota.reviewers));
        quotas.dedup();
        let tracks = || stuck.tracks.iter().map(|&track| &self.tracks[track]);
        let names =
            quotas.iter().map(|quota| &quota.name[..]).chain(tracks().map(|track| &track.name[..]));
        let on_quotas = stuck.quotas.iter().map(|&(_, paper)| paper);
        let filled: u64 = stuck.amounts.iter().map(|&(_, units)| u64::from(units)).sum();
        let mut cause = Cause {
            kind: Shortage::Rule,
            papers: distinct(
                on_quotas.chain(tracks().flat_map(|track| track.papers.iter().copied())),
            ),
            reviewers: distinct(quotas.iter().flat_map(|quota| quota.reviewers.iter().copied())),
            needed: self.reviews(),
            available: (filled / u64::from(self.unit)).min(self.reviews()),
            fixes: Vec::new(),
            message: String::new(),
        };
        cause.message = words::describe_rules(&distinct(names), &cause, self.problem);
        cause
    }
}

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

fn cause(
    kind: Shortage,
    (papers, reviewers): (Vec<PaperId>, Vec<ReviewerId>),
    (needed, available): (u64, u64),
    fixes: Vec<Fix>,
) -> Cause {
    Cause { kind, papers, reviewers, needed, available, fixes, message: String::new() }
}
