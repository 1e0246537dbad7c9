//! Limits on how likely a lottery is to draw each pair.

use std::collections::BTreeMap;

use crate::{InputError, Pair, Problem};

/// The greatest probability with which each pair may be assigned.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ProbabilityCaps {
    /// The cap on every pair that is not fixed and has none of its own.
    pub usual: Option<f64>,
    /// The caps of single pairs, higher or lower than the usual one.
    pub by_pair: BTreeMap<Pair, f64>,
}

impl ProbabilityCaps {
    /// Whether any pair is kept from being certain.
    pub fn bind(&self) -> bool {
        self.usual.iter().chain(self.by_pair.values()).any(|&cap| cap < 1.0)
    }
}

impl Problem {
    /// The greatest probability with which `pair` may be assigned.
    pub fn max_probability(&self, pair: Pair) -> f64 {
        let caps = self.probability_caps();
        let usual = || caps.usual.filter(|_| !self.fixed().contains(pair));
        caps.by_pair.get(&pair).copied().or_else(usual).unwrap_or(1.0)
    }

    pub(crate) fn expect_sound_caps(&self) -> Result<(), InputError> {
        let caps = self.probability_caps();
        let mut all = caps.usual.iter().chain(caps.by_pair.values());
        if let Some(&value) = all.find(|cap| !(0.0..=1.0).contains(*cap)) {
            return Err(InputError::NotAProbability { value });
        }
        for (&pair, &cap) in &caps.by_pair {
            pair.expect_within(self.papers().len(), self.reviewers().len())?;
            if cap < 1.0 && self.fixed().contains(pair) {
                return Err(InputError::FixedCapped {
                    paper: self.roster().paper(pair.paper).to_owned(),
                    reviewer: self.roster().reviewer(pair.reviewer).to_owned(),
                });
            }
        }
        Ok(())
    }
}
