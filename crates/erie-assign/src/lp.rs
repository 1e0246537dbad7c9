//! The linear program of Li and Hou (2016), solved by the simplex method.
//!
//! Each allowed pair is a variable between 0 and 1, each paper's variables sum to its demand, and each
//! reviewer's lie between the loads. That matrix is totally unimodular, so every vertex is whole and the
//! simplex method returns an assignment.

use erie_core::{Assignment, Draft, Pair, Problem, RuleKind, Run, SolveError, Solver};
use minilp::{ComparisonOp, LinearExpr, OptimizationDirection};

use crate::AssignError;
use crate::flow::Network;
use crate::optimal::best;

/// The published linear program, as a cross-check of [`Optimal`](crate::Optimal) on small problems.
///
/// The simplex method gives no prices and no cause of infeasibility, so those come from the flow engine.
/// The assignment is the linear program's own. A run cannot be cancelled while the simplex method works.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LinearProgram;

impl LinearProgram {
    /// The most pairs that it takes. Its time grows faster than their number does.
    pub const MAX_PAIRS: usize = 60_000;
}

impl Solver for LinearProgram {
    fn name(&self) -> &str {
        "lp"
    }

    fn honours(&self) -> &[RuleKind] {
        &[RuleKind::MinLoad, RuleKind::Fixed]
    }

    fn search(&self, problem: &Problem, run: &Run) -> Result<Draft, SolveError> {
        let pairs = problem.papers().len() * problem.reviewers().len();
        if pairs > Self::MAX_PAIRS {
            return Err(AssignError::TooLargeForLp { pairs, limit: Self::MAX_PAIRS }.into());
        }
        run.report("solving the linear program", 0, 1)?;
        let found = simplex(problem);
        let prices = best(&Network::new(problem), run)?.prices;
        let advice =
            "the simplex method lost its way in rounding; use the optimal solver".to_owned();
        Ok(Draft::new(found.ok_or(SolveError::NotFound { advice })?).with_prices(prices))
    }
}

fn simplex(problem: &Problem) -> Option<Assignment> {
    let mut program = minilp::Problem::new(OptimizationDirection::Maximize);
    let mut rows = vec![LinearExpr::empty(); problem.papers().len()];
    let mut columns = vec![LinearExpr::empty(); problem.reviewers().len()];
    let mut variables = Vec::new();
    // minilp's tolerance is an absolute 1e-8, which small scores would drown in.
    let scale = (1e3 / problem.scores().magnitude()).clamp(1.0, 1e50);
    for paper in problem.papers() {
        let pairs = problem.reviewers().map(|reviewer| Pair { paper, reviewer });
        for pair in pairs.filter(|&pair| problem.allows(pair)) {
            let least = if problem.fixed().contains(pair) { 1.0 } else { 0.0 };
            let variable =
                program.add_var(f64::from(problem.scores().get(pair)) * scale, (least, 1.0));
            rows[paper.index()].add(variable, 1.0);
            columns[pair.reviewer.index()].add(variable, 1.0);
            variables.push((pair, variable));
        }
    }
    for (row, &demand) in rows.into_iter().zip(problem.demands()) {
        program.add_constraint(row, ComparisonOp::Eq, demand.into());
    }
    for (column, load) in columns.into_iter().zip(problem.loads()) {
        if load.min > 0 {
            program.add_constraint(column.clone(), ComparisonOp::Ge, load.min.into());
        }
        program.add_constraint(column, ComparisonOp::Le, load.max.into());
    }
    let solution = program.solve().ok()?;
    Some(variables.into_iter().filter(|&(_, x)| solution[x] > 0.5).map(|(pair, _)| pair).collect())
}
