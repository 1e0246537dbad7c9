//! How much two proposals belong together, and a first cut of a pool by it.

use std::collections::BTreeMap;

use erie_core::{Conference, Submission, mix};

use super::GroupBy;
use crate::cells::{self, Record, key};
use crate::{FundingError, Topics};

/// How often the two sides of a bisection are found anew from their centres.
const ROUNDS: usize = 8;

pub(super) struct Likeness<'a> {
    topics: &'a Topics,
    /// For diverse groups, a number for each proposal's institution or region.
    origins: Option<Vec<usize>>,
    seed: u64,
}

impl<'a> Likeness<'a> {
    pub(super) fn new(
        conference: &Conference,
        topics: &'a Topics,
        by: GroupBy,
        seed: u64,
    ) -> Result<Self, FundingError> {
        let proposals = conference.submissions();
        let origins = match by {
            GroupBy::Text => None,
            GroupBy::Institution => Some(origins(proposals, "institution", Record::institution)?),
            GroupBy::Region => {
                Some(origins(proposals, "region", |proposal| proposal.cell(cells::REGION))?)
            }
        };
        Ok(Self { topics, origins, seed })
    }

    /// Cuts a pool into `count` groups whose sizes differ by at most one. Neighbours in the list are alike.
    pub(super) fn arrange(&self, pool: &[usize], count: usize) -> Vec<Vec<usize>> {
        let mut pool = pool.to_vec();
        pool.sort_by_key(|&proposal| mix(self.seed, proposal as u64));
        let Some(origins) = &self.origins else { return self.bisect(pool, count) };
        // Dealing from a sorted deck spreads each origin as evenly as it can be.
        pool.sort_by_key(|&proposal| origins[proposal]);
        (0..count).map(|hand| pool.iter().copied().skip(hand).step_by(count).collect()).collect()
    }

    /// For each two of `proposals`, their cosine, less more than any group's cosines if they share an origin.
    pub(super) fn among(&self, proposals: &[usize]) -> Vec<Vec<f32>> {
        let alone: Vec<_> = proposals.iter().map(|&proposal| [proposal]).collect();
        let by_term = self.topics.sums(&alone).transposed();
        let row = |(at, &proposal): (usize, &usize)| {
            let mut row = self.topics.products(proposal, &by_term);
            if let Some(origins) = &self.origins {
                let kin = row
                    .iter_mut()
                    .zip(proposals)
                    .filter(|&(_, &other)| origins[other] == origins[proposal]);
                kin.for_each(|(likeness, _)| *likeness -= 2.0 * proposals.len() as f32);
            }
            row[at] = 0.0;
            row
        };
        proposals.iter().enumerate().map(row).collect()
    }

    /// Two-means with sides of fixed size, and then the same on each side.
    fn bisect(&self, mut pool: Vec<usize>, count: usize) -> Vec<Vec<usize>> {
        if count <= 1 {
            return vec![pool];
        }
        let (vectors, half) = (self.topics.vectors(), count / 2);
        let cut = pool.len() * half / count;
        let mut direction = vec![0.0; vectors.columns()];
        for _ in 0..ROUNDS {
            for (at, &proposal) in pool.iter().enumerate() {
                let pull =
                    if at < cut { -1.0 / cut as f32 } else { 1.0 / (pool.len() - cut) as f32 };
                vectors
                    .row_entries(proposal)
                    .for_each(|(term, weight)| direction[term as usize] += pull * weight);
            }
            let along = |proposal| -> f32 {
                vectors
                    .row_entries(proposal)
                    .map(|(term, weight)| direction[term as usize] * weight)
                    .sum()
            };
            let mut placed: Vec<_> =
                pool.iter().map(|&proposal| (along(proposal), proposal)).collect();
            placed.sort_by(|a, b| a.0.total_cmp(&b.0));
            pool = placed.into_iter().map(|(_, proposal)| proposal).collect();
            pool.iter()
                .flat_map(|&proposal| vectors.row(proposal).0)
                .for_each(|&term| direction[term as usize] = 0.0);
        }
        let rest = pool.split_off(cut);
        let (first, second) =
            rayon::join(|| self.bisect(pool, half), || self.bisect(rest, count - half));
        [first, second].concat()
    }
}

/// For each proposal, the first row with the same origin. One that names none shares it with nobody.
fn origins(
    proposals: &[Submission],
    column: &str,
    origin: impl Fn(&Submission) -> Option<&str>,
) -> Result<Vec<usize>, FundingError> {
    let mut first = BTreeMap::new();
    let number = |(row, proposal)| {
        origin(proposal).map_or(row, |name| *first.entry(key(name)).or_insert(row))
    };
    let origins: Vec<_> = proposals.iter().enumerate().map(number).collect();
    if first.is_empty() && !proposals.is_empty() {
        return Err(FundingError::NoColumn {
            setting: "group_by",
            kind: "proposal",
            column: column.into(),
        });
    }
    Ok(origins)
}
