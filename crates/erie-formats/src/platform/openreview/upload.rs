//! The matcher's two JSON files, and the table of affinities that a venue accepts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use erie_core::{Conference, Pair, PaperId, ReviewerId};
use serde_json::{Value, json};

use crate::input::Log;
use crate::platform::review::{Review, read_reviews};
use crate::{Fault, FormatError, Staged, read_scores, write_atomically};

/// Each paper's reviewers, the best first, as in the matcher's `assignments.json`.
pub(in crate::platform) fn upload(reviews: &[Review]) -> String {
    let mut ranked: Vec<&Review> = reviews.iter().collect();
    ranked.sort_by(|a, b| b.score.unwrap_or(0.0).total_cmp(&a.score.unwrap_or(0.0)));
    let mut papers = BTreeMap::<&str, Vec<Value>>::new();
    for Review { paper, reviewer, score, .. } in ranked {
        let entry = json!({"aggregate_score": score.unwrap_or(0.0), "user": reviewer});
        papers.entry(paper).or_default().push(entry);
    }
    format!("{:#}\n", json!(papers))
}

/// Turns the `alternates.csv` beside the assignment, if any, into an `alternates.json` beside `out`.
pub(in crate::platform) fn stage_alternates(
    conference: &Conference,
    reviews: &[Review],
    assignment: &Path,
    out: &Path,
    staged: &mut Staged,
    log: &Log,
) -> Result<Option<PathBuf>, FormatError> {
    let (from, to) =
        (assignment.with_file_name("alternates.csv"), out.with_file_name("alternates.json"));
    if !from.exists() || to == out {
        return Ok(None);
    }
    let mut alternates = read_reviews(&from, conference, log)?;
    alternates
        .retain(|spare| reviews.binary_search_by_key(&spare.pair, |review| review.pair).is_err());
    staged.write(&to, |out| out.write_all(upload(&alternates).as_bytes()))?;
    Ok(Some(to))
}

/// Writes headerless `paper,profile,score` for the pairs that may be assigned, and counts them.
pub(in crate::platform) fn write_affinities(
    conference: &Conference,
    scores: &Path,
    out: &Path,
) -> Result<usize, FormatError> {
    let roster = conference.roster();
    // OpenReview would take a spreadsheet guard as part of the id, so only ids that need none may pass.
    let is_plain = |id: &&String| {
        id.chars().all(|letter| letter.is_alphanumeric() || "~-_.@'+".contains(letter))
            && !id.starts_with(['@', '+'])
    };
    if let Some(id) = roster.papers().iter().chain(roster.reviewers()).find(|id| !is_plain(id)) {
        let expected = "a note's or profile's id";
        return Err(Fault::ForeignId { id: id.clone(), expected }.in_file(scores));
    }
    let (scores, mut count) = (read_scores(scores, roster)?, 0);
    write_atomically(out, |out| {
        let live = conference.submissions().iter().enumerate().filter(|(_, paper)| paper.is_live());
        for (row, paper) in live {
            let scores = scores.row(PaperId::new(row));
            for (column, reviewer) in roster.reviewers().iter().enumerate() {
                // An absent pair scores 0 there too.
                if let Some(score) =
                    scores.get(ReviewerId::new(column)).filter(|&score| score != 0.0)
                    && !conference.conflicts.contains(Pair::new(row, column))
                {
                    writeln!(out, "{},{reviewer},{score}", paper.id())?;
                    count += 1;
                }
            }
        }
        Ok(())
    })?;
    Ok(count)
}
