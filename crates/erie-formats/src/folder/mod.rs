//! The conference folder, as `docs/folder.md` describes it.

mod archives;
#[cfg(feature = "bibtex")]
mod bibtex;
pub(crate) mod bids;
pub(crate) mod layout;
pub(crate) mod people;
pub(crate) mod reviewers;
pub(crate) mod rows;
pub(crate) mod submissions;
mod texts;

use std::path::{Path, PathBuf};

use erie_core::{Conference, InputError, PairSet, Reviewer, Submission};
use foldhash::HashSet;
use layout::Layout;

use crate::columns::{PAPER, REVIEWER};
use crate::ids::PairLookup;
use crate::input::{Log, tally};
use crate::leavers::Leavers;
use crate::pairs::{expect_one_pair, expect_review, numbered_pairs};
use crate::table::{Row, Table};
use crate::{Fault, FormatError, scores};

/// What a conference folder holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Folder {
    /// Every paper and reviewer, whatever their status or role. PDFs are located but not read.
    pub conference: Conference,
    /// The undeclared conflicts that the chair waives, by position in this `conference`.
    pub waivers: PairSet,
    /// What the chair should know, such as an archive of someone who is not a reviewer.
    pub notes: Vec<String>,
    /// Every file that the conference came from, PDFs included, sorted.
    pub files: Vec<PathBuf>,
}

/// Reads a conference folder, which must yield submissions and reviewers.
pub fn read_conference(folder: impl AsRef<Path>) -> Result<Folder, FormatError> {
    expect_complete(read_early_conference(&folder)?, folder.as_ref())
}

/// Reads a folder from which papers or reviewers of an `earlier` assignment may have been deleted.
///
/// Rows of other tables that still name them are skipped, with a note. Any other unknown id is an error.
pub fn read_conference_for_repair(
    folder: impl AsRef<Path>,
    earlier: impl AsRef<Path>,
) -> Result<Folder, FormatError> {
    let (folder, leavers) = (folder.as_ref(), Leavers::named_in(earlier.as_ref())?);
    expect_complete(read(folder, Some(&leavers))?, folder)
}

fn expect_complete(read: Folder, folder: &Path) -> Result<Folder, FormatError> {
    let (what, remedy) = if read.conference.submissions().is_empty() {
        ("submissions", "list them in submissions.csv, or put their PDFs in submissions/")
    } else if read.conference.reviewers().is_empty() {
        ("reviewers", "list them in reviewers.csv, or put their publications in archives/")
    } else {
        return Ok(read);
    };
    Err(Fault::Missing { what, remedy }.in_file(folder))
}

/// Reads a folder that may have no submissions or reviewers yet, as when training before the deadline.
pub fn read_early_conference(folder: impl AsRef<Path>) -> Result<Folder, FormatError> {
    read(folder.as_ref(), None)
}

fn read(folder: &Path, leavers: Option<&Leavers>) -> Result<Folder, FormatError> {
    let log = Log::default();
    let layout = Layout::scan(folder, &log)?;
    let (submissions, (background, reviewers)) = rayon::join(
        || submissions::read(&layout, leavers, &log),
        || rayon::join(|| archives::background(&layout, &log), || reviewers::read(&layout, &log)),
    );
    let (mut submissions, mut reviewers) = (submissions?, reviewers?);
    if let Some(path) = layout.table("scores").filter(|path| !scores::is_matrix(path)) {
        name_from_scores(path, &mut submissions, &mut reviewers, &log)?;
    }
    let mut conference = Conference::new(submissions, reviewers)
        .map_err(|error| Fault::from(error).in_file(folder))?;
    conference.background = background?;
    let (waivers, lost_reviews) = read_pair_tables(&mut conference, &layout, leavers, &log)?;
    if let Some(leavers) = leavers {
        leavers.note(folder, lost_reviews, &log);
    }
    Ok(Folder { conference, waivers, notes: log.notes(), files: log.files() })
}

/// Where nothing else lists the papers or the reviewers, they are those that have scores.
fn name_from_scores(
    path: &Path,
    submissions: &mut Vec<Submission>,
    reviewers: &mut Vec<Reviewer>,
    log: &Log,
) -> Result<(), FormatError> {
    let (no_papers, no_reviewers) = (submissions.is_empty(), reviewers.is_empty());
    if !no_papers && !no_reviewers {
        return Ok(());
    }
    let mut seen: [HashSet<String>; 2] = Default::default();
    let mut is_new =
        |side: usize, id: &str| !seen[side].contains(id) && seen[side].insert(id.into());
    Table::open(path, [PAPER, REVIEWER], log)?.for_each(
        |Row { cells: [paper, reviewer], .. }| {
            if no_papers && is_new(0, &paper) {
                submissions.push(erie_core::Document::new(paper).into());
            }
            if no_reviewers && is_new(1, &reviewer) {
                reviewers.push(Reviewer::new(reviewer));
            }
            Ok(())
        },
    )
}

/// Adds the rules, bids and scores, and returns the waivers and the number of the leavers' finished reviews.
fn read_pair_tables(
    conference: &mut Conference,
    layout: &Layout,
    leavers: Option<&Leavers>,
    log: &Log,
) -> Result<(PairSet, usize), FormatError> {
    let roster = conference.roster().clone();
    let lookup = PairLookup { leavers, ..PairLookup::new(&roster) };
    let rows = |name| {
        let check = if matches!(name, "fixed" | "done") { expect_review } else { expect_one_pair };
        layout.table(name).map_or(Ok(Vec::new()), |path| numbered_pairs(path, check, &lookup, log))
    };
    let pairs =
        |name| rows(name).map(|rows| rows.into_iter().filter_map(|(_, pair)| pair).collect());

    conference.conflicts = pairs("conflicts")?;
    if let Some(path) = layout.table("bids") {
        bids::read(path, conference, &lookup, log)?;
    }
    if let Some(path) = layout.table("fixed") {
        let fixed: Vec<_> =
            rows("fixed")?.into_iter().filter_map(|(row, pair)| Some((row, pair?))).collect();
        if let Some(&(row, pair)) =
            fixed.iter().find(|(_, pair)| conference.conflicts.contains(*pair))
        {
            let (paper, reviewer) = lookup.ids(pair);
            return Err(
                Fault::from(InputError::FixedConflict { paper, reviewer }).in_row(path, row)
            );
        }
        conference.fixed = fixed.into_iter().map(|(_, pair)| pair).collect();
    }
    let done = rows("done")?;
    conference.done = done.iter().filter_map(|&(_, pair)| pair).collect();
    let waivers: PairSet = pairs("waivers")?;
    for (name, listed, effect) in [
        ("done", &conference.done, "finished reviews that do not count"),
        ("waivers", &waivers, "waivers that have no effect"),
    ] {
        let barred = listed.iter().filter(|&pair| conference.conflicts.contains(pair));
        let barred: Vec<String> =
            barred.map(|pair| <[String; 2]>::from(lookup.ids(pair)).join("/")).collect();
        if let Some(path) = layout.table(name).filter(|_| !barred.is_empty()) {
            log.note(path, format_args!("{effect}, being declared conflicts: {}", tally(&barred)));
        }
    }
    let scores = layout.table("scores").map(|path| scores::read(path, &lookup, log));
    conference.scores = scores.transpose()?;
    Ok((waivers, done.iter().filter(|(_, pair)| pair.is_none()).count()))
}
