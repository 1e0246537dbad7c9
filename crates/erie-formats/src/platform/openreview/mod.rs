//! OpenReview: the expertise data set, and the matcher's headerless CSV files.
//!
//! As in the matcher, the papers and reviewers are whichever the files mention.

mod dataset;
mod upload;

use erie_core::{Pair, Reviewer, Submission};
use foldhash::HashSet;
pub(super) use upload::{stage_alternates, upload, write_affinities};

use super::intake::{Intake, Links};
use super::register::{Register, merge};
use super::source::{Item, Source};
use crate::columns::{BID, MAX_LOAD, PAPER, REVIEWER, SCORE};
use crate::table::{Column, Row, plain};
use crate::{Fault, FormatError};

struct Venue {
    papers: Register<Submission>,
    reviewers: Register<Reviewer>,
}

impl Venue {
    fn pair(&mut self, paper: &str, reviewer: &str) -> Pair {
        Pair::new(self.papers.position(paper), self.reviewers.position(reviewer))
    }
}

pub(super) fn import(source: &Source, weights: &[(String, f32)]) -> Result<Intake, FormatError> {
    let mut venue = Venue { papers: Register::papers(), reviewers: Register::reviewers() };
    let authorship = dataset::read_submissions(source, &mut venue.papers)?;
    dataset::read_archives(source, &mut venue.reviewers)?;
    let scores = read_scores(source, weights, &mut venue)?;
    let (mut links, mut forced) = (Links::default(), Vec::new());
    for item in source.all(|key| key.contains("constraint") || key.contains("conflict")) {
        if item.has_extension("json") {
            continue;
        }
        let value = Column::optional("constraint").or("weight|value|conflict");
        let only_conflicts = item.key().contains("conflict");
        source.bare_table(item, [PAPER, REVIEWER, value])?.for_each(|Row { cells, .. }| {
            let [paper, reviewer, value] = cells;
            let pair = venue.pair(&paper, &reviewer);
            match (value.optional_number()?, only_conflicts) {
                (Some(0.0), _) => {}
                (Some(-1.0), _) | (_, true) => links.conflict(pair, ""),
                (Some(1.0), _) => forced.push(pair),
                _ => return Err(value.is_not("-1 for a conflict, 0 for nothing or 1 to force")),
            }
            Ok(())
        })?;
    }
    let is_weighted = |item: &Item| weights.iter().any(|(name, _)| names(name, item));
    for item in source.all(|key| key.contains("bid") && !is_scores(key)) {
        if !is_weighted(item) {
            source.bare_table(item, [PAPER, REVIEWER, BID])?.for_each(
                |Row { cells, .. }| links.bid(venue.pair(&cells[0], &cells[1]), &cells[2]),
            )?;
        }
    }
    read_reviewer_details(source, &mut venue.reviewers)?;
    for (paper, author) in authorship {
        if let Some(reviewer) = venue.reviewers.find(&author) {
            links.conflict(Pair::new(paper, reviewer), "author");
        }
    }
    if venue.papers.items.is_empty() || venue.reviewers.items.is_empty() {
        let remedy =
            "give the expertise data set (submissions and archives/), or the matcher's scores.csv";
        return Err(source.missing("submissions and reviewers", remedy));
    }
    Ok(Intake {
        links,
        scores,
        forced: forced.into(),
        ..Intake::new(venue.papers.items, venue.reviewers.items)
    })
}

fn is_scores(key: &str) -> bool {
    key.contains("score") || key.contains("affinit")
}

fn names(name: &str, item: &Item) -> bool {
    name == item.entry.name || plain(name) == item.key()
}

/// The weighted sum of the score files.
fn read_scores(
    source: &Source,
    weights: &[(String, f32)],
    venue: &mut Venue,
) -> Result<Vec<(Pair, f32)>, FormatError> {
    let tables = source.all(|_| true);
    let weighted = |(name, weight): &(String, f32)| {
        let item = tables.iter().find(|item| names(name, item)).ok_or_else(|| {
            let known = tables.iter().map(|item| &*item.entry.name).collect::<Vec<_>>().join(", ");
            Fault::UnknownName { what: "score file", found: name.clone(), known }
                .in_file(source.root)
        });
        item.map(|item| (*item, *weight))
    };
    let files: Vec<(&Item, f32)> = match source.all(is_scores) {
        _ if !weights.is_empty() => weights.iter().map(weighted).collect::<Result<_, _>>()?,
        files if files.len() > 1 => {
            return Err(
                source.missing("weights for the score files", "give each a weight, or keep one")
            );
        }
        files => files.into_iter().map(|item| (item, 1.0)).collect(),
    };
    let mut scores = Vec::new();
    for (item, weight) in files {
        let mut seen = HashSet::default();
        source.bare_table(item, [PAPER, REVIEWER, SCORE])?.for_each(|Row { cells, .. }| {
            let [paper, reviewer, score] = cells;
            let pair = venue.pair(&paper, &reviewer);
            scores.push((pair, weight * score.number()? as f32));
            let is_first = seen.insert(pair).then_some(());
            is_first.ok_or_else(|| score.is_not("one score for a pair; an earlier row has another"))
        })?;
    }
    scores.sort_by_key(|&(pair, _)| pair);
    let sum = |parts: &[(Pair, f32)]| (parts[0].0, parts.iter().map(|(_, score)| score).sum());
    Ok(scores.chunk_by(|a, b| a.0 == b.0).map(sum).collect())
}

fn read_reviewer_details(
    source: &Source,
    reviewers: &mut Register<Reviewer>,
) -> Result<(), FormatError> {
    if let Some(item) = source.one(|key| key.contains("maxpapers") || key.contains("quota"))? {
        source.bare_table(item, [REVIEWER, MAX_LOAD.required()])?.for_each(
            |Row { cells, .. }| {
                reviewers.entry(&cells[0]).max_load = cells[1].count()?;
                Ok(())
            },
        )?;
    }
    if let Some(item) = source.one(|key| key.contains("group"))? {
        let table = source.bare_table(item, [Column::optional("group").required(), REVIEWER])?;
        table.for_each(|Row { cells: [group, reviewer], .. }| {
            merge(&mut reviewers.entry(&reviewer).roles, [group]);
            Ok(())
        })?;
    }
    Ok(())
}
