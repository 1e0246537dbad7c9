//! Why a paper did not go to a reviewer, answered by solving again with the pair fixed.

use erie_core::{Assignment, Infeasibility, Pair, Problem, Run, SolveError};

use crate::repair::{Aim, Mender};
use crate::{AssignError, Change, Gap, Optimal};

/// What stands between a paper and a reviewer.
#[derive(Debug, Clone)]
pub enum WhyNot {
    /// Nothing: they are assigned.
    Assigned,
    /// They are in conflict.
    Conflict,
    /// The score table lacks the pair, and forbids pairs that it lacks.
    Unscored,
    /// No assignment with this pair keeps the rules; the causes name the rule or the load.
    Impossible(Infeasibility),
    /// It can be done, at a cost.
    Possible(Detour),
}

/// The way to an assignment that holds the pair.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Detour {
    /// The total before, less the total after. Negative only if the assignment was not the best.
    pub cost: f64,
    /// First the move that makes the pair, then each move that an earlier one calls for.
    pub moves: Vec<Change>,
    /// The assignment after the moves.
    pub assignment: Assignment,
    /// True if the given assignment had the greatest total, so that the new one is the best with the pair.
    /// Otherwise solving again would undo choices made on purpose, and the moves are a
    /// [`repair`](crate::repair()): the fewest, then the cheapest.
    pub from_optimum: bool,
    /// `None` if no way is better. That may be unknown when the panel rules do not form a flow.
    pub gap: Option<Gap>,
}

/// Says why `assignment` lacks `pair`: the conflict, the rule, or the moves that it would take and their cost.
pub fn why_not(
    problem: &Problem,
    assignment: &Assignment,
    pair: Pair,
    run: &Run,
) -> Result<WhyNot, SolveError> {
    AssignError::expect_of(problem, assignment.iter().chain([pair]))?;
    if assignment.contains(pair) {
        return Ok(WhyNot::Assigned);
    } else if problem.conflicts().contains(pair) {
        return Ok(WhyNot::Conflict);
    }
    let Ok(with_pair) = problem.to_builder().fixed([pair]).build() else {
        return Ok(WhyNot::Unscored);
    };
    match detour(problem, &with_pair, assignment, pair, run) {
        Err(SolveError::Infeasible(why)) => Ok(WhyNot::Impossible(why)),
        result => result.map(WhyNot::Possible),
    }
}

fn detour(
    problem: &Problem,
    with_pair: &Problem,
    assignment: &Assignment,
    pair: Pair,
    run: &Run,
) -> Result<Detour, SolveError> {
    let optimum = problem.solve(&Optimal::default(), run)?;
    let total = problem.total(assignment);
    let precision = optimum.proof().map_or(0.0, |proof| proof.precision);
    let is_best = total >= optimum.total() - precision && problem.check(assignment).is_empty();
    let prices = optimum.prices().filter(|_| is_best);
    let aim = prices.map_or(Aim::Repair, |prices| Aim::Score(prices.of_reviewers()));
    let mended = Mender::new(assignment, aim).mend(with_pair, run)?;
    let after = mended.solution.assignment().clone();
    // Summing only what differs keeps the cost clear of the totals' rounding.
    let lost = |a: &Assignment, b: &Assignment| problem.total(&a.without(b).collect());
    Ok(Detour {
        cost: lost(assignment, &after) - lost(&after, assignment),
        moves: chain(mended.changes, pair),
        assignment: after,
        from_optimum: prices.is_some(),
        gap: mended.gap,
    })
}

/// Orders moves as one would tell them: whoever takes a paper gives one up, and whoever loses one gets another.
fn chain(mut rest: Vec<Change>, pair: Pair) -> Vec<Change> {
    let mut chain: Vec<Change> = Vec::with_capacity(rest.len());
    while !rest.is_empty() {
        let next = match (chain.first(), chain.last()) {
            (Some(first), Some(last)) => {
                let gives_up = rest.iter().position(|next| next.from == last.to);
                gives_up.or_else(|| {
                    rest.iter().position(|next| [last.from, first.from].contains(&next.to))
                })
            }
            _ => rest
                .iter()
                .position(|next| next.paper == pair.paper && next.to == Some(pair.reviewer)),
        };
        chain.push(rest.remove(next.unwrap_or(0)));
    }
    chain
}
