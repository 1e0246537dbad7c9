//! The assignment that an edit leads to.

use erie_assign::{repair, repair_partly};
use erie_core::{Assignment, Load, Pair, PairSet, Problem, Run};
use erie_funding::{Adjustment, FundingError, Round};
use erie_pipeline::{Error, Matches, SolverName};

use super::Edit;
use super::state::State;

/// One edit on its way from `before` to `after`, which has its decisions but not yet its assignment.
pub(super) struct Passage<'a> {
    pub edit: &'a Edit,
    pub before: &'a State,
    pub after: &'a State,
    pub matches: &'a Matches,
    /// The conference's own rules.
    pub rules: &'a Problem,
    pub funding: Option<&'a Round>,
    pub run: &'a Run,
}

impl Passage<'_> {
    /// The new assignment, and why it has holes if it has.
    pub(super) fn assignment(&self) -> Result<(Assignment, Option<String>), Error> {
        let bare = self.bare()?;
        let disturbed = bare != self.before.assignment;
        let assignment = match self.edit {
            Edit::Resolve => self.solved()?,
            Edit::Mend | Edit::Move { .. } | Edit::SwapAndMend { .. } => self.mended(&bare)?,
            Edit::Pin { .. } if disturbed => self.mended(&bare)?,
            // A reviewer can always be taken off, even if nobody can step in.
            Edit::Forbid { .. } | Edit::Drop { .. } if disturbed => match self.mended(&bare) {
                Err(error) if error.is_no_assignment() => {
                    let remark = format!("Not every review can be given to someone else: {error}.");
                    return Ok((self.partly_mended(bare)?, Some(remark)));
                }
                mended => mended?,
            },
            _ => bare,
        };
        Ok((assignment, None))
    }

    /// The pair that a swap takes out.
    fn leaving(&self) -> Result<Option<Pair>, Error> {
        let (Edit::Swap { paper, from, .. } | Edit::SwapAndMend { paper, from, .. }) = self.edit
        else {
            return Ok(None);
        };
        Ok(Some(self.rules.roster().find_pair(paper, from)?))
    }

    /// The assignment with the pins put in, the bans and drop-outs taken out, and nothing mended.
    fn bare(&self) -> Result<Assignment, Error> {
        let Self { after, rules, .. } = *self;
        let mut out = PairSet::from_iter(self.excluded()?.iter().flat_map(|it| after.shared(it)));
        out.retain(|pair| !rules.fixed().contains(pair));
        let pinned = after.pins.iter().flat_map(|pin| after.shared(pin));
        Ok(after.assignment.without(&out).chain(pinned).collect())
    }

    /// The bans, the pair that a swap takes out, and all that dropped reviewers are not bound to.
    fn excluded(&self) -> Result<PairSet, Error> {
        let mut pairs = PairSet::from_iter(self.after.bans.iter().chain(self.leaving()?));
        for &reviewer in &self.after.dropped {
            let settled = self.after.settled(reviewer, self.rules);
            let all = self.rules.papers().map(|paper| Pair { paper, reviewer });
            pairs.extend(all.filter(|&pair| !settled.contains(pair)));
        }
        pairs.retain(|pair| !self.rules.fixed().contains(pair));
        Ok(pairs)
    }

    /// The limits to mend within. A load that the chair has accepted stays acceptable until they ask for a mend.
    fn loads(&self) -> Vec<Load> {
        let held = self.rules.workloads(&self.before.assignment);
        let limits = self.rules.reviewers().zip(self.rules.loads()).zip(held);
        let widened = limits.map(|((reviewer, &limit), held)| match held as u32 {
            held if self.after.dropped.contains(&reviewer) => Load::at_most(held.max(limit.max)),
            _ if *self.edit == Edit::Mend => limit,
            held => Load::between(limit.min.min(held), limit.max.max(held)),
        });
        widened.collect()
    }

    fn mending_rules(&self) -> Result<Problem, Error> {
        let builder = self.rules.to_builder().loads(self.loads()).fixed(self.after.pins.iter());
        Ok(builder.conflicts(self.excluded()?.iter()).build()?)
    }

    fn mended(&self, bare: &Assignment) -> Result<Assignment, Error> {
        match self.funding {
            Some(round) => self.adjusted(round),
            None => self.repaired(bare, self.matches.round.settings.partial),
        }
    }

    fn partly_mended(&self, bare: Assignment) -> Result<Assignment, Error> {
        match self.funding.is_none().then(|| self.repaired(&bare, true)) {
            Some(Err(error)) if !error.is_no_assignment() => Err(error),
            Some(Ok(repaired)) => Ok(repaired),
            _ => Ok(bare),
        }
    }

    fn repaired(&self, bare: &Assignment, partly: bool) -> Result<Assignment, Error> {
        let mend = if partly { repair_partly } else { repair };
        let solve = |problem: &Problem| Ok(mend(problem, bare, self.run)?.solution);
        let rules = self.mending_rules()?;
        let (_, solution) = self.matches.round.sparing_refusals(&rules, bare, self.run, solve)?;
        Ok(solution.assignment().clone())
    }

    fn adjusted(&self, round: &Round) -> Result<Assignment, Error> {
        let (roster, held) = (self.rules.roster(), &self.before.assignment);
        let ids = |pair: Pair| (roster.paper(pair.paper), roster.reviewer(pair.reviewer));
        let pins = self.after.pins.iter().map(ids).map(|(paper, who)| Adjustment::pin(paper, who));
        let mut refusals = self.matches.round.refusals(self.rules);
        let wanted =
            PairSet::from_iter(self.after.pins.iter().flat_map(|it| self.after.shared(it)));
        refusals.retain(|pair| !held.contains(pair) && !wanted.contains(pair));
        refusals.extend(self.excluded()?.iter());
        let bans = refusals.iter().map(ids).map(|(paper, who)| Adjustment::forbid(paper, who));
        let mut adjustments = Vec::from_iter(pins.chain(bans));
        if let Edit::Move { paper, group } = self.edit {
            adjustments.push(Adjustment::move_to(paper, group));
        }
        let rules = self.rules.to_builder().loads(self.loads()).build()?;
        match Round::resume(rules, round.degrees().clone(), round.groups().clone(), held) {
            // Only panels that keep the rules can be adjusted.
            Err(FundingError::Broken(_)) => self.solved(),
            resumed => {
                let (round, _) = resumed?.adjust(&adjustments, None, self.run)?;
                Ok(round.solution().assignment().clone())
            }
        }
    }

    fn solved(&self) -> Result<Assignment, Error> {
        let round = &self.matches.round;
        // A lottery is drawn once. `optimal` leaves a funding round to choose its own solver.
        let name = Some(round.settings.solver).filter(|&name| name != SolverName::Random);
        let name = name.unwrap_or(SolverName::Optimal);
        let solver = name.build(&round.settings)?;
        let solve = |problem: &Problem| match self.funding.zip(self.after.groups.clone()) {
            Some((panels, groups)) => {
                let named = (name != SolverName::Optimal).then_some(&*solver);
                let degrees = panels.degrees().clone();
                let panels = Round::assign(problem.clone(), degrees, groups, named, self.run)?;
                Ok(panels.solution().assignment().clone())
            }
            None => Ok(problem.solve(&*solver, self.run)?.assignment().clone()),
        };
        let rules = self.after.constrain(self.rules)?;
        let rules = rules.to_builder().conflicts(self.excluded()?.iter()).build()?;
        Ok(round.sparing_refusals(&rules, &self.before.assignment, self.run, solve)?.1)
    }
}
