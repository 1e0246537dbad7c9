//! Tensors by name from a safetensors file, each checked for its shape.

use candle_core::safetensors::SliceSafetensors;
use candle_core::{DType, Device, Result, Tensor, bail};

pub(super) const WORDS: &str = "embeddings.word_embeddings.weight";

pub(super) struct Weights<'a> {
    file: SliceSafetensors<'a>,
    /// A model that was saved with a task's head has the encoder under a name such as `bert.`.
    prefix: String,
}

impl<'a> Weights<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self> {
        let file = SliceSafetensors::new(bytes)?;
        let names = file.tensors().into_iter().map(|(name, _)| name);
        let prefix = names.filter_map(|name| Some(name.strip_suffix(WORDS)?.to_owned())).min();
        Ok(Self { file, prefix: prefix.unwrap_or_default() })
    }

    /// A table of any number of rows.
    pub(super) fn table(&self, name: &str, columns: usize) -> Result<Tensor> {
        let rows = self.file.get(&self.stored_name(name))?.shape().first().copied();
        self.tensor(name, &[rows.unwrap_or(0).max(1), columns])
    }

    pub(super) fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        self.tensor(name, &[length])?.to_vec1()
    }

    pub(super) fn tensor(&self, name: &str, shape: &[usize]) -> Result<Tensor> {
        let tensor = self.file.load(&self.stored_name(name), &Device::Cpu)?;
        if tensor.dims() != shape || !tensor.dtype().is_float() {
            let (kind, found) = (tensor.dtype(), tensor.dims());
            bail!("{name} holds {kind:?} in the shape {found:?}, where floats in {shape:?} belong")
        }
        tensor.to_dtype(DType::F32)
    }

    /// The original BERT checkpoints call a norm's weight `gamma` and its bias `beta`.
    fn stored_name(&self, name: &str) -> String {
        let name = format!("{}{name}", self.prefix);
        let original = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta");
        if self.file.get(&original).is_ok() { original } else { name }
    }
}
