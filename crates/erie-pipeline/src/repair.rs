//! Mends an earlier assignment after the conference has changed.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use erie_core::{Assignment, Pair, PairSet, Problem, Run};
use erie_formats::{UnknownPair, read_known_pairs, write_csv};
use serde::Serialize;

use crate::round::{ids, listed};
use crate::wording::count;
use crate::{Error, Matches, Outcome, Round, SolverName};

/// One review to announce or to call off.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The paper's id.
    pub paper: String,
    /// What happens to the review.
    pub action: Action,
    /// The reviewer's id.
    pub reviewer: String,
    /// Why, in a few words.
    pub reason: String,
}

/// What happens to a review.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// It is called off.
    Remove,
    /// It is new.
    Add,
}

impl Action {
    /// The word in `changes.csv`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Remove => "remove",
            Self::Add => "add",
        }
    }
}

impl Matches {
    /// Repairs the assignment in a file, whose rows may name papers and reviewers that have since left.
    pub fn repair_file(self, earlier: impl AsRef<Path>, run: &Run) -> Result<Outcome, Error> {
        let (earlier, departed) = read_known_pairs(earlier, self.round.conference.roster())?;
        let mut outcome = self.repair(&earlier, run)?;
        let roster = outcome.problem.roster();
        let changes = outcome.changes.get_or_insert_default();
        changes.extend(departed.into_iter().map(|UnknownPair { paper, reviewer, .. }| {
            let who = if roster.find_paper(&paper).is_ok() { "reviewer" } else { "paper" };
            Change {
                paper,
                action: Action::Remove,
                reviewer,
                reason: format!("the {who} no longer takes part"),
            }
        }));
        changes.sort();
        Ok(outcome)
    }

    /// Keeps every rule with the fewest changes to `earlier` and, among those ways, the best score.
    pub fn repair(mut self, earlier: &Assignment, run: &Run) -> Result<Outcome, Error> {
        let round = &mut self.round;
        let run = &round.settings.apply_to(run);
        if round.settings.funding.is_some() {
            return Err(Error::SplitsGroups);
        }
        if round.settings.solver != SolverName::Optimal {
            let solver = round.settings.solver;
            round.notes.push(format!(
                "A repair makes the fewest changes; the {solver} solver has no part in it."
            ));
        }
        round.release_drop_outs();
        round.keep_default_load(earlier);
        let rules = round.certain_problem(self.scores.clone())?;
        let mend =
            if round.settings.partial { erie_assign::repair_partly } else { erie_assign::repair };
        let start = Instant::now();
        let solve = |problem: &Problem| Ok(mend(problem, earlier, run)?);
        let (problem, repair) = round.sparing_refusals(&rules, earlier, run, solve)?;
        round.seconds.solve = start.elapsed().as_secs_f64();
        if let Some(gap) = repair.gap {
            round.notes.push(format!(
                "Under these panel rules the repair is not proved best: it may be {} or a score of {:.3} from it.",
                count(gap.changes, "change"),
                gap.score
            ));
        }
        let changes = round.changes(&problem, earlier, repair.solution.assignment());
        let outcome = Outcome::new(self, problem, repair.solution, "repair", run);
        Ok(Outcome { changes: Some(changes), ..outcome })
    }
}

impl Round {
    /// Someone who has dropped out will not write the reviews that were fixed for them.
    fn release_drop_outs(&mut self) {
        let conference = &mut self.conference;
        let has_left = |pair: &Pair| {
            conference
                .reviewers()
                .get(pair.reviewer.index())
                .is_some_and(|it| it.max_load == Some(0))
        };
        let released: PairSet =
            conference.fixed.without(&conference.done).filter(has_left).collect();
        if !released.is_empty() {
            let pairs = listed(released.iter(), conference.roster());
            self.notes.push(format!("These fixed pairs are released, as the reviewer's max_load is 0; delete them from fixed.csv: {pairs}."));
            conference.fixed.retain(|pair| !released.contains(pair));
        }
    }

    /// Withdrawals lower the even share, which is no reason to take a paper from anybody. A load of over twice
    /// the share did not come from an earlier default.
    fn keep_default_load(&mut self, earlier: &Assignment) {
        let reviewers = self.conference.reviewers();
        let mut held = vec![0; reviewers.len()];
        for column in earlier.iter().map(|pair| pair.reviewer.index()) {
            if reviewers.get(column).is_some_and(|reviewer| reviewer.max_load.is_none()) {
                held[column] += 1;
            }
        }
        let (held, even) = (
            held.into_iter().max().unwrap_or(0),
            self.conference.even_load(&self.settings.defaults()),
        );
        if self.settings.max_load.is_none() && (even + 1..=2 * even).contains(&held) {
            self.settings.max_load = Some(held.max(self.settings.min_load.unwrap_or(0)));
            self.notes.push(format!(
                "The default maximum load stays at {held}, though an even share is now {even}."
            ));
        }
    }

    /// What differs between two assignments of this round, sorted by paper.
    pub fn changes(
        &self,
        problem: &Problem,
        before: &Assignment,
        after: &Assignment,
    ) -> Vec<Change> {
        let change = |pair: Pair, action, reason: String| {
            let (paper, reviewer) = ids(pair, problem.roster());
            Change { paper, action, reviewer, reason }
        };
        let loads = problem.workloads(before);
        let removed = before.without(after).map(|pair| {
            let (row, column) = (pair.paper.index(), pair.reviewer.index());
            let reason = match self.bar(pair) {
                Some(bar) => bar.to_string(),
                None if loads[column] > problem.loads()[column].max.into() => {
                    "the reviewer has too many papers".into()
                }
                None if before.row(pair.paper).len() > problem.demands()[row] as usize => {
                    "the paper needs fewer reviews".into()
                }
                None => "moved, to keep a rule or to make room".into(),
            };
            change(pair, Action::Remove, reason)
        });
        let added = after.without(before).map(|pair| {
            let reason = if problem.fixed().contains(pair) {
                "fixed or finished"
            } else {
                "the paper needs a review"
            };
            change(pair, Action::Add, reason.into())
        });
        let mut changes: Vec<_> = removed.chain(added).collect();
        changes.sort();
        changes
    }
}

pub(crate) fn write_changes(out: &mut dyn Write, changes: &[Change]) -> io::Result<()> {
    let rows = changes.iter().map(|it| [&it.paper, &it.reviewer, it.action.as_str(), &it.reason]);
    write_csv(out, ["paper", "reviewer", "change", "reason"], rows)
}
