//! Walks from what a greatest flow leaves undone to the groups at fault, and finds their fixes.

use erie_core::{Assignment, Cause, Fix, Pair, PaperId, ReviewerId, Row, Shortage};

use super::walk::walk;
use super::{cause, distinct};
use crate::flow::Network;

/// A greatest flow, and the limits as the fixes found so far leave them.
pub(super) struct Shortfall<'a> {
    network: &'a Network<'a>,
    held: &'a Assignment,
    papers_of: Vec<Vec<PaperId>>,
    /// The reviews that fixes have added to each reviewer.
    added: Vec<u32>,
}

impl<'a> Shortfall<'a> {
    pub(super) fn new(network: &'a Network<'a>, held: &'a Assignment) -> Self {
        let mut papers_of = vec![Vec::new(); network.loads.len()];
        held.iter().for_each(|pair| papers_of[pair.reviewer.index()].push(pair.paper));
        Self { network, held, added: vec![0; papers_of.len()], papers_of }
    }

    fn load(&self, reviewer: ReviewerId) -> u32 {
        self.papers_of[reviewer.index()].len() as u32 + self.added[reviewer.index()]
    }

    fn lacks(&self, paper: PaperId) -> u32 {
        self.network.demands[paper.index()].saturating_sub(self.held.row(paper).len() as u32)
    }

    /// Papers and reviewers whose fixed pairs alone are too many.
    pub(super) fn overfixed(&self) -> Vec<Cause> {
        let Network { problem, demands, loads, .. } = self.network;
        let mut causes = Vec::new();
        for (paper, &demand) in problem.papers().zip(demands) {
            let reviewers: Vec<_> = self.held.reviewers_of(paper).collect();
            let count = reviewers.len() as u32;
            if count > demand {
                let (counts, fix) = ((count.into(), demand.into()), Fix::Demand(paper, count));
                causes.push(cause(Shortage::Fixed, (vec![paper], reviewers), counts, vec![fix]));
            }
        }
        for (reviewer, limit) in problem.reviewers().zip(loads) {
            let (papers, count) = (&self.papers_of[reviewer.index()], self.load(reviewer));
            if count > limit.max {
                let (counts, fix) =
                    ((count.into(), limit.max.into()), Fix::MaxLoad(reviewer, count));
                causes.push(cause(
                    Shortage::Fixed,
                    (papers.clone(), vec![reviewer]),
                    counts,
                    vec![fix],
                ));
            }
        }
        causes
    }

    /// Groups of papers that need more than their reviewers can give.
    pub(super) fn short_of_reviewers(&mut self) -> Vec<Cause> {
        let network = self.network;
        let mut row = Vec::new();
        let starts =
            network.problem.papers().filter(|&paper| self.lacks(paper) > 0).map(PaperId::index);
        let groups = walk(
            (network.demands.len(), network.loads.len()),
            starts.collect(),
            |paper, out| self.candidates(PaperId::new(paper), &mut row, out),
            |reviewer, out| {
                let movable = |paper: &usize| !network.pinned.contains(Pair::new(*paper, reviewer));
                out.extend(
                    self.papers_of[reviewer].iter().map(|paper| paper.index()).filter(movable),
                );
            },
        );
        let describe = |(papers, reviewers): (Vec<usize>, Vec<usize>)| {
            let papers: Vec<_> = papers.into_iter().map(PaperId::new).collect();
            let serving = papers.iter().flat_map(|&paper| self.held.reviewers_of(paper));
            let reviewers = distinct(reviewers.into_iter().map(ReviewerId::new).chain(serving));
            let needed =
                papers.iter().map(|paper| u64::from(network.demands[paper.index()])).sum::<u64>();
            let lacking = papers.iter().map(|&paper| u64::from(self.lacks(paper))).sum::<u64>();
            let fixes = self.make_room(&papers);
            cause(Shortage::Reviewers, (papers, reviewers), (needed, needed - lacking), fixes)
        };
        groups.into_iter().map(describe).collect()
    }

