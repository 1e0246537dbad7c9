//! The outcome of one [`State`] at a time, scored for that state's publications.

use std::collections::BTreeMap;
use std::mem::swap;

use erie_core::{Document, Publication, ReviewerId, Run};
use erie_pipeline::{Funded, Matches, Outcome};
use erie_text::{Scored, Scorer};

use super::Edit;
use super::state::State;
use crate::{Report, WebError};

pub(super) struct Stage {
    held: Held,
    profiles: Profiles,
}

enum Held {
    Conference(Box<Outcome>),
    Funding(Box<Funded>),
}

impl Stage {
    pub(super) fn new(matches: Matches, state: &State, run: &Run) -> Result<Self, WebError> {
        let outcome = matches.unassigned()?;
        let held = match &state.groups {
            Some(groups) => Held::Funding(Box::new(outcome.grouped(groups.clone(), run)?)),
            None => Held::Conference(Box::new(outcome)),
        };
        let mut stage = Self { held, profiles: Profiles::default() };
        stage.show(state, run)?;
        Ok(stage)
    }

    pub(super) fn show(&mut self, state: &State, run: &Run) -> Result<(), WebError> {
        let outcome = self.held.outcome_mut();
        self.profiles.follow(&state.profiles, &mut outcome.matches, run)?;
        let rules = state.constrain(&outcome.matches.rules()?)?;
        let refusals = outcome.matches.round.refusals(&rules);
        let problem = rules.to_builder().conflicts(refusals.without(&state.assignment)).build()?;
        outcome.replace(problem, &state.assignment)?;
        if let (Held::Funding(funded), Some(groups)) = (&mut self.held, &state.groups) {
            funded.regroup(groups.clone())?;
        }
        Ok(())
    }

    pub(super) fn outcome(&self) -> &Outcome {
        match &self.held {
            Held::Conference(outcome) => outcome,
            Held::Funding(funded) => &funded.outcome,
        }
    }

    pub(super) fn outcome_mut(&mut self) -> &mut Outcome {
        self.held.outcome_mut()
    }

    pub(super) fn funded(&self) -> Option<&Funded> {
        match &self.held {
            Held::Conference(_) => None,
            Held::Funding(funded) => Some(funded),
        }
    }

    pub(super) fn report(&self) -> Report<'_> {
        self.funded().map_or(Report::new(self.outcome()), Report::of_funding)
    }
}

impl Held {
    fn outcome_mut(&mut self) -> &mut Outcome {
        match self {
            Self::Conference(outcome) => outcome,
            Self::Funding(funded) => &mut funded.outcome,
        }
    }
}

/// Keeps the publications and the scores in step with a list of edits.
#[derive(Default)]
struct Profiles {
    edits: Vec<Edit>,
    /// The publications of each edited reviewer, as the conference has them.
    originals: BTreeMap<ReviewerId, Vec<Publication>>,
    /// The scoring before the present one, so that accepting a preview, or undoing it, runs no model.
    spare: Option<Scoring>,
}

struct Scoring {
    edits: Vec<Edit>,
    scorer: Option<Box<dyn Scorer>>,
    scored: Scored,
}

impl Profiles {
    fn follow(&mut self, edits: &[Edit], matches: &mut Matches, run: &Run) -> Result<(), WebError> {
        // Scores that were given owe nothing to publications.
        if self.edits == edits || matches.scorer.is_none() {
            return Ok(());
        }
        self.rewrite(edits, matches);
        let mut other = match self.spare.take().filter(|spare| spare.edits == edits) {
            Some(spare) => spare,
            None => {
                let rescored = matches.rescored(run);
                let (scorer, scored) =
                    rescored.inspect_err(|_| self.rewrite(&self.edits.clone(), matches))?;
                Scoring { edits: edits.to_vec(), scorer: Some(scorer), scored }
            }
        };
        swap(&mut other.edits, &mut self.edits);
        swap(&mut other.scorer, &mut matches.scorer);
        swap(&mut other.scored.scores, &mut matches.scores);
        swap(&mut other.scored.blank_papers, &mut matches.blank_papers);
        swap(&mut other.scored.blank_reviewers, &mut matches.blank_reviewers);
        self.spare = Some(other);
        Ok(())
    }

    fn rewrite(&mut self, edits: &[Edit], matches: &mut Matches) {
        let roster = matches.round.conference.roster().clone();
        let reviewers = matches.round.conference.reviewers_mut();
        for (reviewer, original) in std::mem::take(&mut self.originals) {
            reviewers[reviewer.index()].publications = original;
        }
        for (number, edit) in (1..).zip(edits) {
            let Some(Ok(reviewer)) = edit.reviewer().map(|id| roster.find_reviewer(id)) else {
                continue;
            };
            let publications = &mut reviewers[reviewer.index()].publications;
            self.originals.entry(reviewer).or_insert_with(|| publications.clone());
            if let Edit::AddPublication { title, summary, .. } = edit {
                let document = Document::new(format!("added-{number}"));
                publications.push(document.title(title).summary(summary).into());
            } else if let Edit::RemovePublication { publication, .. } = edit {
                // It keeps its place, by which the leads refer to the others.
                let named = publications.iter_mut().filter(|it| it.document.id == *publication);
                named.for_each(|it| it.weight = 0.0);
            }
        }
    }
}
