//! The difference between two assignments, as messages to send.

use std::collections::BTreeMap;

use erie_core::{Assignment, PaperId, ReviewerId};

/// One review that changes hands, appears or goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    /// The paper.
    pub paper: PaperId,
    /// Who had it, unless the review is new.
    pub from: Option<ReviewerId>,
    /// Who gets it, unless the review is dropped.
    pub to: Option<ReviewerId>,
}

/// The fewest changes that turn `before` into `after`, by paper.
pub fn changes(before: &Assignment, after: &Assignment) -> Vec<Change> {
    let mut by_paper = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
    before
        .without(after)
        .for_each(|pair| by_paper.entry(pair.paper).or_default().0.push(pair.reviewer));
    after
        .without(before)
        .for_each(|pair| by_paper.entry(pair.paper).or_default().1.push(pair.reviewer));
    let of_paper = |(paper, (gone, new)): (PaperId, (Vec<_>, Vec<_>))| {
        let count = gone.len().max(new.len());
        (0..count).map(move |at| Change {
            paper,
            from: gone.get(at).copied(),
            to: new.get(at).copied(),
        })
    };
    by_paper.into_iter().flat_map(of_paper).collect()
}
