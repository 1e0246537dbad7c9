//! The expertise data set: submissions in any of its layouts, and each reviewer's publications.

use std::collections::BTreeMap;

use erie_core::{Document, Reviewer, Submission};
use serde_json::Value;

use crate::columns::*;
use crate::folder::people::{people, with_addresses};
use crate::folder::rows::year;
use crate::input::{Input, decode};
use crate::platform::register::Register;
use crate::platform::source::{Item, Source};
use crate::table::{Column, Form, Row, Table, json};
use crate::{Fault, FormatError};

/// Reads the submissions, and returns each one's position with each of its authors' ids.
pub(super) fn read_submissions(
    source: &Source,
    papers: &mut Register<Submission>,
) -> Result<Vec<(usize, String)>, FormatError> {
    let loose = source.items().filter(|item| item.is_in("submissions") && is_json(item));
    let whole = source.one(|key| key.ends_with("submissions"))?;
    let author_ids = Column::optional("authorids");
    let columns = [
        PAPER_ID,
        TITLE,
        ABSTRACT,
        AUTHORS,
        author_ids,
        TOPICS,
        TRACK,
        Column::optional("venueid"),
    ];
    let mut authorship = Vec::new();
    for item in whole.into_iter().chain(loose) {
        let form = Form { headless: true, exported: true };
        let table = Table::parse(unkeyed(source.read(item)?)?, columns, form, source.log)?;
        table.for_each(|Row { cells, .. }| {
            let [id, title, summary, names, author_ids, topics, track, venue] = cells;
            let position = papers.position(&id);
            let paper = &mut papers.items[position];
            (paper.document.title, paper.document.summary) = (title.into(), summary.into());
            (paper.topics, paper.track) = (topics.list(), track.into());
            // As in `ICLR.cc/2027/Conference/Withdrawn_Submission`.
            paper.status = venue.rsplit('/').next().unwrap_or("").replace('_', " ");
            let author_ids = author_ids.list();
            let addresses: Vec<&str> =
                author_ids.iter().map(String::as_str).filter(|id| id.contains('@')).collect();
            paper.document.authors = with_addresses(&names, &addresses.join(";"));
            authorship.extend(author_ids.into_iter().map(|author| (position, author)));
            Ok(())
        })?;
    }
    Ok(authorship)
}

fn is_json(item: &Item) -> bool {
    item.has_extension("jsonl") || item.has_extension("json")
}

/// Turns `submissions.json`, an object keyed by id, into JSON Lines; leaves any other table as it is.
fn unkeyed(input: Input) -> Result<Input, FormatError> {
    if input.path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("json")) {
        return Ok(input);
    }
    let (path, text) = (input.path, decode(input.bytes));
    let notes: Result<BTreeMap<String, serde_json::Map<String, Value>>, Fault> = json::parse(&text);
    let line = |(id, mut note): (String, serde_json::Map<_, _>)| {
        note.entry("id").or_insert(id.into());
        Value::Object(note).to_string() + "\n"
    };
    let text = notes.map_or(text, |notes| notes.into_iter().map(line).collect());
    Ok(Input { path, bytes: text.into_bytes() })
}

pub(super) fn read_archives(
    source: &Source,
    reviewers: &mut Register<Reviewer>,
) -> Result<(), FormatError> {
    for item in source.items().filter(|item| item.is_in("archives") && is_json(item)) {
        let reviewer = reviewers.entry(item.stem());
        let date = YEAR.or("pdate|odate|cdate|mdate");
        let table = source.table(item, [PUBLICATION_ID, TITLE, ABSTRACT, AUTHORS, date])?;
        table.for_each(|Row { cells: [id, title, summary, authors, date], .. }| {
            let document = Document::new(id).title(title).summary(summary);
            let (year, authors) = (year(&date).ok().flatten(), people(&authors));
            add(reviewer, Document { year, authors, ..document });
            Ok(())
        })?;
    }
    let is_archives =
        |key: &str| ["archives", "expertise", "publications"].iter().any(|end| key.ends_with(end));
    if let Some(item) = source.one(is_archives)? {
        let table = source.bare_table(item, [REVIEWER, PUBLICATION_ID, TITLE, ABSTRACT])?;
        table.for_each(|Row { cells: [reviewer, id, title, summary], .. }| {
            add(reviewers.entry(&reviewer), Document::new(id).title(title).summary(summary));
            Ok(())
        })?;
    }
    Ok(())
}

/// Adds a publication once, though merged profiles list some twice.
fn add(reviewer: &mut Reviewer, document: Document) {
    let mut known = reviewer.publications.iter().map(|publication| &publication.document.id);
    if document.id.is_empty() || !known.any(|id| *id == document.id) {
        reviewer.publications.push(document.into());
    }
}
