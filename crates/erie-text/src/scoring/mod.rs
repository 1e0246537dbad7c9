//! From documents' vectors to the score table.

mod dense;
mod evidence;
mod integer_product;
mod pooling;
mod table;
mod vector_scorer;

pub use evidence::{Evidence, Nearest, Overlap};
pub use pooling::Pooling;
pub(crate) use table::Coverage;
pub use table::{Scored, score_table};
pub use vector_scorer::VectorScorer;
