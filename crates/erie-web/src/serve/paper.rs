//! One paper: why it has its reviewers, who could step in, and who cannot.

use askama::Template;
use erie_core::{Pair, PairSet, PaperId, ReviewerId, Submission};
use erie_pipeline::Reasons;

use super::lists::names;
use super::site::{Answer, Query, Site, render};
use crate::view::{Figure, Link, PaperRow, View, mean};

/// The best candidates are shown whatever their load, and after them some who have room.
const BEST: usize = 6;
const WITH_ROOM: usize = 4;
const BARRED: usize = 5;
/// How much of a full text stands in for a missing abstract, in bytes.
const OPENING_BYTES: usize = 1200;

#[derive(Template)]
#[template(path = "live/paper.html")]
struct Page<'a> {
    site: &'a Site,
    view: &'a View<'a>,
    query: &'a Query,
    row: PaperRow<'a>,
    summary: &'a str,
    home: Option<&'a str>,
    /// The other proposals of its group.
    companions: Vec<(Link<'a>, &'a str)>,
    panel: Vec<Person<'a>>,
    candidates: Vec<Person<'a>>,
    barred: Vec<Barred<'a>>,
}

/// A reviewer who has the paper or could have it.
struct Person<'a> {
    link: Link<'a>,
    affiliation: &'a str,
    merit: Figure,
    reasons: Reasons,
    load: usize,
    max: u32,
    has_room: bool,
    pinned: bool,
    /// Fixed or finished in the conference folder.
    settled: bool,
}

struct Barred<'a> {
    link: Link<'a>,
    merit: Figure,
    why: String,
    /// Whether an edit forbade the pair, so that another can allow it.
    banned: bool,
}

/// The reviewers as they stand to one paper, or to its whole group.
struct Bench<'a> {
    site: &'a Site,
    view: &'a View<'a>,
    paper: PaperId,
    group: Vec<PaperId>,
}

impl Site {
    pub(super) fn paper(&self, query: &Query) -> Answer {
        let view = &self.view();
        let paper = view.problem.roster().find_paper(&query.id)?;
        let bench = Bench { site: self, view, paper, group: self.session.companions(paper) };

        let (panel, mut others): (Vec<_>, Vec<_>) = (bench.ranked().into_iter())
            .partition(|&reviewer| view.assignment.contains(Pair { paper, reviewer }));
        others.retain(|&reviewer| query.finds(names(&view.reviewer(reviewer))));
        let (mut free, mut barred) = (Vec::new(), Vec::new());
        for reviewer in others {
            if !bench.is_barred(reviewer) {
                free.push(reviewer);
            } else if bench.any_in(self.session.bans(), reviewer)
                || free.len() < BEST && barred.len() < BARRED
            {
                barred.push(bench.barred(reviewer));
            }
        }
        let with_room = free.iter().skip(BEST).filter(|&&it| bench.has_room(it)).take(WITH_ROOM);
        let candidates = free.iter().take(BEST).chain(with_room);
        let companions = bench.group.iter().filter(|&&other| other != paper);
        render(Page {
            site: self,
            view,
            query,
            row: view.paper_row(paper),
            summary: summary(&view.conference.submissions()[paper.index()]),
            home: view.home(paper),
            companions: companions.map(|&other| (view.paper(other), view.title(other))).collect(),
            panel: panel.into_iter().map(|it| bench.person(it)).collect(),
            candidates: candidates.map(|&it| bench.person(it)).collect(),
            barred,
        })
    }
}

impl<'a> Bench<'a> {
    fn pairs(&self, reviewer: ReviewerId) -> impl Iterator<Item = Pair> {
        self.group.iter().map(move |&paper| Pair { paper, reviewer })
    }

    fn any_in(&self, set: &PairSet, reviewer: ReviewerId) -> bool {
        self.pairs(reviewer).any(|pair| set.contains(pair))
    }

    /// The score or, in a funding round, the mean matching degree over the group.
    fn merit(&self, reviewer: ReviewerId) -> f64 {
        let table = self.view.funding.map_or(self.view.problem.scores(), |round| round.degrees());
        mean(self.pairs(reviewer).map(|pair| table.get(pair).into())).unwrap_or_default()
    }

    fn ranked(&self) -> Vec<ReviewerId> {
        let mut all = Vec::from_iter(self.view.problem.reviewers().map(|it| (self.merit(it), it)));
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        all.into_iter().map(|(_, reviewer)| reviewer).collect()
    }

    fn max_load(&self, reviewer: ReviewerId) -> u32 {
        self.view.problem.loads()[reviewer.index()].max
    }

    fn has_room(&self, reviewer: ReviewerId) -> bool {
        self.view.piles[reviewer.index()].len() + self.group.len()
            <= self.max_load(reviewer) as usize
    }

    fn obstacle(&self, reviewer: ReviewerId) -> Option<Pair> {
        self.pairs(reviewer).find(|&pair| !self.view.problem.allows(pair))
    }

    fn is_barred(&self, reviewer: ReviewerId) -> bool {
        self.obstacle(reviewer).is_some()
            || self.site.session.is_dropped(reviewer)
            || self.max_load(reviewer) == 0
    }

    fn barred(&self, reviewer: ReviewerId) -> Barred<'a> {
        let session = &self.site.session;
        let banned = self.any_in(session.bans(), reviewer);
        let why = match self.obstacle(reviewer) {
            _ if banned => "you forbade the pair".to_owned(),
            Some(pair) if pair.paper == self.paper => session.why_barred(pair),
            Some(pair) => {
                format!("on {}, {}", self.view.paper(pair.paper).id, session.why_barred(pair))
            }
            None if session.is_dropped(reviewer) => "you dropped the reviewer".to_owned(),
            None => "their maximum load is 0".to_owned(),
        };
        let merit = self.view.figure(self.merit(reviewer));
        Barred { link: self.view.reviewer(reviewer), merit, why, banned }
    }

    fn person(&self, reviewer: ReviewerId) -> Person<'a> {
        let view = self.view;
        let pinned = self.any_in(self.site.session.pins(), reviewer);
        Person {
            link: view.reviewer(reviewer),
            affiliation: &view.conference.reviewers()[reviewer.index()].person.affiliation,
            merit: view.figure(self.merit(reviewer)),
            reasons: view.outcome.matches.reasons(Pair { paper: self.paper, reviewer }),
            load: view.piles[reviewer.index()].len(),
            max: self.max_load(reviewer),
            has_room: self.has_room(reviewer),
            pinned,
            settled: !pinned && self.any_in(view.problem.fixed(), reviewer),
        }
    }
}

fn summary(paper: &Submission) -> &str {
    let (summary, text) = (&paper.document.summary, &paper.document.text);
    if summary.is_empty() { &text[..text.floor_char_boundary(OPENING_BYTES)] } else { summary }
}
