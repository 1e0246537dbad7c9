//! Assigns papers to reviewers and funding proposals to panels.
//!
//! A **similarity model** turns texts into a score for each paper and reviewer, and a **solver** turns
//! scores and rules into an assignment. Every assignment is checked against every rule before you see it.
//!
//! ```
//! use erie::{Conference, Document, Pipeline, Reviewer, Run, assign::Optimal, lsi::Lsi};
//!
//! let mut conference = Conference::new(
//!     [Document::new("p1").title("Faster routing"), Document::new("p2").title("Edge caching")],
//!     [
//!         Reviewer::new("ada").publication(Document::new("a").title("Caching for video")),
//!         Reviewer::new("bo").publication(Document::new("b").title("Secure routing")),
//!     ],
//! )?;
//! conference.add_conflict("p1", "ada")?;
//! let pipeline = Pipeline::new(conference).reviews(1).model(Lsi::default()).solver(Optimal::default());
//! let solution = pipeline.assign(&Run::new())?.solution;
//! assert!(solution.is_optimal());
//! assert!(solution.reviews().any(|(paper, reviewer, _score)| (paper, reviewer) == ("p1", "bo")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to start
//!
//! | You have | Use |
//! |---|---|
//! | A conference folder | [`Pipeline::open`], then [`Pipeline::assign`] |
//! | Texts in memory | [`Conference::new`] and [`Pipeline::new`], as above |
//! | Scores of your own | [`Problem::builder`] and a solver of [`assign`] |
//! | A new model | Implement [`text::SimilarityModel`] |
//! | A new solver | Implement [`Solver`] |
//! | A progress bar or a stop button | [`Run::with_observer`] |
//!
//! The library never prints, and works in the caller's rayon pool. Equal scores, rules and seed give an
//! equal assignment on any number of threads.
//!
//! # Features
//!
//! Each module is a crate of its own, behind the feature of the same name. All but `neural` are on by
//! default. `lp` adds the published linear program to [`assign`], and `serde` makes the plain data types
//! serialisable.

pub use erie_core::*;
#[cfg(feature = "pipeline")]
pub use erie_pipeline::{Error, Outcome, Pipeline, Settings};

#[cfg(feature = "assign")]
pub use erie_assign as assign;
#[cfg(feature = "audit")]
pub use erie_audit as audit;
#[cfg(feature = "formats")]
pub use erie_formats as formats;
#[cfg(feature = "funding")]
pub use erie_funding as funding;
#[cfg(feature = "grasp")]
pub use erie_grasp as grasp;
#[cfg(feature = "lda")]
pub use erie_lda as lda;
#[cfg(feature = "lsi")]
pub use erie_lsi as lsi;
#[cfg(feature = "neural")]
pub use erie_neural as neural;
#[cfg(feature = "pdf")]
pub use erie_pdf as pdf;
#[cfg(feature = "pipeline")]
pub use erie_pipeline as pipeline;
#[cfg(feature = "text")]
pub use erie_text as text;
#[cfg(feature = "tfidf")]
pub use erie_tfidf as tfidf;
#[cfg(feature = "web")]
pub use erie_web as web;
