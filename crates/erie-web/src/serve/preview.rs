//! The cost of an edit and the rules that it breaks, before it is accepted.

use std::collections::BTreeSet;

use askama::Template;
use axum::response::{IntoResponse, Redirect};
use erie_core::{Pair, PairSet};

use super::site::{Answer, Query, Site, render};
use crate::view::{Figure, Link, View};
use crate::{Edit, Preview};

/// How many of the papers that change are listed.
const SHOWN: usize = 200;

#[derive(Template)]
#[template(path = "live/preview.html")]
struct Page<'a> {
    site: &'a Site,
    view: &'a View<'a>,
    preview: &'a Preview,
    changed_papers: usize,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    paper: Link<'a>,
    title: &'a str,
    leaving: Vec<(Link<'a>, Figure)>,
    joining: Vec<(Link<'a>, Figure)>,
}

impl Site {
    pub(super) fn preview(&self, _: &Query) -> Answer {
        let Some(preview) = &self.pending else { return Ok(Redirect::to("./").into_response()) };
        let view = &self.view();
        let changed = preview.removed.iter().chain(preview.added.iter()).map(|pair| pair.paper);
        let mut changed = Vec::from_iter(BTreeSet::from_iter(changed));
        changed.sort_by_key(|&paper| Some(view.paper(paper).id) != preview.edit.paper());
        let rows = changed.iter().take(SHOWN).map(|&paper| {
            let scored = |&pair: &Pair| {
                (view.reviewer(pair.reviewer), view.figure(view.problem.scores().get(pair)))
            };
            let seats = |pairs: &PairSet| pairs.row(paper).iter().map(scored).collect();
            let (leaving, joining) = (seats(&preview.removed), seats(&preview.added));
            Row { paper: view.paper(paper), title: view.title(paper), leaving, joining }
        });
        render(Page {
            site: self,
            view,
            preview,
            changed_papers: changed.len(),
            rows: rows.collect(),
        })
    }
}

impl View<'_> {
    /// A change of score with its sign, and one decimal more than a score has.
    pub(super) fn gain(&self, gain: &f64) -> String {
        format!("{gain:+.*}", self.figure(*gain).decimals + 1)
    }
}
