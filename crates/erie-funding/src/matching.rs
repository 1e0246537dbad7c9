//! Step 4: how well a reviewer matches a proposal. A group's degree is the sum over its members.

use std::collections::BTreeMap;

use erie_core::{Conference, Reviewer, Scores};

use crate::cells::{self, Record, key};
use crate::table::{FORBIDDEN, lead, tabulate};
use crate::{Codes, Disciplines, FundingError};

/// The closeness or level of someone who states none, while others do.
const UNKNOWN: f32 = 0.5;

/// The weights in `degree = score + lead × closeness × (discipline + level × expertise)`.
///
/// *Lead* is how far a proposal's best score usually lies above its mean score, *closeness* is
/// [`Codes::closeness`], and *expertise* is the reviewer's level as a share of the highest. Without codes
/// and levels the degree is the score.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Matching {
    /// The worth of being in the proposal's discipline; 0.5 by default.
    pub discipline: f32,
    /// The worth of the highest level of expertise; 0.2 by default.
    pub level: f32,
}

impl Default for Matching {
    fn default() -> Self {
        Self { discipline: 0.5, level: 0.2 }
    }
}

impl Matching {
    /// The degree of each proposal and reviewer, from any model's scores.
    pub fn degrees(
        &self,
        conference: &Conference,
        disciplines: &Disciplines,
        scores: &Scores,
    ) -> Result<Scores, FundingError> {
        for (name, weight) in [("discipline", self.discipline), ("level", self.level)] {
            if !(0.0..=100.0).contains(&weight) {
                return Err(FundingError::setting(name, weight, "from 0 to 100"));
            }
        }
        let (proposals, reviewers) = (disciplines.codes(), conference.reviewers());
        FundingError::expect_length("rows of scores", proposals.len(), scores.papers())?;
        FundingError::expect_length("columns of scores", reviewers.len(), scores.reviewers())?;
        let fields: Vec<_> = reviewers.iter().map(Codes::of).collect();
        let coded =
            [proposals, &fields].iter().all(|all| all.iter().any(|codes| codes.first().is_some()));
        let levels = if self.level > 0.0 { expertise(reviewers)? } else { None };
        if !coded && levels.is_none() {
            return Ok(scores.clone());
        }

        let lead = lead(scores);
        let bonus = |codes: &Codes, column: usize| {
            let level = levels.as_ref().map_or(0.0, |levels| self.level * levels[column]);
            let closeness = codes.closeness(&fields[column]).unwrap_or(UNKNOWN);
            lead * if coded { closeness * (self.discipline + level) } else { level }
        };
        let mut bonuses = BTreeMap::<_, Vec<f32>>::new();
        for codes in proposals {
            let row = || (0..reviewers.len()).map(|column| bonus(codes, column)).collect();
            bonuses.entry(codes).or_insert_with(row);
        }
        Ok(tabulate(scores.papers(), scores.reviewers(), |proposal, out| {
            scores.row(proposal).copy_to(out, FORBIDDEN);
            let bonuses = &bonuses[&proposals[proposal.index()]];
            out.iter_mut().zip(bonuses).for_each(|(degree, bonus)| *degree += bonus);
        })?)
    }
}

/// Each reviewer's level as a share of the highest; `None` if nobody has one.
fn expertise(reviewers: &[Reviewer]) -> Result<Option<Vec<f32>>, FundingError> {
    let levels = reviewers.iter().map(|reviewer| reviewer.read(cells::LEVEL, level));
    let levels = levels.collect::<Result<Vec<_>, _>>()?;
    let highest =
        levels.iter().flatten().copied().reduce(f32::max).filter(|&highest| highest > 0.0);
    Ok(highest.map(|highest| {
        levels.iter().map(|level| level.map_or(UNKNOWN, |level| level / highest)).collect()
    }))
}

fn level(text: &str) -> Result<f32, &'static str> {
    match key(text).as_str() {
        "low" | "basic" | "novice" | "junior" => Ok(1.0),
        "medium" | "moderate" | "intermediate" | "mid" => Ok(2.0),
        "high" | "advanced" | "senior" => Ok(3.0),
        "veryhigh" | "expert" | "leading" => Ok(4.0),
        _ => {
            let number =
                text.replace(',', ".").parse().ok().filter(|level| (0.0..f32::MAX).contains(level));
            number.ok_or(
                "which is not a level; write a number (higher is better) or low, medium or high, or set \
                 level = 0 under [funding.matching]",
            )
        }
    }
}
