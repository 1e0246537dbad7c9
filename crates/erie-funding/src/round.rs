//! Groups with their panels, checked proposal by proposal.

use erie_core::{Assignment, Draft, Problem, RuleKind, Run, Scores, Solution, SolveError, Solver};

use crate::{FundingError, Groups, Panels};

/// A round in which every proposal has its group's panel and every rule is kept.
#[derive(Debug, Clone)]
pub struct Round {
    problem: Problem,
    degrees: Scores,
    groups: Groups,
    panels: Panels,
    solution: Solution,
}

impl Round {
    /// Step 5. `problem` and `degrees` have a row for each proposal; see [`Panels::solve`] for `solver`.
    pub fn assign(
        problem: Problem,
        degrees: Scores,
        groups: Groups,
        solver: Option<&dyn Solver>,
        run: &Run,
    ) -> Result<Self, FundingError> {
        let panels = Panels::solve(&groups.problem(&problem, &degrees)?, solver, run)?;
        Self::checked(problem, degrees, groups, panels)
    }

    /// Takes up a round from its groups and its assignment of proposals, to adjust it.
    pub fn resume(
        problem: Problem,
        degrees: Scores,
        groups: Groups,
        assignment: &Assignment,
    ) -> Result<Self, FundingError> {
        let grouped = groups.problem(&problem, &degrees)?;
        if let Some(violation) = problem.check(assignment).into_iter().next() {
            return Err(FundingError::Broken(violation));
        }
        let differ = |a, b| assignment.reviewers_of(a).ne(assignment.reviewers_of(b));
        if let Some([a, b]) = groups.odd_pair(problem.roster(), differ) {
            return Err(FundingError::SplitPanel(a, b));
        }
        let assignment = groups.gather(assignment);
        let degree = grouped.total(&assignment);
        let panels =
            Panels { assignment, degree, bound: None, optimal: false, solver: String::new() };
        Self::checked(problem, degrees, groups, panels)
    }

    /// Hands each proposal its group's panel, and has the result checked against the proposals' own rules.
    pub(crate) fn checked(
        problem: Problem,
        degrees: Scores,
        groups: Groups,
        panels: Panels,
    ) -> Result<Self, FundingError> {
        let solution = problem.solve(&Spread(&groups, &panels), &Run::new())?;
        Ok(Self { problem, degrees, groups, panels, solution })
    }

    /// The rules, with a row for each proposal. They include the pins and bans of any adjustment.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The matching degree of each proposal and reviewer.
    pub fn degrees(&self) -> &Scores {
        &self.degrees
    }

    /// The groups.
    pub fn groups(&self) -> &Groups {
        &self.groups
    }

    /// The reviewers of each group.
    pub fn panels(&self) -> &Panels {
        &self.panels
    }

    /// The reviewers of each proposal, with the problem's scores. It claims no optimum, since other groups
    /// might allow a better total; [`Round::panels`] says what is proved for these.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }
}

/// Panels as a solver's draft, which is the only way to a [`Solution`].
struct Spread<'a>(&'a Groups, &'a Panels);

impl Solver for Spread<'_> {
    fn name(&self) -> &str {
        &self.1.solver
    }

    fn honours(&self) -> &[RuleKind] {
        RuleKind::ALL
    }

    fn search(&self, _: &Problem, _: &Run) -> Result<Draft, SolveError> {
        Ok(Draft::new(self.0.spread(&self.1.assignment)))
    }
}
