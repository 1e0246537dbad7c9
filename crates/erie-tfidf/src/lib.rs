//! Similarity models that match words: [`TfIdf`] and the [`LanguageModel`].
//!
//! Both are quick, and a rare word that a paper shares with a reviewer counts for much. Neither knows that
//! two different words can mean the same.
//!
//! ```
//! use erie_core::{Conference, Document, Pair, Reviewer, Run};
//! use erie_text::{Corpus, SimilarityModel, score_table};
//! use erie_tfidf::TfIdf;
//!
//! let conference = Conference::new(
//!     [Document::new("p1").title("Routing in mesh networks")],
//!     [
//!         Reviewer::new("ada").publication(Document::new("a").title("Secure routing")),
//!         Reviewer::new("bo").publication(Document::new("b").title("Edge caching")),
//!     ],
//! )?;
//! let run = Run::new();
//! let scorer = TfIdf::default().fit(&Corpus::new(&conference)?, &run)?;
//! let best = Pair::new(0, 0);
//! assert!(score_table(&*scorer, &run)?.scores.get(best) > 0.0);
//! assert_eq!(scorer.evidence(best.paper, best.reviewer).terms, ["routing"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod index;
mod language_model;
mod likelihood;
mod tfidf;

pub use language_model::{LanguageModel, TrainedLanguageModel};
pub use tfidf::{TfIdf, TfIdfModel};
