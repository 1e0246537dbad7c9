//! What a chair should look at, each with its evidence.
//!
//! [`ConflictSearch`] finds conflicts that nobody declared; Erie bars them. [`near_copies`] and
//! [`bidding_rings`] give leads, not verdicts, and change no assignment.
//!
//! ```
//! use erie_audit::{ConflictKind, ConflictSearch};
//! use erie_core::{Conference, Document, Person, Reviewer};
//!
//! let works_at = |place: &str| Person { affiliation: place.into(), ..Person::default() };
//! let paper = Document { authors: vec![works_at("Dept. of Physics, Lakeside Univ.")], ..Document::new("p1") };
//! let reviewer = Reviewer { person: works_at("Lakeside University"), ..Reviewer::new("ana") };
//!
//! let found = ConflictSearch::as_of(2027).find(&Conference::new([paper], [reviewer])?);
//! assert_eq!(found[0].kind, ConflictKind::Institution);
//! # Ok::<(), erie_core::InputError>(())
//! ```

mod conflicts;
mod copies;
mod rings;

pub use conflicts::{ConflictKind, ConflictSearch, LikelyConflict, authorship};
pub use copies::{NearCopy, Original, near_copies};
pub use rings::{Ring, bidding_rings};
