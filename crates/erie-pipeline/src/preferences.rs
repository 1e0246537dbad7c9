//! Joins bids and topics to the text score.
//!
//! ```text
//! score = text + lead × (weights.bids × bid × knowledge + weights.topics × shared topics)
//! ```
//!
//! `lead` is how far a paper's best reviewer stands above its average one, on average, so the weights mean the
//! same for every model. `bid` runs from -1 to 1. `knowledge` damps eager bids only: it falls from 1, halfway
//! down from the paper's best reviewer, to 0 at its average one, so no bid buys an unfamiliar paper. Where a
//! paper or reviewer has no text, bids and topics take over the text's share.

use std::collections::BTreeMap;

use erie_core::{Bid, Conference, InputError, Pair, PaperId, ReviewerId, Row, Scores};
use erie_text::Scored;
use rayon::prelude::*;

use crate::Weights;

/// What reviewers said that they want, by paper.
pub(crate) struct Preferences {
    /// The weight of a signal that the conference lacks is 0.
    weights: Weights,
    /// For each paper, columns and their bids from -1 to 1.
    bids: Vec<Vec<(usize, f32)>>,
    /// For each paper, its topics as positions in `declared`.
    topics: Vec<Vec<usize>>,
    /// For each topic, the columns of those who declared it.
    declared: Vec<Vec<usize>>,
}

impl Preferences {
    pub(crate) fn of(conference: &Conference, mut weights: Weights) -> Self {
        let mut positions = BTreeMap::new();
        let mut number = |topics: &[String]| {
            let mut own = Vec::new();
            for topic in topics {
                let next = positions.len();
                own.push(*positions.entry(topic.trim().to_lowercase()).or_insert(next));
            }
            own.sort_unstable();
            own.dedup();
            own
        };
        let topics: Vec<_> =
            conference.submissions().iter().map(|paper| number(&paper.topics)).collect();
        let interests: Vec<_> =
            conference.reviewers().iter().map(|reviewer| number(&reviewer.topics)).collect();
        let mut declared = vec![Vec::new(); positions.len()];
        for (column, own) in interests.iter().enumerate() {
            own.iter().for_each(|&topic| declared[topic].push(column));
        }
        let bids = normalised_bids(conference);
        if bids.iter().all(Vec::is_empty) {
            weights.bids = 0.0;
        }
        if topics.iter().flatten().all(|&topic| declared[topic].is_empty()) {
            weights.topics = 0.0;
        }
        Self { weights, bids, topics, declared }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.weights.bids + self.weights.topics == 0.0
    }

    /// States the weights, if they come into play.
    pub(crate) fn note(&self) -> Option<String> {
        let signals = [("bids", self.weights.bids), ("topics", self.weights.topics)];
        let used = signals.iter().filter(|(_, weight)| *weight > 0.0);
        let used: Vec<_> = used.map(|(name, weight)| format!("{name} (weight {weight})")).collect();
        (!used.is_empty()).then(|| format!("The scores include {}.", used.join(" and ")))
    }

    /// The joined table, sparse if the text's is.
    pub(crate) fn join(&self, text: &Scored) -> Result<Scores, InputError> {
        let table = &text.scores;
        if self.is_empty() {
            return Ok(table.clone());
        }
        let (papers, reviewers) = (table.papers(), table.reviewers());
        let standings: Vec<Standing> =
            (0..papers).into_par_iter().map(|row| Standing::of(table, row)).collect();
        let lead = standings.iter().map(|standing| standing.lead / papers as f32).sum();
        let lead = if lead > 0.0 { lead } else { 1.0 };
        let joined_row = |row: usize, out: &mut [f32]| {
            table.row(PaperId::new(row)).copy_to(out, f32::NAN);
            self.add_to(out, row, text, standings[row], lead);
        };
        if let Row::Sparse { absent, .. } = table.row(PaperId(0)) {
            let exceptions = (0..papers).into_par_iter().flat_map_iter(|row| {
                let mut scores = vec![0.0; reviewers];
                joined_row(row, &mut scores);
                let entries = scores
                    .into_iter()
                    .enumerate()
                    .map(move |(column, s)| (Pair::new(row, column), s));
                entries.filter(move |&(_, score)| !score.is_nan() && Some(score) != absent)
            });
            return Scores::sparse(papers, reviewers, exceptions.collect(), absent);
        }
        let mut values = vec![0.0; papers * reviewers];
        values.par_chunks_mut(reviewers).enumerate().for_each(|(row, out)| joined_row(row, out));
        Scores::dense(papers, reviewers, values)
    }

    fn add_to(&self, scores: &mut [f32], row: usize, text: &Scored, standing: Standing, lead: f32) {
        let Weights { bids, topics } = self.weights;
        let in_play = bids + topics;
        let blank_paper = text.blank_papers.binary_search(&PaperId::new(row)).is_ok();
        let is_blank = |column| {
            blank_paper || text.blank_reviewers.binary_search(&ReviewerId::new(column)).is_ok()
        };
        let worth = |column| if is_blank(column) { lead * (1.0 + in_play) / in_play } else { lead };
        for &(column, bid) in &self.bids[row] {
            let behind = (standing.best - scores[column]) / standing.lead.max(lead);
            let knowledge = if bid < 0.0 || is_blank(column) {
                1.0
            } else {
                (2.0 * (1.0 - behind)).clamp(0.0, 1.0)
            };
            scores[column] += worth(column) * bids * bid * knowledge;
        }
        let share = topics / self.topics[row].len() as f32;
        for &column in self.topics[row].iter().flat_map(|&topic| &self.declared[topic]) {
            scores[column] += worth(column) * share;
        }
    }
}

/// A paper's best text score, and how far that is above its average.
#[derive(Clone, Copy)]
struct Standing {
    best: f32,
    lead: f32,
}

impl Standing {
    fn of(table: &Scores, row: usize) -> Self {
        let mut scores = vec![0.0; table.reviewers()];
        table.row(PaperId::new(row)).copy_to(&mut scores, *table.range().start());
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        let behind: f64 = scores.iter().map(|&score| f64::from(best) - f64::from(score)).sum();
        Self { best, lead: (behind / scores.len() as f64) as f32 }
    }
}

/// Bids by paper. Each reviewer's own numbers are scaled so that their highest is 1 and their lowest -1.
fn normalised_bids(conference: &Conference) -> Vec<Vec<(usize, f32)>> {
    let (papers, reviewers) = (conference.submissions().len(), conference.reviewers().len());
    let bids = conference.bids.iter().filter(|(pair, _)| {
        pair.paper.index() < papers
            && pair.reviewer.index() < reviewers
            && !conference.conflicts.contains(*pair)
    });
    let mut extremes = vec![[0.0f32; 2]; reviewers];
    for &(pair, bid) in bids.clone() {
        if let Bid::Number(number) = bid {
            let extreme = &mut extremes[pair.reviewer.index()][usize::from(number < 0.0)];
            *extreme = extreme.max(number.abs());
        }
    }
    let mut by_paper = vec![Vec::new(); papers];
    for &(pair, bid) in bids {
        let level = match bid {
            Bid::Level(level) => level.clamp(-1.0, 1.0),
            Bid::Number(number) => {
                number / extremes[pair.reviewer.index()][usize::from(number < 0.0)]
            }
            Bid::Refusal => -1.0,
        };
        if level.is_normal() {
            by_paper[pair.paper.index()].push((pair.reviewer.index(), level));
        }
    }
    by_paper
}
