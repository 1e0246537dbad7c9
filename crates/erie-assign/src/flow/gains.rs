//! One paper's gains less the reviewers' prices, computed from the table each time they are needed.

use erie_core::{Pair, PaperId, ReviewerId, Row};
use pulp::Arch;

use super::Network;

/// A number in which gains and prices are reckoned: whole steps for exact work, `f32` for estimates.
pub(super) trait Value: Copy + Default + PartialOrd + Send + Sync {
    /// This and anything lower marks a pair that is not on offer.
    const NONE: Self;

    /// `score × factor − price`.
    fn net(score: f32, factor: f64, price: Self) -> Self;

    fn plus(self, bonus: f64) -> Self;
}

impl Value for i64 {
    const NONE: Self = -3 << 60;

    /// Adding 1.5 × 2⁵² leaves the rounded product in the low bits, and sends minus infinity below `NONE`.
    #[inline(always)]
    fn net(score: f32, factor: f64, price: Self) -> Self {
        const SHIFT: f64 = (3u64 << 51) as f64;
        (f64::from(score) * factor + SHIFT).to_bits() as i64 - SHIFT.to_bits() as i64 - price
    }

    fn plus(self, bonus: f64) -> Self {
        self + bonus.round() as i64
    }
}

impl Value for f32 {
    const NONE: Self = -1e30;

    /// Estimates are scaled to about 1, so capping an outlier keeps its order and every sum finite.
    #[inline(always)]
    fn net(score: f32, factor: f64, price: Self) -> Self {
        const CAP: f32 = 1e6;
        let gain = score * (factor as f32).max(f32::MIN_POSITIVE);
        (if gain < CAP { gain } else { CAP }) - price
    }

    fn plus(self, bonus: f64) -> Self {
        self + bonus as f32
    }
}

/// A network's exceptions to its table, by paper.
pub(super) struct Gains<'a> {
    pub network: &'a Network<'a>,
    /// A bound on the absolute value of every gain.
    pub magnitude: f64,
    barred: ByPaper<()>,
    bonuses: ByPaper<f64>,
    arch: Arch,
}

/// The values of some of one paper's reviewers, and the buffers that made them.
#[derive(Default)]
pub(super) struct Offers<V> {
    pub values: Vec<V>,
    /// The reviewer at each position, ascending; empty if every reviewer is at their own.
    columns: Vec<ReviewerId>,
    scores: Vec<f32>,
    prices: Vec<V>,
}

impl<V: Value> Offers<V> {
    pub(super) fn is_whole(&self) -> bool {
        self.columns.is_empty()
    }

    #[inline]
    pub(super) fn column(&self, position: usize) -> usize {
        if self.is_whole() { position } else { self.columns[position].index() }
    }

    #[inline]
    pub(super) fn withdraw(&mut self, column: usize) -> Option<V> {
        self.value_mut(column).map(|value| std::mem::replace(value, V::NONE))
    }

    #[inline]
    fn value_mut(&mut self, column: usize) -> Option<&mut V> {
        let position = match self.is_whole() {
            true => column,
            false => self.columns.binary_search(&ReviewerId::new(column)).ok()?,
        };
        self.values.get_mut(position)
    }
}

impl<'a> Gains<'a> {
    pub(super) fn new(network: &'a Network<'a>) -> Self {
        let papers = network.demands.len();
        let barred = network.forbidden.iter().chain(network.pinned.iter()).map(|pair| (pair, ()));
        let mut gains = Self {
            network,
            magnitude: 0.0,
            barred: ByPaper::new(papers, barred),
            bonuses: ByPaper::new(papers, network.bonuses.iter().copied()),
            arch: Arch::new(),
        };
        gains.magnitude = gains.measure();
        gains
    }

    /// Runs `kernel` with the widest SIMD instructions that this processor has.
    #[inline(always)]
    pub(super) fn simd<T>(&self, kernel: impl FnOnce() -> T) -> T {
        self.arch.dispatch(kernel)
    }

    /// How many rows are worth handing to another thread.
    pub(super) fn rows_per_task(&self) -> usize {
        (1 << 18) / (self.network.loads.len() + 1) + 1
    }

