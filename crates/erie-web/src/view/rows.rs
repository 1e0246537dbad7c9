//! The rows of the tables by paper, by reviewer and by group.

use erie_core::{Load, Pair, PaperId, Reviewer, ReviewerId};

use super::{Figure, Link, View, mean};

pub(crate) struct PaperRow<'a> {
    pub link: Link<'a>,
    pub title: &'a str,
    /// Its group, track and topics.
    pub labels: String,
    pub mean: Figure,
    /// The best first.
    pub seats: Vec<Seat<'a>>,
    pub lacks: usize,
}

/// One reviewer on one paper or group.
pub(crate) struct Seat<'a> {
    pub reviewer: Link<'a>,
    pub score: Figure,
    /// Whether the score is among the lowest tenth of all reviews.
    pub weak: bool,
    /// Whether the pair is pinned, fixed or finished.
    pub fixed: bool,
}

pub(crate) struct ReviewerRow<'a> {
    pub link: Link<'a>,
    /// The id if the link shows a name, and the institution.
    pub details: String,
    pub limits: Load,
    pub mean: Figure,
    pub papers: Vec<Link<'a>>,
}

pub(crate) struct GroupRow<'a> {
    pub name: &'a str,
    pub members: Vec<(Link<'a>, &'a str)>,
    /// With each reviewer's mean score over the members.
    pub seats: Vec<Seat<'a>>,
}

impl<'a> View<'a> {
    pub(crate) fn paper_row(&self, paper: PaperId) -> PaperRow<'a> {
        let submission = &self.conference.submissions()[paper.index()];
        let topics = submission.topics.iter().map(String::as_str);
        let seats = self.seats(&[paper]);
        PaperRow {
            link: self.paper(paper),
            title: self.title(paper),
            labels: joined(self.home(paper).into_iter().chain([&*submission.track]).chain(topics)),
            mean: self.mean(self.means[paper.index()]),
            lacks: (self.problem.demands()[paper.index()] as usize).saturating_sub(seats.len()),
            seats,
        }
    }

    pub(crate) fn reviewer_row(&self, reviewer: ReviewerId) -> ReviewerRow<'a> {
        let Reviewer { id, person, .. } = &self.conference.reviewers()[reviewer.index()];
        let link = self.reviewer(reviewer);
        let id = Some(id.as_str()).filter(|&id| id != link.label);
        ReviewerRow {
            link,
            details: joined(id.into_iter().chain([person.affiliation.as_str()])),
            limits: self.problem.loads()[reviewer.index()],
            mean: self.mean(self.pile_mean(reviewer)),
            papers: self.piles[reviewer.index()].iter().map(|&paper| self.paper(paper)).collect(),
        }
    }

    /// The groups of a funding round.
    pub(crate) fn group_rows(&self) -> Vec<GroupRow<'a>> {
        let Some(groups) = self.funding.map(erie_funding::Round::groups) else { return Vec::new() };
        let rows = groups.names().iter().zip(groups.members()).map(|(name, members)| GroupRow {
            name,
            members: members.iter().map(|&it| (self.paper(it), self.title(it))).collect(),
            seats: self.seats(members),
        });
        rows.collect()
    }

    /// The panel that `papers` share.
    fn seats(&self, papers: &[PaperId]) -> Vec<Seat<'a>> {
        let weak_below = self.ranked_scores.get(self.ranked_scores.len() / 10).copied();
        let seat = |reviewer| {
            let pairs = || papers.iter().map(move |&paper| Pair { paper, reviewer });
            let score = mean(pairs().map(|pair| self.problem.scores().get(pair).into()));
            Seat {
                reviewer: self.reviewer(reviewer),
                score: self.mean(score),
                weak: score < weak_below.map(f64::from),
                fixed: pairs().any(|pair| self.problem.fixed().contains(pair)),
            }
        };
        let mut seats = Vec::from_iter(self.assignment.reviewers_of(papers[0]).map(seat));
        let score = |seat: &Seat| seat.score.value.unwrap_or_default();
        seats.sort_by(|a, b| score(b).total_cmp(&score(a)));
        seats
    }
}

fn joined<'a>(labels: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(labels.filter(|label| !label.is_empty())).join(" · ")
}
