//! Which file of a conference folder is which, and which names are slips that would drop a rule.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::input::Log;
use crate::table::{is_near, plain};
use crate::{Fault, FormatError};

/// The extensions under which a table is read.
const TABLE_EXTENSIONS: [&str; 10] =
    ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "jsonl", "ndjson", "json"];

/// The tables whose loss would go unnoticed, since the run would succeed without their rules.
const RULES: [&str; 5] = ["conflicts", "fixed", "done", "bids", "waivers"];
const OTHER_TABLES: [&str; 5] = ["submissions", "reviewers", "authors", "scores", "background"];
const FOLDERS: [&str; 3] = ["submissions", "archives", "background"];
const SETTINGS: &str = "erie.toml";

/// A file or folder that is not hidden.
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(crate) name: String,
    pub(crate) is_folder: bool,
}

impl Entry {
    /// The name without its extension, and the extension in lower case.
    pub(crate) fn split(&self) -> (&str, String) {
        match self.name.rsplit_once('.') {
            Some((stem, extension)) if !self.is_folder => (stem, extension.to_lowercase()),
            _ => (&self.name, String::new()),
        }
    }

    pub(crate) fn is_table(&self) -> bool {
        TABLE_EXTENSIONS.contains(&&*self.split().1)
    }
}

/// Whether a name is hidden, or is one of the leftovers of Office, Windows, macOS and editors.
pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || matches!(name, "Thumbs.db" | "desktop.ini" | "__MACOSX")
}

/// A folder's entries, by name.
pub(crate) fn entries(folder: &Path) -> Result<Vec<Entry>, FormatError> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).map_err(FormatError::reading(folder))? {
        let entry = entry.map_err(FormatError::reading(folder))?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if !is_clutter(&name) {
            entries.push(Entry { is_folder: !is_file && path.is_dir(), path, name });
        }
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}

/// The parts of a conference folder.
#[derive(Default)]
pub(crate) struct Layout {
    tables: BTreeMap<&'static str, PathBuf>,
    folders: BTreeMap<&'static str, PathBuf>,
}

impl Layout {
    pub(crate) fn scan(folder: &Path, log: &Log) -> Result<Self, FormatError> {
        let (mut layout, mut strangers) = (Self::default(), Vec::new());
        for entry in entries(folder)? {
            let Some(part) = part_of(&entry) else {
                strangers.push(entry);
                continue;
            };
            let parts = if entry.is_folder { &mut layout.folders } else { &mut layout.tables };
            if let Some(other) = parts.insert(part, entry.path.clone()) {
                let other = other.file_name().unwrap_or_default().to_string_lossy().into_owned();
                return Err(Fault::RivalFile { other }.in_file(&entry.path));
            }
        }
        let has_settings = folder.join(SETTINGS).exists();
        for entry in &strangers {
            if let Some(meant) = layout.meant_by(entry, has_settings) {
                return Err(Fault::MisnamedFile { meant }.in_file(&entry.path));
            }
            if entry.is_table() && plain(entry.split().0).contains("conflict") {
                log.note(&entry.path, "not read; conflicts count only in conflicts.csv");
            }
        }
        Ok(layout)
    }

    pub(crate) fn table(&self, name: &str) -> Option<&Path> {
        self.tables.get(name).map(PathBuf::as_path)
    }

    pub(crate) fn folder(&self, name: &str) -> Option<&Path> {
        self.folders.get(name).map(PathBuf::as_path)
    }

    /// The known name for which an unknown one is a slip.
    fn meant_by(&self, entry: &Entry, has_settings: bool) -> Option<String> {
        let name = entry.name.to_lowercase();
        let (stem, extensions) = name.split_once('.').unwrap_or((&name, ""));
        let (key, extension) = (plain(stem), entry.split().1);
        if entry.is_folder {
            let mut absent = FOLDERS.into_iter().filter(|folder| self.folder(folder).is_none());
            return absent.find(|folder| is_near(&key, folder)).map(str::to_owned);
        }
        let is_settings = match &*key {
            "erie" => {
                extension != "exe"
                    && ["tml", "toml", "yaml", "yml", "ini", "cfg", "conf"]
                        .iter()
                        .any(|known| extensions.starts_with(known) || is_near(extensions, known))
            }
            _ => extension == "toml" && is_near(&key, "erie"),
        };
        if is_settings && !has_settings {
            return Some(SETTINGS.to_owned());
        }
        let holds_data =
            entry.is_table() || matches!(&*extension, "cvs" | "numbers" | "npy" | "npz");
        let first_word = stem.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or("");
        let is_slip_for = |table: &&str| {
            let (is_rule, absent) = (RULES.contains(table), self.table(table).is_none());
            let misspelt = key != **table && is_near(&key, table);
            // As in `conflicts (1).csv`, `conflicts - Sheet1.csv` or `conflicts.csv.txt`.
            let adorned = key == **table || is_rule && is_near(first_word, table);
            let renamed = *table == "conflicts" && matches!(&*key, "coi" | "cois");
            holds_data && ((misspelt || renamed) && (is_rule || absent) || adorned && absent)
                || is_rule && absent && key == **table
        };
        let table = RULES.into_iter().chain(OTHER_TABLES).find(is_slip_for)?;
        let keeps_extension = entry.is_table() || table == "scores" && extension == "npy";
        Some(format!("{table}.{}", if keeps_extension { &extension } else { "csv" }))
    }
}

fn part_of(entry: &Entry) -> Option<&'static str> {
    let (stem, extension) = entry.split();
    let is_named = |name: &&str| stem.trim().eq_ignore_ascii_case(name);
    if entry.is_folder {
        return FOLDERS.into_iter().find(is_named);
    }
    let table = RULES.into_iter().chain(OTHER_TABLES).find(is_named)?;
    (entry.is_table() || table == "scores" && extension == "npy").then_some(table)
}
