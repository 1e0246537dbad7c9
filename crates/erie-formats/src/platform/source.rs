//! The files of a download, loose or in zip files.
//!
//! Nothing is unpacked to disk, and an entry's name is only ever compared, so no name can direct a write.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::folder::layout::{Entry, entries, is_clutter};
use crate::input::{Input, Log};
use crate::table::{Column, Form, Table, plain};
use crate::{Fault, FormatError, limits};

/// One file of a download.
pub(super) struct Item {
    pub(super) entry: Entry,
    /// The folders and the zip file that it is in, from the outside in.
    pub(super) within: Vec<String>,
    /// Its zip file and its index there.
    packed: Option<(usize, usize)>,
    used: Cell<bool>,
}

impl Item {
    pub(super) fn path(&self) -> &Path {
        &self.entry.path
    }

    pub(super) fn stem(&self) -> &str {
        self.entry.split().0
    }

    /// The stem in plain letters, without the `(1)` that a browser adds.
    pub(super) fn key(&self) -> String {
        plain(self.stem())
    }

    pub(super) fn has_extension(&self, extension: &str) -> bool {
        self.entry.split().1 == extension
    }

    pub(super) fn is_in(&self, folder: &str) -> bool {
        self.within.last().is_some_and(|parent| parent.eq_ignore_ascii_case(folder))
    }

    /// Keeps it out of the note on unused files.
    pub(super) fn mark_used(&self) {
        self.used.set(true);
    }
}

pub(super) struct Source<'a> {
    pub(super) root: &'a Path,
    pub(super) log: &'a Log,
    /// The outermost first.
    items: Vec<Item>,
    zips: Vec<RefCell<ZipArchive<BufReader<File>>>>,
}

impl<'a> Source<'a> {
    /// Lists a folder or a single file, but not the folder `out`, which may be inside.
    pub(super) fn open(root: &'a Path, out: &Path, log: &'a Log) -> Result<Self, FormatError> {
        let mut source = Self { root, log, items: Vec::new(), zips: Vec::new() };
        let (place, out) = (root.canonicalize(), out.canonicalize().ok());
        if Some(place.map_err(FormatError::reading(root))?) == out {
            return Err(Fault::IntoSource.in_file(root));
        }
        if root.is_dir() {
            source.add_folder(root, &[], out.as_deref())?;
        } else {
            let name = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
            source.add_file(Entry { path: root.to_owned(), name, is_folder: false }, &[])?;
        }
        source.items.sort_by_key(|item| item.within.len());
        Ok(source)
    }

    /// Adds the files beside a lone one whose names start with `prefix`.
    pub(super) fn add_siblings(&mut self, prefix: &str) -> Result<(), FormatError> {
        let folder = self.root.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        for entry in entries(folder)? {
            if entry.name.starts_with(prefix) && entry.is_table() && !entry.name.ends_with(".json")
            {
                self.add_file(entry, &[])?;
            }
        }
        self.items.sort_by_key(|item| item.within.len());
        Ok(())
    }

