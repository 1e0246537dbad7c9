//! The vocabulary that Erie's crates share.
//!
//! A [`Conference`] holds people and texts. A model turns it into [`Scores`]; scores and rules make a
//! [`Problem`]; a [`Solver`] proposes a [`Draft`]; and [`Problem::solve`] checks the draft against every
//! rule before it becomes a [`Solution`]. The same checker judges assignments made by hand:
//!
//! ```
//! use erie_core::{Assignment, Load, Pair, Problem, Scores};
//!
//! let scores = Scores::dense(2, 2, vec![0.9, 0.1, 0.8, 0.7])?;
//! let problem = Problem::builder(scores)
//!     .reviews(1)
//!     .load(Load::at_most(1))
//!     .conflicts([Pair::new(0, 1)])
//!     .build()?;
//!
//! let by_hand = Assignment::from_iter([Pair::new(0, 1), Pair::new(1, 0)]);
//! assert_eq!(problem.check(&by_hand).len(), 1);
//! # Ok::<(), erie_core::InputError>(())
//! ```

mod certificate;
mod check;
mod conference;
mod error;
mod ids;
mod infeasible;
mod limits;
mod pairs;
mod problem;
mod rules;
mod run;
mod scores;
mod solution;
mod solver;

pub use certificate::{Prices, Proof};
pub use check::Violation;
pub use conference::{
    Bid, Conference, Defaults, Document, Person, Publication, Reviewer, Submission,
};
pub use error::InputError;
pub use ids::{Pair, PaperId, ReviewerId, Roster};
pub use infeasible::{Cause, Fix, Infeasibility, Shortage};
pub use limits::{Quota, Track};
pub use pairs::{Assignment, PairSet};
pub use problem::{Load, Problem, ProblemBuilder, RuleKind};
pub use rules::{Fairness, Lottery, ProbabilityCaps, Rule, Terms};
pub use run::{Cancelled, Progress, Run, mix};
pub use scores::{Row, Scores};
pub use solution::Solution;
pub use solver::{Draft, SolveError, Solver};
