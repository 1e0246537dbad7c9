//! One open seat, and what each reviewer would add by taking it.

use erie_core::{Pair, PaperId, ReviewerId, mix};

use super::rulebook::{Judgements, Rulebook};
use super::seating::Panel;

/// The most candidates that a paper remembers.
const SHORTLIST: usize = 20;
/// How many of the best one reading of the row adds.
const FRESH: usize = 6;

/// A number for a paper's panel, from its gain and its breaches of the rules. As a *worth*, breaches never
/// add to it, and minus infinity rules the panel out.
pub(crate) trait Measure: Fn(PaperId, f64, i64) -> f64 + Sync {}

impl<F: Fn(PaperId, f64, i64) -> f64 + Sync> Measure for F {}

/// A reviewer whom a paper may take, and the gain of that pair.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub reviewer: ReviewerId,
    pub gain: f64,
}

impl Candidate {
    /// Moves to the head of a shortlist, from whose foot the stalest drops.
    pub(super) fn head(self, shortlist: &mut Vec<Self>) {
        shortlist.retain(|known| known.reviewer != self.reviewer);
        shortlist.truncate(SHORTLIST - 1);
        shortlist.insert(0, self);
    }
}

/// A panel with one seat open.
pub(super) struct Vacancy<'a, W> {
    pub seat: usize,
    paper: PaperId,
    holder: ReviewerId,
    others: Vec<ReviewerId>,
    others_gain: f64,
    others_breaches: i64,
    /// The panel's worth with the seat's present holder.
    present: f64,
    worth: &'a W,
    rules: &'a Rulebook<'a>,
    judgements: &'a Judgements,
}

impl<'a, W: Measure> Vacancy<'a, W> {
    pub(super) fn new(
        paper: PaperId,
        panel: &Panel,
        seat: usize,
        worth: &'a W,
        rules: &'a Rulebook<'a>,
        judgements: &'a Judgements,
    ) -> Self {
        let mut others = panel.reviewers.clone();
        let holder = others.swap_remove(seat);
        Self {
            others_gain: panel.gain() - panel.gains[seat],
            others_breaches: rules.breaches(paper, &others, judgements),
            present: worth(
                paper,
                panel.gain(),
                rules.breaches(paper, &panel.reviewers, judgements),
            ),
            seat,
            paper,
            holder,
            others,
            worth,
            rules,
            judgements,
        }
    }

    fn worth_with(&self, Candidate { reviewer, gain }: Candidate) -> f64 {
        let pair = Pair { paper: self.paper, reviewer };
        let added = self.rules.added_by(pair, &self.others, self.judgements);
        (self.worth)(self.paper, self.others_gain + gain, self.others_breaches + added)
    }

    /// The candidates who are not ruled out, and what each would add to the panel's worth.
    pub(super) fn offers(&self, shortlist: &[Candidate]) -> impl Iterator<Item = (Pair, f64)> {
        let outside =
            |c: &&Candidate| c.reviewer != self.holder && !self.others.contains(&c.reviewer);
        let offer = |&candidate: &Candidate| {
            let pair = Pair { paper: self.paper, reviewer: candidate.reviewer };
            (pair, self.worth_with(candidate) - self.present)
        };
        shortlist.iter().filter(outside).map(offer).filter(|offer| offer.1.is_finite())
    }

    /// What the best offer adds at these prices: the more, the likelier that the seat changes hands.
    pub(super) fn promise(&self, shortlist: &[Candidate], prices: &[f64]) -> f64 {
        let net = self.offers(shortlist).map(|(pair, adds)| adds - prices[pair.reviewer.index()]);
        net.fold(f64::NEG_INFINITY, f64::max) + prices[self.holder.index()]
    }

    /// Heads the shortlist with the best of the row for this seat at these prices, and one by `luck`.
    pub(super) fn renew(
        &self,
        shortlist: &mut Vec<Candidate>,
        row: &mut [f64],
        prices: &[f64],
        luck: u64,
    ) {
        for seated in self.others.iter().chain([&self.holder]) {
            row[seated.index()] = f64::NEG_INFINITY;
        }
        let candidate = |column| Candidate { reviewer: ReviewerId::new(column), gain: row[column] };
        // Ties go to whoever is read first, so each reading starts somewhere else.
        let first = mix(luck, 1) as usize % row.len();
        let mut best: Vec<(f64, Candidate)> = Vec::with_capacity(FRESH + 1);
        let mut bar = f64::NEG_INFINITY;
        for columns in [first..row.len(), 0..first] {
            for column in columns {
                let at_best = (self.worth)(self.paper, self.others_gain + row[column], 0);
                if at_best - prices[column] > bar {
                    let net = self.worth_with(candidate(column)) - prices[column];
                    if net > bar {
                        best.insert(
                            best.partition_point(|entry| entry.0 >= net),
                            (net, candidate(column)),
                        );
                        best.truncate(FRESH);
                        bar = best.get(FRESH - 1).map_or(bar, |last| last.0);
                    }
                }
            }
        }
        let stranger =
            Some(candidate(mix(luck, 2) as usize % row.len())).filter(|c| c.gain.is_finite());
        let fresh = stranger.into_iter().chain(best.into_iter().rev().map(|entry| entry.1));
        fresh.for_each(|candidate| candidate.head(shortlist));
    }
}
