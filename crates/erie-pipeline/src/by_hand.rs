//! Outcomes whose assignment a person chose, and which may therefore break a rule, though never a conflict.

use erie_core::{Assignment, Draft, Problem, RuleKind, Run, Solution, SolveError, Solver};
use erie_funding::{Disciplines, Groups, Topics};
use erie_text::{Scored, Scorer, score_table};

use crate::preferences::Preferences;
use crate::{Action, Change, Error, Funded, Matches, Outcome, SolverName, models};

impl Matches {
    /// The round's hard rules for one assignment, with the pins and bans of a funding round's settings.
    pub fn rules(&self) -> Result<Problem, Error> {
        self.round.adjusted(self.round.certain_problem(self.scores.clone())?)
    }

    /// The fitted model and the joined scores for the round's publications as they are now.
    pub fn rescored(&self, run: &Run) -> Result<(Box<dyn Scorer>, Scored), Error> {
        let (round, settings) = (&self.round, &self.round.settings);
        let run = &match settings.solver {
            SolverName::Random => run.clone().with_seed(0),
            _ => settings.apply_to(run),
        };
        let model = models::chosen(settings, run)?;
        if model.name() != self.model {
            let expected =
                format!("the source of the present scores ({}) to score again", self.model);
            return Err(Error::setting("model", model.name(), expected));
        }
        let scorer = model.fit(&round.corpus()?, run)?;
        let text = score_table(&*scorer, run)?;
        let scores = Preferences::of(&round.conference, settings.weights).join(&text)?;
        Ok((scorer, Scored { scores, ..text }))
    }

    /// An outcome with no reviews yet, for [`Outcome::replace`] to fill.
    pub fn unassigned(self) -> Result<Outcome, Error> {
        let problem = self.rules()?;
        let solution = vouched(&problem, &Assignment::default())?;
        Ok(Outcome { matches: self, problem, solution, solver: ByHand::NAME.into(), changes: None })
    }
}

impl Outcome {
    /// Takes `assignment` as the solution of `problem`. It may break any rule but a conflict; check it to see.
    pub fn replace(&mut self, problem: Problem, assignment: &Assignment) -> Result<(), Error> {
        self.solution = vouched(&problem, assignment)?;
        (self.problem, self.solver) = (problem, ByHand::NAME.into());
        Ok(())
    }

    /// Sets [`Outcome::changes`] to what differs from these pairs of ids, some of which may have left the round.
    pub fn compare_with(&mut self, earlier: &[[String; 2]]) {
        let (round, roster) = (&self.matches.round, self.problem.roster());
        let (mut known, mut changes) = (Vec::new(), Vec::new());
        let mut note = |[paper, reviewer]: [&str; 2], action, reason| {
            changes.push(Change { paper: paper.into(), action, reviewer: reviewer.into(), reason });
        };
        for [paper, reviewer] in earlier {
            match roster.find_pair(paper, reviewer) {
                Ok(pair) => known.push(pair),
                Err(_) => note([paper, reviewer], Action::Remove, "no longer takes part".into()),
            }
        }
        let (before, after) = (&Assignment::from(known), self.solution.assignment());
        for (action, from, to) in [(Action::Remove, before, after), (Action::Add, after, before)] {
            for pair in from.without(to) {
                let bar = round.bar(pair).filter(|_| action == Action::Remove);
                let reason = bar.map_or("changed by hand".into(), |bar| bar.to_string());
                note([roster.paper(pair.paper), roster.reviewer(pair.reviewer)], action, reason);
            }
        }
        changes.sort();
        self.changes = Some(changes);
    }

    /// This outcome as a funding round's, whose proposals are in `groups`.
    pub fn grouped(self, groups: Groups, run: &Run) -> Result<Funded, Error> {
        let round = &self.matches.round;
        let language = models::language(&round.settings.text)?;
        let texts = Topics::from_text(&round.conference, language, &round.settings.apply_to(run))?;
        let disciplines = Disciplines::classify(&round.conference, &texts)?;
        let round = self.panels(&disciplines, groups)?;
        Ok(Funded { outcome: self, round, disciplines, cost: None })
    }

    fn panels(
        &self,
        disciplines: &Disciplines,
        groups: Groups,
    ) -> Result<erie_funding::Round, Error> {
        let (round, assignment) = (&self.matches.round, self.solution.assignment());
        let matching = round.settings.funding.as_ref().map(|it| it.matching).unwrap_or_default();
        let degrees = matching.degrees(&round.conference, disciplines, self.problem.scores())?;
        let held = self.problem.papers().map(|paper| assignment.row(paper).len() as u32);
        let problem = conflicts_alone(&self.problem, held)?;
        Ok(erie_funding::Round::resume(problem, degrees, groups, assignment)?)
    }
}

impl Funded {
    /// Takes `groups` for the outcome's present assignment, in which each of them must share one panel.
    ///
    /// The rules are then the outcome's; those of [`Funded::round`] hold only the conflicts.
    pub fn regroup(&mut self, groups: Groups) -> Result<(), Error> {
        self.round = self.outcome.panels(&self.disciplines, groups)?;
        Ok(())
    }
}

fn conflicts_alone(
    problem: &Problem,
    demands: impl Iterator<Item = u32>,
) -> Result<Problem, Error> {
    let builder = Problem::builder(problem.scores().clone()).roster(problem.roster().clone());
    Ok(builder.demands(demands).conflicts(problem.conflicts().iter()).build()?)
}

/// The assignment as a solution, once the checker has found no conflict in it.
fn vouched(problem: &Problem, assignment: &Assignment) -> Result<Solution, Error> {
    let demands = problem.papers().zip(problem.demands());
    let demands = demands.map(|(paper, &demand)| demand.max(assignment.row(paper).len() as u32));
    Ok(conflicts_alone(problem, demands)?.solve(&ByHand(assignment), &Run::new())?)
}

struct ByHand<'a>(&'a Assignment);

impl ByHand<'_> {
    const NAME: &'static str = "by hand";
}

impl Solver for ByHand<'_> {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn honours(&self) -> &[RuleKind] {
        &[]
    }

    fn search(&self, _: &Problem, _: &Run) -> Result<Draft, SolveError> {
        Ok(Draft::new(self.0.clone()))
    }

    fn is_partial(&self) -> bool {
        true
    }
}
