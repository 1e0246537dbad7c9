//! A network's gains, one row at a time.

use erie_core::{Pair, PaperId};

use crate::flow::Network;

/// Reads the gain of every pair as the engine would.
pub(super) struct Gains<'a> {
    network: &'a Network<'a>,
    bonuses: Vec<(Pair, f64)>,
}

/// Room for one row, to be reused.
#[derive(Default)]
pub(super) struct RowBuffer {
    scores: Vec<f32>,
    gains: Vec<f64>,
}

impl<'a> Gains<'a> {
    pub(super) fn new(network: &'a Network<'a>) -> Self {
        let mut bonuses = network.bonuses.clone();
        bonuses.sort_by_key(|&(pair, _)| pair);
        Self { network, bonuses }
    }

    /// What a pair that carries flow gains.
    pub(super) fn of(&self, pair: Pair) -> f64 {
        let mut score = [self.network.problem.scores().get(pair)];
        if let Some(reshape) = self.network.reshape {
            reshape(pair.paper, &mut score);
        }
        let bonuses = self.bonuses_of(pair.paper).filter(|entry| entry.0 == pair);
        let weighted = self.network.weights[pair.paper.index()] * f64::from(score[0]);
        // A pin holds even where the pair is forbidden.
        bonuses.map(|entry| entry.1).sum::<f64>()
            + if weighted.is_finite() { weighted } else { 0.0 }
    }

    /// What `paper` gains by each reviewer; not finite where the pair is forbidden.
    pub(super) fn row<'b>(&self, paper: PaperId, buffer: &'b mut RowBuffer) -> &'b mut [f64] {
        let (network, RowBuffer { scores, gains }) = (self.network, buffer);
        scores.resize(network.loads.len(), 0.0);
        network.problem.scores().row(paper).copy_to(scores, f32::NEG_INFINITY);
        if let Some(reshape) = network.reshape {
            reshape(paper, scores);
        }
        let weight = network.weights[paper.index()];
        gains.clear();
        gains.extend(scores.iter().map(|&score| weight * f64::from(score)));
        for (pair, bonus) in self.bonuses_of(paper) {
            gains[pair.reviewer.index()] += bonus;
        }
        for reviewer in network.forbidden.reviewers_of(paper) {
            gains[reviewer.index()] = f64::NEG_INFINITY;
        }
        gains
    }

    fn bonuses_of(&self, paper: PaperId) -> impl Iterator<Item = &(Pair, f64)> {
        let first = self.bonuses.partition_point(|entry| entry.0.paper < paper);
        self.bonuses[first..].iter().take_while(move |entry| entry.0.paper == paper)
    }
}
