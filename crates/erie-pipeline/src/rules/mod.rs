//! The `[[rules]]` of `erie.toml`, and how they become the rules of a problem.

mod cast;
mod entry;

use erie_core::{Conference, Pair, ProblemBuilder, Reviewer, ReviewerId, Rule};

use cast::Cast;
use entry::Form;
pub use entry::RuleEntry;

/// Why an entry of `[[rules]]` cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("rule {position} of [[rules]]: {problem}")]
#[non_exhaustive]
pub struct RuleError {
    /// The entry's place in the file, from 1.
    pub position: usize,
    /// What is wrong, and the remedy.
    pub problem: String,
}

/// The entries of `[[rules]]`, applied to the people and papers of one stage.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct PanelRules {
    rules: Vec<Rule>,
    caps: Vec<(Pair, f64)>,
    notes: Vec<String>,
}

/// Who and what a run is about, beside those it leaves out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stage<'a> {
    /// The papers and reviewers to be assigned.
    pub conference: &'a Conference,
    /// The role by which the reviewers were chosen, if any.
    pub role: Option<&'a str>,
    /// The reviewers who were left out. A rule may name them.
    pub absent: &'a [Reviewer],
}

impl PanelRules {
    /// Looks up every tag, attribute, track and id that `entries` name.
    pub(crate) fn new(entries: &[RuleEntry], stage: Stage<'_>) -> Result<Self, RuleError> {
        let mut found = Self::default();
        for (entry, position) in entries.iter().zip(1..) {
            found.add(entry, Cast(stage)).map_err(|problem| RuleError { position, problem })?;
        }
        // The last cap on a pair is the one that counts, so the strictest goes last.
        found.caps.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(found)
    }

    /// Adds the rules to a problem of the stage's conference.
    pub(crate) fn apply(&self, problem: ProblemBuilder) -> ProblemBuilder {
        problem.rules(self.rules.iter().cloned()).max_probabilities(self.caps.iter().copied())
    }

    /// The pairs whose probability is capped at 0.
    pub(crate) fn never(&self) -> impl Iterator<Item = Pair> {
        self.caps.iter().filter(|(_, cap)| *cap == 0.0).map(|&(pair, _)| pair)
    }

    /// A sentence for each entry that binds nobody in this stage, or fewer than it seems to.
    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    fn add(&mut self, entry: &RuleEntry, cast: Cast<'_>) -> Result<(), String> {
        let (form, label) = (entry.form()?, entry.label()?);
        let mut note = |words: &str| self.notes.push(format!("the rule \"{label}\" {words}"));
        if let Some(role) = &entry.role
            && !cast.plays(role)?
        {
            note(&format!("applies only when the role \"{role}\" is assigned, so not to this run"));
            return Ok(());
        }
        let people = cast.chosen(entry)?;
        if people.len() < if form == Form::Apart { 2 } else { 1 } {
            if let Form::AtLeast(1..) = form {
                return Err(format!(
                    "no reviewer of this run can meet \"{label}\"; if it is meant for another stage, add that stage's role to it, as in role = \"pc\""
                ));
            }
            note("binds nobody, since it is about reviewers who take no part in this run");
            return Ok(());
        }
        let rule = match form {
            Form::AtLeast(count) => Rule::at_least(&label, count, people),
            Form::AtMost(count) => Rule::at_most(&label, count, people),
            Form::Apart => Rule::apart(&label, people),
            Form::Between(min, max) => {
                self.rules.push(Rule::at_least(&label, min, people.clone()));
                Rule::at_most(&label, max, people)
            }
            Form::Per(count, attribute) => {
                let (groups, blank) = cast.groups(attribute, &people)?;
                if blank > 0 {
                    note(&format!(
                        "does not bind the {blank} of {} reviewers whose {attribute} is empty",
                        people.len()
                    ));
                }
                Rule::at_most_per(&label, count, groups)
            }
            Form::TrackCap(max, track) => Rule::cap(&label, max, people, cast.track(track)?),
            Form::NoReciprocity => {
                let authorship = erie_audit::authorship(cast.0.conference);
                if authorship.is_empty() {
                    note(
                        "binds nobody, since no reviewer is known as an author; list the authors in authors.csv",
                    );
                }
                Rule::no_reciprocity(&label, authorship)
            }
            Form::ProbabilityCap(cap) => return self.add_caps(entry, cast, &people, cap),
        };
        self.rules.push(rule);
        Ok(())
    }

    /// A cap that names no paper spares the fixed pairs, as the cap on all pairs does.
    fn add_caps(
        &mut self,
        entry: &RuleEntry,
        cast: Cast<'_>,
        people: &[ReviewerId],
        cap: f64,
    ) -> Result<(), String> {
        let settled = cast.0.conference.settled();
        let is_named = entry.paper.is_some() && entry.reviewer.is_some();
        for paper in cast.papers(entry)? {
            let pairs = people.iter().map(|&reviewer| Pair { paper, reviewer });
            let capped = pairs.filter(|&pair| is_named || !settled.contains(pair));
            self.caps.extend(capped.map(|pair| (pair, cap)));
        }
        Ok(())
    }
}
