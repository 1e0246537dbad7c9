//! Many files, and the cache.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use erie_core::Run;
use erie_pdf::{Extraction, PdfError, Reader, Verdict};
use tempfile::tempdir;

use crate::build::Builder;
use crate::line;

fn write_papers(folder: &Path, texts: &[impl AsRef<str>]) -> Vec<PathBuf> {
    let write = |(index, text): (usize, &str)| {
        let path = folder.join(format!("{index}.pdf"));
        fs::write(&path, Builder::default().page("", line(700, text)).finish()).unwrap();
        path
    };
    texts.iter().map(AsRef::as_ref).enumerate().map(write).collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn texts(papers: &[Extraction]) -> Vec<&str> {
    papers.iter().map(|paper| paper.text.trim_end()).collect()
}

#[test]
fn results_come_in_order_and_a_missing_file_is_a_verdict() {
    let folder = tempdir().unwrap();
    let mut paths = write_papers(folder.path(), &["one", "two", "one"]);
    paths.extend([folder.path().join("absent.pdf"), folder.path().to_owned()]);
    let papers = Reader::new().read_all(&paths, &Run::new()).unwrap();
    assert_eq!(texts(&papers), ["one", "two", "one", "", ""]);
    assert_eq!([papers[3].verdict, papers[4].verdict], [Verdict::Damaged; 2]);
}

#[test]
fn streaming_keeps_the_order_across_batches() {
    let folder = tempdir().unwrap();
    let expected: Vec<_> = (0..1100).map(|index| (index % 700).to_string()).collect();
    let mut found = Vec::new();
    let take = |index, paper: Extraction| {
        assert_eq!(index, found.len());
        found.push(paper.text.trim_end().to_owned());
        Ok::<_, PdfError>(())
    };
    Reader::new().read_each(&write_papers(folder.path(), &expected), &Run::new(), take).unwrap();
    assert_eq!(found, expected);
}

#[test]
fn a_run_can_be_cancelled() {
    let run = Run::new().with_observer(|_| ControlFlow::Break(()));
    assert!(matches!(Reader::new().read_all(&["absent.pdf"], &run), Err(PdfError::Cancelled(_))));
}

#[test]
fn damaged_or_swapped_entries_are_made_again() {
    let folder = tempdir().unwrap();
    let (paths, cache) =
        (write_papers(folder.path(), &["one", "two", "one"]), folder.path().join("cache"));
    let read = || Reader::new().with_cache(&cache).read_all(&paths, &Run::new()).unwrap();
    let first = read();
    let entries = children(&children(&cache)[0]);
    let [sound, other] =
        &entries.iter().map(|entry| fs::read(entry).unwrap()).collect::<Vec<_>>()[..]
    else {
        panic!("one entry for each distinct file, not {entries:?}");
    };
    let edited: Vec<_> = sound.iter().map(|&byte| if byte == b'o' { b'a' } else { byte }).collect();
    for damaged in [&[], &sound[..40], &edited[..], other] {
        fs::write(&entries[0], damaged).unwrap();
        assert_eq!(read(), first);
        assert_eq!(&fs::read(&entries[0]).unwrap(), sound);
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_an_error() {
    let folder = tempdir().unwrap();
    let paths = write_papers(folder.path(), &["one"]);
    let outcome = Reader::new().with_cache(&paths[0]).read_all(&paths, &Run::new());
    assert!(matches!(outcome, Err(PdfError::Cache { .. })));
}

#[cfg(unix)]
#[test]
fn the_cache_is_private_and_a_second_run_only_reads_it() {
    use std::os::unix::fs::MetadataExt;
    let folder = tempdir().unwrap();
    let (paths, cache) = (write_papers(folder.path(), &["one"]), folder.path().join("cache"));
    let reader = Reader::new().with_cache(&cache);
    let first = reader.read_all(&paths, &Run::new()).unwrap();
    let version = &children(&cache)[0];
    let entry = &children(version)[0];
    assert_eq!(
        [&cache, version, entry].map(|path| path.metadata().unwrap().mode() & 0o777),
        [0o700, 0o700, 0o600]
    );

    // Reading the PDF again would put a new file in the entry's place.
    let inode = entry.metadata().unwrap().ino();
    assert_eq!(reader.read_all(&paths, &Run::new()).unwrap(), first);
    assert_eq!(entry.metadata().unwrap().ino(), inode);
}
