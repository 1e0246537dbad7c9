//! The settings of a whole round, and its steps in order.

use erie_core::{Conference, Problem, Run, Solver};
use erie_text::Language;

use crate::{
    Adjustment, Cost, Disciplines, Eligibility, FundingError, GroupBy, Grouping, Matching, Round,
    Topics,
};

/// The settings of a funding round: the `[funding]` table of `erie.toml`.
///
/// [`Funding::open`] is step 1. Once its proposals are scored, [`Funding::run`] is steps 2 to 6.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Funding {
    /// See [`Grouping::size`].
    pub group_size: Option<usize>,
    /// See [`Grouping::by`].
    pub group_by: GroupBy,
    /// See [`Grouping::discipline_depth`].
    pub discipline_depth: Option<usize>,
    /// See [`Grouping::spare_reviewers`].
    pub spare_reviewers: usize,
    /// Whether a reviewer is barred from the proposals of their own institution; true by default.
    pub institution_conflicts: bool,
    /// The rules of step 1.
    pub eligibility: Eligibility,
    /// The weights of step 4.
    pub matching: Matching,
    /// The manager's changes of step 6.
    pub adjustments: Vec<Adjustment>,
}

impl Default for Funding {
    fn default() -> Self {
        let Grouping { size, by, discipline_depth, spare_reviewers } = Grouping::default();
        Self {
            group_size: size,
            group_by: by,
            discipline_depth,
            spare_reviewers,
            institution_conflicts: true,
            eligibility: Eligibility::default(),
            matching: Matching::default(),
            adjustments: Vec::new(),
        }
    }
}

/// The result of steps 2 to 6.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outcome {
    /// The proposals' codes, with those that were inferred or are doubtful.
    pub disciplines: Disciplines,
    /// The groups and their panels, after any adjustments.
    pub round: Round,
    /// What the adjustments cost, if there were any.
    pub cost: Option<Cost>,
}

impl Funding {
    /// Runs steps 2 to 6 on an opened call in English, whose scores and rules are `problem`.
    pub fn run(
        &self,
        conference: &Conference,
        problem: &Problem,
        run: &Run,
    ) -> Result<Outcome, FundingError> {
        self.run_with(conference, problem, Language::default(), None, run)
    }

    /// As [`Funding::run`], in any language and with any solver.
    pub fn run_with(
        &self,
        conference: &Conference,
        problem: &Problem,
        language: Language,
        solver: Option<&dyn Solver>,
        run: &Run,
    ) -> Result<Outcome, FundingError> {
        // A misspelt id should not wait for the search.
        Adjustment::constrain(&self.adjustments, problem)?;
        let texts = Topics::from_text(conference, language, run)?;
        let disciplines = Disciplines::classify(conference, &texts)?;
        let topics = if texts.is_blank() { Topics::from_scores(problem.scores()) } else { texts };
        let groups = self.grouping().group(conference, problem, &disciplines, &topics, run)?;
        let degrees = self.matching.degrees(conference, &disciplines, problem.scores())?;
        let round = Round::assign(problem.clone(), degrees, groups, solver, run)?;
        if self.adjustments.is_empty() {
            return Ok(Outcome { disciplines, round, cost: None });
        }
        let (round, cost) = round.adjust(&self.adjustments, solver, run)?;
        Ok(Outcome { disciplines, round, cost: Some(cost) })
    }

    /// The settings of step 3.
    pub fn grouping(&self) -> Grouping {
        let Self { group_size: size, group_by: by, discipline_depth, spare_reviewers, .. } = *self;
        Grouping { size, by, discipline_depth, spare_reviewers }
    }
}
