//! The problem as the search sees it: open seats, what is left of each load, and a shortlist a row.

use std::ops::Range;

use erie_core::{Assignment, Pair, PaperId, Problem, ReviewerId, Row, mix};
use rayon::prelude::*;

/// How many more reviewers a shortlist holds than its row has open seats.
const SPARE_CANDIDATES: usize = 24;

/// A reviewer whom a row may take.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub reviewer: usize,
    pub score: f32,
}

/// A row of the problem.
pub(crate) struct Group<'a> {
    /// Its open seats: its demand less its fixed reviewers.
    pub seats: Range<usize>,
    pub size: i64,
    /// The candidates of greatest benefit, best first.
    pub shortlist: Vec<Candidate>,
    scores: Row<'a>,
    /// Conflicts, and fixed reviewers, who cannot take a second seat. Ascending.
    barred: Vec<usize>,
}

impl Group<'_> {
    /// The reviewer as a candidate, unless they may not take an open seat.
    #[inline]
    pub(crate) fn candidate(&self, reviewer: usize) -> Option<Candidate> {
        let score = self.score(reviewer)?;
        (!self.bars(reviewer)).then_some(Candidate { reviewer, score })
    }

    #[inline]
    pub(crate) fn score(&self, reviewer: usize) -> Option<f32> {
        self.scores.get(ReviewerId::new(reviewer))
    }

    #[inline]
    pub(crate) fn bars(&self, reviewer: usize) -> bool {
        self.barred.binary_search(&reviewer).is_ok()
    }
}

/// A reviewer's limits, less their fixed pairs.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    pub min: i64,
    pub max: i64,
}

impl Limits {
    /// How far `load` lies outside the limits.
    #[inline]
    pub(crate) fn excess(self, load: i64) -> i64 {
        (load - self.max).max(self.min - load).max(0)
    }
}

pub(crate) struct Instance<'a> {
    pub problem: &'a Problem,
    pub groups: Vec<Group<'a>>,
    /// The row of each open seat.
    pub rows: Vec<usize>,
    pub limits: Vec<Limits>,
    /// What a unit of each reviewer's load is worth to other rows.
    pub prices: Vec<f32>,
    /// The score of the fixed pairs.
    pub settled: f64,
    /// The usual difference in benefit within a shortlist: the scale of the search's decisions.
    pub spread: f32,
}

impl<'a> Instance<'a> {
    pub(crate) fn new(problem: &'a Problem, prices: Vec<f32>, seed: u64) -> Self {
        let mut rows = Vec::new();
        let groups = problem.papers().map(|paper| Self::group(problem, paper, &mut rows)).collect();
        let taken = problem.workloads(problem.fixed());
        let limits = problem.loads().iter().zip(taken).map(|(load, taken)| Limits {
            min: i64::from(load.min) - taken as i64,
            max: i64::from(load.max) - taken as i64,
        });
        let settled = problem.total(problem.fixed());
        let mut instance =
            Self { problem, groups, rows, limits: limits.collect(), prices, settled, spread: 0.0 };
        let rows = (0..instance.groups.len()).into_par_iter();
        let shortlists: Vec<_> = rows.map(|row| instance.shortlist(row, seed)).collect();
        for (group, shortlist) in instance.groups.iter_mut().zip(shortlists) {
            group.shortlist = shortlist;
        }
        instance.spread = instance.mean_spread();
        instance
    }

    /// Makes a row, and appends its open seats to `rows`.
    fn group(problem: &'a Problem, paper: PaperId, rows: &mut Vec<usize>) -> Group<'a> {
        let (row, fixed) = (paper.index(), problem.fixed().reviewers_of(paper));
        let open = (problem.demands()[row] as usize).saturating_sub(fixed.len());
        let seats = rows.len()..rows.len() + open;
        rows.resize(seats.end, row);
        let mut barred: Vec<_> =
            fixed.chain(problem.conflicts().reviewers_of(paper)).map(ReviewerId::index).collect();
        barred.sort_unstable();
        let (size, scores) = (i64::from(problem.sizes()[row]), problem.scores().row(paper));
        Group { seats, size, shortlist: Vec::new(), scores, barred }
    }

    /// The row that a seat belongs to.
    #[inline]
    pub(crate) fn group_of(&self, seat: usize) -> &Group<'a> {
        &self.groups[self.rows[seat]]
    }

    /// The matching degree, less the price of the load that the row would take.
    #[inline]
    pub(crate) fn benefit(&self, group: &Group, candidate: Candidate) -> f32 {
        candidate.score - group.size as f32 * self.prices[candidate.reviewer]
    }

    /// Everyone whom a row may take.
    pub(crate) fn candidates<'b>(&self, group: &'b Group) -> impl Iterator<Item = Candidate> + 'b {
        (0..self.limits.len()).filter_map(|reviewer| group.candidate(reviewer))
    }

    /// The fixed pairs, and each open seat with its holder.
    pub(crate) fn assignment(&self, holders: impl Iterator<Item = usize>) -> Assignment {
        let open = self.rows.iter().zip(holders).map(|(&row, reviewer)| Pair::new(row, reviewer));
        open.chain(self.problem.fixed().iter()).collect()
    }

    fn shortlist(&self, row: usize, seed: u64) -> Vec<Candidate> {
        let group = &self.groups[row];
        let fits = |candidate: &Candidate| group.size <= self.limits[candidate.reviewer].max;
        let mut all: Vec<_> = self.candidates(group).filter(fits).collect();
        // Each row breaks ties its own way, or all would crowd onto the same few reviewers.
        let tie = |candidate: &Candidate| mix(mix(seed, row as u64), candidate.reviewer as u64);
        let best_first = |a: &Candidate, b: &Candidate| {
            let order = self.benefit(group, *b).total_cmp(&self.benefit(group, *a));
            order.then_with(|| tie(a).cmp(&tie(b)))
        };
        let length = group.seats.len() + SPARE_CANDIDATES;
        if all.len() > length {
            all.select_nth_unstable_by(length, best_first);
            all = all[..length].to_vec();
        }
        all.sort_unstable_by(best_first);
        all
    }

    fn mean_spread(&self) -> f32 {
        let spread = |group: &Group| {
            let (&best, &worst) = (group.shortlist.first()?, group.shortlist.last()?);
            Some(f64::from(self.benefit(group, best) - self.benefit(group, worst)))
        };
        let sum: f64 = self.groups.iter().filter_map(spread).sum();
        let range = self.problem.scores().range();
        let scales = [(sum / self.groups.len() as f64) as f32, range.end() - range.start()];
        scales.into_iter().find(|scale| scale.is_normal()).unwrap_or(1.0)
    }
}
