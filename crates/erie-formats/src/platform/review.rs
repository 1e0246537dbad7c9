//! The rows of an assignment, checked before any platform sees them.

use std::path::Path;

use erie_core::{Conference, Pair, Roster};

use crate::columns::{PAPER, REVIEWER};
use crate::ids::PairLookup;
use crate::input::Log;
use crate::table::{Column, Row};
use crate::{Fault, FormatError, pairs};

/// One row of an assignment.
pub(super) struct Review<'a> {
    pub(super) pair: Pair,
    pub(super) paper: &'a str,
    pub(super) reviewer: &'a str,
    pub(super) score: Option<f64>,
    /// The platform does not have it yet.
    pub(super) is_new: bool,
}

/// The distinct rows of an assignment in their order, each of which may be uploaded.
pub(super) fn read_reviews<'a>(
    path: &Path,
    conference: &'a Conference,
    log: &Log,
) -> Result<Vec<Review<'a>>, FormatError> {
    let roster: &Roster = conference.roster();
    let lookup = PairLookup::new(roster);
    let (mut reviews, mut seen) = (Vec::new(), foldhash::HashSet::default());
    let table = pairs::open(path, [PAPER, REVIEWER, Column::optional("score")], &lookup, log)?;
    table.for_each(|Row { cells: [paper, reviewer, score], others, .. }| {
        pairs::expect_review(&others)?;
        let pair = lookup.find(&paper, &reviewer)?;
        let (paper, reviewer) = (roster.paper(pair.paper), roster.reviewer(pair.reviewer));
        let refuse =
            |why| Fault::NotAssignable { paper: paper.into(), reviewer: reviewer.into(), why };
        if conference.conflicts.contains(pair) {
            return Err(refuse("are in conflict"));
        }
        if !conference.submissions()[pair.paper.index()].is_live() {
            return Err(refuse("are paired, but the paper is no longer to be reviewed"));
        }
        let score = score.optional_number()?;
        reviews.extend(seen.insert(pair).then_some(Review {
            pair,
            paper,
            reviewer,
            score,
            is_new: true,
        }));
        Ok(())
    })?;
    Ok(reviews)
}

/// An id that the platform knows as a number.
pub(super) fn number(id: &str) -> Result<&str, Fault> {
    let foreign = || Fault::ForeignId { id: id.to_owned(), expected: "a number" };
    id.bytes().all(|byte| byte.is_ascii_digit()).then_some(id).ok_or_else(foreign)
}

/// An id that the platform knows as an address. Nothing in it can be a separator, markup or a formula.
pub(super) fn address(id: &str) -> Result<&str, Fault> {
    let foreign = || Fault::ForeignId { id: id.to_owned(), expected: "a plain e-mail address" };
    let is_plain = id.starts_with(|first: char| first.is_alphanumeric() || first == '_')
        && id.matches('@').count() == 1
        && id.chars().all(|letter| letter.is_alphanumeric() || "@.-_+'%&=".contains(letter));
    is_plain.then_some(id).ok_or_else(foreign)
}
