//! From texts to scores: term counts, the similarity model trait, and what all models share.
//!
//! A [`Corpus`] lists a conference's texts. A [`SimilarityModel`] fits it and returns a [`Scorer`], and
//! [`score_table`] turns that into scores. Most models only supply a vector for each document and leave
//! cosines, [`Pooling`] and [`Evidence`] to the [`VectorScorer`]. This is a whole model:
//!
//! ```
//! use erie_core::{Conference, Document, Pair, Reviewer, Run};
//! use erie_text::{Corpus, ModelError, Pooling, Scorer, SimilarityModel, VectorScorer, Vectors};
//!
//! /// Describes a document by how often its title uses each keyword.
//! struct Keywords(Vec<&'static str>);
//!
//! impl SimilarityModel for Keywords {
//!     fn name(&self) -> &str {
//!         "keywords"
//!     }
//!
//!     fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
//!         let uses = corpus.documents()[corpus.compared()].iter().flat_map(|document| {
//!             self.0.iter().map(|keyword| document.title.matches(keyword).count() as f32)
//!         });
//!         let vectors = Vectors::new(self.0.len(), uses.collect())?;
//!         Ok(Box::new(VectorScorer::dense(corpus, &vectors, Pooling::Max, run)?))
//!     }
//! }
//!
//! let conference = Conference::new(
//!     [Document::new("p1").title("Faster routing")],
//!     [
//!         Reviewer::new("ada").publication(Document::new("a").title("Secure routing")),
//!         Reviewer::new("bo").publication(Document::new("b").title("Edge caching")),
//!     ],
//! )?;
//! let run = Run::new();
//! let scorer = Keywords(vec!["routing", "caching"]).fit(&Corpus::new(&conference)?, &run)?;
//! let scores = erie_text::score_table(&*scorer, &run)?.scores;
//! assert!(scores.get(Pair::new(0, 0)) > scores.get(Pair::new(0, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Blend`] mixes models, [`save_model`] and [`load_model`] keep trained ones, and [`Ratings`] and
//! [`AuthorRank`] say how good the scores are.

mod analysis;
mod blend;
mod corpus;
mod counts;
mod embeddings;
mod error;
mod evaluate;
mod lanes;
mod model;
mod profiles;
mod scoring;
mod sparse;
mod store;
mod vectors;
mod vocabulary;

pub use analysis::{Analyzer, Language, Sections};
pub use blend::Blend;
pub use corpus::Corpus;
pub use counts::Counts;
pub use embeddings::Embeddings;
pub use error::ModelError;
pub use evaluate::{AuthorRank, Estimate, Ratings};
pub use lanes::{LANES, Lanes};
pub use model::{Scorer, SimilarityModel, TrainedModel};
pub use profiles::{Member, Profiles};
pub use scoring::{Evidence, Nearest, Overlap, Pooling, Scored, VectorScorer, score_table};
pub use sparse::{RowSums, SparseMatrix};
pub use store::{Decoder, Encoder, MAX_NESTING, ModelKind, load_model, save_model};
pub use vectors::Vectors;
pub use vocabulary::Vocabulary;
