//! Counts how far a panel is from keeping the quotas and the ban on reciprocal reviewing.

use erie_core::{Assignment, Pair, PaperId, Quota, ReviewerId, Terms};
use foldhash::HashSet;

use crate::flow::Network;

/// A ban's position among the bans, a reviewer, and an author whose paper they review.
type Judgement = (usize, ReviewerId, ReviewerId);

/// Who reviews whose papers.
pub(super) type Judgements = HashSet<Judgement>;

/// The rules that a flow may break, indexed by reviewer and by paper.
pub(super) struct Rulebook<'a> {
    quotas: &'a [Quota],
    quotas_of: Vec<Vec<usize>>,
    /// The quotas that have a minimum.
    wanted: Vec<usize>,
    authors: Vec<Vec<(usize, ReviewerId)>>,
}

impl<'a> Rulebook<'a> {
    pub(super) fn new(network: &Network<'a>) -> Self {
        let mut quotas_of = vec![Vec::new(); network.loads.len()];
        for (index, quota) in network.quotas.iter().enumerate() {
            quota.reviewers.iter().for_each(|member| quotas_of[member.index()].push(index));
        }
        let mut authors = vec![Vec::new(); network.demands.len()];
        for (ban, rule) in network.problem.rules().iter().enumerate() {
            if let Terms::NoReciprocity { authorship } = rule.terms() {
                authorship.iter().for_each(|by| authors[by.paper.index()].push((ban, by.reviewer)));
            }
        }
        let wanted = (0..network.quotas.len()).filter(|&at| network.quotas[at].min > 0).collect();
        Self { quotas: network.quotas, quotas_of, wanted, authors }
    }

    /// Who reviews whose papers under these pairs.
    pub(super) fn judgements(&self, pairs: impl Iterator<Item = Pair>) -> Judgements {
        pairs.flat_map(|pair| self.judgements_by(pair)).collect()
    }

    fn judgements_by(&self, pair: Pair) -> impl Iterator<Item = Judgement> {
        let others =
            self.authors[pair.paper.index()].iter().filter(move |by| by.1 != pair.reviewer);
        others.map(move |&(ban, author)| (ban, pair.reviewer, author))
    }

    /// Whether an author of the pair's paper reviews a paper by its reviewer.
    pub(super) fn is_returned(&self, pair: Pair, judgements: &Judgements) -> bool {
        self.judgements_by(pair).any(|(ban, one, other)| judgements.contains(&(ban, other, one)))
    }

    /// Enters `pair` in `judgements`, unless one that is there returns it.
    pub(super) fn claim(&self, pair: Pair, judgements: &mut Judgements) -> bool {
        let free = !self.is_returned(pair, judgements);
        if free {
            judgements.extend(self.judgements_by(pair));
        }
        free
    }

    /// The breaches of a paper that is to be reviewed: each missing or surplus member of a quota,
    /// and each returned review.
    pub(super) fn breaches(&self, paper: PaperId, panel: &[ReviewerId], all: &Judgements) -> i64 {
        let joins = |(at, &reviewer)| self.added_by(Pair { paper, reviewer }, &panel[..at], all);
        let reserved: i64 = self.wanted.iter().map(|&at| i64::from(self.quotas[at].min)).sum();
        reserved + panel.iter().enumerate().map(joins).sum::<i64>()
    }

    /// How the breaches change when the pair's reviewer joins `panel`.
    pub(super) fn added_by(&self, pair: Pair, panel: &[ReviewerId], all: &Judgements) -> i64 {
        let change = |quota: &usize| {
            let members = panel.iter().filter(|r| self.quotas_of[r.index()].contains(quota));
            let (seated, quota) = (members.count() as u32, &self.quotas[*quota]);
            i64::from(seated >= quota.max) - i64::from(seated < quota.min)
        };
        let quotas: i64 = self.quotas_of[pair.reviewer.index()].iter().map(change).sum();
        quotas + i64::from(self.is_returned(pair, all))
    }

    /// Pairs that no lawful assignment holds all of, if the paper's panel breaks a rule.
    pub(super) fn offence(
        &self,
        paper: PaperId,
        assignment: &Assignment,
        all: &Judgements,
    ) -> Option<Vec<Pair>> {
        let panel = assignment.row(paper);
        if let Some(&pair) = panel.iter().find(|&&pair| self.is_returned(pair, all)) {
            let own = self.judgements([pair].into_iter());
            let returned = assignment.iter().find(|&other| self.is_returned(other, &own));
            return Some([pair].into_iter().chain(returned).collect());
        }
        let touched = panel.iter().flat_map(|pair| &self.quotas_of[pair.reviewer.index()]);
        self.wanted.iter().chain(touched).find_map(|quota| {
            let is_member = |pair: &Pair| self.quotas_of[pair.reviewer.index()].contains(quota);
            let (members, others): (Vec<_>, Vec<_>) = panel.iter().copied().partition(is_member);
            let (seated, quota) = (members.len() as u32, &self.quotas[*quota]);
            (seated > quota.max).then_some(members).or((seated < quota.min).then_some(others))
        })
    }
}
