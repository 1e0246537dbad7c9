//! Recognises the result of a funding round by the files beside its assignment.

use std::collections::BTreeMap;
use std::path::Path;

use erie_core::{Assignment, Roster};
use serde::Deserialize;

use super::report::GROUPS;
use crate::{Error, Pipeline};

/// The parts of `summary.json` that mark a funding round.
#[derive(Deserialize)]
struct Summary {
    settings: Settings,
}

#[derive(Deserialize)]
struct Settings {
    funding: Option<Grouping>,
}

#[derive(Deserialize)]
struct Grouping {
    group_size: Option<usize>,
}

impl Pipeline {
    /// If `assignment` lies among the results of a funding round, makes this a funding round of that group
    /// size, and returns the name of each proposal's group by its id. Otherwise the map is empty.
    pub fn recall_funding(&mut self, assignment: &Path) -> Result<BTreeMap<String, String>, Error> {
        let [summary, groups] =
            ["summary.json", GROUPS].map(|name| assignment.with_file_name(name));
        if !(summary.is_file() && groups.is_file()) {
            return Ok(BTreeMap::new());
        }
        let Summary { settings } = serde_json::from_str(&erie_formats::read_text(&summary)?)
            .map_err(|error| Error::in_file(&summary, error))?;
        // A later `assign` into the same folder leaves the groups behind, but replaces the summary.
        let Some(Grouping { group_size }) = settings.funding else { return Ok(BTreeMap::new()) };
        let funding = self.settings.funding.get_or_insert_default();
        funding.group_size = group_size.or(funding.group_size);
        Ok(erie_formats::read_labels(groups, "group")?.into_iter().collect())
    }
}

/// A complaint about each proposal whose reviewers are not those of the first in its group.
pub(crate) fn split_panels(
    groups: &BTreeMap<String, String>,
    roster: &Roster,
    assignment: &Assignment,
) -> Vec<String> {
    let mut firsts = BTreeMap::new();
    let split = groups.iter().filter_map(|(id, group)| {
        let proposal = roster.find_paper(id).ok()?;
        let (first_id, first) = *firsts.entry(group).or_insert((id, proposal));
        let differs = assignment.reviewers_of(proposal).ne(assignment.reviewers_of(first));
        differs.then(|| {
            format!("papers {first_id} and {id} are in group {group} but have different reviewers")
        })
    });
    split.collect()
}
