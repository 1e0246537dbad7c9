//! A refusal is never assigned while another choice exists.
//!
//! Refused pairs are barred like conflicts. Only if that leaves no assignment are some let back in: the fewest
//! that will do, found by an exact solve in which one refusal costs more than all scores together can gain.

use erie_assign::{Optimal, Random};
use erie_core::{Assignment, Bid, Pair, PairSet, Problem, RuleKind, Run, Scores};

use crate::round::listed;
use crate::{Error, Round};

impl Round {
    /// The refused pairs that `problem` does not fix.
    pub fn refusals(&self, problem: &Problem) -> PairSet {
        let refused = self.conference.bids.iter().filter(|(_, bid)| *bid == Bid::Refusal);
        refused.map(|&(pair, _)| pair).filter(|&pair| !problem.fixed().contains(pair)).collect()
    }

    /// Runs `solve` on `problem` with all refusals barred that can be, and returns that narrower problem too.
    ///
    /// Refusals that `earlier` already holds are the first to be let back in.
    pub fn sparing_refusals<T>(
        &self,
        problem: &Problem,
        earlier: &Assignment,
        run: &Run,
        solve: impl Fn(&Problem) -> Result<T, Error>,
    ) -> Result<(Problem, T), Error> {
        let mut refusals = self.refusals(problem);
        let attempt = |barred: &PairSet| {
            let narrowed = problem.to_builder().conflicts(barred.iter()).build()?;
            solve(&narrowed).map(|solved| (narrowed, solved))
        };
        // A partial solve never fails, and would leave a review unfilled to spare a refusal.
        if refusals.is_empty() || !self.settings.partial {
            match attempt(&refusals) {
                Err(error) if error.is_no_assignment() && !refusals.is_empty() => {}
                done => return done,
            }
        }
        let needed = self.needed_pairs(problem, penalised(problem, &refusals, earlier)?, run)?;
        refusals.retain(|pair| !needed.contains(pair));
        attempt(&refusals)
    }

    /// The pairs of the best assignment by `scores` or, under probability caps, of the best lottery.
    fn needed_pairs(&self, problem: &Problem, scores: Scores, run: &Run) -> Result<PairSet, Error> {
        let priced = problem.to_builder().scores(scores).build()?;
        // A fixed seed, so that a replayed lottery starts from the same problem.
        let run = run.clone().with_seed(0);
        let best = match priced.rule_kinds().contains(&RuleKind::ProbabilityCap) {
            true => priced.solve(&Random::default(), &run)?,
            false => priced.solve(&Optimal::default().partial(self.settings.partial), &run)?,
        };
        let possible = best.lottery().into_iter().flat_map(|lottery| &lottery.probabilities);
        Ok(best.assignment().iter().chain(possible.map(|&(pair, _)| pair)).collect())
    }

    /// Names the refusals that had to be assigned.
    pub(crate) fn note_refusals(
        &self,
        problem: &Problem,
        assignment: &Assignment,
    ) -> Option<String> {
        let refusals = self.refusals(problem);
        let assigned =
            listed(assignment.iter().filter(|&pair| refusals.contains(pair)), problem.roster());
        (!assigned.is_empty())
            .then(|| format!("No other choice exists, so these refusals are assigned: {assigned}."))
    }
}

fn penalised(problem: &Problem, refusals: &PairSet, earlier: &Assignment) -> Result<Scores, Error> {
    let scores = problem.scores();
    let (low, high) = scores.range().into_inner();
    let reviews: f32 = problem.demands().iter().map(|&demand| demand as f32).sum();
    let span = (f64::from(high) - f64::from(low)).max(f64::MIN_POSITIVE);
    let mut values = vec![0.0; scores.papers() * scores.reviewers()];
    for (paper, row) in problem.papers().zip(values.chunks_mut(scores.reviewers().max(1))) {
        scores.row(paper).copy_to(row, low);
        row.iter_mut()
            .for_each(|score| *score = ((f64::from(*score) - f64::from(low)) / span) as f32);
        for &pair @ Pair { reviewer, .. } in refusals.row(paper) {
            row[reviewer.index()] -= reviews + 1.0 + f32::from(!earlier.contains(pair));
        }
    }
    Ok(Scores::dense(scores.papers(), scores.reviewers(), values)?)
}