    fn measure(&self) -> f64 {
        let mut offers = Offers::<f32>::default();
        let of_paper = |paper: usize| {
            let largest = match self.network.reshape {
                None => self.network.problem.scores().magnitude(),
                Some(_) => {
                    let scores = self.scores(paper, None, &mut offers.columns, &mut offers.scores);
                    // Floats without their sign order as their bits do, and integer maxima vectorise.
                    let bits =
                        |score: &f32| if score.is_finite() { score.abs().to_bits() } else { 0 };
                    f64::from(f32::from_bits(scores.iter().map(bits).max().unwrap_or(0)))
                }
            };
            let of_pairs = self.bonuses.row(paper).chunk_by(|a, b| a.0 == b.0);
            let bonuses = of_pairs.map(|same| same.iter().map(|(_, bonus)| bonus.abs()).sum());
            largest * self.network.weights[paper] + bonuses.fold(0.0, f64::max)
        };
        (0..self.network.demands.len()).map(of_paper).fold(0.0, f64::max)
    }

    /// Fills `offers` with `scale × gain − price` for the reviewers in `among`, or for all.
    /// Forbidden and pinned pairs are not on offer.
    pub(super) fn offer<V: Value>(
        &self,
        paper: usize,
        among: Option<&[ReviewerId]>,
        scale: f64,
        prices: &[V],
        offers: &mut Offers<V>,
    ) {
        // Never zero, which would turn a forbidden pair's minus infinity into NaN.
        let factor = (scale * self.network.weights[paper]).max(1e-200);
        let scores = self.scores(paper, among, &mut offers.columns, &mut offers.scores);
        offers.prices.clear();
        offers.prices.extend(offers.columns.iter().map(|column| prices[column.index()]));
        let prices = if offers.columns.is_empty() { prices } else { &offers.prices };
        offers.values.resize(scores.len(), V::NONE);
        let values = &mut offers.values[..];
        self.simd(
            #[inline(always)]
            move || {
                for ((value, &score), &price) in values.iter_mut().zip(scores).zip(prices) {
                    *value = V::net(score, factor, price);
                }
            },
        );
        for &(column, bonus) in self.bonuses.row(paper) {
            if let Some(value) = offers.value_mut(column.index()) {
                *value = value.plus(bonus * scale);
            }
        }
        self.barred.row(paper).iter().for_each(|(column, ())| _ = offers.withdraw(column.index()));
    }

    /// The reshaped scores, borrowed from the table if possible. `columns` gets their reviewers.
    fn scores<'b>(
        &'b self,
        paper: usize,
        among: Option<&[ReviewerId]>,
        columns: &mut Vec<ReviewerId>,
        copy: &'b mut Vec<f32>,
    ) -> &'b [f32] {
        let (paper, table) = (PaperId::new(paper), self.network.problem.scores());
        columns.clear();
        match (table.row(paper), among) {
            (Row::Dense(scores), None) if self.network.reshape.is_none() => return scores,
            (Row::Sparse { reviewers, values, absent: None }, None) => {
                columns.extend(reviewers);
                values.clone_into(copy);
            }
            (row, None) => {
                copy.resize(table.reviewers(), 0.0);
                row.copy_to(copy, f32::NEG_INFINITY);
            }
            (row, Some(among)) => {
                copy.clear();
                for (reviewer, score) in among.iter().filter_map(|&r| Some((r, row.get(r)?))) {
                    columns.push(reviewer);
                    copy.push(score);
                }
            }
        }
        if let Some(reshape) = self.network.reshape {
            reshape(paper, copy);
        }
        copy
    }
}

/// Values on a few pairs, found by paper in constant time.
struct ByPaper<T> {
    starts: Vec<usize>,
    entries: Vec<(ReviewerId, T)>,
}

impl<T> ByPaper<T> {
    fn new(papers: usize, entries: impl Iterator<Item = (Pair, T)>) -> Self {
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| entry.0);
        let mut starts = vec![0; papers + 1];
        entries.iter().for_each(|(pair, _)| starts[pair.paper.index() + 1] += 1);
        (0..papers).for_each(|paper| starts[paper + 1] += starts[paper]);
        Self { starts, entries: entries.into_iter().map(|(pair, t)| (pair.reviewer, t)).collect() }
    }

    fn row(&self, paper: usize) -> &[(ReviewerId, T)] {
        &self.entries[self.starts[paper]..self.starts[paper + 1]]
    }
}
