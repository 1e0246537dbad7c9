//! Erie's files: the conference folder, tables as people save them, and conference platforms.
//!
//! [`read_conference`] reads a whole folder. One reader serves every table, be it CSV in any common
//! separator and encoding, a workbook or JSON Lines, and a fault names its file, row and remedy.
//! Whatever is written appears whole or not at all.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! std::fs::write(folder.join("submissions.csv"), "Paper ID;Title\n12;Routing in Fog\n")?;
//! std::fs::write(folder.join("reviewers.csv"), "id,max_load\nmira,4\nsana,2\n")?;
//! std::fs::write(folder.join("bids.csv"), "paper,reviewer,bid\n12,mira,conflict\n12,sana,eager\n")?;
//!
//! let conference = erie_formats::read_conference(folder)?.conference;
//! assert!(conference.conflicts.contains(conference.roster().find_pair("12", "mira")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The features `workbooks`, `bibtex` and `platforms` are on by default.

mod columns;
mod embeddings;
mod error;
mod folder;
mod ids;
mod input;
mod leavers;
pub mod limits;
mod output;
mod pairs;
#[cfg(feature = "platforms")]
mod platform;
mod scores;
mod table;

pub use embeddings::read_embeddings;
pub use error::{Fault, FormatError};
pub use folder::{Folder, read_conference, read_conference_for_repair, read_early_conference};
pub use ids::{file_name, id_of_file};
pub use input::read_text;
pub use output::{Staged, write_atomically, write_csv};
pub use pairs::{UnknownPair, read_known_pairs, read_labels, read_pairs, read_ratings};
#[cfg(feature = "platforms")]
pub use platform::{Export, Exported, Import, Imported, Platform, UnknownPlatform};
pub use scores::{read_scores, write_scores};
