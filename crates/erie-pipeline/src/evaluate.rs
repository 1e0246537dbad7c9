//! Compares models against ratings or true authors.

use std::fmt;
use std::path::Path;
use std::time::Instant;

use erie_core::{Pair, PairSet, Roster, Run, Scores};
use erie_text::{AuthorRank, Estimate, Ratings, SimilarityModel, score_table};

use crate::round::moved;
use crate::{Error, Round};

/// What is known to be true of some pairs.
#[derive(Debug, Clone)]
pub enum Labels {
    /// Reviewers' ratings of their own expertise.
    Ratings(Ratings),
    /// The reviewers who wrote each paper.
    Authors(PairSet),
}

impl Labels {
    /// Reads `paper,reviewer,expertise` or, without that column, `paper,reviewer` for true authors.
    ///
    /// Ids are those of `whole`; the labels kept are those of the papers and reviewers of `round`.
    pub fn read(path: &Path, whole: &Roster, round: &Round) -> Result<Self, Error> {
        let inside = |pair: Pair| moved(pair, whole, round.conference.roster());
        let lacks_ratings = |error: &erie_formats::FormatError| matches!(error.fault(), Some(erie_formats::Fault::MissingColumn { column, .. }) if column == "expertise");
        match erie_formats::read_ratings(path, whole) {
            Ok(ratings) => {
                let ratings = ratings
                    .into_iter()
                    .filter_map(|(pair, rating)| Some((inside(pair)?, rating.into())));
                Ratings::new(ratings)
                    .map(Self::Ratings)
                    .map_err(|error| Error::in_file(path, error))
            }
            Err(error) if lacks_ratings(&error) => Ok(Self::Authors(
                erie_formats::read_pairs(path, whole)?.iter().filter_map(inside).collect(),
            )),
            Err(error) => Err(error.into()),
        }
    }
}

/// How several models did. It displays as a Markdown table.
#[derive(Debug, Clone, PartialEq)]
pub struct Evaluation(pub Vec<ModelResult>);

/// How one model did.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ModelResult {
    /// The model's name.
    pub model: String,
    /// The ranking loss against ratings: 0 is perfect and 0.5 is chance.
    pub loss: Option<Estimate>,
    /// That loss less the first model's, on the same resamples.
    pub difference: Option<Estimate>,
    /// Where the true authors rank.
    pub authors: Option<AuthorRank>,
    /// The time to fit and score. Word counts are shared, so the first model pays for them.
    pub seconds: f64,
}

impl Round {
    /// Scores the round with each model, and last with its given scores if it has some, and judges them all.
    pub fn evaluate(
        &mut self,
        models: &[Box<dyn SimilarityModel>],
        labels: &Labels,
        run: &Run,
    ) -> Result<Evaluation, Error> {
        let run = &self.settings.apply_to(run);
        self.read_pdfs(run)?;
        let corpus = self.corpus()?;
        let mut first: Option<Scores> = None;
        let mut results = Vec::new();
        let mut judge = |model: &str, scores: Scores, seconds: f64| {
            let mut result = ModelResult {
                model: model.into(),
                loss: None,
                difference: None,
                authors: None,
                seconds,
            };
            match labels {
                Labels::Authors(authors) => {
                    result.authors = Some(AuthorRank::of(&scores, authors.iter())?)
                }
                Labels::Ratings(ratings) => {
                    result.loss = Some(ratings.loss(&scores, run.seed())?);
                    let difference =
                        first.as_ref().map(|first| ratings.difference(&scores, first, run.seed()));
                    result.difference = difference.transpose()?;
                    first.get_or_insert(scores);
                }
            }
            results.push(result);
            Ok::<_, Error>(())
        };
        for model in models {
            let start = Instant::now();
            let scores = score_table(&*model.fit(&corpus, run)?, run)?.scores;
            judge(model.name(), scores, start.elapsed().as_secs_f64())?;
        }
        if let Some(given) = &self.conference.scores {
            judge("given", given.clone(), 0.0)?;
        }
        Ok(Evaluation(results))
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.0.first() else { return Ok(()) };
        let against = format!("against {}", first.model);
        let mut rows = vec![match first.loss {
            Some(_) => ["model", "loss", "95% interval", &against, "95% interval", "seconds"]
                .map(String::from)
                .to_vec(),
            None => ["model", "mean reciprocal rank", "authors in the top 10", "papers", "seconds"]
                .map(String::from)
                .to_vec(),
        }];
        for result in &self.0 {
            let mut row = vec![result.model.clone()];
            if let Some(Estimate { value, low, high }) = result.loss {
                row.extend([format!("{value:.4}"), format!("{low:.3} to {high:.3}")]);
                row.extend(result.difference.map_or_else(
                    Default::default,
                    |Estimate { value, low, high }| {
                        [format!("{value:+.4}"), format!("{low:+.3} to {high:+.3}")]
                    },
                ));
            }
            if let Some(rank) = result.authors {
                let recall = 100.0 * rank.recall_at_10;
                row.extend([
                    format!("{:.4}", rank.mean_reciprocal_rank),
                    format!("{recall:.1}%"),
                    rank.papers.to_string(),
                ]);
            }
            row.push(format!("{:.2}", result.seconds));
            rows.push(row);
        }
        let width = |column: usize| {
            rows.iter().filter_map(|row| row.get(column)).map(String::len).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
        for row in rows {
            row.iter().zip(&widths).try_for_each(|(cell, width)| write!(f, "| {cell:width$} "))?;
            writeln!(f, "|")?;
        }
        Ok(())
    }
}
