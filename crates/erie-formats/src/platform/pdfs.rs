//! Which PDF of a download is which paper's.

use std::collections::BTreeMap;

use erie_core::Roster;

use super::source::{Item, Source};
use crate::ids::Lookup;
use crate::table::plain;

/// The PDF of each paper, by position.
///
/// A file is a paper's if it is named for the id, alone or as in `conf27-paper12.pdf`, or else if it is in a
/// folder that is. Supplements and final versions are nobody's.
pub(super) fn find<'s>(source: &'s Source, roster: &Roster) -> BTreeMap<usize, &'s Item> {
    let papers = Lookup::new("paper", roster.papers());
    let by_name = |name: &str| {
        let prefix = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let word = plain(prefix);
        let numbered = ["paper", "submission", "id"].iter().any(|known| word.ends_with(known));
        papers.get_file(name).or_else(|| papers.get(&name[prefix.len()..]).filter(|_| numbered))
    };
    let mut found = BTreeMap::new();
    for item in source.items().filter(|item| item.has_extension("pdf") && !item.is_in("archives")) {
        let mut names = item.within.iter().chain([&item.entry.name]);
        if names.any(|name| name.to_lowercase().contains("supplement")) {
            continue;
        }
        let by_folder = || item.within.iter().rev().take(2).find_map(|folder| by_name(folder));
        if let Some(paper) = by_name(item.stem()).or_else(by_folder) {
            found.entry(paper).or_insert(item).mark_used();
        }
    }
    found
}
