//! Who takes part in one stage: the live papers, and the reviewers with the chosen role.

use std::collections::BTreeSet;

use erie_core::{Conference, Reviewer, Submission};

use crate::wording::{count, same_label, some_of};
use crate::{Error, Settings};

/// The part of `whole` that this stage assigns, and the other reviewers. Whatever is left out gets a note.
pub(crate) fn select(
    whole: Conference,
    settings: &Settings,
    notes: &mut Vec<String>,
) -> Result<(Conference, Vec<Reviewer>), Error> {
    let roles: BTreeSet<&str> =
        whole.reviewers().iter().flat_map(|r| &r.roles).map(String::as_str).collect();
    let roles = Vec::from_iter(roles);
    for role in settings.role.iter().chain(settings.roles.keys()) {
        if !roles.iter().any(|known| same_label(known, role)) {
            let expected = match roles.as_slice() {
                [] => "left unset, since no reviewer has a role".to_owned(),
                _ => format!("one that a reviewer has: {}", some_of(&roles)),
            };
            return Err(Error::setting("the role", format!("\"{role}\""), expected));
        }
    }
    if settings.role.is_none() && roles.len() > 1 {
        notes.push(format!(
            "Reviewers of every role take part ({}); set a role to choose one.",
            some_of(&roles)
        ));
    }
    let ended = whole.submissions().iter().filter(|paper| !paper.is_live());
    let ended: Vec<String> =
        ended.map(|paper| format!("{} ({})", paper.id(), paper.status)).collect();
    if !ended.is_empty() {
        notes.push(format!(
            "{} left out by status: {}.",
            count(ended.len(), "paper"),
            some_of(&ended)
        ));
    }

    let settled = whole.settled().len();
    let serves = |reviewer: &Reviewer| {
        settings
            .role
            .as_ref()
            .is_none_or(|role| reviewer.roles.iter().any(|own| same_label(own, role)))
    };
    let absent = whole.reviewers().iter().filter(|reviewer| !serves(reviewer)).cloned().collect();
    let mut chosen = whole.select(Submission::is_live, serves)?;
    let outside = settled - chosen.settled().len();
    if outside > 0 {
        let pairs = count(outside, "fixed or finished pair");
        notes.push(format!("{pairs} left out with a paper or reviewer that is not in this stage."));
    }
    set_reviews(&mut chosen, settings, notes);
    Ok((chosen, absent))
}

fn set_reviews(conference: &mut Conference, settings: &Settings, notes: &mut Vec<String>) {
    if let Some(reviews) = settings.reviews_of_role() {
        conference.submissions_mut().iter_mut().for_each(|paper| paper.reviews = Some(reviews));
    } else if let Some(usual) = settings.reviews {
        let differs = |paper: &&Submission| paper.reviews.is_some_and(|own| own != usual);
        let own = conference.submissions().iter().filter(differs).count();
        if own > 0 {
            notes.push(format!(
                "The reviews column of the submissions gives {} another number than {usual}, and is kept.",
                count(own, "paper")
            ));
        }
    }
}
