//! Step 3: groups of bounded and even size, each of which can still be given a panel.
//!
//! Proposals that may share a panel form a pool (`pools`). A pool is cut into the fewest groups that keep
//! the bound, with sizes that differ by at most one: by repeated bisection if the groups are to be alike,
//! or by dealing if they are to be diverse (`arrange`). Swaps between groups then improve the cut
//! (`exchange`), first towards leaving each group enough reviewers (`cover`) and then towards likeness.
//! Only if no swap gives a group a possible panel, or its members' experts, does the pool get more groups, or uneven ones.

mod arrange;
mod cover;
mod exchange;
mod pools;

use std::sync::atomic::{AtomicUsize, Ordering};

use erie_core::{Cancelled, Conference, Problem, Run};
use rayon::prelude::*;

use self::arrange::Likeness;
use self::cover::Cover;
use crate::{Codes, Disciplines, FundingError, Groups, Topics};

/// What the members of a group should be, within their discipline.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum GroupBy {
    /// Alike in their text.
    #[default]
    Text,
    /// From different institutions, and then alike.
    Institution,
    /// From different regions, and then alike.
    Region,
}

/// The settings of step 3.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grouping {
    /// The most proposals in a group, up to [`Grouping::MAX_SIZE`]. `None` is the largest size up to
    /// [`Grouping::USUAL_SIZE`] that the reviewers' loads have room for.
    pub size: Option<usize>,
    /// What the members of a group should be.
    pub by: GroupBy,
    /// How many levels of the first code the members of a group share; `None` for all.
    pub discipline_depth: Option<usize>,
    /// How many more eligible reviewers than it needs each group is left, where possible; 3 by default.
    pub spare_reviewers: usize,
}

impl Default for Grouping {
    fn default() -> Self {
        Self { size: None, by: GroupBy::Text, discipline_depth: None, spare_reviewers: 3 }
    }
}

impl Grouping {
    /// The size of a group when none is set and the loads allow it.
    pub const USUAL_SIZE: usize = 8;
    /// The largest size that may be set.
    pub const MAX_SIZE: usize = 1000;

    /// Groups the proposals of `problem`, and names the groups `G1`, `G2`, … in the order of their codes.
    pub fn group(
        &self,
        conference: &Conference,
        problem: &Problem,
        disciplines: &Disciplines,
        topics: &Topics,
        run: &Run,
    ) -> Result<Groups, FundingError> {
        Ok(self.cuts(conference, problem, disciplines, topics, run)?.swap_remove(0))
    }

    /// The groups that keep their experts and then, if that took more groups, the coarser ones.
    pub(crate) fn cuts(
        &self,
        conference: &Conference,
        problem: &Problem,
        disciplines: &Disciplines,
        topics: &Topics,
        run: &Run,
    ) -> Result<Vec<Groups>, FundingError> {
        let proposals = conference.submissions().len();
        FundingError::expect_length("rows of scores", proposals, problem.papers().len())?;
        FundingError::expect_length("discipline codes", proposals, disciplines.codes().len())?;
        FundingError::expect_length("topic vectors", proposals, topics.vectors().rows())?;
        let likeness = Likeness::new(conference, topics, self.by, run.seed())?;
        let (size, pools) = self.pools(conference, problem, disciplines)?;
        let fields: Vec<_> = conference.reviewers().iter().map(Codes::of).collect();
        let done = AtomicUsize::new(0);
        let cut = |pool: &Vec<usize>| {
            let count = pool.len().div_ceil(size);
            let codes = &disciplines.codes()[pool[0]];
            let experts = (0..fields.len()).filter(|&column| fields[column].is_expert_in(codes));
            let largest = pool.len().div_ceil(count);
            let cover =
                Cover::new(problem, pool, experts.collect(), largest, self.spare_reviewers)?;
            let report =
                || run.report("grouping proposals", done.load(Ordering::Relaxed), proposals);
            let coarse = partition(pool, count, size, &likeness, &cover, &report)?;
            let mut cuts = [keep_experts(coarse.clone(), &likeness, &cover, &report)?, coarse];
            for groups in &mut cuts {
                groups.sort_by_key(|group| group.iter().copied().min());
            }
            done.fetch_add(pool.len(), Ordering::Relaxed);
            Ok(cuts)
        };
        let cuts: Vec<Result<_, FundingError>> = pools.par_iter().map(cut).collect();
        let (mut fine, mut coarse) = (Vec::new(), Vec::new());
        for cut in cuts {
            let [finer, coarser] = cut?;
            fine.extend(finer);
            coarse.extend(coarser);
        }
        let mut cuts = vec![named(&fine, proposals), named(&coarse, proposals)];
        cuts.dedup();
        Ok(cuts)
    }

    /// The largest that a group can be with these settings.
    pub(crate) fn largest(&self) -> Result<usize, FundingError> {
        match self.size.unwrap_or(Self::USUAL_SIZE) {
            size @ 1..=Self::MAX_SIZE => Ok(size),
            size => Err(FundingError::setting(
                "group_size",
                size,
                format!("from 1 to {}", Self::MAX_SIZE),
            )),
        }
    }
}

fn named(groups: &[Vec<usize>], proposals: usize) -> Groups {
    let (mut names, width) = (vec![String::new(); proposals], groups.len().to_string().len());
    for (number, group) in (1..).zip(groups) {
        group.iter().for_each(|&member| names[member] = format!("G{number:0width$}"));
    }
    Groups::from_names(names)
}

/// Cuts the groups that lose experts into half as many again, until none does. One proposal loses none.
fn keep_experts(
    mut groups: Vec<Vec<usize>>,
    likeness: &Likeness,
    cover: &Cover,
    report: &(impl Fn() -> Result<(), Cancelled> + Sync),
) -> Result<Vec<Vec<usize>>, Cancelled> {
    let mut kept = Vec::new();
    loop {
        kept.extend(groups.extract_if(.., |group| !cover.loses_experts(group)));
        if groups.is_empty() {
            return Ok(kept);
        }
        let (members, count) = (groups.concat(), groups.len() + groups.len().div_ceil(2));
        let size = members.len().div_ceil(count);
        groups = partition(&members, count, size, likeness, cover, report)?;
    }
}

/// Cuts a pool into `count` even groups or, if some would have no possible panel, into more.
fn partition(
    pool: &[usize],
    count: usize,
    size: usize,
    likeness: &Likeness,
    cover: &Cover,
    report: &(impl Fn() -> Result<(), Cancelled> + Sync),
) -> Result<Vec<Vec<usize>>, Cancelled> {
    let attempt = |count| {
        let mut groups = likeness.arrange(pool, count);
        exchange::improve(&mut groups, likeness, cover, report)?;
        let unsound = groups.iter().filter(|group| !cover.is_sound(group)).count();
        Ok((groups, unsound))
    };
    let (groups, unsound) = attempt(count)?;
    if unsound == 0 {
        return Ok(groups);
    }
    match attempt((count + unsound).min(pool.len()))? {
        (smaller, 0) => Ok(smaller),
        _ => Ok(cover.peel(groups, size)),
    }
}
