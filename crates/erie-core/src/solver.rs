//! The solver trait, and the one path from a solver's draft to a checked solution.

use std::error::Error;

use crate::{
    Assignment, Cancelled, Fairness, Infeasibility, Lottery, Prices, Problem, RuleKind, Run,
    Solution, Violation,
};

/// A way to find an assignment. Call it through [`Problem::solve`], which checks its work.
pub trait Solver: Send + Sync {
    /// The name used in messages.
    fn name(&self) -> &str;

    /// The optional rules that it keeps. A problem with any other is refused, never half obeyed.
    fn honours(&self) -> &[RuleKind];

    /// Looks for an assignment.
    fn search(&self, problem: &Problem, run: &Run) -> Result<Draft, SolveError>;

    /// Whether its caller has asked it to leave unfilled the reviews that nobody can take.
    fn is_partial(&self) -> bool {
        false
    }
}

/// What a solver proposes, before it is checked.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Draft {
    /// Who reviews what, fixed pairs included.
    pub assignment: Assignment,
    /// A total that, by the solver's own word, no assignment can exceed.
    pub bound: Option<f64>,
    /// Evidence from which the checker derives a bound itself.
    pub prices: Option<Prices>,
    /// How the assignment was drawn, if it was.
    pub lottery: Option<Lottery>,
    /// What it does for the worst-served papers, if that was the aim.
    pub fairness: Option<Fairness>,
}

impl Draft {
    /// A draft that claims nothing about its quality.
    pub fn new(assignment: Assignment) -> Self {
        Self { assignment, bound: None, prices: None, lottery: None, fairness: None }
    }

    /// Adds prices, the only way to have a solution count as optimal.
    pub fn with_prices(self, prices: Prices) -> Self {
        Self { prices: Some(prices), ..self }
    }

    /// Adds the lottery that drew it, which the checker holds against the probability caps.
    pub fn with_lottery(self, lottery: Lottery) -> Self {
        Self { lottery: Some(lottery), ..self }
    }

    /// Adds a report on fairness.
    pub fn with_fairness(self, fairness: Fairness) -> Self {
        Self { fairness: Some(fairness), ..self }
    }

    /// Adds an upper bound on the total. Nobody can check it, so it is passed on but proves nothing.
    pub fn with_bound(self, bound: f64) -> Self {
        Self { bound: Some(bound), ..self }
    }
}

/// Why there is no solution.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The solver cannot honour some of the problem's rules.
    #[error("the {solver} solver cannot honour {}", list(.rules))]
    Unsupported {
        /// The solver's name.
        solver: String,
        /// The rules that it would have to ignore.
        rules: Vec<RuleKind>,
    },
    /// The solver can keep either of two quotas, but not both, because their groups cross.
    #[error(
        "the {solver} solver cannot honour both \"{}\" and \"{}\", whose groups of reviewers overlap without one holding the other; drop one, or use the optimal or fair solver",
        .rules[0], .rules[1]
    )]
    Crossing {
        /// The solver's name.
        solver: String,
        /// The labels of the two rules, which are equal if one rule's groups cross each other.
        rules: [String; 2],
    },
    /// It is proved that no assignment exists.
    #[error(transparent)]
    Infeasible(#[from] Infeasibility),
    /// A heuristic gave up; an assignment may still exist.
    #[error("no assignment was found, though one may exist; {advice}")]
    NotFound {
        /// What to try next.
        advice: String,
    },
    /// The draft broke a rule, which is a fault in that solver.
    #[error("the {solver} solver has a fault, for it broke the rules: {}", list(.violations))]
    Violated {
        /// The solver's name.
        solver: String,
        /// What the checker found.
        violations: Vec<Violation>,
    },
    /// The caller stopped the run.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The solver's own error.
    #[error(transparent)]
    Other(Box<dyn Error + Send + Sync>),
}

fn list(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl Problem {
    /// Runs `solver` and checks its draft against every rule. Nothing else makes a [`Solution`].
    pub fn solve(&self, solver: &dyn Solver, run: &Run) -> Result<Solution, SolveError> {
        let mut rules = self.rule_kinds();
        rules.retain(|kind| !solver.honours().contains(kind));
        if !rules.is_empty() {
            return Err(SolveError::Unsupported { solver: solver.name().to_owned(), rules });
        }
        let draft = solver.search(self, run)?;
        let mut violations = self.check(&draft.assignment);
        if solver.is_partial() {
            violations.retain(
                |found| !matches!(*found, Violation::Demand { has, needs, .. } if has < needs as usize),
            );
        }
        if draft.lottery.is_some() || self.probability_caps().bind() {
            violations.extend(self.check_lottery(&draft.assignment, draft.lottery.as_ref()));
        }
        if !violations.is_empty() {
            return Err(SolveError::Violated { solver: solver.name().to_owned(), violations });
        }
        Ok(Solution::new(self, draft))
    }
}
