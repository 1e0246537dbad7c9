//! A platform's download, turned into a conference folder.

use std::fmt;
use std::path::{Path, PathBuf};

use erie_core::Pair;

use super::existing::{self, Stage};
use super::intake::Intake;
use super::ledger::FolderWriter;
use super::mapping::{self, Mapping};
use super::source::Source;
use super::{Platform, cmt, easychair, hotcrp, mapped, openreview, pdfs, tables};
use crate::input::Log;
use crate::{FormatError, file_name};

/// Turns a platform's download into a conference folder.
///
/// ```no_run
/// use erie_formats::{Import, Platform};
///
/// let imported = Import::new(Platform::HotCrp).run("downloads", "conference")?;
/// println!("{} papers, {} conflicts", imported.papers, imported.conflicts);
/// # Ok::<(), erie_formats::FormatError>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Import {
    platform: Platform,
    mapping: Option<PathBuf>,
    weights: Vec<(String, f32)>,
    stage: Stage,
    overwrite: bool,
}

/// What an import found, among the papers that are live.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The papers to be reviewed.
    pub papers: usize,
    /// Those of them that came with a PDF.
    pub pdfs: usize,
    /// The reviewers.
    pub reviewers: usize,
    /// The declared conflicts, with the bids that mean one.
    pub conflicts: usize,
    /// The bids.
    pub bids: usize,
    /// The pairs that are fixed, such as reviews that the platform had already assigned.
    pub fixed: usize,
    /// The finished reviews.
    pub done: usize,
    /// What the chair should know, such as which papers were left out.
    pub notes: Vec<String>,
}

impl fmt::Display for Imported {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            ("Papers", self.papers),
            ("PDFs", self.pdfs),
            ("Reviewers", self.reviewers),
            ("Conflicts", self.conflicts),
            ("Bids", self.bids),
            ("Fixed pairs", self.fixed),
            ("Finished reviews", self.done),
        ];
        counts.iter().try_for_each(|(name, count)| writeln!(out, "{name:18}{count:>7}"))
    }
}

impl Import {
    /// An import that keeps the platform's existing assignments and the chair's edits.
    pub fn new(platform: Platform) -> Self {
        Self {
            platform,
            mapping: None,
            weights: Vec::new(),
            stage: Stage::default(),
            overwrite: false,
        }
    }

    /// For EDAS and others: the column mapping, if it is not `mapping.toml` in the download.
    pub fn mapping(self, file: Option<PathBuf>) -> Self {
        Self { mapping: file, ..self }
    }

    /// For OpenReview: the score files to add up, each by its name and with its weight.
    pub fn weights(self, weights: Vec<(String, f32)>) -> Self {
        Self { weights, ..self }
    }

    /// Lets the solver move reviews that are assigned but not finished.
    pub fn reassign(self, reassign: bool) -> Self {
        Self { stage: Stage { reassign, ..self.stage }, ..self }
    }

    /// Makes the folder for assigning meta-reviews, so that those count and ordinary reviews do not.
    pub fn meta(self, meta: bool) -> Self {
        Self { stage: Stage { meta, ..self.stage }, ..self }
    }

    /// Replaces files even if the chair has edited them.
    pub fn overwrite(self, overwrite: bool) -> Self {
        Self { overwrite, ..self }
    }

    /// Reads `download`, a folder or a zip file, and writes `folder`. On an error, no file changes.
    pub fn run(
        &self,
        download: impl AsRef<Path>,
        folder: impl AsRef<Path>,
    ) -> Result<Imported, FormatError> {
        let (folder, log) = (folder.as_ref(), Log::default());
        let mut source = Source::open(download.as_ref(), folder, &log)?;
        let mut writer = FolderWriter::open(folder, self.overwrite)?;
        let mut intake = self.gather(&mut source, &mut writer)?;
        let roster = intake.roster(&source)?;
        let live: Vec<bool> = intake.submissions.iter().map(|paper| paper.is_live()).collect();
        if !live.contains(&true) {
            return Err(source.missing("paper to be reviewed", "download the submitted papers"));
        }
        existing::keep(&mut intake, self.stage, &roster, &source)?;

        tables::write_people(&intake, &mut writer)?;
        tables::write_pairs(&intake, &mut writer)?;
        let mut pdfs = pdfs::find(&source, &roster);
        pdfs.retain(|&paper, _| live[paper]);
        for (&paper, item) in &pdfs {
            let name = format!("submissions/{}.pdf", file_name(&roster.papers()[paper]));
            writer.put(&name, &source.read(item)?.bytes)?;
        }
        writer.commit(&log)?;

        let ended = intake.submissions.iter().filter(|paper| !paper.is_live());
        let ended: Vec<String> =
            ended.map(|paper| format!("{}: {}", paper.id(), paper.status)).collect();
        log.list(source.root, "papers left out", &ended);
        source.note_unused();
        let is_live = |pair: &&Pair| live[pair.paper.index()];
        Ok(Imported {
            papers: live.len() - ended.len(),
            pdfs: pdfs.len(),
            reviewers: intake.reviewers.len(),
            conflicts: intake.links.conflicts.keys().filter(is_live).count(),
            bids: intake.links.bids.keys().filter(is_live).count(),
            fixed: intake.forced.iter().filter(|pair| is_live(&pair)).count(),
            done: intake.done.iter().filter(|pair| is_live(&pair)).count(),
            notes: log.notes(),
        })
    }

    fn gather(
        &self,
        source: &mut Source,
        writer: &mut FolderWriter,
    ) -> Result<Intake, FormatError> {
        let is_mapped = matches!(self.platform, Platform::Edas | Platform::Other);
        for (given, applies, option) in [
            (self.mapping.is_some(), is_mapped, "the column mapping"),
            (!self.weights.is_empty(), self.platform == Platform::OpenReview, "weights"),
        ] {
            self.platform.expect_option(given && !applies, option, source.root)?;
        }
        match self.platform {
            Platform::HotCrp => hotcrp::import(source),
            Platform::OpenReview => openreview::import(source, &self.weights),
            Platform::EasyChair => easychair::import(source),
            Platform::Cmt => cmt::import(source),
            Platform::Edas | Platform::Other => {
                let beside = source.items().find(|item| item.entry.name == mapping::FILE);
                let file = match &self.mapping {
                    Some(path) => Some(source.log.read(path)?),
                    None => beside.map(|item| source.read(item)).transpose()?,
                };
                // The export finds it there.
                file.iter().try_for_each(|file| writer.put(mapping::FILE, &file.bytes))?;
                mapped::import(source, &file.map_or(Ok(Mapping::default()), Mapping::parse)?)
            }
        }
    }
}
