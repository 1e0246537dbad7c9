//! An assignment that improves by rounds, each of which is one small flow.
//!
//! In a round every paper opens one of its seats and keeps the others. Whatever a panel is worth, its
//! worth then depends on that one reviewer alone, so it can be written on an arc: a broken quota, a floor
//! under the paper's score, anything. The engine refills all open seats at once and exactly, following
//! chains of moves of any length, and keeps loads and tracks as it always does. Changing nothing is one
//! of its choices, so a round cannot fail and the sum of the worths cannot fall.
//!
//! A paper offers its seat to a shortlist. A share of the shortlists is renewed each round from the whole
//! row, at the prices of the round before, so in time every pair that could help is offered.

use std::mem::replace;

use erie_core::{Assignment, Pair, PaperId, Problem, ReviewerId, Run, Scores, SolveError, mix};
use rayon::prelude::*;

use super::gains::{Gains, RowBuffer};
use super::rulebook::{Judgements, Rulebook};
use super::vacancy::{Candidate, Measure, Vacancy};
use crate::flow::{Flow, Network, Spread};

/// How many scores a round reads for each paper, on average, to renew shortlists.
const SCANNED: usize = 160;
/// The fewest papers worth a task of their own.
const PAPERS_PER_TASK: usize = 128;

/// One paper's reviewers, the pinned ones first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Panel {
    pub(super) reviewers: Vec<ReviewerId>,
    pub(super) gains: Vec<f64>,
    pub(super) pinned: usize,
}

impl Panel {
    /// The sum of its gains.
    pub(crate) fn gain(&self) -> f64 {
        self.gains.iter().sum()
    }
}

/// The seat that a paper opens, if it has one to open, and what each candidate would add to its worth.
#[derive(Default)]
struct Opening {
    seat: Option<usize>,
    offers: Vec<(Pair, f32)>,
}

/// The panels, and what the next round needs.
pub(crate) struct Seating<'a> {
    pub(crate) panels: Vec<Panel>,
    network: &'a Network<'a>,
    gains: Gains<'a>,
    rules: Rulebook<'a>,
    shortlists: Vec<Vec<Candidate>>,
    prices: Vec<f64>,
    seed: u64,
    rounds: u64,
}

impl<'a> Seating<'a> {
    /// Starts from a flow of `network`, whose unit is 1.
    pub(crate) fn new(network: &'a Network<'a>, flow: &Flow, seed: u64) -> Self {
        let gains = Gains::new(network);
        let mut panels = vec![Panel::default(); network.demands.len()];
        for &(pair, _) in &flow.amounts {
            let panel = &mut panels[pair.paper.index()];
            let pinned = network.pinned.contains(pair);
            let seat = if pinned { 0 } else { panel.reviewers.len() };
            panel.reviewers.insert(seat, pair.reviewer);
            panel.gains.insert(seat, gains.of(pair));
            panel.pinned += usize::from(pinned);
        }
        let (shortlists, prices) = (vec![Vec::new(); panels.len()], flow.prices.of_reviewers());
        let rules = Rulebook::new(network);
        Self { panels, network, gains, rules, shortlists, prices, seed, rounds: 0 }
    }

    fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.panels.iter().enumerate().flat_map(|(row, panel)| {
            panel.reviewers.iter().map(move |reviewer| Pair::new(row, reviewer.index()))
        })
    }

    pub(crate) fn assignment(&self) -> Assignment {
        self.pairs().collect()
    }

    /// The gain of the whole assignment, less the price of uneven loads.
    pub(crate) fn total(&self) -> f64 {
        let mut total = self.panels.iter().map(Panel::gain).sum();
        if let Spread::Price(price) = self.network.spread {
            let mut loads = vec![0.0; self.prices.len()];
            for pair in self.pairs() {
                total -= price * loads[pair.reviewer.index()];
                loads[pair.reviewer.index()] += 1.0;
            }
        }
        total
    }

    /// How many breaches of the rules each paper has.
    pub(super) fn breaches(&self) -> Vec<i64> {
        let judgements = self.rules.judgements(self.pairs());
        let of = |(row, panel): (usize, &Panel)| match self.network.demands[row] {
            0 => 0,
            _ => self.rules.breaches(PaperId::new(row), &panel.reviewers, &judgements),
        };
        self.panels.iter().enumerate().map(of).collect()
    }

    pub(super) fn is_lawful(&self) -> bool {
        self.breaches().iter().all(|&breaches| breaches == 0)
    }

    /// Opens a seat on every paper and refills them for the greatest sum of `worth`.
    /// The papers marked `urgent` search their whole rows.
    pub(super) fn round(
        &mut self,
        worth: &impl Measure,
        urgent: &[bool],
    ) -> Result<(), SolveError> {
        let seed = mix(self.seed, self.rounds);
        let judgements = self.rules.judgements(self.pairs());
        let openings = self.open_seats(worth, urgent, &judgements, seed);
        self.rounds += 1;

        let (mut arcs, mut kept) = (Vec::new(), Vec::new());
        let mut claims = Judgements::default();
        // Two new reviews must not return each other. The first to ask wins, so the first paper varies.
        let first = seed as usize % self.panels.len().max(1);
        for row in (first..self.panels.len()).chain(0..first) {
            let Opening { seat, offers } = &openings[row];
            for (at, reviewer) in self.panels[row].reviewers.iter().enumerate() {
                let pair = Pair::new(row, reviewer.index());
                arcs.push((pair, 0.0));
                kept.extend((Some(at) != *seat).then_some(pair));
            }
            arcs.extend(offers.iter().filter(|offer| self.rules.claim(offer.0, &mut claims)));
        }

        let flow = self.refill(arcs, kept, seed)?;
        self.prices = flow.prices.of_reviewers();
        for (pair, _) in flow.amounts {
            if let Some(seat) = openings[pair.paper.index()].seat {
                self.seat(pair, seat);
            }
        }
        Ok(())
    }

    /// Gives `seat` to the pair's reviewer, unless they are on the panel. Its holder joins the shortlist.
    fn seat(&mut self, pair: Pair, seat: usize) {
        let panel = &mut self.panels[pair.paper.index()];
        if !panel.reviewers.contains(&pair.reviewer) {
            let reviewer = replace(&mut panel.reviewers[seat], pair.reviewer);
            let gain = replace(&mut panel.gains[seat], self.gains.of(pair));
            Candidate { reviewer, gain }.head(&mut self.shortlists[pair.paper.index()]);
        }
    }

    /// Each paper opens a seat: any one by chance or, as often, the one likeliest to change hands.
    fn open_seats(
        &mut self,
        worth: &impl Measure,
        urgent: &[bool],
        judgements: &Judgements,
        seed: u64,
    ) -> Vec<Opening> {
        let Self { panels, gains, rules, prices, shortlists, .. } = self;
        let period = prices.len().div_ceil(SCANNED).max(1);
        // Where many papers are urgent, they take turns too.
        let crowd = urgent.iter().filter(|&&urgent| urgent).count();
        let periods = [period, (crowd * period).div_ceil(urgent.len().max(1)).max(1)];
        let open = |buffer: &mut RowBuffer, (row, shortlist): (usize, &mut Vec<Candidate>)| {
            let (paper, panel) = (PaperId::new(row), &panels[row]);
            let luck = |purpose: usize| mix(mix(seed, row as u64), purpose as u64);
            let vacancy = |seat| Vacancy::new(paper, panel, seat, worth, rules, judgements);
            let seats = panel.pinned..panel.reviewers.len();
            let Some(offset) = luck(0).checked_rem(seats.len() as u64) else {
                return Opening::default();
            };
            let mut chosen = vacancy(seats.start + offset as usize);
            if shortlist.is_empty() {
                for seat in seats.clone() {
                    vacancy(seat).renew(
                        shortlist,
                        gains.row(paper, buffer),
                        prices,
                        luck(3 + seat),
                    );
                }
            } else if luck(1) % periods[usize::from(urgent[row])] as u64 == 0 {
                chosen.renew(shortlist, gains.row(paper, buffer), prices, luck(3));
            }
            if luck(2) % 2 == 0 {
                let promises = seats.map(|seat| (vacancy(seat).promise(shortlist, prices), seat));
                let likeliest = promises.max_by(|a, b| a.0.total_cmp(&b.0));
                chosen = likeliest.map_or(chosen, |(_, seat)| vacancy(seat));
            }
            let offers = chosen.offers(shortlist).map(|(pair, adds)| (pair, adds as f32));
            Opening { seat: Some(chosen.seat), offers: offers.collect() }
        };
        let rows = shortlists.par_iter_mut().enumerate().with_min_len(PAPERS_PER_TASK);
        rows.map_init(RowBuffer::default, open).collect()
    }

    /// The best flow over `arcs` that holds every `kept` pair.
    fn refill(
        &self,
        arcs: Vec<(Pair, f32)>,
        kept: Vec<Pair>,
        seed: u64,
    ) -> Result<Flow, SolveError> {
        let whole = self.network;
        let table = Scores::sparse(self.panels.len(), self.prices.len(), arcs, None);
        let builder = |table| Problem::builder(table).build();
        let problem = table.and_then(builder).map_err(|error| SolveError::Other(error.into()))?;
        let network = Network {
            demands: self.panels.iter().map(|panel| panel.reviewers.len() as u32).collect(),
            loads: whole.loads.clone(),
            pinned: kept.into(),
            tracks: whole.tracks,
            spread: if whole.spread == Spread::Ties { Spread::Ignore } else { whole.spread },
            ..Network::new(&problem)
        };
        let run = Run::new().with_seed(seed);
        super::relaxed(&network, &run)
    }
}
