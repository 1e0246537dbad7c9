//! The fields that a trained model is stored in.

use crate::blend::BlendModel;
use crate::{Analyzer, ModelError, ModelKind, Pooling, TrainedModel, Vocabulary};

/// How deep models may lie within models in a file.
pub const MAX_NESTING: usize = 16;

/// Takes a trained model's fields, in order.
#[derive(Debug)]
pub struct Encoder {
    body: Vec<u8>,
    depth: usize,
    deepest: usize,
}

impl Encoder {
    pub(super) fn body_of(model: &dyn TrainedModel) -> Result<Vec<u8>, ModelError> {
        let mut encoder = Self { body: Vec::new(), depth: 0, deepest: 0 };
        encoder.model(model);
        if encoder.deepest > MAX_NESTING {
            let expected = format!("at most {MAX_NESTING}");
            return Err(ModelError::setting("a saved model's depth", encoder.deepest, expected));
        }
        Ok(encoder.body)
    }

    /// Writes a whole number.
    pub fn count(&mut self, count: usize) {
        self.body.extend((count as u64).to_le_bytes());
    }

    /// Writes a finite number.
    pub fn number(&mut self, number: f32) {
        self.body.extend(number.to_le_bytes());
    }

    /// Writes a list of finite numbers.
    pub fn numbers(&mut self, numbers: &[f32]) {
        self.count(numbers.len());
        self.body.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }

    /// Writes a list of bytes.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.body.extend(bytes);
    }

    /// Writes a string.
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// Writes a pooling.
    pub fn pooling(&mut self, pooling: Pooling) {
        self.text(&pooling.to_string());
    }

    /// Writes a vocabulary with its analyser.
    pub fn vocabulary(&mut self, vocabulary: &Vocabulary) {
        self.text(&vocabulary.analyzer().language().to_string());
        self.count(vocabulary.analyzer().has_stems().into());
        self.text(&vocabulary.terms().join("\n"));
    }

    /// Writes a model that is part of this one.
    pub fn model(&mut self, model: &dyn TrainedModel) {
        self.text(model.kind());
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        model.encode(self);
        self.depth -= 1;
    }
}

/// Gives a trained model's fields back, in the order in which they were written.
#[derive(Debug)]
pub struct Decoder<'a> {
    rest: &'a [u8],
    kinds: &'a [ModelKind],
    depth: usize,
}

const OVERRUN: ModelError = ModelError::Corrupt("a field runs past the end");

impl<'a> Decoder<'a> {
    pub(super) fn model_in(
        body: &'a [u8],
        kinds: &'a [ModelKind],
    ) -> Result<Box<dyn TrainedModel>, ModelError> {
        let mut decoder = Self { rest: body, kinds, depth: 0 };
        let model = decoder.model()?;
        decoder.rest.is_empty().then_some(model).ok_or(ModelError::Corrupt("bytes are left over"))
    }

    fn take(&mut self, bytes: usize) -> Result<&'a [u8], ModelError> {
        self.rest.split_off(..bytes).ok_or(OVERRUN)
    }

    /// Reads a whole number. It may be any size, so allocate nothing by it.
    pub fn count(&mut self) -> Result<usize, ModelError> {
        let bytes = self.take(8)?.try_into().map_err(|_| OVERRUN)?;
        u64::from_le_bytes(bytes).try_into().map_err(|_| OVERRUN)
    }

    /// Reads a finite number.
    pub fn number(&mut self) -> Result<f32, ModelError> {
        Ok(self.finite(1)?[0])
    }

    /// Reads a list of finite numbers.
    pub fn numbers(&mut self) -> Result<Vec<f32>, ModelError> {
        let count = self.count()?;
        self.finite(count)
    }

    /// Reads a list of finite numbers that must have `count` entries.
    pub fn exactly(&mut self, count: usize) -> Result<Vec<f32>, ModelError> {
        let numbers = self.numbers()?;
        (numbers.len() == count).then_some(numbers).ok_or(ModelError::Corrupt("its sizes disagree"))
    }

    fn finite(&mut self, count: usize) -> Result<Vec<f32>, ModelError> {
        let fours = self.take(count.saturating_mul(4))?.as_chunks().0;
        let numbers: Vec<f32> = fours.iter().copied().map(f32::from_le_bytes).collect();
        let finite = numbers.iter().all(|number| number.is_finite());
        finite.then_some(numbers).ok_or(ModelError::Corrupt("a number is not finite"))
    }

    /// Reads a list of bytes.
    pub fn bytes(&mut self) -> Result<&'a [u8], ModelError> {
        let length = self.count()?;
        self.take(length)
    }

    /// Reads a string.
    pub fn text(&mut self) -> Result<&'a str, ModelError> {
        str::from_utf8(self.bytes()?).map_err(|_| ModelError::Corrupt("a text is not UTF-8"))
    }

    /// Reads a pooling.
    pub fn pooling(&mut self) -> Result<Pooling, ModelError> {
        self.text()?.parse().map_err(|_| ModelError::Corrupt("its pooling is unknown"))
    }

    /// Reads a vocabulary with its analyser.
    pub fn vocabulary(&mut self) -> Result<Vocabulary, ModelError> {
        let language =
            self.text()?.parse().map_err(|_| ModelError::Corrupt("its language is unknown"))?;
        let analyzer = Analyzer::new(language).stems(self.count()? != 0);
        let joined = self.text()?;
        let terms = joined.split('\n').filter(|_| !joined.is_empty());
        Vocabulary::from_sorted(analyzer, terms)
            .ok_or(ModelError::Corrupt("its terms are unsorted"))
    }

    /// Reads a model that is part of this one.
    pub fn model(&mut self) -> Result<Box<dyn TrainedModel>, ModelError> {
        let name = self.text()?;
        let mut kinds = self.kinds.iter().chain([&BlendModel::KIND]);
        let Some(kind) = kinds.find(|kind| kind.name == name) else {
            return Err(ModelError::UnknownKind { kind: name.escape_debug().take(40).collect() });
        };
        if self.depth == MAX_NESTING {
            return Err(ModelError::Corrupt("its models nest too deeply"));
        }
        self.depth += 1;
        let model = (kind.decode)(self);
        self.depth -= 1;
        model
    }
}
