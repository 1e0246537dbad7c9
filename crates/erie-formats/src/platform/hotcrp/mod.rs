//! HotCRP. Its downloads are named `PREFIX-KIND.csv`, and a reviewer is an address.

mod committee;
mod papers;

use super::changes::Ids;
use super::intake::{Intake, Links};
use super::matcher::{Matcher, report};
use super::review::{Review, address, number};
use super::source::{Item, Source};
use crate::columns::{EMAIL, PAPER};
use crate::table::{Column, plain};
use crate::{Fault, FormatError};

const ACTIONS: [&str; 4] = ["primaryreview", "secondaryreview", "pcreview", "metareview"];

pub(super) fn import(source: &mut Source) -> Result<Intake, FormatError> {
    // "JSON with attachments" holds only the papers; the same site's other downloads lie beside it.
    if source.root.is_file() && download(source, "pcinfo")?.is_none() {
        let name = source.root.file_name().unwrap_or_default().to_string_lossy();
        if let Some((prefix, _)) = name.rsplit_once("-data") {
            source.add_siblings(&format!("{prefix}-"))?;
        }
    }
    let source = &*source;
    let (submissions, declared) = papers::read(source)?;
    let mut intake = Intake::new(submissions, committee::read(source)?);
    let roster = intake.roster(source)?;
    let (matcher, links) = (Matcher::lenient(&roster, source.log), &mut intake.links);

    let listed = download(source, "pcconflicts")?;
    if let Some(item) = listed {
        let table =
            source.table(item, [PAPER, EMAIL.required(), Column::optional("conflicttype")])?;
        matcher.each(&table, |pair, [.., kind]| links.conflict(pair, &kind.to_lowercase()))?;
    } else if declared.is_none() {
        return Err(source.missing("conflicts", "download the papers' JSON, or \"PC conflicts\""));
    }
    let mut outsiders = Vec::new();
    for (paper, email, kind) in declared.iter().flatten() {
        match matcher.lookup.get(paper, email) {
            Some(pair) => links.conflict(pair, kind),
            None => outsiders.push(format!("{paper}/{email}")),
        }
    }
    report(source.root, &outsiders, links.conflicts.len(), source.log)?;
    read_preferences(source, &matcher, links)?;
    read_reviews(source, &matcher, links)?;
    Ok(intake)
}

/// The table of this kind, under any site's prefix.
fn download<'s>(source: &'s Source, kind: &str) -> Result<Option<&'s Item>, FormatError> {
    let mut tables = source.all(|key| key.ends_with(kind));
    tables.retain(|item| !item.has_extension("json"));
    super::source::outermost(tables)
}

fn read_preferences(
    source: &Source,
    matcher: &Matcher,
    links: &mut Links,
) -> Result<(), FormatError> {
    let Some(item) = download(source, "allprefs")? else { return Ok(()) };
    let (preference, conflict) =
        (Column::optional("preference").expected(), Column::optional("conflict"));
    let table = source.table(item, [PAPER, EMAIL.required(), preference, conflict])?;
    matcher.try_each(
        &table,
        |_| true,
        |pair, [.., preference, conflict]| {
            if !conflict.is_empty() {
                links.conflict(pair, "");
            }
            links.bid(pair, preference)
        },
    )
}

fn read_reviews(source: &Source, matcher: &Matcher, links: &mut Links) -> Result<(), FormatError> {
    if let Some(item) = download(source, "pcassignments")? {
        let table = source.table(item, [PAPER, EMAIL, Column::optional("action").required()])?;
        matcher.try_each(
            &table,
            |[.., action]| ACTIONS.contains(&&*plain(action)),
            |pair, [.., action]| {
                links.assign(pair, &plain(action));
                Ok(())
            },
        )?;
    }
    let written = [download(source, "reviews")?, download(source, "scores")?];
    for item in written.into_iter().flatten() {
        let table = source.table(item, [PAPER, EMAIL.expected()])?;
        matcher.each(&table, |pair, _| links.finished.extend([pair]))?;
    }
    if written.iter().all(Option::is_none) && !links.assigned.is_empty() {
        let note = "without \"Reviews (CSV)\", no review counts as finished; download it if any is";
        source.log.note(source.root, note);
    }
    Ok(())
}

/// The action for a kind of review such as `meta` or `metareview`; by default, a primary one.
pub(super) fn action(kind: Option<&str>) -> Result<&'static str, Fault> {
    let kind = kind.unwrap_or(ACTIONS[0]);
    let (key, mut actions) = (plain(kind), ACTIONS.into_iter());
    actions.find(|action| *action == key || action.strip_suffix("review") == Some(&key)).ok_or_else(
        || Fault::UnknownName {
            what: "kind of review",
            found: kind.into(),
            known: ACTIONS.join(", "),
        },
    )
}

/// A bulk assignment. It leaves out the pairs that HotCRP has, as a row would change their type and round.
///
/// HotCRP reads `paper` as a search and `email` as a selector, so only numbers and addresses may go there.
pub(super) fn upload(
    reviews: &[Review],
    removals: &[Ids],
    kind: Option<&str>,
    round: Option<&str>,
) -> Result<String, Fault> {
    let (action, round) = (action(kind)?, round.unwrap_or(""));
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    if !round.chars().all(is_name) || round.starts_with('-') {
        let (column, value) = ("round".into(), round.into());
        return Err(Fault::BadValue { column, value, expected: "letters, digits, - and _" });
    }
    let mut text = String::from("paper,action,email,round\n");
    for (paper, reviewer) in removals {
        text += &format!("{},clearreview,{},any\n", number(paper)?, address(reviewer)?);
    }
    for Review { paper, reviewer, .. } in reviews.iter().filter(|review| review.is_new) {
        text += &format!("{},{action},{},{round}\n", number(paper)?, address(reviewer)?);
    }
    Ok(text)
}
