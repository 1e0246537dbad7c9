//! The stages from a conference to a checked assignment, in order.
//!
//! ```text
//! Pipeline -> Round -> Matches -> Outcome
//! (inputs)    (rules)  (scores)   (assignment, summary, files)
//! ```
//!
//! Each stage keeps the one before it, and [`Pipeline::assign`] runs them all:
//!
//! ```
//! use erie_core::{Conference, Document, Reviewer, Run};
//! use erie_pipeline::Pipeline;
//!
//! let conference = Conference::new(
//!     [Document::new("p1").title("Faster routing"), Document::new("p2").title("Edge caching")],
//!     [
//!         Reviewer::new("ada").publication(Document::new("a").title("Caching for video")),
//!         Reviewer::new("bo").publication(Document::new("b").title("Secure routing")),
//!     ],
//! )?;
//! let outcome = Pipeline::new(conference).reviews(1).assign(&Run::new())?;
//! let pairs: Vec<_> = outcome.solution.reviews().map(|(paper, reviewer, _)| (paper, reviewer)).collect();
//! assert_eq!(pairs, [("p1", "bo"), ("p2", "ada")]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bars;
mod by_hand;
mod check;
mod error;
mod evaluate;
mod explain;
mod extract;
mod files;
mod fund;
mod matches;
mod models;
mod names;
mod outcome;
mod pdfs;
mod pipeline;
mod preferences;
mod refusals;
mod repair;
mod round;
mod rules;
mod selection;
mod settings;
mod solvers;
mod summary;
mod train;
mod wording;

pub use bars::Bar;
pub use check::Checked;
pub use error::Error;
pub use evaluate::{Evaluation, Labels, ModelResult};
pub use explain::{Obstacle, Reasons};
pub use extract::{Extracted, extract_folder};
pub use fund::Funded;
pub use matches::Matches;
pub use models::{ModelName, load_trained};
pub use outcome::Outcome;
pub use pdfs::PdfException;
pub use pipeline::Pipeline;
pub use repair::{Action, Change};
pub use round::{Round, Seconds};
pub use rules::{RuleEntry, RuleError};
pub use settings::{ConflictSettings, RoleSettings, Settings, TextSettings, Weights};
pub use solvers::SolverName;
pub use summary::{InferredConflict, Summary};
pub use train::Trained;
