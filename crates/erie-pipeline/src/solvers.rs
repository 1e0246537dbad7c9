//! Solvers by name.

use erie_assign::{Fair, LinearProgram, Optimal, Random};
use erie_core::{Problem, Run, Solution, SolveError, Solver};
use erie_grasp::Grasp;

use crate::names::{named, tuned};
use crate::{Error, Settings};

named! {
    /// A solver that comes with Erie.
    SolverName, "solver" {
        /// The greatest total score, proved.
        #[default]
        Optimal = "optimal",
        /// The published linear program: a cross-check for small problems.
        Lp = "lp",
        /// Raises the worst-served papers first.
        Fair = "fair",
        /// A lottery with a cap on each pair's probability.
        Random = "random",
        /// The published GRASP and genetic search, for groups of unequal size.
        Grasp = "grasp",
    }
}

impl SolverName {
    /// The solver, set up as `settings` say.
    pub fn build(self, settings: &Settings) -> Result<Box<dyn Solver>, Error> {
        if self != Self::Optimal && (settings.partial || settings.load_price != 0.0) {
            return Err(Error::setting(
                "solver",
                self,
                "optimal when partial or load_price is set",
            ));
        }
        Ok(match self {
            Self::Optimal => Box::new(
                Optimal::default().partial(settings.partial).load_price(settings.load_price),
            ),
            Self::Grasp => Box::new(Grasp::default()),
            Self::Lp => Box::new(LinearProgram),
            Self::Fair => Box::new(tuned!(Fair::default(), budget: settings.fairness_budget)),
            Self::Random => Box::new(tuned!(Random::default(), smoothing: settings.smoothing)),
        })
    }
}

/// Solves and checks. If the solver refuses a rule, the error names those that would not.
pub(crate) fn solve(problem: &Problem, solver: &dyn Solver, run: &Run) -> Result<Solution, Error> {
    problem.solve(solver, run).map_err(|error| match error {
        SolveError::Unsupported { .. } => {
            Error::Unsupported { refusal: error, advice: advice(problem) }
        }
        other => other.into(),
    })
}

fn advice(problem: &Problem) -> String {
    let rules = problem.rule_kinds();
    let keeps_all =
        |solver: Box<dyn Solver>| rules.iter().all(|rule| solver.honours().contains(rule));
    let able =
        SolverName::ALL.iter().filter(|name| name.build(&Settings::default()).is_ok_and(keeps_all));
    match able.map(|name| name.as_str()).collect::<Vec<_>>().join(" or ").as_str() {
        "" => "no solver keeps all of these rules together, so drop one of them".to_owned(),
        names => format!("choose {names}"),
    }
}
