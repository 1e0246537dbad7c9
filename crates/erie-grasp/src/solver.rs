//! The search as a [`Solver`]: relax, evolve, and claim only what is proved.

use std::sync::OnceLock;
use std::time::Instant;

use erie_core::{Draft, Prices, Problem, RuleKind, Run, Solution, SolveError, Solver};

use crate::evolve::Evolution;
use crate::instance::Instance;
use crate::relax::{ROUNDING, Relaxed, relax};
use crate::{Generation, Grasp};

impl Grasp {
    /// As [`Problem::solve`], and also returns the best total of each generation.
    pub fn trace(
        &self,
        problem: &Problem,
        run: &Run,
    ) -> Result<(Solution, Vec<Generation>), SolveError> {
        let recorder = Recorder { settings: self, history: OnceLock::new() };
        let solution = problem.solve(&recorder, run)?;
        Ok((solution, recorder.history.into_inner().unwrap_or_default()))
    }

    fn evolve(&self, problem: &Problem, run: &Run) -> Result<(Draft, Vec<Generation>), SolveError> {
        self.validate()?;
        let began = Instant::now();
        let Relaxed { bound, prices } = relax(problem, run)?;
        let guide = prices.iter().map(|&price| if self.prices { price as f32 } else { 0.0 });
        let instance = Instance::new(problem, guide.collect(), run.seed());
        let (best, history) =
            Evolution { settings: self, instance: &instance, run, began, bound }.run()?;
        if best.excess() > 0 {
            let advice = format!(
                "the nearest one missed the load limits by {} in all; widen the limits, make the \
                 groups smaller, or search for longer",
                best.excess()
            );
            return Err(SolveError::NotFound { advice });
        }
        let draft = Draft::new(best.assignment()).with_bound(bound);
        // One huge score makes the step so coarse that the prices would pass any assignment.
        if problem.total(&draft.assignment) < bound - ROUNDING * bound.abs() {
            return Ok((draft, history));
        }
        // With the prices the checker can confirm the optimum itself.
        let step = Prices::finest_step(problem.scores().magnitude());
        let prices = Prices::new(step, prices.iter().map(|price| (price / step) as i64).collect());
        Ok((draft.with_prices(prices), history))
    }
}

impl Solver for Grasp {
    fn name(&self) -> &str {
        "grasp"
    }

    fn honours(&self) -> &[RuleKind] {
        &[RuleKind::MinLoad, RuleKind::Fixed, RuleKind::Sizes]
    }

    fn search(&self, problem: &Problem, run: &Run) -> Result<Draft, SolveError> {
        Ok(self.evolve(problem, run)?.0)
    }
}

/// Keeps the history of a search that goes through the checker like any other.
struct Recorder<'a> {
    settings: &'a Grasp,
    history: OnceLock<Vec<Generation>>,
}

impl Solver for Recorder<'_> {
    fn name(&self) -> &str {
        self.settings.name()
    }

    fn honours(&self) -> &[RuleKind] {
        self.settings.honours()
    }

    fn search(&self, problem: &Problem, run: &Run) -> Result<Draft, SolveError> {
        let (draft, history) = self.settings.evolve(problem, run)?;
        self.history.get_or_init(|| history);
        Ok(draft)
    }
}
