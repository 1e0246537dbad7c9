//! Papers and reviewers whose rows were deleted after an assignment was made.
//!
//! Other tables may still name them. An id that the assignment has was once right, so it is no slip of the hand.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;

use crate::FormatError;
use crate::columns::{PAPER, REVIEWER};
use crate::ids::loose;
use crate::input::{Log, tally};
use crate::table::{Row, Table};

/// The ids that may be missing from the folder.
#[derive(Default)]
pub(crate) struct Leavers {
    /// Each id's kind and its loose spelling.
    assigned: HashSet<(&'static str, String)>,
    excused: Mutex<BTreeSet<String>>,
}

impl Leavers {
    pub(crate) fn named_in(assignment: &Path) -> Result<Self, FormatError> {
        let mut assigned = HashSet::default();
        Table::open(assignment, [PAPER, REVIEWER], &Log::default())?.for_each(
            |Row { cells: [paper, reviewer], .. }| {
                assigned.extend([("paper", loose(&paper)), ("reviewer", loose(&reviewer))]);
                Ok(())
            },
        )?;
        Ok(Self { assigned, ..Self::default() })
    }

    /// Whether a row that names this unknown paper or reviewer may be skipped.
    pub(crate) fn excuse(&self, kind: &'static str, id: &str) -> bool {
        let has_left = self.assigned.contains(&(kind, loose(id)));
        if has_left {
            let mut excused = self.excused.lock().unwrap_or_else(PoisonError::into_inner);
            excused.insert(format!("{kind} {id}"));
        }
        has_left
    }

    /// Says whose rows were skipped, of which so many were `finished` reviews.
    pub(crate) fn note(&self, folder: &Path, finished: usize, log: &Log) {
        let excused = self.excused.lock().unwrap_or_else(PoisonError::into_inner);
        if excused.is_empty() {
            return;
        }
        let names = tally(&Vec::from_iter(excused.iter()));
        let lost = match finished {
            0 => String::new(),
            _ => format!("; finished reviews among them, which no longer count: {finished}"),
        };
        log.note(
            folder,
            format_args!(
                "skipped the rows of those who are no longer listed: {names}{lost}; \
                 delete those rows before you run other commands"
            ),
        );
    }
}
