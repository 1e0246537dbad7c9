//! The inputs of a run, and the way into each stage.

use std::path::{Path, PathBuf};
use std::time::Instant;

use erie_core::{Conference, PairSet, Run, Solver};
use erie_formats::Folder;
use erie_text::SimilarityModel;

use crate::{Error, Matches, Outcome, Settings};

/// A conference with the settings to assign it by.
#[must_use]
pub struct Pipeline {
    /// Every paper and reviewer, whatever their status or role.
    pub conference: Conference,
    /// The settings.
    pub settings: Settings,
    /// Undeclared conflicts that the chair waives.
    pub waivers: PairSet,
    pub(crate) notes: Vec<String>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) read_seconds: f64,
    pub(crate) cache: Option<PathBuf>,
    pub(crate) model: Option<Box<dyn SimilarityModel>>,
    pub(crate) solver: Option<Box<dyn Solver>>,
}

impl Pipeline {
    /// Starts from a conference in memory, with the default settings.
    pub fn new(conference: Conference) -> Self {
        Self {
            conference,
            settings: Settings::default(),
            waivers: PairSet::default(),
            notes: Vec::new(),
            files: Vec::new(),
            read_seconds: 0.0,
            cache: None,
            model: None,
            solver: None,
        }
    }

    /// Reads a conference folder, with its `erie.toml` if it has one.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(folder.as_ref(), |folder| erie_formats::read_conference(folder))
    }

    /// Reads a folder that may have no submissions yet, in order to [`train`](Self::train) on it.
    pub fn open_early(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(folder.as_ref(), |folder| erie_formats::read_early_conference(folder))
    }

    /// Reads a folder in order to repair the `earlier` assignment.
    ///
    /// Its papers and reviewers may have been deleted, though other tables still name them.
    pub fn open_for_repair(
        folder: impl AsRef<Path>,
        earlier: impl AsRef<Path>,
    ) -> Result<Self, Error> {
        Self::read(folder.as_ref(), |folder| {
            erie_formats::read_conference_for_repair(folder, earlier)
        })
    }

    fn read(
        folder: &Path,
        read: impl FnOnce(&Path) -> Result<Folder, erie_formats::FormatError>,
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let Folder { conference, waivers, notes, mut files, .. } = read(folder)?;
        let mut settings = Settings::default();
        let path = folder.join(Settings::FILE);
        if path.symlink_metadata().is_ok() {
            settings = Settings::read(&path)?;
            files.push(path);
        }
        let read_seconds = start.elapsed().as_secs_f64();
        Ok(Self { settings, waivers, notes, files, read_seconds, ..Self::new(conference) })
    }

    /// Scores with this model in place of the one that the settings name.
    pub fn model(self, model: impl SimilarityModel + 'static) -> Self {
        Self { model: Some(Box::new(model)), ..self }
    }

    /// Solves with this solver in place of the one that the settings name.
    pub fn solver(self, solver: impl Solver + 'static) -> Self {
        Self { solver: Some(Box::new(solver)), ..self }
    }

    /// Gives this many reviews to each paper that states no number.
    pub fn reviews(mut self, reviews: u32) -> Self {
        self.settings.override_reviews(reviews);
        self
    }

    /// Assigns only the reviewers with this role.
    pub fn role(mut self, role: impl Into<String>) -> Self {
        self.settings.role = Some(role.into());
        self
    }

    /// Keeps the text of PDFs under this state folder, so that a later run need not read them again.
    pub fn cache_in(self, state: impl AsRef<Path>) -> Self {
        Self { cache: Some(state.as_ref().join("cache")), ..self }
    }

    /// Runs the stages up to the score table.
    pub fn score(self, run: &Run) -> Result<Matches, Error> {
        self.round()?.score(run)
    }

    /// Runs every stage.
    pub fn assign(self, run: &Run) -> Result<Outcome, Error> {
        self.score(run)?.assign(run)
    }
}
