//! One reviewer: their papers and the publications that make their profile.

use askama::Template;
use erie_core::{Pair, Reviewer};

use super::site::{Answer, Query, Site, render};
use crate::view::{Figure, Link, ReviewerRow, View};

#[derive(Template)]
#[template(path = "live/reviewer.html")]
struct Page<'a> {
    site: &'a Site,
    view: &'a View<'a>,
    who: &'a Reviewer,
    row: ReviewerRow<'a>,
    dropped: bool,
    reviews: Vec<Review<'a>>,
}

struct Review<'a> {
    paper: Link<'a>,
    title: &'a str,
    score: Figure,
    fixed: bool,
}

impl Site {
    pub(super) fn reviewer(&self, query: &Query) -> Answer {
        let view = &self.view();
        let reviewer = view.problem.roster().find_reviewer(&query.id)?;
        let reviews = view.piles[reviewer.index()].iter().map(|&paper| {
            let pair = Pair { paper, reviewer };
            Review {
                paper: view.paper(paper),
                title: view.title(paper),
                score: view.figure(view.problem.scores().get(pair)),
                fixed: view.problem.fixed().contains(pair),
            }
        });
        render(Page {
            site: self,
            view,
            who: &view.conference.reviewers()[reviewer.index()],
            row: view.reviewer_row(reviewer),
            dropped: self.session.is_dropped(reviewer),
            reviews: reviews.collect(),
        })
    }
}
