//! A partition of the proposals, and the problem whose rows are its groups.

use std::collections::BTreeMap;

use erie_core::{
    Assignment, InputError, Pair, PairSet, PaperId, Problem, Roster, Rule, RuleKind, Scores, Terms,
};

use crate::FundingError;
use crate::table::{FORBIDDEN, tabulate};

/// Named groups, in the order of their names, that hold each proposal once.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Groups {
    names: Vec<String>,
    members: Vec<Vec<PaperId>>,
    /// Each proposal's group.
    homes: Vec<usize>,
}

impl Groups {
    /// The groups given by one name for each proposal, by row.
    pub fn from_names(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut named = BTreeMap::<String, Vec<PaperId>>::new();
        for (row, name) in names.into_iter().enumerate() {
            named.entry(name.into()).or_default().push(PaperId::new(row));
        }
        let (names, members): (Vec<_>, Vec<_>) = named.into_iter().unzip();
        let mut homes = vec![0; members.iter().map(Vec::len).sum()];
        for (group, members) in members.iter().enumerate() {
            members.iter().for_each(|member| homes[member.index()] = group);
        }
        Self { names, members, homes }
    }

    /// The groups' names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Each group's proposals, ascending.
    pub fn members(&self) -> &[Vec<PaperId>] {
        &self.members
    }

    /// The name of each proposal's group, by row.
    pub fn names_by_proposal(&self) -> impl ExactSizeIterator<Item = &str> {
        self.homes.iter().map(|&group| self.names[group].as_str())
    }

    /// The problem with a row for each group, from `problem`, which has one for each proposal.
    ///
    /// A row's size is its number of members and its scores are the sums of their `degrees`. It has the
    /// conflicts, fixed reviewers and panel rules of all of them.
    pub fn problem(&self, problem: &Problem, degrees: &Scores) -> Result<Problem, FundingError> {
        self.expect_fit(problem, degrees)?;
        let columns = degrees.reviewers();
        let sums = tabulate(self.members.len(), columns, |group, sums| {
            let mut row = vec![0.0; columns];
            for &member in &self.members[group.index()] {
                degrees.row(member).copy_to(&mut row, FORBIDDEN);
                sums.iter_mut().zip(&row).for_each(|(sum, degree)| *sum += degree);
            }
        })?;
        let size = |members: &Vec<PaperId>| {
            members.iter().map(|member| problem.sizes()[member.index()]).sum()
        };
        Ok(Problem::builder(sums)
            .roster(Roster::new(&self.names, problem.roster().reviewers())?)
            .demands(self.members.iter().map(|members| problem.demands()[members[0].index()]))
            .sizes(self.members.iter().map(size))
            .loads(problem.loads().iter().copied())
            .conflicts(self.gather(problem.conflicts()).iter())
            .fixed(self.gather(problem.fixed()).iter())
            .rules(problem.rules().iter().map(|rule| self.rule(rule)))
            .build()?)
    }

    /// The members of the group of `proposal`, which is among them.
    pub fn fellows(&self, proposal: PaperId) -> &[PaperId] {
        &self.members[self.homes[proposal.index()]]
    }

    /// Each proposal with the reviewers that `pairs` give any member of its group.
    pub fn share(&self, pairs: &PairSet) -> PairSet {
        self.spread(&self.gather(pairs))
    }

    /// Each proposal with the reviewers of its group.
    pub(crate) fn spread(&self, panels: &Assignment) -> Assignment {
        let members = |Pair { paper, reviewer }| {
            self.members[paper.index()].iter().map(move |&paper| Pair { paper, reviewer })
        };
        panels.iter().flat_map(members).collect()
    }

    /// Each group with the reviewers of any of its proposals.
    pub(crate) fn gather(&self, pairs: &PairSet) -> PairSet {
        pairs
            .iter()
            .map(|pair| Pair::new(self.homes[pair.paper.index()], pair.reviewer.index()))
            .collect()
    }

    /// The first member of some group, and another that `differs` from it.
    pub(crate) fn odd_pair(
        &self,
        roster: &Roster,
        differs: impl Fn(PaperId, PaperId) -> bool,
    ) -> Option<[String; 2]> {
        let pair = self.members.iter().find_map(|members| {
            Some([members[0], *members.iter().find(|&&other| differs(members[0], other))?])
        });
        pair.map(|pair| pair.map(|proposal| roster.paper(proposal).to_owned()))
    }

    pub(crate) fn position(&self, name: &str) -> Result<usize, InputError> {
        let found = self.names.binary_search_by(|known| known.as_str().cmp(name)).ok();
        found.ok_or_else(|| InputError::UnknownId { kind: "group", id: name.to_owned() })
    }

    /// A group counts towards a cap, or as someone's own, if any member does.
    fn rule(&self, rule: &Rule) -> Rule {
        match rule.terms() {
            Terms::Quota { .. } => rule.clone(),
            Terms::Cap { reviewers, papers, max } => {
                let groups = papers.iter().map(|paper| PaperId::new(self.homes[paper.index()]));
                Rule::cap(rule.label(), *max, reviewers.iter().copied(), groups)
            }
            Terms::NoReciprocity { authorship } => {
                Rule::no_reciprocity(rule.label(), self.gather(authorship))
            }
        }
    }

    fn expect_fit(&self, problem: &Problem, degrees: &Scores) -> Result<(), FundingError> {
        let (roster, proposals) = (problem.roster(), problem.papers().len());
        FundingError::expect_length("grouped proposals", proposals, self.homes.len())?;
        FundingError::expect_length("rows of degrees", proposals, degrees.papers())?;
        FundingError::expect_length(
            "columns of degrees",
            problem.reviewers().len(),
            degrees.reviewers(),
        )?;
        if problem.rule_kinds().contains(&RuleKind::ProbabilityCap) {
            return Err(FundingError::Unsupported(RuleKind::ProbabilityCap));
        }
        let demand = |proposal: PaperId| problem.demands()[proposal.index()];
        if let Some([a, b]) = self.odd_pair(roster, |a, b| demand(a) != demand(b)) {
            return Err(FundingError::MixedDemands(a, b));
        }
        for Pair { paper: fixed, reviewer } in problem.fixed().iter() {
            let group = self.homes[fixed.index()];
            let barred = self.members[group]
                .iter()
                .find(|&&paper| !problem.allows(Pair { paper, reviewer }));
            if let Some(&barred) = barred {
                return Err(FundingError::FixedBarred {
                    group: self.names[group].clone(),
                    reviewer: roster.reviewer(reviewer).to_owned(),
                    fixed: roster.paper(fixed).to_owned(),
                    barred: roster.paper(barred).to_owned(),
                });
            }
        }
        Ok(())
    }
}
