//! Microsoft CMT. Its exports are told apart by their names, and a reviewer is an address.

use erie_core::{Reviewer, Submission};

use super::intake::Intake;
use super::matcher::{Matcher, report};
use super::register::{Register, merge};
use super::review::{Review, address, number};
use super::source::Source;
use crate::columns::*;
use crate::folder::people::{person, with_addresses};
use crate::table::{Column, Row};
use crate::{Fault, FormatError};

const PRIMARY_AREA: Column = Column::optional("primary subject area").or("primary");
const SECONDARY_AREAS: Column = Column::optional("secondary subject areas").or("secondary");
const ADDRESS: Column = EMAIL.required();

/// A paper, a reviewer, and the kind of review.
type Assigned = (String, String, &'static str);

pub(super) fn import(source: &Source) -> Result<Intake, FormatError> {
    let (submissions, assigned) = read_papers(source)?;
    let mut intake = Intake::new(submissions, read_reviewers(source)?);
    let roster = intake.roster(source)?;
    let (matcher, links) = (Matcher::lenient(&roster, source.log), &mut intake.links);

    let mut strays = Vec::new();
    for (paper, reviewer, kind) in assigned {
        match matcher.lookup.get(&paper, &reviewer) {
            Some(pair) => links.assign(pair, kind),
            None => strays.push(format!("{paper}/{reviewer}")),
        }
    }
    report(source.root, &strays, usize::MAX, source.log)?;
    let conflicts = source.all(|key| key.contains("conflicts") && !key.contains("domain"));
    if conflicts.is_empty() {
        let remedy = "export the reviewer conflicts, or add an empty ReviewerConflicts.txt if there are none";
        return Err(source.missing("conflicts", remedy));
    }
    let reviewer =
        ADDRESS.or("reviewer email|metareviewer email|senior metareviewer email|user email");
    for item in conflicts {
        matcher
            .each(&source.table(item, [PAPER, reviewer])?, |pair, _| links.conflict(pair, ""))?;
    }
    for item in source.all(|key| key.contains("bid") || key.contains("preference")) {
        matcher.bids(&source.table(item, [PAPER, reviewer, BID])?, links)?;
    }
    Ok(intake)
}

/// Whether `key` is `name`, perhaps with a track's number after it.
fn is_named(key: &str, name: &str) -> bool {
    key.trim_end_matches(|letter: char| letter.is_ascii_digit()) == name
}

fn read_papers(source: &Source) -> Result<(Vec<Submission>, Vec<Assigned>), FormatError> {
    let mut files = source.all(|key| is_named(key, "papers"));
    if files.is_empty() {
        return Err(source
            .missing("Papers.xls or Papers.txt", "export the submissions from the chair console"));
    }
    // The workbook and the text export hold the same papers; the workbook is read last, and wins.
    files.sort_by_key(|item| !item.has_extension("txt"));
    let [domains, reviewers, metas] =
        ["domains", "reviewer emails", "metareviewer emails"].map(Column::optional);
    let names = Column::optional("author names").or("authors");
    #[rustfmt::skip]
    let columns = [
        PAPER_ID, TITLE, ABSTRACT, names, AUTHOR_EMAILS, TRACK, STATUS, domains,
        PRIMARY_AREA, SECONDARY_AREAS, reviewers, metas,
    ];
    let (mut papers, mut assigned) = (Register::papers(), Vec::new());
    for item in files {
        source.table(item, columns)?.for_each(|Row { cells, .. }| {
            let [id, title, summary, names, emails, track, status, domains, rest @ ..] = cells;
            let [primary, secondary, reviewers, metas] = rest;
            let paper = papers.entry(&id);
            (paper.document.title, paper.document.summary) = (title.into(), summary.into());
            paper.document.authors = with_addresses(&names, &emails);
            (paper.track, paper.status) = (track.into(), status.into());
            merge(&mut paper.collaborators, domains.list());
            merge(&mut paper.topics, [primary.list(), secondary.list()].concat());
            for (people, kind) in [(reviewers, "review"), (metas, "metareview")] {
                assigned
                    .extend(people.list().into_iter().map(|email| (id.to_string(), email, kind)));
            }
            Ok(())
        })?;
    }
    Ok((papers.items, assigned))
}

fn read_reviewers(source: &Source) -> Result<Vec<Reviewer>, FormatError> {
    let mut reviewers = Register::reviewers();
    let columns =
        [PRIMARY_AREA, SECONDARY_AREAS, TRACK, NAME, GIVEN_NAME, FAMILY_NAME, ADDRESS, AFFILIATION];
    for role in ["reviewer", "metareviewer", "seniormetareviewer"] {
        let files = source.all(|key| is_named(key, &format!("{role}s")));
        for item in &files {
            let mut has_tracks = false;
            source.table(item, columns)?.for_each(|Row { cells, .. }| {
                let [primary, secondary, track, details @ ..] = cells;
                let person = person(details.each_ref().map(|cell| &**cell));
                let reviewer = reviewers.entry(&person.email);
                reviewer.person = person;
                has_tracks |= !track.is_empty();
                merge(&mut reviewer.roles, [role]);
                merge(&mut reviewer.tracks, track.list());
                merge(&mut reviewer.topics, [primary.list(), secondary.list()].concat());
                // CMT numbers each track's file, but does not say which track that is.
                merge(&mut reviewer.tags, (files.len() > 1).then(|| item.stem()));
                Ok(())
            })?;
            if files.len() > 1 && !has_tracks {
                let note = "it names no track; fill in `track` in reviewers.csv for those tagged with its name";
                source.log.note(item.path(), note);
            }
        }
    }
    if reviewers.items.is_empty() {
        return Err(source.missing("Reviewers.txt", "export the reviewers from the Users page"));
    }
    for item in
        source.all(|key| is_named(key, "users") || key.contains("quota") || key.contains("domain"))
    {
        let columns = [ADDRESS, Column::optional("domain conflicts").or("domains"), MAX_LOAD];
        source.table(item, columns)?.for_each(
            |Row { cells: [email, domains, quota], .. }| {
                if let Some(reviewer) = reviewers.get(&email) {
                    merge(&mut reviewer.collaborators, domains.list());
                    reviewer.max_load = quota.count()?.or(reviewer.max_load);
                }
                Ok(())
            },
        )?;
    }
    Ok(reviewers.items)
}

/// The assignment XML. It leaves out the pairs that CMT has, whose reviewers may hold another role.
pub(super) fn upload(reviews: &[Review]) -> Result<String, Fault> {
    let new: Vec<&Review> = reviews.iter().filter(|review| review.is_new).collect();
    let mut text = String::from("<assignments>\n");
    for reviews in new.chunk_by(|a, b| a.paper == b.paper) {
        text += &format!("  <submission submissionId=\"{}\">\n", number(reviews[0].paper)?);
        for review in reviews {
            // Of the letters that an address may have, only this one means anything in XML.
            let email = address(review.reviewer)?.replace('&', "&amp;");
            text += &format!("    <user email=\"{email}\" />\n");
        }
        text += "  </submission>\n";
    }
    Ok(text + "</assignments>\n")
}
