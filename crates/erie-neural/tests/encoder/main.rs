//! The encoder against sentence-transformers, whose vectors `tests/reference/make.py` stored.

mod refusals;
mod scoring;
mod vectors;

use std::path::{Path, PathBuf};

use erie_neural::SentenceEncoder;

fn reference(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(name)
}

fn tiny(family: &str) -> SentenceEncoder {
    SentenceEncoder::from_folder(reference(family)).unwrap()
}
