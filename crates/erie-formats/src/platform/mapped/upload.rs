//! The upload that a mapping's `[output]` describes.

use std::io;

use erie_core::Conference;

use crate::ids::PairLookup;
use crate::output::write_separated;
use crate::platform::changes::Ids;
use crate::platform::mapping::{Output, Value};
use crate::platform::review::Review;

/// The whole assignment or, if the platform takes removals, the changes.
pub(in crate::platform) fn upload(
    output: &Output,
    conference: &Conference,
    reviews: &[Review],
    removals: &[Ids],
) -> io::Result<String> {
    let lookup = PairLookup::new(conference.roster());
    let row = |paper: &str, reviewer: &str, score: Option<f64>, action: &str| -> Vec<String> {
        let title = lookup.papers.get(paper).map(|at| &conference.submissions()[at].document.title);
        let person = lookup.reviewers.get(reviewer).map(|at| &conference.reviewers()[at].person);
        let cell = |value: &Value| match value {
            Value::Paper => Some(paper.to_owned()),
            Value::Title => title.cloned(),
            Value::Reviewer => Some(reviewer.to_owned()),
            Value::Name => person.map(|person| person.name.clone()),
            Value::Email => person.map(|person| person.email.clone()),
            Value::Score => score.map(|score| score.to_string()),
            Value::Action => Some(action.to_owned()),
        };
        output.columns.iter().map(cell).map(Option::unwrap_or_default).collect()
    };
    let usual = || output.columns.iter().map(|value| format!("{value:?}").to_lowercase()).collect();
    let header =
        Some(output.header.clone().unwrap_or_else(usual)).filter(|names| !names.is_empty());
    let removed = output.remove.iter().flat_map(|action| {
        removals.iter().map(|(paper, reviewer)| row(paper, reviewer, None, action))
    });
    let added = reviews.iter().filter(|review| review.is_new || output.remove.is_none());
    let added = added.map(|review| row(review.paper, review.reviewer, review.score, &output.add));
    let mut bytes = Vec::new();
    write_separated(
        &mut bytes,
        output.separator as u8,
        header.into_iter().chain(removed).chain(added),
    )?;
    String::from_utf8(bytes).map_err(io::Error::other)
}
