//! The encoder as a similarity model.

use std::collections::{BTreeMap, HashMap};

use erie_core::{Document, Run};
use erie_text::{
    Blend, Corpus, Decoder, Encoder, ModelError, ModelKind, Pooling, Scorer, SimilarityModel,
    TrainedModel, VectorScorer, Vectors,
};

use crate::SentenceEncoder;
use crate::files::Files;
use crate::passage::passage;

/// The encoder's share of [`Neural::fused_with`].
const ENCODER_WEIGHT: f32 = 0.75;

/// Vectors by the hash of their passage, so that a saved model holds no text.
type Known = BTreeMap<[u8; 32], Vec<f32>>;

/// Scores by the cosines of documents' embeddings.
///
/// A document is read as "title. abstract" or, if it has no abstract, from where its full text's author
/// list ends.
#[derive(Debug, Clone)]
pub struct Neural {
    encoder: SentenceEncoder,
    pooling: Pooling,
}

/// An encoder together with the vectors of the documents that it was trained on.
///
/// The encoder learns nothing, but publications outnumber submissions and are known before the deadline,
/// so most of the work can be done early. The saved form includes the encoder, and needs no download.
#[derive(Clone)]
pub struct NeuralModel {
    settings: Neural,
    known: Known,
}

impl Neural {
    /// The model of this encoder, with harmonic pooling.
    pub fn new(encoder: SentenceEncoder) -> Self {
        Self { encoder, pooling: Pooling::Harmonic }
    }

    /// Sets how a reviewer's publications are combined.
    pub fn pooling(self, pooling: Pooling) -> Self {
        Self { pooling, ..self }
    }

    /// The blend named `neural`: three parts of this model to one of a model that matches words, which
    /// knows the rare terms and the full texts that the encoder misses.
    pub fn fused_with(self, words: impl SimilarityModel + 'static) -> Blend {
        Blend::new().with(ENCODER_WEIGHT, self).with(1.0 - ENCODER_WEIGHT, words).named("neural")
    }

    fn passages(&self, documents: &[&Document]) -> Vec<Option<String>> {
        documents.iter().map(|document| passage(document, self.encoder.max_tokens())).collect()
    }

    /// Encodes each distinct passage that is not yet known.
    fn encode_new(
        &self,
        passages: &[Option<String>],
        known: &Known,
        run: &Run,
    ) -> Result<Known, ModelError> {
        let keyed = passages.iter().flatten().map(|passage| (key(passage), passage));
        let new: BTreeMap<_, _> = keyed.filter(|(key, _)| !known.contains_key(key)).collect();
        let vectors = self.encoder.encode(&new.values().collect::<Vec<_>>(), run)?;
        Ok(new.into_keys().zip(vectors).collect())
    }

    fn scorer(
        &self,
        corpus: &Corpus,
        known: &Known,
        run: &Run,
    ) -> Result<Box<dyn Scorer>, ModelError> {
        let passages = self.passages(&corpus.documents()[corpus.compared()]);
        let new = self.encode_new(&passages, known, run)?;
        let blank = vec![0.0; self.encoder.dimensions()];
        let values = passages.iter().flat_map(|passage| {
            let key = passage.as_deref().map(key);
            key.and_then(|key| known.get(&key).or(new.get(&key))).unwrap_or(&blank)
        });
        let vectors = Vectors::new(blank.len(), values.copied().collect())?;
        Ok(Box::new(VectorScorer::dense(corpus, &vectors, self.pooling, run)?))
    }
}

fn key(passage: &str) -> [u8; 32] {
    blake3::hash(passage.as_bytes()).into()
}

impl SimilarityModel for Neural {
    fn name(&self) -> &str {
        NeuralModel::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        self.scorer(corpus, &Known::new(), run)
    }

    fn train(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn TrainedModel>, ModelError> {
        let passages = self.passages(&corpus.documents()[corpus.compared()]);
        let known = self.encode_new(&passages, &Known::new(), run)?;
        Ok(Box::new(NeuralModel { settings: self.clone(), known }))
    }
}

impl NeuralModel {
    /// Lets [`erie_text::load_model`] read this model, alone or in a blend.
    pub const KIND: ModelKind = ModelKind { name: "encoder", decode: Self::decode };

    fn decode(input: &mut Decoder) -> Result<Box<dyn TrainedModel>, ModelError> {
        let pooling = input.pooling()?;
        let files = (0..input.count()?).map(|_| Ok((input.text()?, input.bytes()?)));
        let files = files.collect::<Result<HashMap<_, _>, ModelError>>()?;
        let source = |name: &str| Ok(files.get(name).map(|bytes| bytes.to_vec()));
        let encoder = SentenceEncoder::from_files(Files::new(source))?;

        let mut known = Known::new();
        for _ in 0..input.count()? {
            let key = input.bytes()?.try_into();
            let key = key.map_err(|_| ModelError::Corrupt("a hash has the wrong length"))?;
            known.insert(key, input.exactly(encoder.dimensions())?);
        }
        Ok(Box::new(Self { settings: Neural { encoder, pooling }, known }))
    }
}

impl SimilarityModel for NeuralModel {
    fn name(&self) -> &str {
        Self::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        self.settings.scorer(corpus, &self.known, run)
    }
}

impl TrainedModel for NeuralModel {
    fn kind(&self) -> &'static str {
        Self::KIND.name
    }

    fn encode(&self, out: &mut Encoder) {
        out.pooling(self.settings.pooling);
        let files = self.settings.encoder.contents();
        out.count(files.len());
        for (name, bytes) in files {
            out.text(name);
            out.bytes(bytes);
        }
        out.count(self.known.len());
        for (key, vector) in &self.known {
            out.bytes(key);
            out.numbers(vector);
        }
    }
}
