//! The checker. It shares no code with any solver, so a solver's fault cannot hide itself.

mod lottery;
mod rules;

use crate::{Assignment, Pair, Problem};

/// One way in which an assignment breaks the rules, in the user's ids.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum Violation {
    #[error("row {} and column {} are not a pair of this problem", .0.paper.0, .0.reviewer.0)]
    Foreign(Pair),
    #[error("paper {paper} is assigned to {reviewer}, who may not review it")]
    Conflict { paper: String, reviewer: String },
    #[error("paper {paper} lacks its fixed reviewer {reviewer}")]
    FixedMissing { paper: String, reviewer: String },
    #[error("paper {paper} has {has} reviewers but needs {needs}")]
    Demand { paper: String, has: usize, needs: u32 },
    #[error("reviewer {reviewer} has a load of {load}, above the maximum of {max}")]
    Overloaded { reviewer: String, load: u64, max: u32 },
    #[error("reviewer {reviewer} has a load of {load}, below the minimum of {min}")]
    Underloaded { reviewer: String, load: u64, min: u32 },
    #[error("paper {paper} has {has} of the {min} required by the rule \"{rule}\"")]
    TooFew { rule: String, paper: String, has: usize, min: u32 },
    #[error("paper {paper} has {}, against the rule \"{rule}\"", .reviewers.join(" and "))]
    TooMany { rule: String, paper: String, reviewers: Vec<String> },
    #[error("reviewer {reviewer} takes {load}, above the {max} allowed by the rule \"{rule}\"")]
    OverCap { rule: String, reviewer: String, load: u64, max: u32 },
    #[error(
        "{} and {} review each other's papers, {} and {}, against the rule \"{rule}\"",
        .reviewers[0], .reviewers[1], .papers[0], .papers[1]
    )]
    Reciprocal { rule: String, reviewers: [String; 2], papers: [String; 2] },
    #[error("paper {paper} is more likely to get {reviewer} than the probability cap allows")]
    TooLikely { paper: String, reviewer: String },
    #[error("the reviewers of paper {paper} cannot have been drawn with the stated probabilities")]
    NotDrawn { paper: String },
}

impl Problem {
    /// Every rule that `assignment` breaks; empty if it keeps them all.
    pub fn check(&self, assignment: &Assignment) -> Vec<Violation> {
        let (papers, reviewers) = (self.papers().len(), self.reviewers().len());
        let foreign = assignment.iter().filter(|p| p.expect_within(papers, reviewers).is_err());
        let mut found: Vec<_> = foreign.map(Violation::Foreign).collect();
        if found.is_empty() {
            self.check_pairs(assignment, &mut found);
            self.check_demands(assignment, &mut found);
            self.check_loads(assignment, &mut found);
            self.check_rules(assignment, &mut found);
        }
        found
    }

    fn check_pairs(&self, assignment: &Assignment, found: &mut Vec<Violation>) {
        let ids = |pair: Pair| {
            let roster = self.roster();
            (roster.paper(pair.paper).to_owned(), roster.reviewer(pair.reviewer).to_owned())
        };
        for (paper, reviewer) in assignment.iter().filter(|&pair| !self.allows(pair)).map(ids) {
            found.push(Violation::Conflict { paper, reviewer });
        }
        // One draw can show a cap to be broken only if the cap is zero.
        let never = assignment.iter().filter(|&pair| self.max_probability(pair) == 0.0);
        for (paper, reviewer) in never.map(ids) {
            found.push(Violation::TooLikely { paper, reviewer });
        }
        for (paper, reviewer) in self.fixed().without(assignment).map(ids) {
            found.push(Violation::FixedMissing { paper, reviewer });
        }
    }

    fn check_demands(&self, assignment: &Assignment, found: &mut Vec<Violation>) {
        for (paper, &needs) in self.papers().zip(self.demands()) {
            let has = assignment.row(paper).len();
            if has != needs as usize {
                let paper = self.roster().paper(paper).to_owned();
                found.push(Violation::Demand { paper, has, needs });
            }
        }
    }

    fn check_loads(&self, assignment: &Assignment, found: &mut Vec<Violation>) {
        let limits = self.roster().reviewers().iter().zip(self.loads());
        for ((id, limit), load) in limits.zip(self.workloads(assignment)) {
            if load > u64::from(limit.max) {
                found.push(Violation::Overloaded { reviewer: id.clone(), load, max: limit.max });
            } else if load < u64::from(limit.min) {
                found.push(Violation::Underloaded { reviewer: id.clone(), load, min: limit.min });
            }
        }
    }
}
