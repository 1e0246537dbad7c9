//! Dense vectors of documents.

use crate::ModelError;

/// Vectors of equal length, one after another. One that is all zeros stands for "no usable text".
#[derive(Debug, Clone, PartialEq)]
pub struct Vectors {
    dimensions: usize,
    values: Vec<f32>,
}

impl Vectors {
    /// Takes `values` as rows of `dimensions` finite numbers.
    pub fn new(dimensions: usize, values: Vec<f32>) -> Result<Self, ModelError> {
        if dimensions == 0 || !values.len().is_multiple_of(dimensions) {
            let expected = format!("a divisor of the {} values given", values.len());
            return Err(ModelError::setting("the number of dimensions", dimensions, expected));
        }
        match values.iter().find(|value| !value.is_finite()) {
            Some(value) => Err(ModelError::setting("a vector's entry", value, "finite numbers")),
            None => Ok(Self { dimensions, values }),
        }
    }

    /// The length of each vector.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The vectors in order.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.dimensions)
    }

    /// All numbers, one vector after another.
    pub fn values(&self) -> &[f32] {
        &self.values
    }
}