    /// Gives each missing review to the candidate who is stretched least, or drops it if there is none.
    fn make_room(&mut self, papers: &[PaperId]) -> Vec<Fix> {
        let (mut fixes, mut raised) = (Vec::new(), Vec::new());
        let (mut row, mut candidates) = (Vec::new(), Vec::new());
        for &paper in papers {
            let lacks = self.lacks(paper) as usize;
            if lacks == 0 {
                continue;
            }
            candidates.clear();
            self.candidates(paper, &mut row, &mut candidates);
            if candidates.len() > lacks {
                // Someone with a maximum of 0 has declined, and is asked last.
                let stretch = |&r: &usize| (self.network.loads[r].max == 0, self.added[r], r);
                candidates.select_nth_unstable_by_key(lacks, stretch);
                candidates.truncate(lacks);
            } else if candidates.len() < lacks {
                fixes.push(Fix::Demand(
                    paper,
                    (self.held.row(paper).len() + candidates.len()) as u32,
                ));
            }
            candidates.iter().for_each(|&reviewer| self.added[reviewer] += 1);
            raised.extend(candidates.iter().copied().map(ReviewerId::new));
        }
        fixes.extend(distinct(raised).into_iter().map(|r| Fix::MaxLoad(r, self.load(r))));
        fixes
    }

    /// Groups of reviewers whose minimums need more than their papers can give.
    pub(super) fn short_of_papers(&self) -> Vec<Cause> {
        let network = self.network;
        let min = |reviewer: ReviewerId| network.loads[reviewer.index()].min;
        let lacks = |reviewer| min(reviewer).saturating_sub(self.load(reviewer));
        let starts = network.problem.reviewers().filter(|&r| lacks(r) > 0).map(ReviewerId::index);
        let mut closed_to = self.papers_of.clone();
        network.forbidden.iter().for_each(|pair| closed_to[pair.reviewer.index()].push(pair.paper));
        let (scores, mut is_open) = (network.problem.scores(), vec![true; network.demands.len()]);
        let groups = walk(
            (network.loads.len(), network.demands.len()),
            starts.collect(),
            |reviewer, out| {
                let closed = || closed_to[reviewer].iter().map(|paper| paper.index());
                closed().for_each(|paper| is_open[paper] = false);
                let is_scored = |paper| {
                    scores.row(PaperId::new(paper)).get(ReviewerId::new(reviewer)).is_some()
                };
                out.extend((0..is_open.len()).filter(|&paper| is_open[paper] && is_scored(paper)));
                closed().for_each(|paper| is_open[paper] = true);
            },
            |paper, out| {
                let movable = self
                    .held
                    .row(PaperId::new(paper))
                    .iter()
                    .filter(|&&p| !network.pinned.contains(p));
                out.extend(movable.map(|pair| pair.reviewer.index()));
            },
        );
        let describe = |(reviewers, papers): (Vec<usize>, Vec<usize>)| {
            let reviewers: Vec<_> = reviewers.into_iter().map(ReviewerId::new).collect();
            let served = reviewers.iter().flat_map(|r| self.papers_of[r.index()].iter().copied());
            let papers = distinct(papers.into_iter().map(PaperId::new).chain(served));
            let needed = reviewers.iter().map(|&r| u64::from(min(r))).sum::<u64>();
            let lacking = reviewers.iter().map(|&r| u64::from(lacks(r))).sum::<u64>();
            let short = reviewers.iter().filter(|&&r| lacks(r) > 0);
            let fixes = short.map(|&r| Fix::MinLoad(r, self.load(r))).collect();
            cause(Shortage::Papers, (papers, reviewers), (needed, needed - lacking), fixes)
        };
        groups.into_iter().map(describe).collect()
    }

    /// Appends the reviewers who may take `paper` and do not hold it. `row` is scratch space.
    fn candidates(&self, paper: PaperId, row: &mut Vec<bool>, out: &mut Vec<usize>) {
        let Network { problem, forbidden, loads, .. } = self.network;
        let closed = forbidden.row(paper).iter().chain(self.held.row(paper));
        row.resize(loads.len(), true);
        closed.clone().for_each(|pair| row[pair.reviewer.index()] = false);
        match problem.scores().row(paper) {
            Row::Sparse { reviewers, absent: None, .. } => {
                out.extend(reviewers.iter().map(|r| r.index()).filter(|&r| row[r]));
            }
            _ => out.extend((0..loads.len()).filter(|&r| row[r])),
        }
        closed.for_each(|pair| row[pair.reviewer.index()] = true);
    }
}
