//! Each paper's best reviewers, read with the same scans that feed the flow.

use erie_core::{PaperId, Prices, ReviewerId, mix};
use rayon::prelude::*;

use super::Network;
use super::gains::{Gains, Offers};
use super::shortlist::Shortlist;

impl Network<'_> {
    /// For each paper, up to `count` reviewers who are neither forbidden nor pinned, by falling gain.
    /// `demote` marks those who come after all the others on a paper.
    pub(crate) fn rank(
        &self,
        count: usize,
        demote: impl Fn(PaperId, &mut [bool]) + Sync,
    ) -> Vec<Vec<ReviewerId>> {
        /// More than any two gains differ by.
        const PENALTY: i64 = 1 << 53;
        let gains = Gains::new(self);
        let (scale, reviewers) = (Prices::finest_step(gains.magnitude).recip(), self.loads.len());
        let buffers = || {
            (Offers::default(), Shortlist::default(), vec![false; reviewers], vec![0; reviewers])
        };
        let papers = (0..self.demands.len()).into_par_iter().with_min_len(gains.rows_per_task());
        let ranked = papers.map_init(buffers, |(offers, shortlist, demoted, prices), paper| {
            demote(PaperId::new(paper), demoted);
            prices
                .iter_mut()
                .zip(&*demoted)
                .for_each(|(price, &d)| *price = i64::from(d) * PENALTY);
            gains.offer(paper, None, scale, prices, offers);
            let seed = mix(0, paper as u64);
            shortlist.fill(&gains, offers, count.min(reviewers), seed);
            shortlist.sort(seed);
            shortlist.entries.iter().take(count).map(|&(column, _)| ReviewerId(column)).collect()
        });
        ranked.collect()
    }
}
