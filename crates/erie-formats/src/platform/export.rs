//! An assignment, turned into a platform's upload file.

use std::fmt;
use std::path::{Path, PathBuf};

use erie_core::{Pair, Roster};

use super::changes::Holdings;
use super::mapping::{self, Mapping};
use super::review::read_reviews;
use super::tables::ASSIGNED;
use super::{Platform, cmt, easychair, hotcrp, mapped, openreview};
use crate::input::{Input, Log};
use crate::{Fault, FormatError, Staged, read_conference};

/// Writes an assignment as the file that a platform takes.
///
/// It refuses a pair that is a declared conflict, and a paper that is no longer to be reviewed.
#[derive(Debug, Clone)]
#[must_use]
pub struct Export {
    platform: Platform,
    mapping: Option<PathBuf>,
    previous: Option<PathBuf>,
    kind: Option<String>,
    round: Option<String>,
    barred: Vec<(String, String)>,
}

/// What an export changes on the platform.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The pairs that are new to the platform.
    pub added: usize,
    /// The pairs that it has already.
    pub kept: usize,
    /// The pairs that the upload takes away.
    pub removed: usize,
    /// The paper and reviewer of each pair that must go, but that no upload can take away.
    pub to_remove_by_hand: Vec<(String, String)>,
    /// The files that were written.
    pub files: Vec<PathBuf>,
    /// What the chair should know.
    pub notes: Vec<String>,
}

impl fmt::Display for Exported {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files.iter().try_for_each(|file| writeln!(out, "Wrote {}", file.display()))?;
        let Self { added, kept, removed, .. } = self;
        writeln!(out, "Pairs: {added} new, {kept} already on the platform, {removed} removed.")?;
        if !self.to_remove_by_hand.is_empty() {
            writeln!(out, "The upload cannot remove these reviews; remove them on the platform:")?;
        }
        let mut by_hand = self.to_remove_by_hand.iter();
        by_hand
            .try_for_each(|(paper, reviewer)| writeln!(out, "  paper {paper}, reviewer {reviewer}"))
    }
}

impl Export {
    /// An export of ordinary reviews, as changes to what the platform held at the import.
    pub fn new(platform: Platform) -> Self {
        Self {
            platform,
            mapping: None,
            previous: None,
            kind: None,
            round: None,
            barred: Vec::new(),
        }
    }

    /// Treats these pairs of `roster` as conflicts too, such as the undeclared ones that an audit found.
    pub fn barring(mut self, pairs: impl IntoIterator<Item = Pair>, roster: &Roster) -> Self {
        let ids =
            |pair: Pair| (roster.paper(pair.paper).into(), roster.reviewer(pair.reviewer).into());
        self.barred.extend(pairs.into_iter().map(ids));
        self
    }

    /// For EDAS and others: the column mapping, if it is not `mapping.toml` in the conference folder.
    pub fn mapping(self, file: Option<PathBuf>) -> Self {
        Self { mapping: file, ..self }
    }

    /// An assignment that was uploaded since the import, so that its pairs can be taken away too.
    pub fn previous(self, assignment: Option<PathBuf>) -> Self {
        Self { previous: assignment, ..self }
    }

    /// For HotCRP and CMT: the kind of review, such as `metareview`. Only reviews of its kind are removed.
    pub fn kind(self, kind: Option<String>) -> Self {
        Self { kind, ..self }
    }

    /// For HotCRP: the review round, which the site must have defined.
    pub fn round(self, round: Option<String>) -> Self {
        Self { round, ..self }
    }

