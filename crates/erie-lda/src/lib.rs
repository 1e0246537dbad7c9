//! Latent Dirichlet allocation: papers as mixtures of topics that people can read.
//!
//! [`Lda`] holds the settings and is a similarity model. Training gives an [`LdaModel`], which lists its
//! topics, finds the mixtures of unseen documents, measures perplexity, and can be
//! [saved](erie_text::save_model). One seed gives one model on any number of threads.
//!
//! ```
//! use erie_core::{Conference, Document, Pair, Reviewer, Run};
//! use erie_lda::Lda;
//! use erie_text::{Corpus, SimilarityModel, score_table};
//!
//! let paper = |id: &str, title: &str| Document::new(id).title(title);
//! let conference = Conference::new(
//!     [paper("p1", "Routing packets, routing flows"), paper("p2", "Folding proteins in cells")],
//!     [
//!         Reviewer::new("ada").publication(paper("a", "Routing for flows of packets")),
//!         Reviewer::new("bo").publication(paper("b", "How cells fold proteins")),
//!     ],
//! )?;
//! let (corpus, run) = (Corpus::new(&conference)?, Run::new());
//! let model = Lda::default().topics(2).learn(&corpus, &run)?;
//! assert!((0..2).any(|topic| model.top_terms(topic, 1)[0].0 == "rout"));
//!
//! let scores = score_table(&*model.fit(&corpus, &run)?, &run)?.scores;
//! assert!(scores.get(Pair::new(0, 0)) > scores.get(Pair::new(0, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod model;
mod settings;
mod store;
mod table;
mod topics;
mod training;

pub use model::LdaModel;
pub use settings::{Lda, MAX_TOPICS};
