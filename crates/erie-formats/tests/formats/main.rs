//! Tests on small invented files.

mod folder;
mod output;
mod pairs;
mod people;
#[cfg(feature = "platforms")]
mod platforms;
mod scores;
mod tables;

use std::fs;
use std::path::Path;

use erie_core::{Conference, PairSet};
use erie_formats::{Folder, FormatError, read_conference};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

/// A temporary folder with these files.
fn folder_of(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, content)| put(folder.path(), name, content));
    folder
}

fn put(folder: &Path, name: &str, content: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// Reads a conference of papers 1 to 3 and of ann and zoë, with these files added or replaced.
fn read_with(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Folder, FormatError> {
    let folder = folder_of(files);
    for (stem, content) in [("submissions.", "id\n1\n2\n3\n"), ("reviewers.", "id\nann\nzoë\n")] {
        if !files.iter().any(|(name, _)| name.starts_with(stem)) {
            put(folder.path(), &format!("{stem}csv"), content);
        }
    }
    read_conference(&folder)
}

/// The pairs as `paper/reviewer`.
fn named(conference: &Conference, pairs: &PairSet) -> Vec<String> {
    let roster = conference.roster();
    let ids = pairs.iter().map(|pair| [roster.paper(pair.paper), roster.reviewer(pair.reviewer)]);
    ids.map(|ids| ids.join("/")).collect()
}

#[track_caller]
fn assert_fails<T>(result: Result<T, FormatError>, words: &[&str]) {
    let Err(error) = result else { panic!("no error with {words:?}") };
    let message = error.to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} not in: {message}");
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[cfg(feature = "workbooks")]
fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    use std::io::{Cursor, Write};
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
