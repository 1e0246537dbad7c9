//! Causes as short sentences, in the user's ids.

use erie_core::{Cause, Fix, Problem, Shortage};

/// How many ids or changes a sentence spells out.
const SHOWN: usize = 4;

/// A cause of any kind but a rule, with its fix.
pub(super) fn describe(cause: &Cause, problem: &Problem) -> String {
    let (papers, reviewers) = (papers(cause, problem), reviewers(cause, problem));
    let Cause { needed, available, .. } = *cause;
    let reviews = count(needed, "review");
    let what = match (cause.kind, &cause.fixes[..]) {
        (Shortage::Fixed, [Fix::Demand(..)]) => {
            format!("{papers} takes {}, but is fixed to {reviewers}", count(available, "review"))
        }
        (Shortage::Fixed, _) => {
            format!("{reviewers} has a maximum load of {available}, but is fixed to {papers}")
        }
        (Shortage::Papers, _) => {
            let open = match cause.papers.len() {
                0 => "no paper may go to them".to_owned(),
                all if all == problem.papers().len() => {
                    format!("{papers} can give them only {available}")
                }
                _ => format!("only {papers} may go to them, with room for {available}"),
            };
            format!("{reviewers} must write at least {reviews}, but {open}")
        }
        _ => {
            let (need, them) =
                if cause.papers.len() == 1 { ("needs", "it") } else { ("need", "them") };
            let room = match cause.reviewers.len() {
                0 => format!("nobody may take {them}"),
                all if all == problem.reviewers().len() => {
                    format!("{reviewers} can give only {available}")
                }
                _ => format!("only {reviewers} may take {them}, with room for {available}"),
            };
            format!("{papers} {need} {reviews}, but {room}")
        }
    };
    format!("{what}; {}", remedy(cause, problem))
}

/// The rules on a minimum cut, by name. Without any, the solver's own limits on pairs are at fault.
pub(super) fn describe_rules(names: &[&str], cause: &Cause, problem: &Problem) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("\"{name}\"")).collect();
    let (rules, papers) = (some(quoted.iter().map(String::as_str)), papers(cause, problem));
    let short = match cause.needed - cause.available {
        0 => String::new(),
        missing => format!(", and {} would stay unfilled", count(missing, "review")),
    };
    match names.len() {
        0 => format!(
            "the limits on single pairs cannot hold with the loads{short}; relax those limits or the loads"
        ),
        1 => format!(
            "the rule {rules} cannot hold on {papers}{short}; relax it, or add reviewers or room that it allows"
        ),
        _ => format!(
            "the rules {rules} cannot all hold on {papers}{short}; relax one, or add reviewers or room that they allow"
        ),
    }
}

fn remedy(cause: &Cause, problem: &Problem) -> String {
    let roster = problem.roster();
    let change = |fix: &Fix| match *fix {
        Fix::MaxLoad(r, to) => (
            "raise the maximum load",
            "reviewer",
            roster.reviewer(r),
            problem.loads()[r.index()].max,
            to,
        ),
        Fix::MinLoad(r, to) => (
            "lower the minimum load",
            "reviewer",
            roster.reviewer(r),
            problem.loads()[r.index()].min,
            to,
        ),
        Fix::Demand(p, to) => {
            let from = problem.demands()[p.index()];
            (
                if to < from { "lower the reviews" } else { "raise the reviews" },
                "paper",
                roster.paper(p),
                from,
                to,
            )
        }
    };
    let changes: Vec<_> = cause.fixes.iter().map(change).collect();
    let phrases = changes.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        let (action, noun, ..) = alike[0];
        if alike.len() <= SHOWN {
            let each: Vec<_> =
                alike.iter().map(|(_, _, id, _, to)| format!("{id} to {to}")).collect();
            return format!("{action} of {}", some(each.iter().map(String::as_str)));
        }
        let who = group(noun, alike.iter().map(|change| change.2), usize::MAX);
        let sum: u64 = alike.iter().map(|&(.., from, to)| u64::from(from.abs_diff(to))).sum();
        let each =
            if sum == alike.len() as u64 { "1 each".to_owned() } else { format!("{sum} in all") };
        format!("{action} of {who} by {each}")
    });
    let remedy = phrases.collect::<Vec<_>>().join(", and ");
    if cause.kind == Shortage::Fixed {
        format!("free some of these pairs, or {remedy}")
    } else {
        remedy
    }
}

fn papers(cause: &Cause, problem: &Problem) -> String {
    group("paper", cause.papers.iter().map(|&p| problem.roster().paper(p)), problem.papers().len())
}

fn reviewers(cause: &Cause, problem: &Problem) -> String {
    let ids = cause.reviewers.iter().map(|&r| problem.roster().reviewer(r));
    group("reviewer", ids, problem.reviewers().len())
}

/// "paper a", "3 papers (a, b and c)" or, if they are `all` that there are, "the 40 papers".
fn group<'a>(noun: &str, ids: impl ExactSizeIterator<Item = &'a str>, all: usize) -> String {
    match ids.len() {
        1 => format!("{noun} {}", some(ids)),
        size if size == all => format!("the {size} {noun}s"),
        size => format!("{size} {noun}s ({})", some(ids)),
    }
}

/// "a, b and c", or the first few and how many more.
fn some<'a>(items: impl ExactSizeIterator<Item = &'a str>) -> String {
    let total = items.len();
    let mut shown: Vec<_> = items.take(SHOWN).map(str::to_owned).collect();
    if total > SHOWN {
        shown[SHOWN - 1] = format!("{} more", total - SHOWN + 1);
    }
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
