//! The edits on disk.
//!
//! Each assignment that is opened gets a folder `edits/HASH` in the state folder, which only its owner can
//! enter. `edits.json` there holds the assignment as it first was and every step since, with the pairs that
//! the step changed, so nothing is solved again on a restart. It is replaced atomically on each change.
//!
//! A journal is found by the content of the assignment, so edits are never applied to another one.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use erie_core::{Pair, PairSet, Roster};
use erie_formats::{read_text, write_atomically};
use serde::{Deserialize, Serialize};

use super::Edit;
use crate::WebError;

const FILE: &str = "edits.json";
const FORMAT: u32 = 1;

/// A paper's id and a reviewer's.
pub(super) type Ids = [String; 2];

/// An assignment in the user's ids.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Snapshot {
    pub pairs: Vec<Ids>,
    /// Each proposal's group; empty outside a funding round.
    pub groups: BTreeMap<String, String>,
}

/// An accepted edit, and what came of it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Step {
    pub edit: Edit,
    pub removed: Vec<Ids>,
    pub added: Vec<Ids>,
    pub gain: f64,
}

/// The content of `edits.json`.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    pub format: u32,
    /// The fingerprints of `start` and then of each saved assignment.
    pub versions: Vec<String>,
    /// How many of the steps the result files hold; `None` if they hold one that was undone.
    pub saved_steps: Option<usize>,
    pub steps: Vec<Step>,
    pub start: Snapshot,
}

pub(super) struct Journal {
    pub folder: PathBuf,
    pub record: Record,
    /// Whether the state folder holds edits, but only of other assignments.
    pub passed_over: bool,
    /// Keeps a second session out. The system lifts it when the process ends, however it ends.
    _lock: File,
}

impl Journal {
    /// The latest journal that began with `opened` or has saved it, or else a new one.
    pub(super) fn open(state: &Path, opened: Snapshot) -> Result<Self, WebError> {
        let (root, version) = (state.join("edits"), opened.fingerprint());
        make_private(&root)?;
        let mut known = Vec::new();
        for entry in fs::read_dir(&root).map_err(at(&root))? {
            let folder = entry.map_err(at(&root))?.path();
            if let Ok(written) = folder.join(FILE).metadata().and_then(|it| it.modified()) {
                known.push((written, Record::read(&folder.join(FILE))?, folder));
            }
        }
        let others = known.iter().any(|(_, record, _)| !record.steps.is_empty());
        known.retain(|(_, record, _)| record.versions.contains(&version));
        let passed_over = others && known.is_empty();
        let latest = known.into_iter().max_by_key(|(written, ..)| *written);
        let (record, folder) =
            latest.map(|(_, record, folder)| (record, folder)).unwrap_or_else(|| {
                let (folder, versions) = (root.join(&version), vec![version]);
                let steps = Vec::new();
                (
                    Record { format: FORMAT, versions, saved_steps: Some(0), steps, start: opened },
                    folder,
                )
            });
        make_private(&folder)?;
        let lock = File::create(folder.join("lock")).map_err(at(&folder))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { folder, record, passed_over, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(WebError::InUse(folder)),
            Err(TryLockError::Error(cause)) => Err(at(&folder)(cause)),
        }
    }

    /// Puts `record` on disk, and only then takes it as its own.
    pub(super) fn store(&mut self, record: Record) -> Result<(), WebError> {
        write_atomically(self.folder.join(FILE), |out| Ok(serde_json::to_writer(out, &record)?))?;
        self.record = record;
        Ok(())
    }
}

impl Record {
    fn read(path: &Path) -> Result<Self, WebError> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let text = read_text(path)?;
        let damaged = |fault: serde_json::Error| WebError::Damaged {
            path: path.into(),
            fault: fault.to_string(),
        };
        if serde_json::from_str::<Versioned>(&text).map_err(damaged)?.format > FORMAT {
            return Err(WebError::Newer(path.into()));
        }
        serde_json::from_str(&text).map_err(damaged)
    }
}

impl Snapshot {
    pub(super) fn new(mut pairs: Vec<Ids>, groups: BTreeMap<String, String>) -> Self {
        pairs.sort();
        pairs.dedup();
        Self { pairs, groups }
    }

    /// A hash that does not depend on the order of rows or on how the file was saved.
    pub(super) fn fingerprint(&self) -> String {
        let homes = self.groups.iter().flat_map(|(paper, group)| [paper, group]);
        let mut hasher = blake3::Hasher::new();
        for id in self.pairs.iter().flatten().chain(homes) {
            // No UTF-8 text holds this byte.
            hasher.update(id.as_bytes()).update(&[0xff]);
        }
        hasher.finalize().to_hex()[..16].to_owned()
    }
}

pub(super) fn ids_of(pairs: impl Iterator<Item = Pair>, roster: &Roster) -> Vec<Ids> {
    let ids = |pair: Pair| [roster.paper(pair.paper), roster.reviewer(pair.reviewer)];
    pairs.map(|pair| ids(pair).map(str::to_owned)).collect()
}

/// Those of the pairs that `roster` knows.
pub(super) fn pairs_of<'a>(ids: impl Iterator<Item = &'a Ids>, roster: &Roster) -> PairSet {
    ids.filter_map(|[paper, reviewer]| roster.find_pair(paper, reviewer).ok()).collect()
}

pub(super) fn make_private(folder: &Path) -> Result<(), WebError> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(at(folder))
}

pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> WebError {
    move |cause| WebError::State { path: path.to_owned(), cause }
}
