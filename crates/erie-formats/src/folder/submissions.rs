//! `submissions.csv`, `submissions/` and `authors.csv`.

use std::path::Path;

use erie_core::{Document, Person, Submission};

use super::layout::Layout;
use super::people::{person, with_addresses};
use super::{rows, texts};
use crate::FormatError;
use crate::columns::*;
use crate::ids::Lookup;
use crate::input::{Log, tally};
use crate::table::{Row, Table};

pub(super) fn read(layout: &Layout, log: &Log) -> Result<Vec<Submission>, FormatError> {
    let table = layout.table("submissions");
    let mut submissions = table.map_or(Ok(Vec::new()), |path| read_table(path, log))?;
    if let Some(folder) = layout.folder("submissions") {
        let listed = submissions.iter_mut().map(|paper| &mut paper.document).collect();
        let unlisted = texts::attach(folder, listed, log)?;
        if table.is_some() && !unlisted.is_empty() {
            let ids: Vec<&str> = unlisted.iter().map(|document| &*document.id).collect();
            log.note(
                folder,
                format_args!("taken as papers, though not in the table: {}", tally(&ids)),
            );
        }
        submissions.extend(unlisted.into_iter().map(Submission::from));
    }
    if let Some(path) = layout.table("authors") {
        add_authors(path, &mut submissions, log)?;
    }
    Ok(submissions)
}

fn read_table(path: &Path, log: &Log) -> Result<Vec<Submission>, FormatError> {
    let columns = [
        PAPER_ID,
        TITLE,
        ABSTRACT,
        TEXT,
        YEAR,
        AUTHORS,
        AUTHOR_EMAILS,
        REVIEWS,
        TOPICS,
        TRACK,
        STATUS,
    ];
    let submissions = Table::open(path, columns, log)?.map(|Row { cells, others, .. }| {
        let [id, title, summary, text, year, names, emails, reviews, topics, track, status] = cells;
        let document = Document {
            year: rows::year(&year)?,
            authors: with_addresses(&names, &emails),
            ..Document::new(id).title(title).summary(summary).text(text)
        };
        Ok(Submission {
            document,
            reviews: reviews.count()?,
            topics: topics.list(),
            track: track.into(),
            status: status.into(),
            fields: rows::fields(others)?,
        })
    })?;
    rows::distinct(submissions, |paper| &mut paper.document.id, path, log)
}

fn add_authors(path: &Path, submissions: &mut [Submission], log: &Log) -> Result<(), FormatError> {
    let ids: Vec<String> = submissions.iter().map(|paper| paper.id().to_owned()).collect();
    let papers = Lookup::new("paper", &ids);
    let table = Table::open(path, [PAPER, NAME, GIVEN_NAME, FAMILY_NAME, EMAIL, AFFILIATION], log)?;
    table.expect_none_above(|[paper, ..]| papers.get(paper).is_some())?;
    table.for_each(|Row { cells: [paper, details @ ..], .. }| {
        let authors = &mut submissions[papers.find(&paper)?].document.authors;
        let author = person(details.each_ref().map(|cell| &**cell));
        // The submissions table may have given the bare name already.
        authors.retain(|known| *known != Person { name: author.name.clone(), ..Person::default() });
        if author != Person::default() && !authors.contains(&author) {
            authors.push(author);
        }
        Ok(())
    })
}
