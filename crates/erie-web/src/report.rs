//! `report.html`: a whole run in one file.

use std::io::{self, Write};
use std::path::Path;

use askama::Template;
use erie_formats::Staged;
use erie_pipeline::{Funded, Outcome};

use crate::WebError;
use crate::view::{Findings, Links, PaperRow, ReviewerRow, View};

/// A run for a chair to read and forward: what needs attention, plots, searchable tables and the settings.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    outcome: &'a Outcome,
    funded: Option<&'a Funded>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    view: &'a View<'a>,
    papers: Vec<PaperRow<'a>>,
    reviewers: Vec<ReviewerRow<'a>>,
}

impl<'a> Report<'a> {
    /// The report's name among the results.
    pub const FILE: &'static str = "report.html";

    /// The report on an assignment or a repair.
    pub fn new(outcome: &'a Outcome) -> Self {
        Self { outcome, funded: None }
    }

    /// The report on a funding round, with its groups.
    pub fn of_funding(funded: &'a Funded) -> Self {
        Self { outcome: &funded.outcome, funded: Some(funded) }
    }

    /// Writes the HTML.
    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        self.write_with(&Findings::of(&self.outcome.matches.round), out)
    }

    /// Writes the run's own result files and the report to `folder`, all or none.
    pub fn save_with_results(self, folder: impl AsRef<Path>) -> Result<(), WebError> {
        let folder = folder.as_ref();
        let (files, findings) = rayon::join(
            || self.stage_results(folder),
            || Findings::of(&self.outcome.matches.round),
        );
        let mut files = files?;
        files.write(folder.join(Self::FILE), |out| self.write_with(&findings, out))?;
        Ok(files.commit()?)
    }

    pub(crate) fn stage_results(self, folder: &Path) -> Result<Staged, erie_pipeline::Error> {
        self.funded.map_or_else(|| self.outcome.stage(folder), |funded| funded.stage(folder))
    }

    pub(crate) fn write_with(self, findings: &Findings, out: &mut dyn Write) -> io::Result<()> {
        let round = self.funded.map(|funded| &funded.round);
        let view = &View::new(self.outcome, round, findings, Links::WithinFile);
        let problem = &self.outcome.problem;
        let page = Page {
            view,
            papers: problem.papers().map(|paper| view.paper_row(paper)).collect(),
            reviewers: problem.reviewers().map(|reviewer| view.reviewer_row(reviewer)).collect(),
        };
        out.write_all(page.render().map_err(askama::Error::into_io_error)?.as_bytes())
    }
}
