//! A funding round on a conference folder: the usual stages, with groups between the scores and the solver.

mod alternates;
mod intake;
mod recall;
mod report;

use std::time::Instant;

use erie_core::{Assignment, Problem, Run};
use erie_funding::{Adjustment, Cost, Disciplines, FundingError};

pub(crate) use self::intake::{intake, stray};
pub(crate) use self::recall::split_panels;
use crate::{Error, Matches, Outcome, Pipeline, Round, Settings, SolverName, models};

/// A funding round's checked assignment, with its groups.
#[non_exhaustive]
pub struct Funded {
    /// The assignment of the proposals, as any round has it.
    pub outcome: Outcome,
    /// The groups and their panels, which can be [adjusted](erie_funding::Round::adjust) further.
    pub round: erie_funding::Round,
    /// The proposals' codes.
    pub disciplines: Disciplines,
    /// What the adjustments in the settings cost, if there are any.
    pub cost: Option<Cost>,
}

impl Pipeline {
    /// Runs the six steps of a funding round, by the `[funding]` settings or else their defaults.
    pub fn fund(mut self, run: &Run) -> Result<Funded, Error> {
        self.settings.funding.get_or_insert_default();
        expect_fundable(&self.settings)?;
        self.score(run)?.fund(run)
    }
}

impl Matches {
    fn fund(mut self, run: &Run) -> Result<Funded, Error> {
        let round = &mut self.round;
        let run = &round.settings.apply_to(run);
        // `optimal` is the default, and stands for the exact solver wherever that applies.
        let named = (round.settings.solver != SolverName::Optimal).then_some(round.settings.solver);
        let named = named.map(|name| name.build(&round.settings)).transpose()?;
        let solver = round.solver.take().or(named);
        let funding = round.settings.funding.clone().unwrap_or_default();
        let language = models::language(&round.settings.text)?;
        let pins = Adjustment::pins(&funding.adjustments, round.conference.roster())?;
        // A manager's pin outranks a refusal, as a fixed pair does.
        round.conference.bids.retain(|(pair, _)| !pins.contains(*pair));
        let rules = round.problem(self.scores.clone())?;

        let start = Instant::now();
        let solve = |problem: &Problem| {
            Ok(funding.run_with(&round.conference, problem, language, solver.as_deref(), run)?)
        };
        let (_, funded) = round.sparing_refusals(&rules, &Assignment::default(), run, solve)?;
        round.seconds.solve = start.elapsed().as_secs_f64();

        round.notes.extend(report::compromises(&funded));
        let erie_funding::Outcome { round: panels, disciplines, cost, .. } = funded;
        round.notes.extend(report::findings(&disciplines, round.conference.roster()));
        let (problem, solution) = (panels.problem().clone(), panels.solution().clone());
        let outcome = Outcome::new(self, problem, solution, &panels.panels().solver, run);
        Ok(Funded { outcome, round: panels, disciplines, cost })
    }
}

impl Round {
    /// `problem` with the pins and bans of a funding round's manager.
    pub(crate) fn adjusted(&self, problem: Problem) -> Result<Problem, Error> {
        let Some(funding) = &self.settings.funding else { return Ok(problem) };
        Ok(Adjustment::constrain(&funding.adjustments, &problem)?)
    }
}

/// Refuses the settings that a round of groups cannot honour, before any time is spent on scores.
fn expect_fundable(settings: &Settings) -> Result<(), Error> {
    let refuse =
        |name, value: String| Err(Error::setting(name, value, "left unset in a funding round"));
    match settings.max_probability {
        Some(cap) => refuse("max_probability", cap.to_string()),
        None if settings.solver == SolverName::Random => {
            refuse("solver", settings.solver.to_string())
        }
        None if settings.partial => refuse("partial", true.to_string()),
        None if settings.load_price != 0.0 => refuse("load_price", settings.load_price.to_string()),
        None => Ok(()),
    }
}

impl From<FundingError> for Error {
    fn from(error: FundingError) -> Self {
        match error {
            FundingError::Solve(error) => error.into(),
            other => Self::Funding(other),
        }
    }
}
