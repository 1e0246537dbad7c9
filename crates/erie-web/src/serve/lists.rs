//! The report's views as live pages, and the list of edits.

use askama::Template;
use erie_formats::Platform;
use erie_pipeline::Change;

use super::site::{Answer, Query, Site, render};
use crate::view::{Link, PaperRow, ReviewerRow, View};

/// The rows of a table that one page shows.
const ROWS: usize = 50;
/// The changes that the list of edits shows; `changes.csv` has them all.
const CHANGES: usize = 500;

#[derive(Template)]
#[template(path = "live/overview.html")]
struct Overview<'a> {
    site: &'a Site,
    view: &'a View<'a>,
}

#[derive(Template)]
#[template(path = "live/groups.html")]
struct Groups<'a> {
    site: &'a Site,
    view: &'a View<'a>,
}

#[derive(Template)]
#[template(path = "live/papers.html")]
struct Papers<'a> {
    site: &'a Site,
    view: &'a View<'a>,
    window: Window<'a>,
    papers: Vec<PaperRow<'a>>,
}

#[derive(Template)]
#[template(path = "live/reviewers.html")]
struct Reviewers<'a> {
    site: &'a Site,
    view: &'a View<'a>,
    window: Window<'a>,
    reviewers: Vec<ReviewerRow<'a>>,
}

#[derive(Template)]
#[template(path = "live/edits.html")]
struct Edits<'a> {
    site: &'a Site,
    view: &'a View<'a>,
    changes: &'a [Change],
    unshown: usize,
    platforms: &'a [Platform],
}

/// The part of a search's results that a page shows.
struct Window<'a> {
    query: &'a Query,
    /// The orders on offer; the first is the default.
    sorts: &'a [&'a str],
    found: usize,
    start: usize,
    end: usize,
}

impl<'a> Window<'a> {
    /// Cuts `rows` down to the part that `query` asks for.
    fn over<T>(rows: &mut Vec<T>, query: &'a Query, sorts: &'a [&'a str]) -> Self {
        let (found, start) = (rows.len(), query.skip.min(rows.len()));
        rows.drain(..start);
        rows.truncate(ROWS);
        Self { query, sorts, found, start, end: start + rows.len() }
    }

    fn previous(&self) -> usize {
        self.start.saturating_sub(ROWS)
    }
}

impl Site {
    pub(super) fn overview(&self, _: &Query) -> Answer {
        render(Overview { site: self, view: &self.view() })
    }

    pub(super) fn groups(&self, _: &Query) -> Answer {
        render(Groups { site: self, view: &self.view() })
    }

    pub(super) fn papers(&self, query: &Query) -> Answer {
        const SORTS: [&str; 2] = ["lowest score first", "as listed"];
        let view = &self.view();
        let mut papers = Vec::from_iter(view.problem.papers().map(|paper| view.paper_row(paper)));
        papers.retain(|row| {
            let panel = row.seats.iter().flat_map(|seat| names(&seat.reviewer));
            query.finds([row.link.id, row.title, &row.labels].into_iter().chain(panel))
        });
        if query.sort != SORTS[1] {
            papers.sort_by(|a, b| a.mean.order(b.mean));
        }
        let window = Window::over(&mut papers, query, &SORTS);
        render(Papers { site: self, view, window, papers })
    }

    pub(super) fn reviewers(&self, query: &Query) -> Answer {
        const SORTS: [&str; 4] =
            ["as listed", "heaviest first", "lightest first", "lowest score first"];
        let view = &self.view();
        let mut reviewers =
            Vec::from_iter(view.problem.reviewers().map(|it| view.reviewer_row(it)));
        reviewers.retain(|row| {
            let pile = row.papers.iter().map(|paper| paper.id);
            query.finds([row.link.label, &row.details].into_iter().chain(pile))
        });
        match SORTS.iter().position(|&sort| sort == query.sort) {
            Some(1) => reviewers.sort_by_key(|row| std::cmp::Reverse(row.papers.len())),
            Some(2) => reviewers.sort_by_key(|row| row.papers.len()),
            Some(3) => reviewers.sort_by(|a, b| a.mean.order(b.mean)),
            _ => {}
        }
        let window = Window::over(&mut reviewers, query, &SORTS);
        render(Reviewers { site: self, view, window, reviewers })
    }

    pub(super) fn edits(&self, _: &Query) -> Answer {
        let all = self.session.outcome().changes.as_deref().unwrap_or_default();
        let (changes, rest) = all.split_at(all.len().min(CHANGES));
        let (view, platforms) = (&self.view(), &Platform::ALL);
        render(Edits { site: self, view, changes, unshown: rest.len(), platforms })
    }
}

impl Query {
    /// Whether each word of the search is in one of the texts.
    pub(super) fn finds<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> bool {
        self.search.is_empty() || {
            let text = Vec::from_iter(texts).join(" ").to_lowercase();
            self.search.to_lowercase().split_whitespace().all(|word| text.contains(word))
        }
    }
}

pub(super) fn names<'a>(link: &Link<'a>) -> [&'a str; 2] {
    [link.id, link.label]
}

impl crate::view::Figure {
    /// Ascending, with a dash lowest.
    fn order(self, other: Self) -> std::cmp::Ordering {
        self.value.unwrap_or(f64::MIN).total_cmp(&other.value.unwrap_or(f64::MIN))
    }
}
