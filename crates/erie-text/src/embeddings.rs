//! A model made of vectors that were computed elsewhere.

use std::collections::HashMap;

use erie_core::Run;

use crate::corpus::identity;
use crate::{Corpus, ModelError, Pooling, Scorer, SimilarityModel, VectorScorer, Vectors};

/// Scores by the cosines of vectors that the caller brings, found by document id.
///
/// A document with no vector counts as having no usable text. A publication that reviewers list under
/// different ids needs a vector under any one of them.
#[derive(Debug, Clone)]
pub struct Embeddings {
    dimensions: usize,
    vectors: HashMap<String, Vec<f32>>,
    pooling: Pooling,
}

impl Embeddings {
    /// Takes pairs of id and vector, to be pooled harmonically. All vectors have one length.
    pub fn new(
        vectors: impl IntoIterator<Item = (impl Into<String>, Vec<f32>)>,
    ) -> Result<Self, ModelError> {
        let mut model = Self { dimensions: 0, vectors: HashMap::new(), pooling: Pooling::Harmonic };
        for (id, vector) in vectors {
            let id = id.into();
            if model.vectors.is_empty() {
                model.dimensions = vector.len();
            }
            if let Some(fault) = model.fault(&id, &vector) {
                return Err(ModelError::Embedding { id, fault });
            }
            model.vectors.insert(id, vector);
        }
        if model.dimensions == 0 {
            return Err(ModelError::setting("the embeddings", "empty", "at least one vector"));
        }
        Ok(model)
    }

    /// Sets how a reviewer's publications are combined.
    pub fn pooling(self, pooling: Pooling) -> Self {
        Self { pooling, ..self }
    }

    fn fault(&self, id: &str, vector: &[f32]) -> Option<String> {
        if vector.len() != self.dimensions {
            let (found, expected) = (vector.len(), self.dimensions);
            Some(format!("has {found} numbers and the first has {expected}; use one encoder"))
        } else if !vector.iter().all(|value| value.is_finite()) {
            Some("holds a number that is not finite; compute it again".to_owned())
        } else if self.vectors.get(id).is_some_and(|earlier| earlier != vector) {
            Some("is given twice with different numbers; keep one".to_owned())
        } else {
            None
        }
    }
}

impl SimilarityModel for Embeddings {
    fn name(&self) -> &str {
        "embeddings"
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        let documents = &corpus.documents()[corpus.compared()];
        let mut values = vec![0.0; documents.len() * self.dimensions];
        let mut rows_by_id = HashMap::new();
        for (id, row) in corpus.ids() {
            let Some(vector) = self.vectors.get(id) else { continue };
            let first = *rows_by_id.entry(id).or_insert(row);
            if identity(documents[first]) != identity(documents[row]) {
                return Err(ModelError::AmbiguousId { id: id.to_owned() });
            }
            values[row * self.dimensions..][..self.dimensions].copy_from_slice(vector);
        }
        let vectors = Vectors::new(self.dimensions, values)?;
        Ok(Box::new(VectorScorer::dense(corpus, &vectors, self.pooling, run)?))
    }
}
