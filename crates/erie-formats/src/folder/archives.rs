//! `archives/` and the background: publications in tables, BibTeX files and folders of texts.

use std::collections::BTreeSet;
use std::path::Path;

use erie_core::{Document, Publication, Reviewer};
use rayon::prelude::*;

use super::layout::{Entry, Layout, entries};
use super::people::with_addresses;
use super::{rows, texts};
use crate::FormatError;
use crate::columns::*;
use crate::ids::{Lookup, id_of_file};
use crate::input::Log;
use crate::table::{Row, Table, tidy};

/// Gives the `listed` reviewers their publications. With no list, each archive is a reviewer.
pub(super) fn read(
    folder: &Path,
    listed: Option<Vec<Reviewer>>,
    log: &Log,
) -> Result<Vec<Reviewer>, FormatError> {
    let (archives, others): (Vec<Entry>, _) = entries(folder)?.into_iter().partition(is_archive);
    let mut reviewers = listed.unwrap_or_else(|| {
        let ids: BTreeSet<_> = archives.iter().map(|entry| id_of_file(entry.split().0)).collect();
        ids.into_iter().map(Reviewer::new).collect()
    });
    let (owned, strays) = by_owner(&archives, &reviewers);
    let others: Vec<&str> = others.iter().map(|entry| &*entry.name).collect();
    for (names, why) in [
        (strays, "not read, being of nobody among the reviewers"),
        (others, "not read, being neither a table, a .bib file nor a reviewer's folder"),
    ] {
        log.list(folder, why, &names);
    }
    let read: Vec<_> = owned.par_iter().map(|sources| publications(sources, log)).collect();
    for (reviewer, publications) in reviewers.iter_mut().zip(read) {
        reviewer.publications = publications?;
    }
    Ok(reviewers)
}

pub(super) fn background(layout: &Layout, log: &Log) -> Result<Vec<Document>, FormatError> {
    let mut texts =
        layout.table("background").map_or(Ok(Vec::new()), |path| read_table(path, log))?;
    if let Some(folder) = layout.folder("background") {
        add_files(folder, &mut texts, log)?;
    }
    Ok(texts.into_iter().map(|publication| publication.document).collect())
}

fn is_archive(entry: &Entry) -> bool {
    let extension = entry.split().1;
    entry.is_folder || extension == "bib" || entry.is_table() && extension != "txt"
}

/// Each reviewer's archives, which are named for their id, address or name; and the names of the rest.
fn by_owner<'a>(
    archives: &'a [Entry],
    reviewers: &[Reviewer],
) -> (Vec<Vec<&'a Entry>>, Vec<&'a str>) {
    let keys: [fn(&Reviewer) -> &String; 3] = [|r| &r.id, |r| &r.person.email, |r| &r.person.name];
    let keys = keys.map(|key| reviewers.iter().map(key).cloned().collect::<Vec<_>>());
    let [ids, addresses, names] = keys.each_ref().map(|keys| Lookup::new("reviewer", keys));
    let (mut owned, mut strays) = (vec![Vec::new(); reviewers.len()], Vec::new());
    for entry in archives {
        let stem = entry.split().0;
        let by_person = || addresses.get_loosely(stem).or_else(|| names.get_loosely(stem));
        match ids.get_file(stem).or_else(by_person) {
            Some(owner) => owned[owner].push(entry),
            None => strays.push(&*entry.name),
        }
    }
    (owned, strays)
}

fn publications(sources: &[&Entry], log: &Log) -> Result<Vec<Publication>, FormatError> {
    let mut publications = Vec::new();
    for source in sources.iter().filter(|source| !source.is_folder) {
        publications.extend(match &*source.split().1 {
            #[cfg(feature = "bibtex")]
            "bib" => super::bibtex::read(&source.path, log)?,
            #[cfg(not(feature = "bibtex"))]
            "bib" => return Err(crate::Fault::NotBuilt { feature: "bibtex" }.in_file(&source.path)),
            _ => read_table(&source.path, log)?,
        });
    }
    for source in sources.iter().filter(|source| source.is_folder) {
        add_files(&source.path, &mut publications, log)?;
    }
    Ok(publications)
}

fn add_files(folder: &Path, known: &mut Vec<Publication>, log: &Log) -> Result<(), FormatError> {
    let listed = known.iter_mut().map(|publication| &mut publication.document).collect();
    let unlisted = texts::attach(folder, listed, log)?;
    known.extend(unlisted.into_iter().map(Publication::from));
    Ok(())
}

fn read_table(path: &Path, log: &Log) -> Result<Vec<Publication>, FormatError> {
    let columns = [PUBLICATION_ID, TITLE, ABSTRACT, TEXT, YEAR, AUTHORS, AUTHOR_EMAILS, WEIGHT];
    let publications = Table::open(path, columns, log)?.map(|Row { number, cells, .. }| {
        let [id, title, summary, text, year, names, emails, weight] = cells;
        let id = if id.is_empty() { format!("row {number}") } else { id.into() };
        let document = Document {
            year: rows::year(&year)?,
            authors: with_addresses(&names, &emails),
            ..Document::new(id).title(tidy(&title)).summary(summary).text(text)
        };
        match weight.optional_number()?.unwrap_or(1.0) {
            ..0.0 => Err(weight.is_not("a number from 0 up")),
            weight => Ok(Publication { document, weight: weight as f32 }),
        }
    })?;
    rows::distinct(publications, |publication| &mut publication.document.id, path, log)
}
