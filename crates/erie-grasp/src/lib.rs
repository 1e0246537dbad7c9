//! The GRASP and genetic solver of Xu et al. (Expert Systems with Applications 37, 2010).
//!
//! When every row costs its reviewer one review, assignment is a flow and `erie-assign` solves it exactly.
//! When a group of nine proposals costs nine, it holds bin packing and is NP-hard. [`Grasp`] searches
//! instead: a chromosome lists each row's reviewers; the first population is built by greedy randomised
//! construction; and each child is selected by roulette, crossed, mutated, repaired and improved by local
//! search. By default Erie adds annealing across the load limits, and prices from a relaxed problem, which
//! also gives the solution its bound. [`Grasp::published`] leaves both out of the search.
//!
//! ```
//! use erie_core::{Load, Pair, Problem, Run, Scores};
//! use erie_grasp::Grasp;
//!
//! // Reviewer 0 suits all three groups, but has room for only nine proposals.
//! let scores = Scores::dense(3, 2, vec![8.0, 2.0, 5.0, 1.0, 4.0, 1.0])?;
//! let problem =
//!     Problem::builder(scores).sizes([9, 5, 4]).reviews(1).load(Load::at_most(9)).build()?;
//!
//! let solution = problem.solve(&Grasp::default(), &Run::new())?;
//! assert!(solution.assignment().contains(Pair::new(0, 1)));
//! assert_eq!(solution.total(), 11.0);
//! assert!(solution.bound() >= Some(11.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anneal;
mod chromosome;
mod construct;
mod error;
mod evolve;
mod genetic;
mod instance;
mod local;
mod relax;
mod repair;
mod settings;
mod shortage;
mod solver;
#[cfg(test)]
mod tests;

pub use error::GraspError;
pub use evolve::Generation;
pub use settings::Grasp;
pub use shortage::in_terms_of_groups;

/// A generator that gives the same numbers on every machine, quickly enough for a draw at every move.
type Stream = rand::rngs::Xoshiro256PlusPlus;
