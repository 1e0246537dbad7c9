//! What the server remembers between requests, and the forms that change the session.
//!
//! Each form is answered with a redirect, so reloading a page never repeats an edit.

use std::path::PathBuf;

use askama::Template;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use erie_core::Run;
use erie_formats::{Platform, write_csv};
use serde::Deserialize;

use crate::view::{Links, View};
use crate::{Edit, Preview, Session, WebError};

/// A page, or what it was asked for and does not have.
pub(super) type Answer = Result<Response, WebError>;

pub(super) struct Site {
    pub session: Session,
    /// The edit that waits to be accepted.
    pub pending: Option<Preview>,
    /// Counts previews and changes. A form sends it back, so that an old tab cannot accept or undo a newer edit.
    pub turn: u64,
    /// What came of the last form, for the next page to say.
    pub notice: Option<Result<String, String>>,
    conference: PathBuf,
}

/// The query of any page.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Query {
    pub id: String,
    pub search: String,
    pub sort: String,
    pub skip: usize,
}

#[derive(Deserialize)]
pub(super) struct Turn {
    turn: u64,
}

#[derive(Deserialize)]
pub(super) struct Nothing {}

#[derive(Deserialize)]
pub(super) struct Upload {
    platform: String,
}

impl Site {
    pub(super) fn new(session: Session, conference: PathBuf) -> Self {
        Self { session, pending: None, turn: 0, notice: None, conference }
    }

    pub(super) fn view(&self) -> View<'_> {
        let funding = self.session.funded().map(|funded| &funded.round);
        View::new(self.session.outcome(), funding, &self.session.findings, Links::ToPages)
    }

    pub(super) fn show(&mut self, page: fn(&Self, &Query) -> Answer, query: &Query) -> Response {
        let answer = page(self, query);
        self.notice = None;
        answer.unwrap_or_else(|error| (StatusCode::NOT_FOUND, error.to_string()).into_response())
    }

    pub(super) fn download(&self, _: &Query) -> Answer {
        let reviews = self.session.outcome().solution.reviews();
        let rows = reviews.map(|(paper, who, score)| [paper.into(), who.into(), score.to_string()]);
        let mut csv = Vec::new();
        let written = write_csv(&mut csv, ["paper", "reviewer", "score"], rows);
        let headers = [
            (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
            (header::CONTENT_DISPOSITION, "attachment"),
        ];
        Ok(written
            .map(|()| (headers, csv))
            .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
            .into_response())
    }

    pub(super) fn propose(&mut self, edit: Edit) -> Response {
        let home = self.home_of(&edit);
        match self.session.preview(edit, &Run::new()) {
            Ok(preview) => {
                self.pending = Some(preview);
                self.turn += 1;
                Redirect::to("preview").into_response()
            }
            Err(error) => self.tell(Err(error), &home),
        }
    }

    pub(super) fn accept(&mut self, Turn { turn }: Turn) -> Response {
        let Some(preview) = self.pending.take_if(|_| turn == self.turn) else {
            return self.tell(Err(WebError::Stale), "edits");
        };
        self.turn += 1;
        let (home, done) =
            (self.home_of(&preview.edit), format!("Done: {}.", self.describe(&preview.edit)));
        let result = self.session.accept(preview, &Run::new());
        self.tell(result.map(|()| done), &home)
    }

    pub(super) fn undo(&mut self, Turn { turn }: Turn) -> Response {
        if turn != self.turn {
            return self.tell(Err(WebError::Stale), "edits");
        }
        (self.pending, self.turn) = (None, turn + 1);
        match self.session.undo(&Run::new()) {
            Ok(Some(edit)) => {
                self.tell(Ok(format!("Undone: {}.", self.describe(&edit))), &self.home_of(&edit))
            }
            other => self.tell(other.map(|_| "There is nothing to undo.".into()), "edits"),
        }
    }

    pub(super) fn save(&mut self, _: Nothing) -> Response {
        let done = format!("Saved as {}.", self.session.places().saved().display());
        let result = self.session.save();
        self.tell(result.map(|()| done), "edits")
    }

    pub(super) fn export(&mut self, upload: Upload) -> Response {
        let platform = upload.platform.parse::<Platform>();
        let platform = platform.map_err(|unknown| WebError::Refused(unknown.to_string()));
        let exported = platform.and_then(|it| self.session.export(it, &self.conference));
        self.tell(exported.map(|it| format!("{it}\n{}", it.notes.join("\n"))), "edits")
    }

    fn tell(&mut self, result: Result<String, WebError>, address: &str) -> Response {
        self.notice = Some(result.map_err(|error| format!("Not done: {error}.")));
        Redirect::to(address).into_response()
    }

    /// The edit in words, with reviewers by name.
    pub(super) fn describe(&self, edit: &Edit) -> String {
        let conference = &self.session.outcome().matches.round.conference;
        edit.describe(|id| {
            let found = conference.roster().find_reviewer(id).ok();
            let name = found.map(|it| conference.reviewers()[it.index()].person.name.as_str());
            name.filter(|name| !name.is_empty()).unwrap_or(id)
        })
    }

    /// The address of the page from which an edit is made.
    pub(super) fn home_of(&self, edit: &Edit) -> String {
        let roster = self.session.outcome().problem.roster();
        let paper = edit.paper().filter(|id| roster.find_paper(id).is_ok());
        let reviewer = edit.reviewer().filter(|id| roster.find_reviewer(id).is_ok());
        let named = paper.map(|id| ("paper", id)).or(reviewer.map(|id| ("reviewer", id)));
        named.map_or("./".into(), |(page, id)| {
            let Ok(id) = askama::filters::urlencode_strict(id);
            format!("{page}?id={id}")
        })
    }
}

pub(super) fn render(page: impl Template) -> Answer {
    Ok(page.render().map(Html).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response())
}
