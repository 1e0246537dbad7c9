//! Keeps a score such as −10³⁰, written to mean "never", from rounding all the others to nothing.
//!
//! If some scores dwarf the ordinary ones, they are clamped and the step is chosen for what remains.
//! Making an unused pair worse, or a used one better, leaves a best flow best. So if the flow uses no pair
//! that was clamped from below and every pair that was clamped from above, it is best for the true scores.

use erie_core::{PaperId, Row, Run, Scores, mix};

use super::{Failure, Flow, Network, Spread};

/// Scores are clamped at this multiple of an ordinary one, which leaves that one more bits than it has.
const HEADROOM: f32 = (1 << 24) as f32;

/// The magnitude at which scores are clamped, if any pass it.
pub(crate) fn outlier_limit(scores: &Scores) -> Option<f32> {
    const SAMPLE: u64 = 256;
    let pick = |draw: u64| {
        let paper = mix(0, draw).checked_rem(scores.papers() as u64)?;
        let (Row::Dense(values) | Row::Sparse { values, .. }) = scores.row(PaperId(paper as u32));
        Some(values[mix(1, draw).checked_rem(values.len() as u64)? as usize].abs())
    };
    let mut sample: Vec<_> = (0..SAMPLE).filter_map(pick).filter(|&size| size > 0.0).collect();
    sample.sort_unstable_by(f32::total_cmp);
    // The ordinary scores are the lowest third and all that are not far above those.
    let low = *sample.get(sample.len() / 3)?;
    let ordinary = sample.into_iter().rfind(|&size| size <= low * 1024.0)?;
    Some(ordinary * HEADROOM).filter(|&limit| f64::from(limit) < scores.magnitude())
}

impl Network<'_> {
    pub(super) fn solve_clamped(&self, limit: f32, run: &Run) -> Result<Flow, Failure> {
        let clamp = |_: PaperId, scores: &mut [f32]| {
            scores.iter_mut().for_each(|score| *score = score.clamp(-limit, limit));
        };
        let clamped = Network { reshape: Some(&clamp), ..self.clone() }.solve_as_given(run)?;
        if self.is_unmoved_by(limit, &clamped) {
            return Ok(clamped);
        }
        // The outliers decide. The first flow still tells the ordinary scores apart, so it is kept if the
        // coarse step cannot fault it.
        let coarse = self.solve_as_given(run)?;
        let steps = |flow: &Flow| -> i128 {
            let scores = flow.amounts.iter().map(|&(pair, _)| self.problem.scores().get(pair));
            scores
                .map(|score| (f64::from(score) / coarse.prices.step).round_ties_even() as i128)
                .sum()
        };
        let is_plain = self.bonuses.is_empty()
            && self.unit == 1
            && !matches!(self.spread, Spread::Price(_))
            && self.weights.iter().all(|&weight| weight == 1.0);
        if is_plain && steps(&clamped) == steps(&coarse) {
            return Ok(Flow { amounts: clamped.amounts, ..coarse });
        }
        Ok(coarse)
    }

    fn is_unmoved_by(&self, limit: f32, flow: &Flow) -> bool {
        let scores = self.problem.scores();
        let mut free = flow.amounts.iter().filter(|&&(pair, _)| !self.pinned.contains(pair));
        let takes_all_high = |paper: PaperId| {
            let row = scores.row(paper);
            let is_high = |&reviewer: &_| row.get(reviewer).is_some_and(|score| score > limit);
            self.problem.reviewers().filter(is_high).all(|reviewer| {
                let pair = erie_core::Pair { paper, reviewer };
                self.forbidden.contains(pair)
                    || flow.amounts.binary_search(&(pair, self.unit)).is_ok()
            })
        };
        free.all(|&(pair, _)| scores.get(pair) >= -limit)
            && (*scores.range().end() <= limit || self.problem.papers().all(takes_all_high))
    }
}
