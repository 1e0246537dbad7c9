//! Drives a [`Seating`] toward a goal that no flow can state, by fines that grow until it is met.
//!
//! Small fines let the cheap repairs happen first. A paper that stays at fault has its own fine raised
//! faster, until it can push its trouble onto others who may find a way out. Lowering the fines and
//! raising them again leaves a local optimum; the best assignment without fault is kept throughout.

use std::time::Instant;

use erie_core::{PaperId, Run, SolveError, mix};

use super::seating::{Panel, Seating};
use super::vacancy::Measure;
use crate::flow::{Flow, Network};

/// The fine, for each unit of fault, that a search starts from.
const FIRST_FINE: f64 = 0.25;
/// Fines rise together until they are this high, where the gains no longer matter.
const FULL_FINE: f64 = 200.0;
/// The rounds without progress after which a search counts as stuck.
const STUCK: usize = 6;
/// The rounds of patience, times the papers, that a search can afford.
const WORK: usize = 16_000;

/// A seating, with the fines of its papers.
///
/// A goal is given as a *fault*: 0 for a panel that meets it, and otherwise roughly the gain that is worth
/// giving up to get there.
pub(crate) struct Search<'a> {
    pub seating: Seating<'a>,
    /// How many rounds without progress are tried before giving up; more for a small problem.
    pub patience: usize,
    fines: Vec<f64>,
    /// A change of gain that is too small to be worth a round.
    negligible: f64,
    stage: &'static str,
    run: &'a Run,
    started: Instant,
    rounds: usize,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        network: &'a Network<'a>,
        flow: &Flow,
        stage: &'static str,
        run: &'a Run,
    ) -> Self {
        let papers = network.demands.len();
        Self {
            seating: Seating::new(network, flow, run.seed()),
            patience: (WORK / papers.max(1)).clamp(8, 60),
            fines: vec![FIRST_FINE; papers],
            negligible: 1e-4 * super::span(network.problem) * papers as f64,
            stage,
            run,
            started: Instant::now(),
            rounds: 0,
        }
    }

    /// Whether the caller's time limit has passed.
    pub(crate) fn is_late(&self) -> bool {
        self.run.time_limit().is_some_and(|limit| self.started.elapsed() > limit)
    }

    /// One round for the greatest sum of `worth`.
    pub(crate) fn round(
        &mut self,
        worth: &impl Measure,
        urgent: &[bool],
    ) -> Result<(), SolveError> {
        self.rounds += 1;
        // Nobody knows how many rounds are left.
        self.run.report(self.stage, self.rounds, self.rounds + self.patience)?;
        self.seating.round(worth, urgent)
    }

    fn at_fault(&self, fault: &impl Measure) -> Vec<bool> {
        let panels = self.seating.panels.iter().zip(self.seating.breaches()).enumerate();
        panels.map(|(row, (panel, n))| fault(PaperId::new(row), panel.gain(), n) > 0.0).collect()
    }

    /// Raises the fines until no paper is at fault, or `patience` rounds at full fines bring no fewer.
    /// `watch` sees the panels after each round that leaves no breach.
    pub(crate) fn attain(
        &mut self,
        fault: &impl Measure,
        patience: usize,
        mut watch: impl FnMut(&[Panel]),
    ) -> Result<bool, SolveError> {
        let (mut fewest, mut idle) = (usize::MAX, 0);
        let mut fines = self.fines.clone();
        loop {
            let guilty = self.at_fault(fault);
            let count = guilty.iter().filter(|&&guilty| guilty).count();
            if count == 0 || idle >= patience || self.is_late() {
                self.fines = fines;
                return Ok(count == 0);
            }
            let least = fines.iter().copied().fold(f64::INFINITY, f64::min);
            idle = if count * 10 < fewest.saturating_mul(9) || least < FULL_FINE {
                0
            } else {
                idle + 1
            };
            fewest = fewest.min(count);
            for (fine, &guilty) in fines.iter_mut().zip(&guilty) {
                *fine = match (*fine < FULL_FINE, guilty) {
                    (true, true) => *fine * 2.0,
                    (true, false) => *fine * 1.4,
                    (false, true) => *fine + FULL_FINE,
                    (false, false) => *fine,
                };
            }
            // Once stuck, blur the faults, so that a panel may pass through a worse one to a way out.
            let (blur, seed) = (if idle > STUCK { 0.9 } else { 0.0 }, self.rounds as u64);
            let worth = |paper: PaperId, gain: f64, breaches| {
                let noise = mix(seed, gain.to_bits()) as f64 / u64::MAX as f64;
                gain - fines[paper.index()] * fault(paper, gain, breaches) * (1.0 - blur * noise)
            };
            self.round(&worth, &guilty)?;
            if self.seating.is_lawful() {
                watch(&self.seating.panels);
            }
        }
    }

    /// Raises the total of a seating without fault, and leaves it without.
    pub(crate) fn improve(&mut self, fault: &impl Measure) -> Result<(), SolveError> {
        self.polish(fault)?;
        let mut best = (self.seating.total(), self.seating.panels.clone());
        for _ in 0..self.patience / 12 {
            self.fines.fill(FIRST_FINE);
            let lenient = |paper, gain, n| gain - FIRST_FINE * fault(paper, gain, n);
            let calm = vec![false; self.fines.len()];
            (0..3).try_for_each(|_| self.round(&lenient, &calm))?;
            if self.attain(fault, self.patience / 4, |_| ())? {
                self.polish(fault)?;
                if self.seating.total() > best.0 {
                    best = (self.seating.total(), self.seating.panels.clone());
                }
            }
            self.seating.panels.clone_from(&best.1);
            if self.is_late() {
                break;
            }
        }
        Ok(())
    }

    /// Runs rounds that allow no fault, until several in a row gain next to nothing.
    pub(crate) fn polish(&mut self, fault: &impl Measure) -> Result<(), SolveError> {
        let strict =
            |paper, gain, n| if fault(paper, gain, n) > 0.0 { f64::NEG_INFINITY } else { gain };
        let calm = vec![false; self.fines.len()];
        while !self.is_late() {
            let before = self.seating.total();
            (0..self.patience / 4 + 2).try_for_each(|_| self.round(&strict, &calm))?;
            if self.seating.total() - before <= self.negligible {
                break;
            }
        }
        Ok(())
    }
}
