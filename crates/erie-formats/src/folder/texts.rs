//! Folders of full texts: `ID.pdf`, `ID.txt`, or both, in which case the text file counts unless it is empty.

use std::collections::BTreeMap;
use std::path::Path;

use erie_core::Document;
use rayon::prelude::*;

use super::layout::{Entry, entries};
use crate::ids::{Lookup, id_of_file};
use crate::input::{Log, decode};
use crate::{Fault, FormatError};

/// Gives the documents their files, and returns new documents for the files that belong to none.
pub(super) fn attach(
    folder: &Path,
    mut documents: Vec<&mut Document>,
    log: &Log,
) -> Result<Vec<Document>, FormatError> {
    let ids: Vec<String> = documents.iter().map(|document| document.id.clone()).collect();
    let lookup = Lookup::new("paper", &ids);
    let entries = entries(folder)?;
    let files = choose(folder, &entries, log)?;
    let read: Vec<_> = files.par_iter().map(|&(entry, pdf)| read(entry, pdf, log)).collect();

    let (mut unlisted, mut sources) = (Vec::new(), vec![None; ids.len()]);
    for ((entry, _), file) in files.iter().zip(read) {
        let file = file?;
        let Some(at) = lookup.get_file(entry.split().0) else {
            unlisted.push(file);
            continue;
        };
        if let Some(other) = sources[at].replace(&entry.name) {
            return Err(Fault::RivalFile { other: other.clone() }.in_file(&entry.path));
        }
        // A text in the table stands in for the PDF, as a text file does.
        if !file.text.is_empty() {
            documents[at].text = file.text;
        } else if documents[at].text.is_empty() {
            documents[at].pdf = file.pdf;
        }
    }
    Ok(unlisted)
}

/// One file for each id, and the PDF that it replaces.
fn choose<'a>(
    folder: &Path,
    entries: &'a [Entry],
    log: &Log,
) -> Result<Vec<(&'a Entry, Option<&'a Entry>)>, FormatError> {
    let (mut chosen, mut skipped) = (BTreeMap::<_, [Option<&Entry>; 2]>::new(), Vec::new());
    for entry in entries {
        let (stem, extension) = entry.split();
        if !matches!(&*extension, "pdf" | "txt") {
            skipped.push(&entry.name);
            continue;
        }
        let slot =
            &mut chosen.entry(id_of_file(stem)).or_default()[usize::from(extension == "txt")];
        if let Some(known) = slot.replace(entry) {
            return Err(Fault::RivalFile { other: known.name.clone() }.in_file(&entry.path));
        }
    }
    log.list(folder, "not read, being neither PDF nor text", &skipped);
    Ok(chosen
        .into_values()
        .filter_map(|[pdf, text]| Some((text.or(pdf)?, text.and(pdf))))
        .collect())
}

fn read(entry: &Entry, pdf: Option<&Entry>, log: &Log) -> Result<Document, FormatError> {
    let (stem, extension) = entry.split();
    let document = Document::new(id_of_file(stem));
    if extension == "pdf" {
        log.record(&entry.path);
        return Ok(Document { pdf: Some(entry.path.clone()), ..document });
    }
    let text = decode(log.read(&entry.path)?.bytes);
    if let Some(pdf) = pdf.filter(|_| text.trim().is_empty()) {
        log.note(&entry.path, "the file is empty, so the PDF is read");
        return read(pdf, None, log);
    }
    Ok(document.text(text))
}
