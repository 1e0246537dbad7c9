//! Why groups cannot be assigned, in words that hold however their loads were counted.

use erie_core::{Cause, Fix, Infeasibility, Roster, Shortage};

/// How many ids a sentence spells out.
const SHOWN: usize = 4;

/// Restates the impossibility of a problem that stands in for one whose rows are the groups of `roster`.
///
/// The stand-in's numbers are in its own units, so only who is short of what carries over.
pub fn in_terms_of_groups(proof: Infeasibility, roster: &Roster) -> Infeasibility {
    let restate = |cause: Cause| {
        let message = format!("for these groups, {}", describe(&cause, roster));
        Cause { needed: 0, available: 0, fixes: Vec::new(), message, ..cause }
    };
    Infeasibility { causes: proof.causes.into_iter().map(restate).collect() }
}

fn describe(cause: &Cause, roster: &Roster) -> String {
    let groups = some(cause.papers.iter().map(|&row| roster.paper(row)));
    let reviewers = some(cause.reviewers.iter().map(|&reviewer| roster.reviewer(reviewer)));
    let limited = some(cause.fixes.iter().filter_map(|fix| match *fix {
        Fix::MaxLoad(reviewer, _) | Fix::MinLoad(reviewer, _) => Some(roster.reviewer(reviewer)),
        Fix::Demand(..) => None,
    }));
    let fault = match cause.kind {
        Shortage::Reviewers if limited.is_empty() => {
            format!("too few reviewers may take {groups}; add reviewers")
        }
        Shortage::Reviewers => format!(
            "the reviewers who may take {groups} have too little room; raise the maximum load of {limited}"
        ),
        Shortage::Papers => {
            format!("too few groups may go to {reviewers}; lower their minimum loads")
        }
        Shortage::Fixed => {
            format!("fixing {reviewers} to {groups} passes a limit; free some of these pairs")
        }
        _ => {
            // The labels of rules stand in quotes, and are the user's own words.
            let reword = |(at, text): (usize, &str)| match at % 2 {
                0 => text.replace("paper", "group"),
                _ => text.to_owned(),
            };
            return Vec::from_iter(cause.message.split('"').enumerate().map(reword)).join("\"");
        }
    };
    format!("{fault}, or make the groups smaller")
}

/// "a, b, c", or the first few and how many more.
fn some<'a>(mut ids: impl Iterator<Item = &'a str>) -> String {
    let shown = Vec::from_iter(ids.by_ref().take(SHOWN)).join(", ");
    match ids.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
