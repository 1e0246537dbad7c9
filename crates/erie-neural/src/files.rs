//! The files that make an encoder, wherever they come from.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::de::DeserializeOwned;

use crate::NeuralError;

pub(crate) const CONFIG: &str = "config.json";
pub(crate) const TOKENIZER: &str = "tokenizer.json";
pub(crate) const WEIGHTS: &str = "model.safetensors";

/// Gives the bytes of a file by its name, or `None` if the encoder has no such file.
pub(crate) type Source<'a> = dyn FnMut(&str) -> Result<Option<Vec<u8>>, NeuralError> + 'a;

/// The files that an encoder has read, by name: all that is needed to make it again.
pub(crate) type Contents = BTreeMap<String, Vec<u8>>;

/// Asks a source for files only as they are needed, so that an unsupported model is refused before its
/// weights are downloaded, and keeps those that it gets.
pub(crate) struct Files<'a> {
    source: Box<Source<'a>>,
    contents: Contents,
}

impl<'a> Files<'a> {
    pub(crate) fn new(
        source: impl FnMut(&str) -> Result<Option<Vec<u8>>, NeuralError> + 'a,
    ) -> Self {
        Self { source: Box::new(source), contents: Contents::new() }
    }

    pub(crate) fn in_folder(folder: &'a Path) -> Result<Self, NeuralError> {
        fs::read_dir(folder).map_err(|cause| NeuralError::Read { path: folder.into(), cause })?;
        Ok(Self::new(|name| read_if_present(&folder.join(name))))
    }

    pub(crate) fn bytes(&mut self, name: &str) -> Result<&[u8], NeuralError> {
        self.optional(name)?.ok_or_else(|| NeuralError::Missing { file: name.to_owned() })
    }

    pub(crate) fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, NeuralError> {
        parse(name, self.bytes(name)?)
    }

    /// The settings in a file that an encoder may lack.
    pub(crate) fn json_or_default<T>(&mut self, name: &str) -> Result<T, NeuralError>
    where
        T: DeserializeOwned + Default,
    {
        self.optional(name)?.map_or_else(|| Ok(T::default()), |bytes| parse(name, bytes))
    }

    pub(crate) fn into_contents(self) -> Contents {
        self.contents
    }

    fn optional(&mut self, name: &str) -> Result<Option<&[u8]>, NeuralError> {
        if !self.contents.contains_key(name)
            && let Some(bytes) = (self.source)(name)?
        {
            self.contents.insert(name.to_owned(), bytes);
        }
        Ok(self.contents.get(name).map(Vec::as_slice))
    }
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, NeuralError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(NeuralError::Read { path: path.into(), cause }),
    }
}

fn parse<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, NeuralError> {
    serde_json::from_slice(bytes).map_err(|cause| NeuralError::invalid(name, cause))
}
