//! EDAS, and any platform whose tables a [`Mapping`] describes.

mod conflicts;
mod upload;

use std::collections::BTreeMap;

use erie_core::{Person, Reviewer, Submission};
pub(super) use upload::upload;

use super::intake::Intake;
use super::mapping::Mapping;
use super::matcher::Matcher;
use super::source::Source;
use crate::FormatError;
use crate::columns::*;
use crate::folder::people::person;
use crate::folder::{reviewers, submissions};
use crate::table::{Cell, plain};

pub(super) fn import(source: &Source, mapping: &Mapping) -> Result<Intake, FormatError> {
    let mut intake = Intake::new(read_papers(source, mapping)?, read_reviewers(source, mapping)?);
    let roster = intake.roster(source)?;
    let (matcher, links) = (Matcher::strict(&roster, source.log), &mut intake.links);
    conflicts::read(source, mapping, &matcher, links)?;
    if let Some(item) = mapping.file(&mapping.bids, source, |key| subject(key) == Some("bids"))? {
        let table = source.table(item, mapping.columns(&mapping.bids, [PAPER, REVIEWER, BID])?)?;
        matcher.bids(&table, links)?;
    }
    if let Some(item) =
        mapping.file(&mapping.assigned, source, |key| subject(key) == Some("assigned"))?
    {
        let table = source.table(item, mapping.columns(&mapping.assigned, [PAPER, REVIEWER])?)?;
        matcher.each(&table, |pair, _| links.assign(pair, ""))?;
    }
    Ok(intake)
}

/// The section to which a file's name points. A name such as `reviewer-conflicts` goes to the earliest.
fn subject(key: &str) -> Option<&'static str> {
    const WORDS: [(&str, &[&str]); 5] = [
        ("conflicts", &["conflict"]),
        ("bids", &["bid", "claim", "preference"]),
        ("assigned", &["assign"]),
        ("reviewers", &["reviewer", "tpc", "committee"]),
        ("papers", &["paper", "submission", "proposal"]),
    ];
    WORDS
        .iter()
        .find(|(_, words)| words.iter().any(|word| key.contains(word)))
        .map(|(name, _)| *name)
}

fn read_papers(source: &Source, mapping: &Mapping) -> Result<Vec<Submission>, FormatError> {
    let remedy = "name it papers.csv, or give its `file` under [papers] in mapping.toml";
    let item = mapping.file(&mapping.papers, source, |key| subject(key) == Some("papers"))?;
    let item = item.ok_or_else(|| source.missing("list of papers", remedy))?;
    let table = source.table(item, mapping.columns(&mapping.papers, submissions::COLUMNS)?)?;
    submissions::from_table(&table, source.log, |paper, others| {
        let detailed = numbered_authors(&others);
        if !detailed.is_empty() {
            paper.document.authors = detailed;
        }
        Ok(())
    })
}

/// EDAS's `Author 1 given`, `Author 1 surname` and so on. Where a name repeats, the later column is fuller.
fn numbered_authors(cells: &[Cell]) -> Vec<Person> {
    const PARTS: [&str; 5] = ["name", "given", "surname", "email", "affiliation"];
    let mut authors = BTreeMap::<u32, [&str; 5]>::new();
    for cell in cells {
        let key = plain(cell.column);
        let Some(numbered) = key.strip_prefix("author") else { continue };
        let part = numbered.trim_start_matches(|letter: char| letter.is_ascii_digit());
        if let Ok(number) = numbered[..numbered.len() - part.len()].parse()
            && let Some(at) = PARTS.iter().position(|known| *known == part)
        {
            authors.entry(number).or_default()[at] = cell;
        }
    }
    authors.into_values().map(person).collect()
}

fn read_reviewers(source: &Source, mapping: &Mapping) -> Result<Vec<Reviewer>, FormatError> {
    let remedy = "name it reviewers.csv, or give its `file` under [reviewers] in mapping.toml";
    let item = mapping.file(&mapping.reviewers, source, |key| subject(key) == Some("reviewers"))?;
    let item = item.ok_or_else(|| source.missing("list of reviewers", remedy))?;
    let table = source.table(item, mapping.columns(&mapping.reviewers, reviewers::COLUMNS)?)?;
    reviewers::from_table(&table, source.log, |_, _| Ok(()))
}
