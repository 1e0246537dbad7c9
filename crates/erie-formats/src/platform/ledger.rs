//! Writes an import's files without losing the chair's edits.
//!
//! A hidden ledger holds the hash of each file as the last import made it. A file that only the platform has
//! changed since is replaced; one that only the chair has changed, or deleted, stays so; if both have, the
//! import stops before it changes anything.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::input::{Log, tally};
use crate::{Fault, FormatError, Staged};

const LEDGER: &str = ".erie-import.json";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    version: u32,
    #[serde(default)]
    hashes: BTreeMap<String, String>,
}

pub(super) struct FolderWriter<'a> {
    folder: &'a Path,
    overwrite: bool,
    earlier: BTreeMap<String, String>,
    written: BTreeMap<String, String>,
    staged: Staged,
    kept: Vec<String>,
    clashes: Vec<String>,
}

impl<'a> FolderWriter<'a> {
    pub(super) fn open(folder: &'a Path, overwrite: bool) -> Result<Self, FormatError> {
        let path = folder.join(LEDGER);
        // Without a readable ledger, every file that differs counts as an edit, which is the safe side.
        let ledger = contents(&path)?.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let Ledger { version, hashes: mut earlier } = ledger.unwrap_or_default();
        if version > VERSION {
            return Err(Fault::NewerFormat { version }.in_file(&path));
        }
        let is_plain = |part: Component| matches!(part, Component::Normal(_));
        earlier.retain(|name, _| Path::new(name).components().all(is_plain));
        let (written, staged) = Default::default();
        Ok(Self { folder, overwrite, earlier, written, staged, kept: vec![], clashes: vec![] })
    }

    /// Stages the file `name`, a path within the folder.
    pub(super) fn put(&mut self, name: &str, bytes: &[u8]) -> Result<(), FormatError> {
        let path = self.folder.join(name);
        let (new, on_disk) = (hash(bytes), contents(&path)?.as_deref().map(hash));
        let earlier = self.earlier.remove(name);
        if on_disk.as_ref() != Some(&new) {
            if self.overwrite || on_disk == earlier {
                self.staged.write(path, |out| out.write_all(bytes))?;
            } else if earlier.as_ref() == Some(&new) {
                self.kept.push(name.to_owned());
            } else {
                self.clashes.push(name.to_owned());
            }
        }
        self.written.insert(name.to_owned(), new);
        Ok(())
    }

    /// Stages what `render` writes.
    pub(super) fn render(
        &mut self,
        name: &str,
        render: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FormatError> {
        let mut bytes = Vec::new();
        render(&mut bytes).map_err(FormatError::writing(&self.folder.join(name)))?;
        self.put(name, &bytes)
    }

    /// Puts the files in place, and removes those of the last import that this one lacks.
    pub(super) fn commit(mut self, log: &Log) -> Result<(), FormatError> {
        for (name, earlier) in self.earlier {
            let path = self.folder.join(&name);
            match contents(&path)? {
                Some(bytes) if !self.overwrite && hash(&bytes) != earlier => self.kept.push(name),
                _ => self.staged.remove(path),
            }
        }
        if !self.clashes.is_empty() {
            return Err(Fault::WouldOverwrite { files: tally(&self.clashes) }.in_file(self.folder));
        }
        log.list(self.folder, "files left as you edited them", &self.kept);
        let ledger = Ledger { version: VERSION, hashes: self.written };
        let write = |out: &mut dyn Write| Ok(serde_json::to_writer_pretty(out, &ledger)?);
        self.staged.write(self.folder.join(LEDGER), write)?;
        self.staged.commit()
    }
}

fn contents(path: &Path) -> Result<Option<Vec<u8>>, FormatError> {
    match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(FormatError::reading(path)),
    }
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}
