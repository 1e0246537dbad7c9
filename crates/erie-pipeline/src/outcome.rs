//! A round's checked assignment.

use std::time::Instant;

use erie_core::{Assignment, Problem, Run, Solution};

use crate::{Change, Error, Matches, solvers};

/// A checked assignment with everything that led to it.
#[non_exhaustive]
pub struct Outcome {
    /// The round and its scores.
    pub matches: Matches,
    /// The problem that was solved, in which refusals are barred too.
    pub problem: Problem,
    /// The assignment.
    pub solution: Solution,
    /// The solver's name.
    pub solver: String,
    /// What differs from an earlier assignment, if this one is a repair.
    pub changes: Option<Vec<Change>>,
}

impl Matches {
    /// Solves the round and checks the result.
    pub fn assign(mut self, run: &Run) -> Result<Outcome, Error> {
        let round = &mut self.round;
        if round.settings.funding.is_some() {
            return Err(Error::FundingOnly);
        }
        let run = &round.settings.apply_to(run);
        let solver =
            round.solver.take().map_or_else(|| round.settings.solver.build(&round.settings), Ok)?;
        let rules = round.problem(self.scores.clone())?;
        let start = Instant::now();
        let solve = |problem: &Problem| solvers::solve(problem, &*solver, run);
        let (problem, solution) =
            round.sparing_refusals(&rules, &Assignment::default(), run, solve)?;
        round.seconds.solve = start.elapsed().as_secs_f64();
        Ok(Outcome::new(self, problem, solution, solver.name(), run))
    }
}

impl Outcome {
    pub(crate) fn new(
        mut matches: Matches,
        problem: Problem,
        solution: Solution,
        solver: &str,
        run: &Run,
    ) -> Self {
        let round = &mut matches.round;
        round.settings.seed = Some(solution.lottery().map_or(run.seed(), |lottery| lottery.seed));
        round.notes.extend(round.note_refusals(&problem, solution.assignment()));
        Self { matches, problem, solution, solver: solver.to_owned(), changes: None }
    }
}
