//! Why this reviewer, and why not that one.

use std::collections::BTreeMap;
use std::fmt;

use erie_assign::{Detour, WhyNot};
use erie_core::{Assignment, Bid, Infeasibility, Pair, PaperId, Problem, Run};

use crate::round::ids;
use crate::wording::{count, same_label};
use crate::{Bar, Error, Matches};

/// What speaks for one reviewer on one paper.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Reasons {
    /// The reviewer's id.
    pub reviewer: String,
    /// The pair's score.
    pub score: f32,
    /// The place of that score among all reviewers' for the paper, from 1.
    pub rank: usize,
    /// The titles of the reviewer's nearest publications, and their similarity.
    pub publications: Vec<(String, f32)>,
    /// The most telling words that both use.
    pub terms: Vec<String>,
    /// The paper's topics that the reviewer declared.
    pub topics: Vec<String>,
    /// The reviewer's bid.
    pub bid: Option<Bid>,
    /// Whether the pair is fixed, or its review finished.
    pub settled: bool,
}

/// What stands between a reviewer and a paper.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Obstacle {
    /// Nothing: the pair is assigned.
    None,
    /// The pair is barred.
    Barred(Bar),
    /// In a funding round, the reviewer is barred from another member of the proposal's group.
    BarredFromGroup {
        /// That member's id.
        member: String,
        /// What keeps the reviewer from it.
        bar: Bar,
    },
    /// In a funding round, no bar: but a panel serves a whole group, so one review cannot move alone.
    SharedPanel,
    /// No assignment with this pair keeps every rule.
    Impossible(Infeasibility),
    /// It can be done, at a price.
    Cost {
        /// The moves, their cost and the assignment that they lead to.
        detour: Detour,
        /// The moves in words, in order.
        steps: Vec<String>,
    },
}

impl Matches {
    /// What speaks for a pair of this round.
    pub fn reasons(&self, pair: Pair) -> Reasons {
        let conference = &self.round.conference;
        let (paper, reviewer) = (
            &conference.submissions()[pair.paper.index()],
            &conference.reviewers()[pair.reviewer.index()],
        );
        let evidence = self
            .scorer
            .as_ref()
            .map(|it| it.evidence(pair.paper, pair.reviewer))
            .unwrap_or_default();
        let nearest = evidence.publications.iter().filter_map(|nearest| {
            let document = &reviewer.publications.get(nearest.position)?.document;
            let title = if document.title.is_empty() { &document.id } else { &document.title };
            Some((title.clone(), nearest.similarity))
        });
        let score = self.scores.get(pair);
        let rivals =
            (0..self.scores.reviewers()).map(|column| Pair::new(pair.paper.index(), column));
        let declared = |topic: &&String| reviewer.topics.iter().any(|own| same_label(own, topic));
        Reasons {
            reviewer: reviewer.id.clone(),
            score,
            rank: 1 + rivals.filter(|&rival| self.scores.get(rival) > score).count(),
            publications: nearest.collect(),
            terms: evidence.terms,
            topics: paper.topics.iter().filter(declared).cloned().collect(),
            bid: conference.bids.iter().find(|(bidder, _)| *bidder == pair).map(|&(_, bid)| bid),
            settled: conference.fixed.contains(pair) || conference.done.contains(pair),
        }
    }

    /// What speaks for each reviewer that `assignment` gives a paper, the best first.
    pub fn reasons_for_panel(&self, assignment: &Assignment, paper: PaperId) -> Vec<Reasons> {
        let mut panel: Vec<_> =
            assignment.row(paper).iter().map(|&pair| self.reasons(pair)).collect();
        panel.sort_by_key(|reasons| reasons.rank);
        panel
    }

    /// The rules by which to judge changes to `assignment`: the round's own, and every refusal that it spares.
    pub fn problem_around(&self, assignment: &Assignment) -> Result<Problem, Error> {
        let rules = self.round.certain_problem(self.scores.clone())?;
        Ok(rules.to_builder().conflicts(self.round.refusals(&rules).without(assignment)).build()?)
    }

