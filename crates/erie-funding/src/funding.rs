//! The settings of a whole round, and its steps in order.

use erie_assign::Optimal;
use erie_core::{Conference, PaperId, Problem, Run, Solver};
use erie_text::Language;

use crate::{
    Adjustment, Codes, Cost, Disciplines, Eligibility, FundingError, GroupBy, Grouping, Groups,
    Matching, Round, Topics,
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
    /// The size that groups were cut down to, if larger ones could not be given panels.
    pub reduced_size: Option<usize>,
    /// The groups whose panel has nobody of their discipline; empty if no reviewer has a code.
    pub without_expert: Vec<String>,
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
        let degrees = self.matching.degrees(conference, &disciplines, problem.scores())?;
        let cut =
            |grouping: Grouping| grouping.cuts(conference, problem, &disciplines, &topics, run);
        let assign = |groups| Round::assign(problem.clone(), degrees.clone(), groups, solver, run);
        let (mut round, reduced_size) = self.shrinking(problem, cut, assign, run)?;
        let mut cost = None;
        if !self.adjustments.is_empty() {
            let (adjusted, paid) = round.adjust(&self.adjustments, solver, run)?;
            (round, cost) = (adjusted, Some(paid));
        }
        let without_expert = without_expert(conference, &disciplines, &round);
        Ok(Outcome { disciplines, round, cost, reduced_size, without_expert })
    }

    /// Steps 3 and 5, with ever smaller groups until they can be assigned, and the size if it was reduced.
    fn shrinking(
        &self,
        problem: &Problem,
        cut: impl Fn(Grouping) -> Result<Vec<Groups>, FundingError>,
        assign: impl Fn(Groups) -> Result<Round, FundingError>,
        run: &Run,
    ) -> Result<(Round, Option<usize>), FundingError> {
        let mut reduced = None;
        loop {
            let grouping = Grouping { size: reduced.or(self.group_size), ..self.grouping() };
            let mut size = grouping.largest()?;
            let attempt = cut(grouping).and_then(|mut cuts| {
                let coarsest = cuts.remove(cuts.len() - 1);
                size = coarsest.members().iter().map(Vec::len).max().unwrap_or(1);
                match cuts.pop().map(&assign) {
                    Some(Err(error)) if error.is_no_assignment() => assign(coarsest),
                    finer => finer.unwrap_or_else(|| assign(coarsest)),
                }
            });
            match attempt {
                Err(error) if error.is_no_assignment() && size > 1 => {}
                done => return Ok((done?, reduced)),
            }
            if reduced.is_none() {
                // If the proposals cannot be assigned even one by one, that is the cause to report.
                problem.solve(&Optimal::default(), run)?;
            }
            reduced = Some((size * 3 / 4).min(Grouping::USUAL_SIZE.max(size / 2)));
        }
    }

    /// The settings of step 3.
    pub fn grouping(&self) -> Grouping {
        let Self { group_size: size, group_by: by, discipline_depth, spare_reviewers, .. } = *self;
        Grouping { size, by, discipline_depth, spare_reviewers }
    }
}

fn without_expert(
    conference: &Conference,
    disciplines: &Disciplines,
    round: &Round,
) -> Vec<String> {
    let fields: Vec<_> = conference.reviewers().iter().map(Codes::of).collect();
    if fields.iter().all(|codes| codes.first().is_none()) {
        return Vec::new();
    }
    let lacks = |&proposal: &PaperId| {
        let codes = &disciplines.codes()[proposal.index()];
        let mut panel = round.solution().assignment().reviewers_of(proposal);
        codes.first().is_some() && !panel.any(|it| fields[it.index()].is_expert_in(codes))
    };
    let groups = round.groups().names().iter().zip(round.groups().members());
    groups.filter(|(_, members)| members.iter().any(lacks)).map(|(name, _)| name.clone()).collect()
}
