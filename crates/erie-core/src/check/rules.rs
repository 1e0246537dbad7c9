//! The checks of panel rules.

use std::collections::BTreeMap;

use super::Violation;
use crate::{Assignment, PairSet, PaperId, Problem, ReviewerId, Rule, Terms};

/// One rule held against one assignment.
struct Trial<'a> {
    problem: &'a Problem,
    assignment: &'a Assignment,
    rule: &'a Rule,
    found: &'a mut Vec<Violation>,
}

impl Problem {
    pub(super) fn check_rules(&self, assignment: &Assignment, found: &mut Vec<Violation>) {
        for rule in self.rules() {
            let mut trial = Trial { problem: self, assignment, rule, found };
            match rule.terms() {
                Terms::Quota { groups, min, max } => trial.quota(groups, *min, *max),
                Terms::Cap { reviewers, papers, max } => trial.cap(reviewers, papers, *max),
                Terms::NoReciprocity { authorship } => trial.reciprocity(authorship),
            }
        }
    }
}

impl Trial<'_> {
    fn quota(&mut self, groups: &[Vec<ReviewerId>], min: u32, max: u32) {
        let mut groups_of = vec![Vec::new(); self.problem.reviewers().len()];
        for (group, members) in groups.iter().enumerate() {
            members.iter().for_each(|member| groups_of[member.index()].push(group));
        }
        for paper in self.problem.papers() {
            let mut seated: BTreeMap<usize, Vec<ReviewerId>> = BTreeMap::new();
            if min > 0 && self.problem.demands()[paper.index()] > 0 {
                seated.extend((0..groups.len()).map(|group| (group, Vec::new())));
            }
            for reviewer in self.assignment.reviewers_of(paper) {
                for &group in &groups_of[reviewer.index()] {
                    seated.entry(group).or_default().push(reviewer);
                }
            }
            for members in seated.into_values() {
                let has = members.len();
                if has < min as usize {
                    let (rule, paper) = (self.label(), self.paper(paper));
                    self.found.push(Violation::TooFew { rule, paper, has, min });
                } else if has > max as usize {
                    let (rule, paper) = (self.label(), self.paper(paper));
                    let reviewers = members.into_iter().map(|r| self.reviewer(r)).collect();
                    self.found.push(Violation::TooMany { rule, paper, reviewers });
                }
            }
        }
    }

    fn cap(&mut self, reviewers: &[ReviewerId], papers: &[PaperId], max: u32) {
        let covered = papers.iter().flat_map(|&paper| self.assignment.row(paper)).copied();
        let loads = self.problem.workloads(&covered.collect());
        for &reviewer in reviewers.iter().filter(|r| loads[r.index()] > u64::from(max)) {
            let (rule, load) = (self.label(), loads[reviewer.index()]);
            let reviewer = self.reviewer(reviewer);
            self.found.push(Violation::OverCap { rule, reviewer, load, max });
        }
    }

    fn reciprocity(&mut self, authorship: &PairSet) {
        let mut judged = BTreeMap::new();
        for review in self.assignment.iter() {
            for author in authorship.reviewers_of(review.paper) {
                judged.entry((review.reviewer, author)).or_insert(review.paper);
            }
        }
        for (&(one, other), &paper) in judged.iter().filter(|((one, other), _)| one < other) {
            if let Some(&returned) = judged.get(&(other, one)) {
                self.found.push(Violation::Reciprocal {
                    rule: self.label(),
                    reviewers: [one, other].map(|reviewer| self.reviewer(reviewer)),
                    papers: [paper, returned].map(|paper| self.paper(paper)),
                });
            }
        }
    }

    fn label(&self) -> String {
        self.rule.label().to_owned()
    }

    fn paper(&self, paper: PaperId) -> String {
        self.problem.roster().paper(paper).to_owned()
    }

    fn reviewer(&self, reviewer: ReviewerId) -> String {
        self.problem.roster().reviewer(reviewer).to_owned()
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        Assignment, InputError, Pair, PaperId, Problem, ProblemBuilder, ReviewerId, Rule, Scores,
    };

    fn two_by_three() -> ProblemBuilder {
        Problem::builder(Scores::dense(2, 3, vec![0.0; 6]).unwrap()).reviews(2)
    }

    #[test]
    fn each_broken_rule_is_named_with_those_who_break_it() {
        let [a, b, c] = [0, 1, 2].map(ReviewerId);
        let panels =
            Assignment::from_iter([(0, 0), (0, 1), (1, 1), (1, 2)].map(|(p, r)| Pair::new(p, r)));
        let authorship = [Pair::new(0, 2), Pair::new(1, 0)].into_iter().collect();
        let cases = [
            (Rule::at_least("x", 1, [c]), "paper p0 has 0 of the 1 required by"),
            (Rule::at_most_per("x", 1, [vec![a], vec![b, c]]), "paper p1 has r1 and r2, against"),
            (
                Rule::cap("x", 1, [a, b], [0, 1].map(PaperId)),
                "reviewer r1 takes 2, above the 1 allowed by",
            ),
            (
                Rule::no_reciprocity("x", authorship),
                "r0 and r2 review each other's papers, p0 and p1, against",
            ),
        ];
        for (rule, words) in cases {
            let found = two_by_three().rules([rule]).build().unwrap().check(&panels);
            let found: Vec<_> = found.iter().map(ToString::to_string).collect();
            assert_eq!(found, [format!("{words} the rule \"x\"")]);
        }
    }

    #[test]
    fn a_certain_pair_breaks_a_probability_cap_unless_it_is_fixed() {
        let builder = two_by_three().reviews(1).fixed([Pair::new(0, 0)]).max_probability(0.5);
        let certain = Assignment::from_iter([Pair::new(0, 0), Pair::new(1, 1)]);
        let found = builder.build().unwrap().check_lottery(&certain, None);
        assert!(matches!(&found[..], [crate::Violation::TooLikely { paper, .. }] if paper == "p1"));
    }

    #[test]
    fn rules_that_do_not_fit_the_problem_are_refused() {
        let stranger = two_by_three().rules([Rule::apart("x", [0, 3].map(ReviewerId))]);
        assert!(matches!(stranger.build(), Err(InputError::RuleOutOfRange { position: 3, .. })));
        let cap = |papers| Rule::cap("x", 1, [ReviewerId(0)], (0..papers).map(PaperId));
        let overlapping = two_by_three().rules([cap(1), cap(2)]);
        assert!(matches!(overlapping.build(), Err(InputError::OverlappingTracks { .. })));
        let not_a_cap = two_by_three().max_probability(f64::NAN);
        assert!(matches!(not_a_cap.build(), Err(InputError::NotAProbability { .. })));
    }
}
