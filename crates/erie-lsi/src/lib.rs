//! Latent semantic indexing, the model of IEEE INFOCOM's Erie (Li and Hou, 2016).
//!
//! Term counts get log-entropy weights, and a truncated singular value decomposition reduces each document
//! to a few hundred topics. Words that keep the same company then count as alike, so a paper can match a
//! publication with which it shares few words. [`Lsi`] holds the settings, and [`LsiModel`] what was learnt.
//!
//! ```
//! use erie_core::{Conference, Document, Pair, Reviewer, Run};
//! use erie_lsi::Lsi;
//! use erie_text::{Corpus, SimilarityModel, score_table};
//!
//! let conference = Conference::new(
//!     [Document::new("p1").title("Routing in mesh networks")],
//!     [
//!         Reviewer::new("ada").publication(Document::new("a").title("Secure routing")),
//!         Reviewer::new("bo").publication(Document::new("b").title("Edge caching")),
//!     ],
//! )?;
//! let (corpus, run) = (Corpus::new(&conference)?, Run::new());
//! let model = Lsi::default().learn(&corpus, &run)?;
//! assert_eq!(model.topics(), 3); // no more than there are documents
//!
//! let scores = score_table(&*model.fit(&corpus, &run)?, &run)?.scores;
//! assert!(scores.get(Pair::new(0, 0)) > scores.get(Pair::new(0, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod basis;
mod lanczos;
mod model;
mod settings;
mod svd;
mod weights;

pub use model::LsiModel;
pub use settings::Lsi;
