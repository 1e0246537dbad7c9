//! Similarity models by name.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use erie_core::Run;
use erie_formats::FormatError;
use erie_lda::{Lda, LdaModel};
use erie_lsi::{Lsi, LsiModel};
use erie_text::{Blend, Embeddings, Language, ModelKind, Pooling, SimilarityModel, TrainedModel};
use erie_tfidf::{LanguageModel, TfIdf, TfIdfModel, TrainedLanguageModel};

use crate::names::{named, tuned};
use crate::{Error, Settings, TextSettings};

named! {
    /// A model that comes with Erie.
    ModelName, "model" {
        /// Stemmed LSI and the language model together: the best without a download.
        #[default]
        Blend = "blend",
        /// The published recipe.
        Lsi = "lsi",
        /// The cosine of TF-IDF vectors.
        TfIdf = "tfidf",
        /// Topic mixtures.
        Lda = "lda",
        /// The likelihood of a paper's words under a reviewer's.
        Lm = "lm",
        /// The blend fused with a sentence encoder, or with embeddings computed elsewhere.
        Neural = "neural",
    }
}

const KINDS: &[ModelKind] = &[
    LdaModel::KIND,
    LsiModel::KIND,
    #[cfg(feature = "neural")]
    erie_neural::NeuralModel::KIND,
    TfIdfModel::KIND,
    TrainedLanguageModel::KIND,
];

impl ModelName {
    /// The model, with those of the settings that it has a use for.
    pub fn build(self, text: &TextSettings, run: &Run) -> Result<Box<dyn SimilarityModel>, Error> {
        let TextSettings { stems, topics, .. } = *text;
        let pooling: Option<Pooling> = text.pooling.as_deref().map(str::parse).transpose()?;
        let lsi = |model: Lsi| tuned!(model, stems: stems, topics: topics, pooling: pooling);
        let lm = tuned!(LanguageModel::default(), stems: stems);
        let blend = || {
            Blend::new()
                .with(0.5, lsi(Lsi::default().stems(true).pooling(Pooling::Harmonic)))
                .with(0.5, lm)
        };
        Ok(match (self, &text.embeddings) {
            (Self::Blend, _) => Box::new(blend()),
            (Self::Lsi, _) => Box::new(lsi(Lsi::default())),
            (Self::TfIdf, _) => Box::new(tuned!(TfIdf::default(), stems: stems, pooling: pooling)),
            (Self::Lda, _) => {
                Box::new(tuned!(Lda::default(), stems: stems, topics: topics, pooling: pooling))
            }
            (Self::Lm, _) => Box::new(lm),
            (Self::Neural, Some(file)) => {
                let vectors = Embeddings::new(erie_formats::read_embeddings(file)?)?;
                let vectors = tuned!(vectors, pooling: pooling);
                Box::new(Blend::new().with(0.75, vectors).with(0.25, blend()).named("neural"))
            }
            #[cfg(feature = "neural")]
            (Self::Neural, None) => {
                use erie_neural::{DEFAULT_ENCODER, Neural, SentenceEncoder};
                let source = text.encoder.as_deref().unwrap_or(DEFAULT_ENCODER);
                let encoder =
                    SentenceEncoder::open(source, run).map_err(erie_text::ModelError::from)?;
                Box::new(tuned!(Neural::new(encoder), pooling: pooling).fused_with(blend()))
            }
            #[cfg(not(feature = "neural"))]
            (Self::Neural, None) => {
                let _ = run;
                return Err(Error::setting(
                    "model",
                    "neural",
                    "another, unless Erie is built with --features neural",
                ));
            }
        })
    }
}

/// The saved model, if the settings name one, or else the named model.
pub(crate) fn chosen(settings: &Settings, run: &Run) -> Result<Box<dyn SimilarityModel>, Error> {
    let TextSettings { trained, embeddings, encoder, .. } = &settings.text;
    match trained {
        Some(path) => Ok(Box::new(load_trained(path)?)),
        None if settings.model != ModelName::Neural
            && (embeddings.is_some() || encoder.is_some()) =>
        {
            Err(Error::setting(
                "model",
                settings.model,
                "neural when an encoder or embeddings are given",
            ))
        }
        None => settings.model.build(&settings.text, run),
    }
}

/// Reads a model that [`Trained::save`](crate::Trained::save) wrote.
pub fn load_trained(path: impl AsRef<Path>) -> Result<Box<dyn TrainedModel>, Error> {
    let path = path.as_ref();
    let file =
        File::open(path).map_err(|cause| FormatError::Read { path: path.to_owned(), cause })?;
    erie_text::load_model(BufReader::new(file), KINDS).map_err(|error| Error::in_file(path, error))
}

pub(crate) fn language(text: &TextSettings) -> Result<Language, Error> {
    Ok(text.language.as_deref().map(str::parse).transpose()?.unwrap_or_default())
}
