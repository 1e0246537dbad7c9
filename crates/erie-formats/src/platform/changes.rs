//! How an assignment differs from the reviews that the platform already holds.

use std::collections::BTreeMap;
use std::path::Path;

use erie_core::{Conference, PairSet};

use super::existing::is_meta;
use super::review::Review;
use super::tables::ASSIGNED;
use crate::FormatError;
use crate::columns::{PAPER, REVIEWER};
use crate::ids::{PairLookup, loose};
use crate::input::Log;
use crate::pairs::expect_review;
use crate::table::{Column, Row, Table};

/// A paper's and a reviewer's id. Either may have left the folder.
pub(super) type Ids = (String, String);

struct Held {
    ids: Ids,
    /// It is a meta-review and the export is of ordinary ones, or the reverse.
    other_stage: bool,
    finished: bool,
    /// An upload since the import left it out, and so may have removed it.
    doubtful: bool,
}

/// The platform's reviews, by loose ids.
pub(super) struct Holdings(BTreeMap<Ids, Held>);

impl Holdings {
    /// The reviews at the import, and those of an assignment of this `kind` that was uploaded since.
    pub(super) fn read(
        folder: &Path,
        previous: Option<&Path>,
        kind: Option<&str>,
        log: &Log,
    ) -> Result<Self, FormatError> {
        let (mut held, imported) = (BTreeMap::new(), folder.join(ASSIGNED));
        if imported.exists() {
            let columns = [PAPER, REVIEWER, Column::optional("kind"), Column::optional("finished")];
            Table::open(&imported, columns, log)?.for_each(|Row { cells, .. }| {
                let [paper, reviewer, its_kind, finished] = cells;
                let (key, finished) = ((loose(&paper), loose(&reviewer)), finished.flag()?);
                let other_stage = is_meta(&its_kind) != kind.is_some_and(is_meta);
                let doubtful = previous.is_some() && !finished && !other_stage;
                let ids = (paper.into(), reviewer.into());
                held.insert(key, Held { ids, other_stage, finished, doubtful });
                Ok(())
            })?;
        }
        if let Some(path) = previous {
            let table = Table::open(path, [PAPER, REVIEWER], log)?;
            table.for_each(|Row { cells: [paper, reviewer], others, .. }| {
                expect_review(&others)?;
                let key = (loose(&paper), loose(&reviewer));
                let ids = (paper.into(), reviewer.into());
                let uploaded = Held { ids, other_stage: false, finished: false, doubtful: false };
                held.entry(key).or_insert(uploaded).doubtful = false;
                Ok(())
            })?;
        }
        Ok(Self(held))
    }

    /// Marks the reviews that the platform has, and returns those of its own that must go.
    ///
    /// A finished review always stays. So does a fixed one, or one of the other stage, unless it is a
    /// conflict or its paper or reviewer has left.
    pub(super) fn compare(
        mut self,
        reviews: &mut [Review],
        conference: &Conference,
        assignment: &Path,
        log: &Log,
    ) -> Vec<Ids> {
        let (mut unchanged, mut stuck, mut removals) = (Vec::new(), Vec::new(), Vec::new());
        for review in reviews {
            if let Some(held) = self.0.remove(&(loose(review.paper), loose(review.reviewer))) {
                review.is_new = held.doubtful;
                unchanged.extend(
                    held.other_stage.then(|| format!("{}/{}", review.paper, review.reviewer)),
                );
            }
        }
        let lookup = PairLookup::new(conference.roster());
        for Held { ids, other_stage, finished, .. } in self.0.into_values() {
            let pair = lookup.get(&ids.0, &ids.1);
            let is_in = |pairs: &PairSet| pair.is_some_and(|pair| pairs.contains(pair));
            let is_live =
                pair.is_some_and(|pair| conference.submissions()[pair.paper.index()].is_live());
            let is_barred = is_in(&conference.conflicts);
            if finished || is_in(&conference.done) {
                stuck.extend(is_barred.then(|| format!("{}/{}", ids.0, ids.1)));
            } else if !is_live || is_barred || !other_stage && !is_in(&conference.fixed) {
                removals.push(ids);
            }
        }
        log.list(assignment, "pairs that keep the other kind of review that they have", &unchanged);
        log.list(
            assignment,
            "finished reviews that are conflicts, which no upload removes",
            &stuck,
        );
        // Shorter first puts numbers in their order.
        removals.sort_by_key(|(paper, _)| paper.len());
        removals
    }
}
