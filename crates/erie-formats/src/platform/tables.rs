//! An intake as the tables of a conference folder.

use std::collections::BTreeSet;
use std::io::Write;

use erie_core::{Pair, Publication, Reviewer, Submission};
use serde_json::json;

use super::intake::Intake;
use super::ledger::FolderWriter;
use crate::{FormatError, file_name, write_csv};

/// The assignment that the platform held at the import, from which an export works out its changes.
pub(super) const ASSIGNED: &str = "assigned.csv";

/// A column's name, and how to fill it.
type Field<T> = (&'static str, fn(&T) -> String);

const SUBMISSION_FIELDS: [Field<Submission>; 8] = [
    ("id", |paper| paper.id().to_owned()),
    ("title", |paper| paper.document.title.clone()),
    ("status", |paper| paper.status.clone()),
    ("reviews", |paper| optional(paper.reviews)),
    ("track", |paper| paper.track.clone()),
    ("topics", |paper| paper.topics.join("; ")),
    ("collaborators", |paper| paper.collaborators.join("; ")),
    ("abstract", |paper| paper.document.summary.clone()),
];

const REVIEWER_FIELDS: [Field<Reviewer>; 11] = [
    ("id", |reviewer| reviewer.id.clone()),
    ("name", |reviewer| reviewer.person.name.clone()),
    ("email", |reviewer| reviewer.person.email.clone()),
    ("affiliation", |reviewer| reviewer.person.affiliation.clone()),
    ("role", |reviewer| reviewer.roles.join("; ")),
    ("min_load", |reviewer| optional(reviewer.min_load)),
    ("max_load", |reviewer| optional(reviewer.max_load)),
    ("track", |reviewer| reviewer.tracks.join("; ")),
    ("tags", |reviewer| reviewer.tags.join("; ")),
    ("topics", |reviewer| reviewer.topics.join("; ")),
    ("collaborators", |reviewer| reviewer.collaborators.join("; ")),
];

fn optional(count: Option<u32>) -> String {
    count.map(|count| count.to_string()).unwrap_or_default()
}

/// Writes the papers that are live, with their authors, and the reviewers, with their archives.
pub(super) fn write_people(intake: &Intake, folder: &mut FolderWriter) -> Result<(), FormatError> {
    let papers = || intake.submissions.iter().filter(|paper| paper.is_live());
    folder.render("submissions.csv", |out| write_fields(out, &SUBMISSION_FIELDS, papers()))?;
    folder.render("reviewers.csv", |out| write_fields(out, &REVIEWER_FIELDS, &intake.reviewers))?;
    let authors = papers().flat_map(|paper| {
        let authors = paper.document.authors.iter();
        authors.map(|author| [paper.id(), &author.name, &author.email, &author.affiliation])
    });
    write_rows(folder, "authors.csv", ["paper", "name", "email", "affiliation"], authors)?;
    for reviewer in intake.reviewers.iter().filter(|reviewer| !reviewer.publications.is_empty()) {
        folder.render(&format!("archives/{}.jsonl", file_name(&reviewer.id)), |out| {
            reviewer.publications.iter().try_for_each(|Publication { document, .. }| {
                let authors: Vec<&str> =
                    document.authors.iter().map(|author| &*author.name).collect();
                let record = json!({
                    "id": document.id,
                    "title": document.title,
                    "abstract": document.summary,
                    "year": document.year,
                    "authors": authors,
                });
                writeln!(out, "{record}")
            })
        })?;
    }
    Ok(())
}

/// Writes the tables of pairs. Only [`ASSIGNED`] mentions papers that are no longer live.
pub(super) fn write_pairs(intake: &Intake, folder: &mut FolderWriter) -> Result<(), FormatError> {
    let live: Vec<bool> = intake.submissions.iter().map(Submission::is_live).collect();
    let ids = |pair: Pair| {
        [intake.submissions[pair.paper.index()].id(), &intake.reviewers[pair.reviewer.index()].id]
    };
    let live_ids = |pair: Pair| live[pair.paper.index()].then(|| ids(pair));
    let links = &intake.links;
    for (name, column, entries) in
        [("conflicts.csv", "reason", &links.conflicts), ("bids.csv", "bid", &links.bids)]
    {
        let rows = entries.iter().filter_map(|(&pair, value)| {
            live_ids(pair).map(|[paper, reviewer]| [paper, reviewer, value])
        });
        write_rows(folder, name, ["paper", "reviewer", column], rows)?;
    }
    write_rows(
        folder,
        "fixed.csv",
        ["paper", "reviewer"],
        intake.forced.iter().filter_map(live_ids),
    )?;

    write_rows(folder, "done.csv", ["paper", "reviewer"], intake.done.iter().filter_map(live_ids))?;

    let assigned: BTreeSet<Pair> = links.assigned.keys().chain(&links.finished).copied().collect();
    let assigned = assigned.into_iter().map(|pair| {
        let ([paper, reviewer], kind) = (ids(pair), links.assigned.get(&pair));
        let finished = if links.finished.contains(&pair) { "yes" } else { "no" };
        [paper, reviewer, kind.map_or("", String::as_str), finished]
    });
    write_rows(folder, ASSIGNED, ["paper", "reviewer", "kind", "finished"], assigned)?;

    let scores = intake.scores.iter().filter_map(|&(pair, score)| {
        let [paper, reviewer] = live_ids(pair)?.map(std::borrow::Cow::from);
        Some([paper, reviewer, score.to_string().into()])
    });
    write_rows(folder, "scores.csv", ["paper", "reviewer", "score"], scores)
}

fn write_fields<'a, T: 'a>(
    out: &mut dyn Write,
    fields: &[Field<T>],
    items: impl IntoIterator<Item = &'a T>,
) -> std::io::Result<()> {
    let rows = items.into_iter().map(|item| fields.iter().map(move |(_, fill)| fill(item)));
    write_csv(out, fields.iter().map(|(name, _)| name), rows)
}

/// Writes a table, unless it has no rows.
fn write_rows<const N: usize>(
    folder: &mut FolderWriter,
    name: &str,
    header: [&str; N],
    rows: impl Iterator<Item = [impl AsRef<str>; N]>,
) -> Result<(), FormatError> {
    let mut rows = rows.peekable();
    if rows.peek().is_none() {
        return Ok(());
    }
    folder.render(name, |out| write_csv(out, header, rows))
}
