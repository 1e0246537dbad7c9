//! `reviewers.csv`, or else the people who have archives.

use std::path::Path;

use erie_core::{InputError, Reviewer};

use super::layout::Layout;
use super::people::person;
use super::{archives, rows};
use crate::FormatError;
use crate::columns::*;
use crate::input::Log;
use crate::table::{Row, Table};

pub(super) fn read(layout: &Layout, log: &Log) -> Result<Vec<Reviewer>, FormatError> {
    let listed = layout.table("reviewers").map(|path| read_table(path, log)).transpose()?;
    match layout.folder("archives") {
        Some(folder) => archives::read(folder, listed, log),
        None => Ok(listed.unwrap_or_default()),
    }
}

fn read_table(path: &Path, log: &Log) -> Result<Vec<Reviewer>, FormatError> {
    #[rustfmt::skip]
    let columns = [
        REVIEWER_ID, ROLE, MIN_LOAD, MAX_LOAD, TOPICS, TAGS, TRACK, COLLABORATORS,
        NAME, GIVEN_NAME, FAMILY_NAME, EMAIL, AFFILIATION,
    ];
    let reviewers = Table::open(path, columns, log)?.map(|Row { cells, others, .. }| {
        let [id, roles, min, max, topics, tags, tracks, collaborators, details @ ..] = cells;
        let (min_load, max_load) = (min.count()?, max.count()?);
        if let Some((min, max)) = min_load.zip(max_load).filter(|(min, max)| min > max) {
            return Err(InputError::MinAboveMax { reviewer: id.into(), min, max }.into());
        }
        let mut person = person(details.each_ref().map(|cell| &**cell));
        if person.email.is_empty() && id.contains('@') {
            person.email = id.to_string();
        }
        Ok(Reviewer {
            id: id.into(),
            person,
            roles: roles.list(),
            min_load,
            max_load,
            topics: topics.list(),
            tags: tags.list(),
            tracks: tracks.list(),
            collaborators: collaborators.list(),
            publications: Vec::new(),
            fields: rows::fields(others)?,
        })
    })?;
    rows::distinct(reviewers, |reviewer| &mut reviewer.id, path, log)
}
