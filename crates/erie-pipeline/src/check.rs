//! Judges an assignment file by the rules of a round.

use std::fmt;
use std::path::Path;

use erie_core::{Assignment, Scores, Violation};

use crate::round::{ids, moved};
use crate::wording::count;
use crate::{Bar, Error, Pipeline, Round, fund};

/// What the checker found.
#[non_exhaustive]
pub struct Checked {
    /// The round whose rules were applied.
    pub round: Round,
    /// The pairs that belong to the round.
    pub assignment: Assignment,
    /// Every broken rule, a sentence each; empty if the assignment is sound.
    pub violations: Vec<String>,
}

impl Pipeline {
    /// Reads an assignment of this conference and finds every rule that it breaks. No model runs.
    pub fn check_file(mut self, assignment: impl AsRef<Path>) -> Result<Checked, Error> {
        self.recall_stage(assignment.as_ref());
        let groups = self.recall_funding(assignment.as_ref())?;
        let pairs = erie_formats::read_pairs(assignment, self.conference.roster())?;
        let mut checked = self.check(&pairs)?;
        let roster = checked.round.conference.roster();
        checked.violations.extend(fund::split_panels(&groups, roster, &checked.assignment));
        Ok(checked)
    }

    /// Takes the number of reviews and the maximum load from the summary of the run that wrote `assignment`,
    /// where the settings give none.
    fn recall_stage(&mut self, assignment: &Path) {
        let summary =
            erie_formats::read_text(assignment.with_file_name("summary.json")).unwrap_or_default();
        let summary: serde_json::Value = serde_json::from_str(&summary).unwrap_or_default();
        let own = &mut self.settings;
        for (name, setting) in [("reviews", &mut own.reviews), ("max_load", &mut own.max_load)] {
            let recalled =
                summary["settings"][name].as_u64().and_then(|value| value.try_into().ok());
            if let Some(value) =
                recalled.filter(|_| setting.is_none() && assignment.ends_with("assignment.csv"))
            {
                *setting = Some(value);
                self.notes.push(format!(
                    "Checked with {name} = {value}, as in the summary beside the assignment."
                ));
            }
        }
    }

    /// Finds every rule that `pairs`, positions in the whole conference, break.
    pub fn check(self, pairs: &Assignment) -> Result<Checked, Error> {
        let whole = self.conference.roster().clone();
        if let Some(pair) = pairs.iter().find(|&pair| moved(pair, &whole, &whole).is_none()) {
            return Err(Error::setting("a pair", Violation::Foreign(pair), "in the conference"));
        }
        let round = self.round()?;
        let roster = round.conference.roster();
        let assignment: Assignment =
            pairs.iter().filter_map(|pair| moved(pair, &whole, roster)).collect();

        let strays = pairs.iter().filter(|&pair| moved(pair, &whole, roster).is_none());
        let strays = strays.map(|pair| ids(pair, &whole)).map(|(paper, reviewer)| {
            if let Some(ineligible) = fund::stray(&round.screening, &paper, &reviewer) {
                return ineligible;
            }
            match roster.find_paper(&paper) {
                Ok(_) => format!(
                    "paper {paper} is assigned to {reviewer}, who lacks the role being checked"
                ),
                Err(_) => {
                    format!("paper {paper} is assigned to {reviewer}, but its status leaves it out")
                }
            }
        });
        let no_scores =
            Scores::sparse(roster.papers().len(), roster.reviewers().len(), Vec::new(), Some(0.0))?;
        let problem = round.problem(round.conference.scores.clone().unwrap_or(no_scores))?;
        let broken = round.adjusted(problem)?.check(&assignment);
        let violations =
            broken.iter().map(|violation| round.describe(violation)).chain(strays).collect();
        Ok(Checked { round, assignment, violations })
    }
}

impl Round {
    /// A violation in words, with the reason if it is a barred pair.
    pub fn describe(&self, violation: &Violation) -> String {
        let bar: Option<Bar> = match violation {
            Violation::Conflict { paper, reviewer } => self
                .conference
                .roster()
                .find_pair(paper, reviewer)
                .ok()
                .and_then(|pair| self.bar(pair)),
            _ => None,
        };
        bar.map_or_else(|| violation.to_string(), |bar| format!("{violation} ({bar})"))
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reviews = count(self.assignment.len(), "review");
        if self.violations.is_empty() {
            return writeln!(f, "The assignment of {reviews} keeps every rule.");
        }
        writeln!(
            f,
            "The assignment of {reviews} has {}:",
            count(self.violations.len(), "violation")
        )?;
        self.violations.iter().try_for_each(|violation| writeln!(f, "  {violation}"))
    }
}
