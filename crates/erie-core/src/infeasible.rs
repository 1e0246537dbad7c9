//! Why a problem has no solution, and the smallest change that gives it one.

use std::fmt;

use crate::{InputError, PaperId, Problem, ReviewerId};

/// How many causes a message spells out; [`Infeasibility::causes`] holds them all.
const CAUSES_SHOWN: usize = 5;

/// A proof that no assignment keeps every rule.
#[derive(Debug, Clone, thiserror::Error)]
pub struct Infeasibility {
    /// The independent causes, the largest first.
    pub causes: Vec<Cause>,
}

/// One bottleneck: papers and reviewers whose numbers cannot agree.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cause {
    /// What is short.
    pub kind: Shortage,
    /// The papers at the bottleneck.
    pub papers: Vec<PaperId>,
    /// The reviewers at the bottleneck.
    pub reviewers: Vec<ReviewerId>,
    /// How many reviews the rules call for there.
    pub needed: u64,
    /// How many are possible.
    pub available: u64,
    /// A smallest change that removes this cause; empty if a panel rule has to give.
    pub fixes: Vec<Fix>,
    /// All of this in a sentence, in the user's ids.
    pub message: String,
}

/// What a bottleneck lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortage {
    /// The papers need more reviews than the reviewers who may take them can give.
    Reviewers,
    /// The reviewers' minimum loads need more reviews than the papers open to them offer.
    Papers,
    /// More pairs are fixed than a paper's demand or a reviewer's maximum load allows.
    Fixed,
    /// A panel rule cannot hold.
    Rule,
}

/// A new value for one number of a problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fix {
    /// Raise a reviewer's maximum load to this.
    MaxLoad(ReviewerId, u32),
    /// Lower a reviewer's minimum load to this.
    MinLoad(ReviewerId, u32),
    /// Give a paper this many reviews.
    Demand(PaperId, u32),
}

impl Infeasibility {
    /// A single cause that is known only in words.
    pub fn new(kind: Shortage, message: impl Into<String>) -> Self {
        let (papers, reviewers, fixes) = (Vec::new(), Vec::new(), Vec::new());
        let message = message.into();
        let cause = Cause { kind, papers, reviewers, needed: 0, available: 0, fixes, message };
        Self { causes: vec![cause] }
    }

    /// The problem that this was proved of, with every suggested fix made.
    pub fn apply_fixes(&self, problem: &Problem) -> Result<Problem, InputError> {
        let (mut demands, mut loads) = (problem.demands().to_vec(), problem.loads().to_vec());
        for &fix in self.causes.iter().flat_map(|cause| &cause.fixes) {
            let (number, value) = match fix {
                // Two causes can both raise one reviewer's maximum.
                Fix::MaxLoad(who, max) => {
                    (loads.get_mut(who.index()).map(|l| &mut l.max).filter(|now| **now < max), max)
                }
                Fix::MinLoad(who, min) => (loads.get_mut(who.index()).map(|l| &mut l.min), min),
                Fix::Demand(paper, demand) => (demands.get_mut(paper.index()), demand),
            };
            if let Some(number) = number {
                *number = value;
            }
        }
        problem.to_builder().demands(demands).loads(loads).build()
    }
}

impl fmt::Display for Infeasibility {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no assignment keeps every rule")?;
        if let [cause] = &self.causes[..] {
            return write!(f, ": {}", cause.message);
        }
        write!(f, ", for {} reasons:", self.causes.len())?;
        for cause in self.causes.iter().take(CAUSES_SHOWN) {
            write!(f, "\n- {}", cause.message)?;
        }
        match self.causes.len().saturating_sub(CAUSES_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n- and {more} more"),
        }
    }
}
