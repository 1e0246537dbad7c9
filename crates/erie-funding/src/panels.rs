//! Step 5: a panel for each group, from the solver that suits the groups.
//!
//! Load counts proposals. If all groups have one size, dividing the loads by it leaves an ordinary
//! problem, which the exact solver takes. Otherwise the problem goes to GRASP. A solver that knows no
//! sizes can still take unequal groups, as the exact one must when there are panel rules: each group then
//! counts as the largest towards a maximum and as the smallest towards a minimum. That keeps every load,
//! but proves neither an optimum nor an impossibility.

use erie_assign::Optimal;
use erie_core::{
    Assignment, Infeasibility, Load, Problem, Rule, RuleKind, Run, Shortage, Solution, SolveError,
    Solver, Terms,
};
use erie_grasp::{Grasp, in_terms_of_groups};

use crate::FundingError;

/// The reviewers of each group, and what is known of their quality.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Panels {
    /// Who reviews which group. Its rows are the groups' positions.
    pub assignment: Assignment,
    /// The total matching degree.
    pub degree: f64,
    /// A total that no panels for these groups can exceed, if one is known.
    pub bound: Option<f64>,
    /// Whether it is proved that no panels for these groups are better.
    pub optimal: bool,
    /// The name of the solver; empty if the panels were given.
    pub solver: String,
}

impl Panels {
    /// Solves a problem from [`Groups::problem`](crate::Groups::problem). With no solver named, it takes the
    /// exact one for equal sizes or panel rules, and GRASP otherwise.
    pub fn solve(
        grouped: &Problem,
        solver: Option<&dyn Solver>,
        run: &Run,
    ) -> Result<Self, FundingError> {
        Self::solve_with(grouped, solver, &Grasp::default(), run)
    }

    pub(crate) fn solve_with(
        grouped: &Problem,
        solver: Option<&dyn Solver>,
        grasp: &Grasp,
        run: &Run,
    ) -> Result<Self, FundingError> {
        let (sizes, exact) = (Sizes::of(grouped), Optimal::default());
        let searchable = grouped.rule_kinds().iter().all(|kind| grasp.honours().contains(kind));
        let solver =
            solver.unwrap_or(if searchable && !sizes.are_equal() { grasp } else { &exact });
        let as_it_is = sizes.largest == 1 || solver.honours().contains(&RuleKind::Sizes);
        let solution = if as_it_is {
            grouped.solve(solver, run)?
        } else {
            sizes.solve_counted(grouped, solver, run)?
        };
        let proved = as_it_is || sizes.are_equal();
        Ok(Self {
            assignment: solution.assignment().clone(),
            degree: solution.total(),
            bound: solution.bound().filter(|_| proved),
            optimal: solution.is_optimal() && proved,
            solver: solver.name().to_owned(),
        })
    }
}

#[derive(Clone, Copy)]
struct Sizes {
    smallest: u32,
    largest: u32,
}

impl Sizes {
    fn of(grouped: &Problem) -> Self {
        let sizes = || grouped.sizes().iter().copied();
        Self { smallest: sizes().min().unwrap_or(1), largest: sizes().max().unwrap_or(1) }
    }

    fn are_equal(self) -> bool {
        self.smallest == self.largest
    }

    /// Solves the problem with its loads and caps counted in groups.
    fn solve_counted(
        self,
        grouped: &Problem,
        solver: &dyn Solver,
        run: &Run,
    ) -> Result<Solution, FundingError> {
        let (taken, mut held) =
            (grouped.workloads(grouped.fixed()), vec![0; grouped.reviewers().len()]);
        grouped.fixed().iter().for_each(|pair| held[pair.reviewer.index()] += 1);
        let mut loads = Vec::new();
        for (column, &Load { min, max }) in grouped.loads().iter().enumerate() {
            // Fixed groups count for their true size.
            let taken = u32::try_from(taken[column]).unwrap_or(u32::MAX);
            let least = min.saturating_sub(taken).div_ceil(self.smallest);
            let Some(most) = max
                .checked_sub(taken)
                .map(|room| room / self.largest)
                .filter(|&most| most >= least)
            else {
                let id = &grouped.roster().reviewers()[column];
                let message = format!(
                    "for these groups, no number of them gives reviewer {id} a load of {min} to {max}"
                );
                return Err(self.failure(Infeasibility::new(Shortage::Reviewers, message)).into());
            };
            loads.push(Load::between(held[column] + least, held[column] + most));
        }
        let rules = grouped.rules().iter().map(|rule| match rule.terms() {
            Terms::Cap { reviewers, papers, max } => {
                Rule::cap(rule.label(), max / self.largest, reviewers.clone(), papers.clone())
            }
            _ => rule.clone(),
        });
        let counted = grouped.to_builder().sizes(grouped.papers().map(|_| 1)).loads(loads);
        match counted.without_rules().rules(rules).build()?.solve(solver, run) {
            Err(SolveError::Infeasible(proof)) => {
                Err(self.failure(in_terms_of_groups(proof, grouped.roster())).into())
            }
            other => Ok(other?),
        }
    }

    /// What an impossibility of the counted problem says of the real one.
    fn failure(self, proof: Infeasibility) -> SolveError {
        if self.are_equal() {
            return proof.into();
        }
        let Self { smallest, largest } = self;
        let causes: Vec<_> =
            proof.causes.iter().take(3).map(|cause| cause.message.as_str()).collect();
        let causes = causes.join("; ");
        SolveError::NotFound {
            advice: format!(
                "this solver counts every group as {largest} towards a maximum load and as {smallest} \
                 towards a minimum, and then, {causes}"
            ),
        }
    }
}
