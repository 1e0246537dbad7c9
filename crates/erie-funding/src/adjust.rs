//! Step 6: a manager's changes, and what they cost.
//!
//! A pin becomes a fixed pair of the proposal and a ban becomes a conflict, so both follow the proposal if
//! it moves later. The groups are then assigned again, starting from their present panels and with a small
//! bonus for each seat that stays, so that only what gains more than that is disturbed.

use erie_core::{Assignment, InputError, Pair, PairSet, Problem, Roster, Run, Solver};
use erie_grasp::Grasp;

use crate::table::{FORBIDDEN, lead, tabulate};
use crate::{FundingError, Groups, Panels, Round};

/// The bonus for a seat that stays, as a share of how far a group's best degree lies above its mean.
const STAYING_BONUS: f32 = 0.1;

/// One change, in the user's ids.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(tag = "action", rename_all = "lowercase", deny_unknown_fields)
)]
#[non_exhaustive]
#[allow(missing_docs)] // The fields are ids.
pub enum Adjustment {
    /// Puts the reviewer on the panel of the proposal's group.
    Pin { proposal: String, reviewer: String },
    /// Keeps the reviewer off the panel of the proposal's group.
    Forbid { proposal: String, reviewer: String },
    /// Moves the proposal to another group, which may thereby grow past the usual size.
    Move { proposal: String, group: String },
}

impl Adjustment {
    /// An [`Adjustment::Pin`].
    pub fn pin(proposal: impl Into<String>, reviewer: impl Into<String>) -> Self {
        Self::Pin { proposal: proposal.into(), reviewer: reviewer.into() }
    }

    /// An [`Adjustment::Forbid`].
    pub fn forbid(proposal: impl Into<String>, reviewer: impl Into<String>) -> Self {
        Self::Forbid { proposal: proposal.into(), reviewer: reviewer.into() }
    }

    /// An [`Adjustment::Move`].
    pub fn move_to(proposal: impl Into<String>, group: impl Into<String>) -> Self {
        Self::Move { proposal: proposal.into(), group: group.into() }
    }

    /// A problem of proposals, with the pins among `adjustments` as fixed pairs and the bans as conflicts.
    pub fn constrain(adjustments: &[Self], problem: &Problem) -> Result<Problem, InputError> {
        let roster = problem.roster();
        let bans = adjustments.iter().filter_map(|adjustment| match adjustment {
            Self::Forbid { proposal, reviewer } => Some(roster.find_pair(proposal, reviewer)),
            _ => None,
        });
        let (pins, bans) = (Self::pins(adjustments, roster)?, bans.collect::<Result<Vec<_>, _>>()?);
        problem.to_builder().fixed(pins.iter()).conflicts(bans).build()
    }

    /// The pairs that `adjustments` pin.
    pub fn pins(adjustments: &[Self], roster: &Roster) -> Result<PairSet, InputError> {
        let pins = adjustments.iter().filter_map(|adjustment| match adjustment {
            Self::Pin { proposal, reviewer } => Some(roster.find_pair(proposal, reviewer)),
            _ => None,
        });
        pins.collect()
    }
}

/// What adjustments changed.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The total matching degree that was lost; negative for a gain.
    pub degree: f64,
    /// The reviews of proposals that were taken away.
    pub removed: PairSet,
    /// The reviews of proposals that are new.
    pub added: PairSet,
}

impl Round {
    /// Applies the adjustments together, and returns the checked result and its cost. This round is left as
    /// it is, also if they cannot be honoured. See [`Panels::solve`] for `solver`.
    pub fn adjust(
        &self,
        adjustments: &[Adjustment],
        solver: Option<&dyn Solver>,
        run: &Run,
    ) -> Result<(Self, Cost), FundingError> {
        let problem = Adjustment::constrain(adjustments, self.problem())?;
        let groups = self.regroup(adjustments)?;
        let grouped = groups.problem(&problem, self.degrees())?;
        let present = self.panels_of(&groups);
        let regrouped = groups != *self.groups();
        let panels = if !regrouped && grouped.check(&present).is_empty() {
            self.panels().clone()
        } else {
            let grasp = Grasp::default().starting_from(present.clone());
            let found = Panels::solve_with(&favouring(&grouped, &present)?, solver, &grasp, run)?;
            // Pins and bans only take options away, so the old bound holds while the groups do.
            let bound = self.panels().bound.filter(|_| !regrouped);
            Panels { degree: grouped.total(&found.assignment), bound, optimal: false, ..found }
        };
        let round = Self::checked(problem, self.degrees().clone(), groups, panels)?;
        let (before, after) = (self.solution().assignment(), round.solution().assignment());
        let cost = Cost {
            degree: self.panels().degree - round.panels().degree,
            removed: before.without(after).collect(),
            added: after.without(before).collect(),
        };
        Ok((round, cost))
    }

    fn regroup(&self, adjustments: &[Adjustment]) -> Result<Groups, InputError> {
        let mut names: Vec<_> = self.groups().names_by_proposal().collect();
        for adjustment in adjustments {
            if let Adjustment::Move { proposal, group } = adjustment {
                self.groups().position(group)?;
                names[self.problem().roster().find_paper(proposal)?.index()] = group;
            }
        }
        Ok(Groups::from_names(names))
    }

    /// The present panels by the positions of `groups`, which lack any group that a move has emptied.
    fn panels_of(&self, groups: &Groups) -> Assignment {
        let moved = |pair: Pair| {
            let name = &self.groups().names()[pair.paper.index()];
            Some(Pair::new(groups.position(name).ok()?, pair.reviewer.index()))
        };
        self.panels().assignment.iter().filter_map(moved).collect()
    }
}

/// The problem with a bonus on the pairs of `present`.
fn favouring(grouped: &Problem, present: &Assignment) -> Result<Problem, InputError> {
    let scores = grouped.scores();
    let bonus = STAYING_BONUS * lead(scores);
    let favoured = tabulate(scores.papers(), scores.reviewers(), |group, out| {
        scores.row(group).copy_to(out, FORBIDDEN);
        present.reviewers_of(group).for_each(|reviewer| out[reviewer.index()] += bonus);
    })?;
    grouped.to_builder().scores(favoured).build()
}