    /// Reads the conference `folder` and the `assignment`, and writes `out`.
    pub fn run(
        &self,
        folder: impl AsRef<Path>,
        assignment: impl AsRef<Path>,
        out: impl AsRef<Path>,
    ) -> Result<Exported, FormatError> {
        let (folder, assignment, out) = (folder.as_ref(), assignment.as_ref(), out.as_ref());
        self.check_options(out)?;
        let mut read = read_conference(folder)?;
        let roster = read.conference.roster().clone();
        let barred = self
            .barred
            .iter()
            .filter_map(|(paper, reviewer)| roster.find_pair(paper, reviewer).ok());
        read.conference.conflicts.extend(barred);
        let inputs = read.files.iter().map(PathBuf::as_path).chain([assignment]);
        expect_apart(out, inputs.chain(self.previous.as_deref()).chain([&*folder.join(ASSIGNED)]))?;
        let (conference, log) = (&read.conference, Log::default());
        if self.platform == Platform::OpenReview
            && out.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"))
        {
            let added = openreview::write_affinities(conference, assignment, out)?;
            let (files, to_remove_by_hand, notes) = (vec![out.to_owned()], Vec::new(), Vec::new());
            return Ok(Exported { added, kept: 0, removed: 0, to_remove_by_hand, files, notes });
        }

        let mut reviews = read_reviews(assignment, conference, &log)?;
        reviews.sort_by_key(|review| review.pair);
        let holdings =
            Holdings::read(folder, self.previous.as_deref(), self.kind.as_deref(), &log)?;
        let removals = holdings.compare(&mut reviews, conference, assignment, &log);
        let (mut staged, mut files) = (Staged::default(), vec![out.to_owned()]);
        let unfit = |fault: Fault| fault.in_file(assignment);
        let (text, removes) = match self.platform {
            Platform::HotCrp => {
                let (kind, round) = (self.kind.as_deref(), self.round.as_deref());
                (hotcrp::upload(&reviews, &removals, kind, round).map_err(unfit)?, true)
            }
            Platform::OpenReview => {
                files.extend(openreview::stage_alternates(
                    conference,
                    &reviews,
                    assignment,
                    out,
                    &mut staged,
                    &log,
                )?);
                (openreview::upload(&reviews), false)
            }
            Platform::EasyChair => (easychair::upload(&reviews).map_err(unfit)?, false),
            Platform::Cmt => (cmt::upload(&reviews).map_err(unfit)?, false),
            Platform::Edas | Platform::Other => {
                let saved = Some(folder.join(mapping::FILE)).filter(|path| path.exists());
                let file = self.mapping.clone().or(saved).map(|path| Input::read(&path));
                let mapping = file.transpose()?.map_or(Ok(Mapping::default()), Mapping::parse)?;
                let text = mapped::upload(&mapping.output, conference, &reviews, &removals);
                (text.map_err(FormatError::writing(out))?, mapping.output.remove.is_some())
            }
        };
        staged.write(out, |out| out.write_all(text.as_bytes()))?;
        staged.commit()?;

        let added = reviews.iter().filter(|review| review.is_new).count();
        let (removed, to_remove_by_hand) =
            if removes { (removals.len(), Vec::new()) } else { (0, removals) };
        let (kept, notes) = (reviews.len() - added, log.notes());
        Ok(Exported { added, kept, removed, to_remove_by_hand, files, notes })
    }

    fn check_options(&self, out: &Path) -> Result<(), FormatError> {
        use Platform::{Cmt, Edas, HotCrp, Other};
        for (given, platforms, option) in [
            (self.mapping.is_some(), &[Edas, Other][..], "the column mapping"),
            (self.kind.is_some(), &[HotCrp, Cmt], "the kind of review"),
            (self.round.is_some(), &[HotCrp], "the round"),
        ] {
            self.platform.expect_option(
                given && !platforms.contains(&self.platform),
                option,
                out,
            )?;
        }
        hotcrp::action(self.kind.as_deref()).map(drop).map_err(|fault| fault.in_file(out))
    }
}

fn expect_apart<'a>(
    out: &Path,
    mut inputs: impl Iterator<Item = &'a Path>,
) -> Result<(), FormatError> {
    let Ok(target) = out.canonicalize() else { return Ok(()) };
    match inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
        true => Err(Fault::IntoSource.in_file(out)),
        false => Ok(()),
    }
}
