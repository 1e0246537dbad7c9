//! Solvers that assign papers to reviewers, all built on one exact flow engine.
//!
//! Bring a table of scores and the rules; get an assignment that the checker has proved optimal.
//!
//! ```
//! use erie_assign::Optimal;
//! use erie_core::{Load, Problem, Run, Scores};
//!
//! let scores = Scores::dense(2, 2, vec![0.9, 0.8, 0.7, 0.1])?;
//! let problem = Problem::builder(scores).reviews(1).load(Load::at_most(1)).build()?;
//! let solution = problem.solve(&Optimal::default(), &Run::new())?;
//!
//! assert!(solution.is_optimal());
//! assert!(solution.reviews().eq([("p0", "r1", 0.8), ("p1", "r0", 0.7)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alternates;
mod bottleneck;
mod change;
mod error;
mod fair;
mod flow;
#[cfg(feature = "lp")]
mod lp;
mod optimal;
mod panel;
mod random;
mod repair;
mod why_not;

pub use alternates::{Alternate, alternates};
pub use change::{Change, changes};
pub use error::AssignError;
pub use fair::Fair;
#[cfg(feature = "lp")]
pub use lp::LinearProgram;
pub use optimal::Optimal;
pub use random::Random;
pub use repair::{Gap, Repair, repair, repair_partly};
pub use why_not::{Detour, WhyNot, why_not};
