//! HotCRP's papers: from its JSON or, failing that, from its CSV files.

use std::collections::BTreeMap;

use erie_core::{Person, Submission};
use serde::Deserialize;
use serde_json::Value;

use super::download;
use crate::FormatError;
use crate::columns::*;
use crate::folder::people::{JsonPerson, person};
use crate::input::decode;
use crate::platform::register::{Register, merge};
use crate::platform::source::{Item, Source, outermost};
use crate::table::{Cell, Row, json};

/// A conflict's paper, address and kind.
type Declared = Vec<(String, String, String)>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Paper {
    title: String,
    #[serde(rename = "abstract")]
    summary: String,
    status: String,
    authors: Vec<JsonPerson>,
    contacts: Vec<JsonPerson>,
    topics: Vec<String>,
    collaborators: String,
    pc_conflicts: BTreeMap<String, Value>,
    error: Option<String>,
}

#[derive(Deserialize)]
struct Record {
    pid: u64,
    #[serde(flatten)]
    paper: Paper,
}

/// The papers and, if they came from the JSON, their conflicts.
pub(super) fn read(source: &Source) -> Result<(Vec<Submission>, Option<Declared>), FormatError> {
    let mut files = source.all(|key| key.ends_with("data"));
    files.retain(|item| item.has_extension("json"));
    let Some(item) = outermost(files)? else { return Ok((from_tables(source)?, None)) };
    // These repeat the JSON.
    source
        .all(|key| key.ends_with("authors") || key.ends_with("topics"))
        .into_iter()
        .for_each(Item::mark_used);

    let (text, path) = (decode(source.read(item)?.bytes), item.path());
    let (mut papers, mut declared, mut withheld) = (Register::papers(), Vec::new(), Vec::new());
    for (line, record) in json::records(&text).map_err(|fault| fault.in_file(path))? {
        let Record { pid, paper } =
            json::parse(record).map_err(|fault| fault.in_row(path, line))?;
        let id = pid.to_string();
        if paper.error.is_some() {
            withheld.push(id);
            continue;
        }
        for (email, kind) in &paper.pc_conflicts {
            if !matches!(kind, Value::Bool(false) | Value::Null) {
                declared.push((id.clone(), email.clone(), kind.as_str().unwrap_or("").to_owned()));
            }
        }
        fill(papers.entry(&id), paper);
    }
    source.log.list(path, "papers left out, as HotCRP withheld them from this account", &withheld);
    Ok((papers.items, Some(declared)))
}

fn fill(submission: &mut Submission, paper: Paper) {
    let document = &mut submission.document;
    (document.title, document.summary) = (paper.title, paper.summary);
    document.authors = paper.authors.into_iter().map(Person::from).collect();
    // A contact can see and edit the paper, so is as conflicted as an author.
    for contact in paper.contacts.into_iter().map(Person::from) {
        if !document.authors.iter().any(|author| author.email.eq_ignore_ascii_case(&contact.email))
        {
            document.authors.push(contact);
        }
    }
    (submission.status, submission.topics) = (paper.status, paper.topics);
    submission.collaborators = Cell::typed("collaborators", &paper.collaborators, false).list();
    submission.collaborators.retain(|entry| !entry.eq_ignore_ascii_case("none"));
}

fn from_tables(source: &Source) -> Result<Vec<Submission>, FormatError> {
    let mut papers = Register::papers();
    if let Some(item) = download(source, "data")? {
        let table = source.table(item, [PAPER_ID, TITLE, ABSTRACT, STATUS])?;
        table.for_each(|Row { cells: [id, title, summary, status], .. }| {
            let paper = papers.entry(&id);
            (paper.document.title, paper.document.summary) = (title.into(), summary.into());
            let is_draft = status.eq_ignore_ascii_case("not ready")
                || status.eq_ignore_ascii_case("no submission");
            paper.status = if is_draft { "draft".into() } else { status.into() };
            Ok(())
        })?;
    }
    if let Some(item) = download(source, "authors")? {
        let table = source
            .table(item, [PAPER, TITLE, NAME, GIVEN_NAME, FAMILY_NAME, EMAIL, AFFILIATION])?;
        table.for_each(|Row { cells: [id, title, details @ ..], .. }| {
            let document = &mut papers.entry(&id).document;
            document.title = title.into();
            document.authors.push(person(details.each_ref().map(|cell| &**cell)));
            Ok(())
        })?;
    }
    if let Some(item) = download(source, "topics")? {
        source.table(item, [PAPER, TITLE, TOPICS])?.for_each(
            |Row { cells: [id, title, topic], .. }| {
                let paper = papers.entry(&id);
                paper.document.title = title.into();
                merge(&mut paper.topics, Some(&*topic).filter(|topic| *topic != "<none>"));
                Ok(())
            },
        )?;
    }
    if papers.items.is_empty() {
        return Err(
            source.missing("papers", "select them on the search page and download their JSON")
        );
    }
    if papers.items.iter().any(|paper| paper.status.is_empty()) {
        let note = "the CSV files do not mark drafts and withdrawn papers; download the JSON as well, \
                    unless the search was in \"Submitted\"";
        source.log.note(source.root, note);
    }
    Ok(papers.items)
}
