//! `submissions.csv`, `submissions/` and `authors.csv`.

use std::path::Path;

use erie_core::{Document, Person, Submission};

use super::layout::Layout;
use super::people::{add_addresses, add_affiliations, person, with_addresses};
use super::{rows, texts};
use crate::columns::*;
use crate::ids::Lookup;
use crate::input::Log;
use crate::leavers::Leavers;
use crate::table::{Cell, Column, Row, Table, plain, tidy};
use crate::{Fault, FormatError};

#[rustfmt::skip]
pub(crate) const COLUMNS: [Column; 12] = [
    PAPER_ID, TITLE, ABSTRACT, TEXT, YEAR, AUTHORS, AUTHOR_EMAILS,
    REVIEWS, TOPICS, TRACK, STATUS, COLLABORATORS,
];

pub(super) fn read(
    layout: &Layout,
    leavers: Option<&Leavers>,
    log: &Log,
) -> Result<Vec<Submission>, FormatError> {
    let mut submissions = Vec::new();
    if let Some(path) = layout.table("submissions") {
        submissions = from_table(&Table::open(path, COLUMNS, log)?, log, |paper, others| {
            others.iter().for_each(|cell| add_details(&mut paper.document.authors, cell));
            rows::fields(others).map(|fields| paper.fields = fields)
        })?;
    }
    if let Some(folder) = layout.folder("submissions") {
        let listed = submissions.iter_mut().map(|paper| &mut paper.document).collect();
        let unlisted = texts::attach(folder, listed, log)?;
        if !submissions.is_empty() {
            let ids: Vec<&str> = unlisted.iter().map(|document| &*document.id).collect();
            log.list(folder, "taken as papers, though the table lacks them", &ids);
        }
        submissions.extend(unlisted.into_iter().map(Submission::from));
    }
    if let Some(path) = layout.table("authors") {
        add_authors(path, &mut submissions, leavers, log)?;
    }
    Ok(submissions)
}

/// The papers in a table of [`COLUMNS`]. `finish` gets each with the cells of its other columns.
pub(crate) fn from_table(
    table: &Table<12>,
    log: &Log,
    finish: impl Fn(&mut Submission, Vec<Cell>) -> Result<(), Fault> + Sync,
) -> Result<Vec<Submission>, FormatError> {
    let submissions = table.map(|Row { cells, others, .. }| {
        let [id, title, summary, text, year, names, emails, rest @ ..] = cells;
        let [reviews, topics, track, status, collaborators] = rest;
        let document = Document {
            year: rows::year(&year)?,
            authors: with_addresses(&names, &emails),
            ..Document::new(id).title(tidy(&title)).summary(summary).text(text)
        };
        let mut paper = Submission {
            reviews: reviews.count()?,
            topics: topics.list(),
            track: tidy(&track),
            status: tidy(&status),
            collaborators: collaborators.list(),
            ..document.into()
        };
        finish(&mut paper, others).map(|()| paper)
    })?;
    rows::distinct(submissions, |paper| &mut paper.document.id, table.path(), log)
}

/// Gives the authors what a further column says of them. It stays among the paper's fields too.
fn add_details(authors: &mut Vec<Person>, cell: &Cell) {
    let name = plain(cell.column);
    let prefixes = ["authors", "author", "contact"];
    match prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name) {
        "email" | "emails" | "emailaddress" | "emailaddresses" => add_addresses(authors, cell),
        // With no authors, this is a proposal's institution, for which funding has a rule of its own.
        "affiliation" | "institution" if authors.is_empty() && !name.starts_with("author") => {}
        "affiliation" | "affiliations" | "institution" | "institutions" => {
            add_affiliations(authors, cell)
        }
        _ => {}
    }
}

fn add_authors(
    path: &Path,
    submissions: &mut [Submission],
    leavers: Option<&Leavers>,
    log: &Log,
) -> Result<(), FormatError> {
    let ids: Vec<String> = submissions.iter().map(|paper| paper.id().to_owned()).collect();
    let papers = Lookup::new("paper", &ids);
    let table = Table::open(path, [PAPER, NAME, GIVEN_NAME, FAMILY_NAME, EMAIL, AFFILIATION], log)?;
    table.expect_none_above(|[paper, ..]| papers.get(paper).is_some())?;
    table.for_each(|Row { cells: [paper, details @ ..], others, .. }| {
        let Some(paper) = papers.find_remaining(&paper, leavers)? else { return Ok(()) };
        let authors = &mut submissions[paper].document.authors;
        let author = person(details.each_ref().map(|cell| &**cell));
        if author == Person::default() && !others.is_empty() {
            return Err(Fault::EmptyCell { column: NAME.name.to_owned() });
        }
        // The submissions table may have given the bare name already.
        authors.retain(|known| *known != Person { name: author.name.clone(), ..Person::default() });
        if author != Person::default() && !authors.contains(&author) {
            authors.push(author);
        }
        Ok(())
    })
}
