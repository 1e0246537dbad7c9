//! Mends an assignment after its problem has changed: the fewest changes, and among those the best score.
//!
//! The number of reviews is given, so the fewest changes are the most pairs kept. A first flow, in which
//! only kept pairs gain anything, finds how many that is. A second adds a bonus for each kept pair to the
//! scores. If it keeps as many, it has the best score among all that do, whatever the bonus; if not, the
//! bonus grows. A bonus large enough for the worst case from the start would cost the scores precision.

use std::sync::OnceLock;

use erie_core::{
    Assignment, Draft, Prices, Problem, RuleKind, Run, Solution, SolveError, Solver, Violation,
};

use crate::flow::{Flow, Network, Spread, outlier_limit};
use crate::optimal::{HONOURS, best, or_partly};
use crate::panel::relaxed;
use crate::{AssignError, Change, changes};

/// A mended assignment.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Repair {
    /// The new assignment, checked against every rule.
    pub solution: Solution,
    /// What differs from the earlier one, by paper.
    pub changes: Vec<Change>,
    /// `None` if no repair is better. That may be unknown when the panel rules do not form a flow.
    pub gap: Option<Gap>,
}

/// How much better than this one an answer could be.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// At most this many changes fewer.
    pub changes: usize,
    /// With that many fewer, at most this much more score.
    pub score: f64,
}

/// Makes `earlier` keep the rules of `problem`, with the fewest changes and then the greatest total.
///
/// `earlier` may break any rule. State finished reviews as fixed pairs, and they never move.
///
/// ```
/// use erie_core::{Assignment, Load, Pair, Problem, ReviewerId, Run, Scores};
///
/// let scores = Scores::dense(2, 3, vec![0.9, 0.8, 0.1, 0.9, 0.2, 0.7])?;
/// let earlier = Assignment::from_iter([Pair::new(0, 0), Pair::new(1, 1)]);
/// let first_drops_out = [0, 1, 1].map(Load::at_most);
/// let problem = Problem::builder(scores).reviews(1).loads(first_drops_out).build()?;
///
/// let repair = erie_assign::repair(&problem, &earlier, &Run::new())?;
/// assert_eq!(repair.changes.len(), 1);
/// assert_eq!(repair.changes[0].to, Some(ReviewerId(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn repair(problem: &Problem, earlier: &Assignment, run: &Run) -> Result<Repair, SolveError> {
    Mender::new(earlier, Aim::Repair).mend(problem, run)
}

/// As [`repair`], but if not every review can be filled, fills as many as possible before all else.
pub fn repair_partly(
    problem: &Problem,
    earlier: &Assignment,
    run: &Run,
) -> Result<Repair, SolveError> {
    Mender::new(earlier, Aim::RepairPartly).mend(problem, run)
}

/// What comes first when an assignment is changed.
pub(crate) enum Aim {
    Repair,
    RepairPartly,
    /// The score, starting from these prices; the fewest changes only among equals.
    Score(Vec<f64>),
}

/// A solver that stays close to an earlier assignment.
pub(crate) struct Mender<'a> {
    earlier: &'a Assignment,
    aim: Aim,
    /// The best answer under only those rules that a flow keeps.
    ideal: OnceLock<Assignment>,
}

impl<'a> Mender<'a> {
    pub(crate) fn new(earlier: &'a Assignment, aim: Aim) -> Self {
        Self { earlier, aim, ideal: OnceLock::new() }
    }

    pub(crate) fn mend(self, problem: &Problem, run: &Run) -> Result<Repair, SolveError> {
        AssignError::expect_of(problem, self.earlier.iter())?;
        let solution = problem.solve(&self, run)?;
        let made = changes(self.earlier, solution.assignment());
        let gap = self.ideal.get().map(|ideal| Gap {
            changes: match self.aim {
                Aim::Score(_) => 0,
                _ => made.len().saturating_sub(changes(self.earlier, ideal).len()),
            },
            score: (problem.total(ideal) - solution.total()).max(0.0),
        });
        Ok(Repair {
            solution,
            changes: made,
            gap: gap.filter(|gap| gap.changes > 0 || gap.score > 0.0),
        })
    }

    fn reward_keeping(&self, network: &mut Network, bonus: f64) {
        network.bonuses = self.earlier.iter().map(|pair| (pair, bonus)).collect();
    }

    fn kept(&self, flow: &Flow) -> usize {
        flow.amounts.iter().filter(|&&(pair, _)| self.earlier.contains(pair)).count()
    }

    /// Leaves the network with a bonus at which its best flow keeps as many pairs as any can.
    fn fewest_changes(&self, network: &mut Network, run: &Run) -> Result<Flow, SolveError> {
        let papers = network.demands.len();
        let mut counting = Network { weights: vec![0.0; papers], ..network.clone() };
        counting.start = Some(Vec::new());
        self.reward_keeping(&mut counting, 1.0);
        let most = self.kept(&or_partly(&mut counting, self.is_partial(), run, relaxed)?);
        (network.unfilled, network.spread) = (counting.unfilled, Spread::Ties);

        let mut bonus = 4.0 * ordinary_magnitude(network.problem);
        loop {
            self.reward_keeping(network, bonus);
            let flow = relaxed(network, run)?;
            if self.kept(&flow) == most {
                return Ok(flow);
            }
            bonus *= 8.0;
        }
    }
}

/// The largest score that the engine does not clamp; never 0.
fn ordinary_magnitude(problem: &Problem) -> f64 {
    let scores = problem.scores();
    outlier_limit(scores).map_or(scores.magnitude(), f64::from).max(f32::MIN_POSITIVE.into())
}

impl Solver for Mender<'_> {
    fn name(&self) -> &str {
        "repair"
    }

    fn honours(&self) -> &[RuleKind] {
        HONOURS
    }

    fn is_partial(&self) -> bool {
        matches!(self.aim, Aim::RepairPartly)
    }

    fn search(&self, problem: &Problem, run: &Run) -> Result<Draft, SolveError> {
        let mut network = Network::new(problem);
        let ideal = match &self.aim {
            Aim::Score(prices) => {
                // Two steps, for the bonus itself may double the step.
                let least = 2.0 * Prices::finest_step(ordinary_magnitude(problem));
                self.reward_keeping(&mut network, least);
                network.start = Some(prices.clone());
                relaxed(&network, run)?
            }
            _ => self.fewest_changes(&mut network, run)?,
        };
        let assignment = ideal.assignment();
        let is_short = |broken: &Violation| matches!(broken, Violation::Demand { .. });
        if problem.check(&assignment).iter().all(is_short) {
            return Ok(Draft::new(assignment));
        }
        self.ideal.get_or_init(|| assignment);
        network.start = Some(ideal.prices.of_reviewers());
        Ok(Draft::new(best(&network, run)?.assignment()))
    }
}
