//! A model made of models.
//!
//! Models score on different scales, so each is standardised, `z = (score - mean) / deviation`, before the
//! weighted sum is taken. Means and deviations are over the whole table, not by paper or by reviewer: a
//! paper that suits nobody should not seem to suit somebody. They are fixed when the blend is trained.

mod calibration;
mod rehearsal;
mod scorer;
mod trained;

use erie_core::Run;

use crate::{Corpus, ModelError, Scorer, SimilarityModel, TrainedModel};
use calibration::Calibration;
use scorer::{BlendScorer, Part};
pub(crate) use trained::BlendModel;

/// The weighted mean of several models' standardised scores, rescaled to lie between 0 and 1.
///
/// The parts may be any models, blends too, and share one count of the corpus's words. A part that has no
/// usable text for a paper or reviewer counts as neutral there. The evidence is the heaviest part's.
pub struct Blend {
    name: String,
    weights: Vec<f32>,
    models: Vec<Box<dyn SimilarityModel>>,
}

impl Blend {
    /// A blend with no parts yet, named `blend`.
    pub fn new() -> Self {
        Self { name: "blend".to_owned(), weights: Vec::new(), models: Vec::new() }
    }

    /// Adds a part. Weights are above 0, and only their ratios matter.
    pub fn with(mut self, weight: f32, model: impl SimilarityModel + 'static) -> Self {
        self.weights.push(weight);
        self.models.push(Box::new(model));
        self
    }

    /// Sets the name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    fn check(&self) -> Result<(), ModelError> {
        if self.models.is_empty() {
            return Err(ModelError::setting("a blend", "empty", "at least one model"));
        }
        match self.weights.iter().find(|&&weight| !(weight > 0.0 && weight.is_finite())) {
            Some(weight) => {
                Err(ModelError::setting("a blend's weight", weight, "a number above 0"))
            }
            None => Ok(()),
        }
    }
}

impl Default for Blend {
    fn default() -> Self {
        Self::new()
    }
}

impl SimilarityModel for Blend {
    fn name(&self) -> &str {
        &self.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        self.check()?;
        let parts = Part::fit_all(&self.models, corpus, run)?;
        let calibration = Calibration::measure(&parts, &self.weights, run)?;
        Ok(Box::new(BlendScorer::new(parts, calibration)))
    }

    fn train(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn TrainedModel>, ModelError> {
        self.check()?;
        let trained = self.models.iter().map(|model| model.train(corpus, run));
        let models = trained.collect::<Result<Vec<_>, _>>()?;
        let rehearsal = rehearsal::if_needed(corpus, run)?;
        let parts = Part::fit_all(&models, rehearsal.as_ref().unwrap_or(corpus), run)?;
        let calibration = Calibration::measure(&parts, &self.weights, run)?;
        Ok(Box::new(BlendModel { name: self.name.clone(), models, calibration }))
    }
}
