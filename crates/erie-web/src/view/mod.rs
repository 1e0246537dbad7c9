//! What the templates show. The report and the live page are made of the same parts.
//!
//! Users' text reaches HTML only through a template, which escapes it.

mod attention;
mod findings;
mod headline;
mod inputs;
mod plot;
mod rows;
mod text;
mod topics;

use erie_core::{Assignment, Conference, Pair, PaperId, Problem, ReviewerId};
use erie_pipeline::Outcome;

pub(crate) use findings::Findings;
pub(crate) use rows::{PaperRow, ReviewerRow};
pub(crate) use text::{Figure, Link, Links, count};

/// How much of a title a table shows, in bytes.
const TITLE_BYTES: usize = 240;

/// An outcome, with the figures that several parts of a page need.
pub(crate) struct View<'a> {
    pub outcome: &'a Outcome,
    pub funding: Option<&'a erie_funding::Round>,
    pub findings: &'a Findings,
    pub conference: &'a Conference,
    pub problem: &'a Problem,
    pub assignment: &'a Assignment,
    /// For each paper, the mean score of its reviewers, if it has any.
    pub means: Vec<Option<f64>>,
    /// For each reviewer, their papers.
    pub piles: Vec<Vec<PaperId>>,
    /// For each proposal of a funding round, its group's name.
    homes: Vec<&'a str>,
    /// The scores of all reviews, ascending.
    ranked_scores: Vec<f32>,
    links: Links,
    decimals: usize,
}

impl<'a> View<'a> {
    pub(crate) fn new(
        outcome: &'a Outcome,
        funding: Option<&'a erie_funding::Round>,
        findings: &'a Findings,
        links: Links,
    ) -> Self {
        let (problem, assignment) = (&outcome.problem, outcome.solution.assignment());
        let mut piles = vec![Vec::new(); problem.reviewers().len()];
        assignment.iter().for_each(|pair| piles[pair.reviewer.index()].push(pair.paper));
        let mut ranked_scores =
            Vec::from_iter(assignment.iter().map(|pair| problem.scores().get(pair)));
        ranked_scores.sort_unstable_by(f32::total_cmp);
        let typical = ranked_scores.get(ranked_scores.len() / 2).copied().filter(|&it| it != 0.0);
        let panels = problem.papers().map(|paper| assignment.row(paper).iter().copied());
        Self {
            outcome,
            funding,
            findings,
            conference: &outcome.matches.round.conference,
            problem,
            assignment,
            means: panels.map(|panel| mean_score(problem, panel)).collect(),
            piles,
            homes: funding.iter().flat_map(|round| round.groups().names_by_proposal()).collect(),
            ranked_scores,
            links,
            decimals: Figure::decimals_for(typical.unwrap_or(1.0).into()),
        }
    }

    /// What this round calls the things that are reviewed.
    pub(crate) fn noun(&self) -> &'static str {
        if self.funding.is_some() { "proposal" } else { "paper" }
    }

    pub(crate) fn paper(&self, paper: PaperId) -> Link<'a> {
        let id = self.problem.roster().paper(paper);
        Link { links: self.links, kind: "paper", index: paper.index(), id, label: id }
    }

    pub(crate) fn reviewer(&self, reviewer: ReviewerId) -> Link<'a> {
        let index = reviewer.index();
        let who = &self.conference.reviewers()[index];
        let label = if who.person.name.is_empty() { &who.id } else { &who.person.name };
        Link { links: self.links, kind: "reviewer", index, id: &who.id, label }
    }

    pub(crate) fn title(&self, paper: PaperId) -> &'a str {
        let title = &self.conference.submissions()[paper.index()].document.title;
        &title[..title.floor_char_boundary(TITLE_BYTES)]
    }

    /// The name of a proposal's group.
    pub(crate) fn home(&self, paper: PaperId) -> Option<&'a str> {
        self.homes.get(paper.index()).copied()
    }

    /// A score, or a sum of them, with as many decimals as this round's scores need.
    pub(crate) fn figure(&self, value: impl Into<f64>) -> Figure {
        Figure { value: Some(value.into()), decimals: self.decimals }
    }

    /// As [`View::figure`], or a dash for the mean of nothing.
    pub(crate) fn mean(&self, value: Option<f64>) -> Figure {
        Figure { value, decimals: self.decimals }
    }

    /// The mean score of a reviewer's papers.
    pub(crate) fn pile_mean(&self, reviewer: ReviewerId) -> Option<f64> {
        let pile = self.piles[reviewer.index()].iter();
        mean_score(self.problem, pile.map(|&paper| Pair { paper, reviewer }))
    }

    /// The papers that want reviews, the worst-served first.
    pub(crate) fn worst_first(&self) -> Vec<PaperId> {
        let wanting = |paper: &PaperId| self.problem.demands()[paper.index()] > 0;
        let mut papers = Vec::from_iter(self.problem.papers().filter(wanting));
        let mean = |paper: &PaperId| self.means[paper.index()].unwrap_or(f64::MIN);
        papers.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
        papers
    }
}

fn mean_score(problem: &Problem, pairs: impl Iterator<Item = Pair>) -> Option<f64> {
    mean(pairs.map(|pair| problem.scores().get(pair).into()))
}

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, number) = values.fold((0.0, 0.0), |(sum, number), it| (sum + it, number + 1.0));
    (number > 0.0).then_some(sum / number)
}
