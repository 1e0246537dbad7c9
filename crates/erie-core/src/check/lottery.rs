//! The check of a lottery's probabilities.

use super::Violation;
use crate::{Assignment, Lottery, Pair, Problem};

/// A sum of probabilities may be this far from its true value.
const ROUNDING: f64 = 1e-9;

impl Problem {
    /// Every way in which `lottery` passes a cap or a demand, or could not have drawn `assignment`.
    /// Without a lottery, each pair of the assignment is certain.
    pub fn check_lottery(
        &self,
        assignment: &Assignment,
        lottery: Option<&Lottery>,
    ) -> Vec<Violation> {
        let certain: Vec<_> =
            assignment.iter().filter(|_| lottery.is_none()).map(|pair| (pair, 1.0)).collect();
        let probabilities = lottery.map_or(&certain, |lottery| &lottery.probabilities);
        let (papers, reviewers) = (self.papers().len(), self.reviewers().len());
        let pairs = probabilities.iter().map(|&(pair, _)| pair).chain(assignment.iter());
        if let Some(pair) = pairs.into_iter().find(|p| p.expect_within(papers, reviewers).is_err())
        {
            return vec![Violation::Foreign(pair)];
        }

        let paper_id = |pair: Pair| self.roster().paper(pair.paper).to_owned();
        let mut found = Vec::new();
        let mut unexplained: Vec<f64> =
            self.papers().map(|p| assignment.row(p).len() as f64).collect();
        let mut possible = vec![0; papers];
        for &(pair, probability) in probabilities {
            let cap = if self.allows(pair) { self.max_probability(pair) } else { 0.0 };
            if !(0.0..=cap + ROUNDING).contains(&probability) {
                let reviewer = self.roster().reviewer(pair.reviewer).to_owned();
                found.push(Violation::TooLikely { paper: paper_id(pair), reviewer });
            }
            unexplained[pair.paper.index()] -= probability;
            possible[pair.paper.index()] +=
                usize::from(probability > 0.0 && assignment.contains(pair));
        }
        for paper in self.papers() {
            let row = paper.index();
            if unexplained[row].abs() > ROUNDING || possible[row] != assignment.row(paper).len() {
                found.push(Violation::NotDrawn { paper: self.roster().paper(paper).to_owned() });
            }
        }
        found
    }
}
