//! A round with its score table.

use std::time::Instant;

use erie_core::{PaperId, ReviewerId, Run, Scores};
use erie_text::{Corpus, Scored, Scorer, SimilarityModel, score_table};

use crate::preferences::Preferences;
use crate::{Error, Round, SolverName, models};

/// How well each reviewer of a round suits each paper.
#[non_exhaustive]
pub struct Matches {
    /// The papers, the reviewers and the rules.
    pub round: Round,
    /// The scores to assign by: text, bids and topics joined.
    pub scores: Scores,
    /// The model's name, or what stood in for a model.
    pub model: String,
    /// The fitted model, for its evidence; `None` if no model ran.
    pub scorer: Option<Box<dyn Scorer>>,
    /// Papers with no usable text, which have neutral text scores.
    pub blank_papers: Vec<PaperId>,
    /// Reviewers with no usable text, who have neutral text scores.
    pub blank_reviewers: Vec<ReviewerId>,
}

impl Round {
    /// Reads the PDFs, runs the model, and joins bids and topics to its scores.
    pub fn score(mut self, run: &Run) -> Result<Matches, Error> {
        if self.conference.submissions().is_empty() {
            return Err(Error::Empty("no submission is live"));
        }
        if self.conference.reviewers().is_empty() {
            return Err(Error::Empty("there are no reviewers"));
        }
        let mut run = self.settings.apply_to(run);
        if self.settings.solver == SolverName::Random {
            // A lottery's seed is drawn later. Replaying with it must not change the scores.
            run = run.with_seed(0);
        }
        let run = &run;
        if self.conference.scores.is_none() {
            self.read_pdfs(run)?;
        }
        let start = Instant::now();
        let preferences = Preferences::of(&self.conference, self.settings.weights);
        let (papers, reviewers) =
            (self.conference.submissions().len(), self.conference.reviewers().len());
        let mut scorer = None;
        let (model, text) = if let Some(scores) = self.conference.scores.clone() {
            (
                "given scores".to_owned(),
                Scored { scores, blank_papers: vec![], blank_reviewers: vec![] },
            )
        } else if self.has_texts() {
            let model = self.take_model(run)?;
            let fitted = scorer.insert(model.fit(&self.corpus()?, run)?);
            (model.name().to_owned(), score_table(&**fitted, run)?)
        } else if preferences.is_empty() && self.conference.bids.is_empty() {
            return Err(self.exceptions.first().map_or(Error::NothingToMatch, |first| {
                Error::in_file(
                    &first.file,
                    format!("{}; so {}", first.verdict, Error::NothingToMatch),
                )
            }));
        } else {
            let scores = Scores::sparse(papers, reviewers, Vec::new(), Some(0.0))?;
            let blank_papers = (0..papers).map(PaperId::new).collect();
            let blank_reviewers = (0..reviewers).map(ReviewerId::new).collect();
            ("bids and topics alone".to_owned(), Scored { scores, blank_papers, blank_reviewers })
        };
        let scores = preferences.join(&text)?;
        self.notes.extend(preferences.note());
        self.seconds.score = start.elapsed().as_secs_f64();
        let Scored { blank_papers, blank_reviewers, .. } = text;
        Ok(Matches { round: self, scores, model, scorer, blank_papers, blank_reviewers })
    }

    /// The round's texts in the language of its settings. Call [`Round::read_pdfs`] first.
    pub fn corpus(&self) -> Result<Corpus<'_>, Error> {
        Ok(Corpus::new(&self.conference)?.with_language(models::language(&self.settings.text)?))
    }

    /// The caller's own model, or else the one that the settings choose.
    pub(crate) fn take_model(&mut self, run: &Run) -> Result<Box<dyn SimilarityModel>, Error> {
        self.model.take().map_or_else(|| models::chosen(&self.settings, run), Ok)
    }

    /// Whether a model has anything to compare. One that the caller brought may not need texts.
    fn has_texts(&self) -> bool {
        let written = |document: &erie_core::Document| {
            [&document.title, &document.summary, &document.text]
                .iter()
                .any(|part| !part.trim().is_empty())
        };
        let mut publications =
            self.conference.reviewers().iter().flat_map(|reviewer| &reviewer.publications);
        self.model.is_some()
            || self.settings.text.embeddings.is_some()
            || self.conference.submissions().iter().any(|paper| written(&paper.document))
                && publications.any(|publication| written(&publication.document))
    }
}
