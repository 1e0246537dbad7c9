//! Matches papers by meaning, with a pretrained sentence encoder that runs on this machine's CPU.
//!
//! A [`SentenceEncoder`] turns texts into the vectors that sentence-transformers gives, for models of the
//! BERT, DistilBERT, MPNet, RoBERTa and XLM-RoBERTa families. It is read from a folder or, with the
//! feature `hub`, fetched by name from the Hugging Face hub. No text ever leaves the machine. [`Neural`]
//! makes it a similarity model, which does best when [fused](Neural::fused_with) with one that matches words.
//!
//! ```
//! use erie_core::{Conference, Document, Pair, Reviewer, Run};
//! use erie_neural::{Neural, SentenceEncoder};
//! use erie_text::{Corpus, SimilarityModel, score_table};
//!
//! let conference = Conference::new(
//!     [Document::new("p1").title("Fair queueing")],
//!     [
//!         Reviewer::new("ada").publication(Document::new("a").title("Fair queues")),
//!         Reviewer::new("bo").publication(Document::new("b").title("Image compression")),
//!     ],
//! )?;
//! # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/bert");
//! let model = Neural::new(SentenceEncoder::from_folder(folder)?);
//! let run = Run::new();
//! let scores = score_table(&*model.fit(&Corpus::new(&conference)?, &run)?, &run)?.scores;
//! assert!(scores.get(Pair::new(0, 0)) > scores.get(Pair::new(0, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoder;
mod error;
mod files;
#[cfg(feature = "hub")]
mod hub;
mod model;
mod network;
mod passage;
mod recipe;

pub use encoder::{MAX_BYTES_PER_TOKEN, SentenceEncoder};
pub use error::NeuralError;
pub use model::{Neural, NeuralModel};

/// The name on the Hugging Face hub of the encoder that Erie's defaults were measured with.
pub const DEFAULT_ENCODER: &str = "sentence-transformers/all-MiniLM-L6-v2";
