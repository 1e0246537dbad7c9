//! Scores as rows of `paper,reviewer,score`, of which there may be a hundred million.

use std::io::{self, Write};
use std::path::Path;

use erie_core::{Pair, PaperId, Roster, Scores};
use rayon::prelude::*;

use crate::columns::{PAPER, REVIEWER, SCORE};
use crate::ids::PairLookup;
use crate::input::Log;
use crate::output::csv_cell;
use crate::table::{Row, Table};
use crate::{Fault, FormatError, pairs};

type Entries = Vec<Vec<(Pair, f32)>>;

pub(super) fn read(path: &Path, lookup: &PairLookup, log: &Log) -> Result<Scores, FormatError> {
    let table = pairs::open(path, [PAPER, REVIEWER, SCORE], lookup, log)?;
    let entries = table.batches(&|row| entry(&row, lookup))?;
    let count: usize = entries.iter().map(Vec::len).sum();
    if count == 0 {
        let remedy = "fill the file, or remove it to have scores computed";
        return Err(Fault::Missing { what: "scores", remedy }.in_file(path));
    }
    let (papers, reviewers) = (lookup.roster.papers().len(), lookup.roster.reviewers().len());
    // A sparse entry takes twice the room of a dense one.
    let scores = if 2 * count >= papers * reviewers {
        dense(entries, papers, reviewers).map(|values| Scores::dense(papers, reviewers, values))
    } else {
        sparse(entries).map(|entries| Scores::sparse(papers, reviewers, entries, Some(0.0)))
    };
    match scores {
        Ok(scores) => scores.map_err(|error| Fault::from(error).in_file(path)),
        Err(pair) => Err(locate_repeat(&table, pair, lookup)),
    }
}

#[inline]
fn entry(row: &Row<3>, lookup: &PairLookup) -> Result<Option<(Pair, f32)>, Fault> {
    let [paper, reviewer, score] = &row.cells;
    Ok(lookup.find_remaining(paper, reviewer)?.zip(Some(score.number()? as f32)))
}

/// The full table, or a pair that has two scores.
fn dense(entries: Entries, papers: usize, reviewers: usize) -> Result<Vec<f32>, Pair> {
    let mut values = vec![f32::NAN; papers * reviewers];
    for (pair, score) in entries.into_iter().flatten() {
        let value = &mut values[pair.paper.index() * reviewers + pair.reviewer.index()];
        if !value.is_nan() && *value != score {
            return Err(pair);
        }
        *value = score;
    }
    for value in &mut values {
        *value = if value.is_nan() { 0.0 } else { *value };
    }
    Ok(values)
}

/// The distinct entries in order, or a pair that has two scores.
fn sparse(entries: Entries) -> Result<Vec<(Pair, f32)>, Pair> {
    let mut entries = entries.concat();
    entries.par_sort_unstable_by_key(|(pair, _)| {
        u64::from(pair.paper.0) << 32 | u64::from(pair.reviewer.0)
    });
    entries.dedup();
    match entries.array_windows().find(|[(earlier, _), (later, _)]| earlier == later) {
        Some(&[(pair, _), _]) => Err(pair),
        None => Ok(entries),
    }
}

/// Finds the two rows that disagree on `pair`. Reading twice on failure spares a row number for every score.
#[cold]
fn locate_repeat(table: &Table<3>, pair: Pair, lookup: &PairLookup) -> FormatError {
    let (paper, reviewer) = lookup.ids(pair);
    let repeated = |first| {
        let (paper, reviewer) = (paper.clone(), reviewer.clone());
        Fault::RepeatedPair { paper, reviewer, what: "score", first }
    };
    let mut earliest = None;
    let search = table.for_each(|row| match entry(&row, lookup)? {
        Some((found, score)) if found == pair => match *earliest.get_or_insert((row.number, score))
        {
            (first, known) if known != score => Err(repeated(first)),
            _ => Ok(()),
        },
        _ => Ok(()),
    });
    search.err().unwrap_or_else(|| repeated(0).in_file(table.path()))
}

pub(super) fn write(out: &mut dyn Write, roster: &Roster, scores: &Scores) -> io::Result<()> {
    const SCORES_AT_A_TIME: usize = 1 << 19;
    let cells = |ids: &[String]| ids.iter().map(|id| csv_cell(id)).collect::<io::Result<Vec<_>>>();
    let (papers, reviewers) = (cells(roster.papers())?, cells(roster.reviewers())?);
    let lines_of = |paper: usize| {
        let mut values = vec![0.0; reviewers.len()];
        scores.row(PaperId::new(paper)).copy_to(&mut values, 0.0);
        let (mut lines, mut digits) = (Vec::new(), zmij::Buffer::new());
        for (reviewer, value) in reviewers.iter().zip(values) {
            lines.extend_from_slice(&papers[paper]);
            lines.extend_from_slice(reviewer);
            lines.extend_from_slice(digits.format_finite(value).as_bytes());
            lines.push(b'\n');
        }
        lines
    };
    out.write_all(b"paper,reviewer,score\n")?;
    let step = (SCORES_AT_A_TIME / reviewers.len().max(1)).max(1);
    for start in (0..papers.len()).step_by(step) {
        let block = start..papers.len().min(start + step);
        let lines: Vec<Vec<u8>> = block.into_par_iter().map(lines_of).collect();
        lines.iter().try_for_each(|lines| out.write_all(lines))?;
    }
    Ok(())
}
