//! Trains a model before the deadline.

use std::io;
use std::path::Path;

use erie_core::Run;
use erie_text::TrainedModel;

use crate::{Error, Pipeline};

impl Pipeline {
    /// Trains the model on the texts that the conference has so far.
    pub fn train(mut self, run: &Run) -> Result<Trained, Error> {
        self.settings.text.trained = None;
        let mut round = self.round()?;
        let run = &round.settings.apply_to(run);
        round.read_pdfs(run)?;
        let model = round.take_model(run)?;
        let corpus = round.corpus()?;
        let texts = corpus.documents().len();
        corpus.expect_text(run)?;
        let model = model.train(&corpus, run)?;
        Ok(Trained { model, texts, round })
    }
}

/// A trained model, and what it was trained on.
#[non_exhaustive]
pub struct Trained {
    /// The model, which [`Pipeline::model`] takes like any other.
    pub model: Box<dyn TrainedModel>,
    /// How many distinct texts it saw.
    pub texts: usize,
    /// The round that held them, with its notes and unreadable PDFs.
    pub round: crate::Round,
}

impl Trained {
    /// Writes the model for [`load_trained`](crate::load_trained), whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let write = |out: &mut dyn io::Write| {
            erie_text::save_model(&*self.model, out).map_err(io::Error::other)
        };
        Ok(erie_formats::write_atomically(path, write)?)
    }
}