    /// Why `assignment` lacks `pair`, under the rules of [`Matches::problem_around`] or narrower ones.
    pub fn why_not(
        &self,
        problem: &Problem,
        assignment: &Assignment,
        pair: Pair,
        run: &Run,
    ) -> Result<Obstacle, Error> {
        let run = &self.round.settings.apply_to(run);
        if self.round.settings.funding.is_some() {
            return Ok(self.why_not_on_panel(&BTreeMap::new(), assignment, pair));
        }
        Ok(match erie_assign::why_not(problem, assignment, pair, run)? {
            WhyNot::Assigned => Obstacle::None,
            WhyNot::Impossible(proof) => Obstacle::Impossible(proof),
            WhyNot::Possible(detour) => {
                let steps = detour.moves.iter().map(|step| describe(step, problem)).collect();
                Obstacle::Cost { detour, steps }
            }
            _ => Obstacle::Barred(self.round.bar(pair).unwrap_or(Bar::Declared)),
        })
    }

    /// Why a funding round's `assignment` lacks `pair`. `groups` names each proposal's group by its id, as
    /// from [`Pipeline::recall_funding`](crate::Pipeline::recall_funding).
    pub fn why_not_on_panel(
        &self,
        groups: &BTreeMap<String, String>,
        assignment: &Assignment,
        pair: Pair,
    ) -> Obstacle {
        if assignment.contains(pair) {
            return Obstacle::None;
        }
        if let Some(bar) = self.round.bar(pair) {
            return Obstacle::Barred(bar);
        }
        let roster = self.round.conference.roster();
        let home = groups.get(roster.paper(pair.paper));
        let mut members = groups.iter().filter(|&(_, group)| Some(group) == home);
        let barred = members.find_map(|(member, _)| {
            let bar = self.round.bar(Pair { paper: roster.find_paper(member).ok()?, ..pair })?;
            Some(Obstacle::BarredFromGroup { member: member.clone(), bar })
        });
        barred.unwrap_or(Obstacle::SharedPanel)
    }
}

fn describe(step: &erie_assign::Change, problem: &Problem) -> String {
    let paper = step.paper;
    let scored = |reviewer| {
        let pair = Pair { paper, reviewer };
        format!("{} ({:.3})", ids(pair, problem.roster()).1, problem.scores().get(pair))
    };
    let [from, to] = [step.from, step.to].map(|reviewer| reviewer.map_or("nobody".into(), scored));
    format!("paper {} goes from {from} to {to}", problem.roster().paper(paper))
}

impl fmt::Display for Reasons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settled = if self.settled { "; fixed or finished" } else { "" };
        writeln!(
            f,
            "{}: score {:.3}, number {} for this paper{settled}",
            self.reviewer, self.score, self.rank
        )?;
        for (title, similarity) in &self.publications {
            writeln!(f, "  wrote   \"{title}\" ({similarity:.2})")?;
        }
        for (label, words) in [("terms ", &self.terms), ("topics", &self.topics)] {
            if !words.is_empty() {
                writeln!(f, "  {label}  {}", words.join(", "))?;
            }
        }
        self.bid.map_or(Ok(()), |bid| writeln!(f, "  bid     {bid}"))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => writeln!(f, "The pair is assigned."),
            Self::Barred(bar) => writeln!(f, "The pair is barred: {bar}."),
            Self::BarredFromGroup { member, bar } => {
                writeln!(f, "The reviewer is barred from {member}, in the same group: {bar}.")
            }
            Self::SharedPanel => writeln!(
                f,
                "One panel serves the proposal's whole group, so this review cannot move alone. To seat the \
                 reviewer and see the cost, pin the pair under [[funding.adjustments]]."
            ),
            Self::Impossible(proof) => writeln!(f, "With this pair, {proof}."),
            Self::Cost { detour, steps } => {
                let moves = count(steps.len(), "move");
                writeln!(
                    f,
                    "Assigning the pair would cost {:.4} in total score, in {moves}:",
                    detour.cost
                )?;
                steps.iter().try_for_each(|step| writeln!(f, "  {step}"))?;
                if !detour.from_optimum {
                    writeln!(
                        f,
                        "The assignment does not have the greatest total, so the cost is not that of an optimum."
                    )?;
                }
                detour.gap.map_or(Ok(()), |gap| {
                    writeln!(f, "Under these panel rules it may cost up to {:.4} less.", gap.score)
                })
            }
        }
    }
}
