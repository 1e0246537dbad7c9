//! A trained model's fields in a saved file.

use erie_text::{Decoder, Encoder, ModelError, ModelKind, TrainedModel};

use crate::settings::PRIORS;
use crate::topics::Topics;
use crate::{LdaModel, MAX_TOPICS};

impl LdaModel {
    /// Lets [`erie_text::load_model`] read this model, alone or in a blend.
    pub const KIND: ModelKind = ModelKind { name: "lda", decode };
}

impl TrainedModel for LdaModel {
    fn kind(&self) -> &'static str {
        Self::KIND.name
    }

    fn encode(&self, out: &mut Encoder) {
        out.vocabulary(&self.vocabulary);
        out.pooling(self.pooling);
        out.count(self.topics());
        out.number(self.topics.alpha());
        let rows: Vec<_> =
            (0..self.vocabulary.len()).map(|term| self.topics.counts(term)).collect();
        out.numbers(&rows.concat());
    }
}

fn decode(input: &mut Decoder) -> Result<Box<dyn TrainedModel>, ModelError> {
    let (vocabulary, pooling) = (input.vocabulary()?, input.pooling()?);
    let terms = vocabulary.len();
    let (topics, alpha) = (input.count()?, input.number()?);
    if terms == 0 || !(1..=MAX_TOPICS).contains(&topics) || !PRIORS.contains(&alpha) {
        return Err(ModelError::Corrupt("its settings are out of range"));
    }
    let counts = input.exactly(terms.saturating_mul(topics))?;
    if counts.iter().any(|&count| count <= 0.0) {
        return Err(ModelError::Corrupt("a count is not above zero"));
    }
    let topics = Topics::new(terms, topics, alpha, |term, row| {
        row.copy_from_slice(&counts[term * topics..][..topics]);
    });
    Ok(Box::new(LdaModel { vocabulary, topics, pooling }))
}