    fn add_folder(
        &mut self,
        folder: &Path,
        within: &[String],
        out: Option<&Path>,
    ) -> Result<(), FormatError> {
        if within.len() > limits::EXPORT_DEPTH {
            let limit = limits::EXPORT_DEPTH as u64;
            return Err(Fault::TooLarge { limit, unit: "nested folders" }.in_file(folder));
        }
        for entry in entries(folder)? {
            if !entry.is_folder {
                self.add_file(entry, within)?;
            } else if out.is_none() || entry.path.canonicalize().ok().as_deref() != out {
                self.add_folder(&entry.path, &[within, &[entry.name]].concat(), out)?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, entry: Entry, within: &[String]) -> Result<(), FormatError> {
        if entry.split().1 != "zip" {
            return self.push(entry, within.to_vec(), None);
        }
        let (zip, names) = open_zip(&entry.path)?;
        let archive = self.zips.len();
        self.zips.push(RefCell::new(zip));
        for (index, full_name) in names.iter().enumerate() {
            let mut parts: Vec<String> = full_name.split(['/', '\\']).map(str::to_owned).collect();
            parts.retain(|part| part != ".");
            let is_hidden = parts.iter().any(|part| is_clutter(part));
            if let Some(name) = parts.pop().filter(|name| !name.is_empty() && !is_hidden) {
                let path = PathBuf::from(format!("{}/{full_name}", entry.path.display()));
                let within = [within, &[entry.split().0.to_owned()], &parts].concat();
                self.push(Entry { path, name, is_folder: false }, within, Some((archive, index)))?;
            }
        }
        Ok(())
    }

    fn push(
        &mut self,
        entry: Entry,
        within: Vec<String>,
        packed: Option<(usize, usize)>,
    ) -> Result<(), FormatError> {
        if self.items.len() == limits::EXPORT_FILES {
            let limit = limits::EXPORT_FILES as u64;
            return Err(Fault::TooLarge { limit, unit: "files" }.in_file(self.root));
        }
        self.items.push(Item { entry, within, packed, used: Cell::new(false) });
        Ok(())
    }

    pub(super) fn items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter()
    }

    /// The tables whose [`Item::key`] passes the test. Archives and texts of papers are not among them.
    pub(super) fn all(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<&Item> {
        let is_text = |item: &Item| item.is_in("archives") || item.is_in("submissions");
        let tables = self.items().filter(|item| item.entry.is_table() && !is_text(item));
        tables.filter(|item| is_wanted(&item.key())).collect()
    }

    /// The outermost table whose key passes the test. Two equally far out are an error.
    pub(super) fn one(
        &self,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Option<&Item>, FormatError> {
        outermost(self.all(is_wanted))
    }

    pub(super) fn missing(&self, what: &'static str, remedy: &'static str) -> FormatError {
        Fault::Missing { what, remedy }.in_file(self.root)
    }

    pub(super) fn read(&self, item: &Item) -> Result<Input, FormatError> {
        item.mark_used();
        let Some((archive, index)) = item.packed else { return Input::read(item.path()) };
        let mut zip = self.zips[archive].borrow_mut();
        let file = zip.by_index(index).map_err(|cause| damaged(cause, item.path()))?;
        // The limits were checked on the declared size, so hold the entry to it.
        let size = file.size();
        let input = Input::from_reader(item.path(), file.take(size.saturating_add(1)), size)?;
        if input.bytes.len() as u64 != size {
            return Err(damaged("its size is not as declared", item.path()));
        }
        Ok(input)
    }

    /// Opens a table that has a header.
    pub(super) fn table<'c, const N: usize>(
        &self,
        item: &Item,
        columns: [Column<'c>; N],
    ) -> Result<Table<'c, N>, FormatError> {
        Table::parse(self.read(item)?, columns, Form { headless: false, exported: true }, self.log)
    }

    /// Opens a table that has its columns in this order, or else a header.
    pub(super) fn bare_table<'c, const N: usize>(
        &self,
        item: &Item,
        columns: [Column<'c>; N],
    ) -> Result<Table<'c, N>, FormatError> {
        Table::parse(self.read(item)?, columns, Form { headless: true, exported: true }, self.log)
    }

    /// Names the files that nothing read, apart from copies of those that something did.
    pub(super) fn note_unused(&self) {
        let (used, unused): (Vec<&Item>, _) = self.items().partition(|item| item.used.get());
        let used: foldhash::HashSet<&str> = used.iter().map(|item| &*item.entry.name).collect();
        let is_copy = |item: &Item| item.packed.is_some() && used.contains(&*item.entry.name);
        let place = |item: &&Item| {
            [&item.within[..], std::slice::from_ref(&item.entry.name)].concat().join("/")
        };
        let unused: Vec<String> = unused.iter().filter(|item| !is_copy(item)).map(place).collect();
        self.log.list(self.root, "files not used", &unused);
    }
}

/// The first of `items`, unless the second is as far out.
pub(super) fn outermost(items: Vec<&Item>) -> Result<Option<&Item>, FormatError> {
    match items[..] {
        [first, second, ..] if first.within.len() == second.within.len() => {
            Err(Fault::RivalFile { other: first.path().display().to_string() }
                .in_file(second.path()))
        }
        _ => Ok(items.first().copied()),
    }
}

fn open_zip(path: &Path) -> Result<(ZipArchive<BufReader<File>>, Vec<String>), FormatError> {
    const HARMLESS: u64 = 64 << 20;
    let file = File::open(path).map_err(FormatError::reading(path))?;
    let size = file.metadata().map_err(FormatError::reading(path))?.len();
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|cause| damaged(cause, path))?;
    let limit = size.saturating_mul(limits::ZIP_RATIO).clamp(HARMLESS, limits::EXPORT_BYTES);
    let (mut names, mut unpacked) = (Vec::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|cause| damaged(cause, path))?;
        unpacked = unpacked.saturating_add(entry.size());
        names.push(entry.name().map_err(|cause| damaged(cause, path))?.into_owned());
    }
    if unpacked > limit {
        return Err(Fault::TooLarge { limit, unit: "unpacked bytes" }.in_file(path));
    }
    Ok((zip, names))
}

fn damaged(cause: impl ToString, path: &Path) -> FormatError {
    Fault::malformed("a zip file", cause).in_file(path)
}
