//! Takes up an assignment, with any edits that were made to it before.

use std::path::{Path, PathBuf};

use erie_core::Run;
use erie_formats::{read_known_pairs, read_text};
use erie_pipeline::{Pipeline, Settings};
use serde_json::{Value, json};

use super::Session;
use super::journal::{Journal, Snapshot, ids_of};
use super::stage::Stage;
use super::state::State;
use crate::WebError;
use crate::view::Findings;

const ASSIGNMENT: &str = "assignment.csv";

/// The files of a [`Session`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Places {
    /// The table of paper and reviewer to start from.
    pub assignment: PathBuf,
    /// The state folder, in which the edits live.
    pub state: PathBuf,
    /// The folder that [`Session::save`] writes the results to.
    pub out: PathBuf,
}

impl Places {
    /// The state is in `.erie` beside the assignment. An `assignment.csv` is saved in place, and any other
    /// `NAME.*` in a folder `NAME-edited` beside it.
    pub fn beside(assignment: impl Into<PathBuf>) -> Self {
        let assignment = assignment.into();
        let folder = assignment.parent().filter(|it| *it != "").unwrap_or(Path::new("."));
        let mut out = folder.to_owned();
        if !assignment.ends_with(ASSIGNMENT) {
            out.push(format!("{}-edited", assignment.file_stem().unwrap_or_default().display()));
        }
        Self { state: folder.join(".erie"), out, assignment }
    }

    /// The assignment that [`Session::save`] writes.
    pub fn saved(&self) -> PathBuf {
        self.out.join(ASSIGNMENT)
    }

    pub(super) fn saves_in_place(&self) -> bool {
        let source = self.assignment.canonicalize().ok();
        source.is_some() && source == self.saved().canonicalize().ok()
    }
}

impl Session {
    /// Scores the conference and opens the assignment. One among the results of `erie fund` keeps its groups.
    ///
    /// Pairs that are barred, or whose paper or reviewer has left, are taken out and named in the notes.
    pub fn open(mut pipeline: Pipeline, places: Places, run: &Run) -> Result<Self, WebError> {
        let groups = pipeline.recall_funding(&places.assignment)?;
        if groups.is_empty() && pipeline.settings.funding.is_some() {
            return Err(WebError::Refused(format!(
                "this is a funding round, but its groups are not beside {}; open the assignment.csv that `erie fund` wrote",
                places.assignment.display()
            )));
        }
        let round = pipeline.round()?;
        let roster = round.conference.roster().clone();
        let (known, unknown) = read_known_pairs(&places.assignment, &roster)?;
        let mut pairs = ids_of(known.iter(), &roster);
        pairs.extend(unknown.into_iter().map(|it| [it.paper, it.reviewer]));
        let opened = Snapshot::new(pairs, groups);
        let version = opened.fingerprint();
        let mut journal = Journal::open(&places.state, opened)?;

        let matches = round.score(run)?;
        let record = &mut journal.record;
        let (state, lapses) = State::replay(&record.start, &record.steps, &matches.rules()?);
        let on_disk = if places.saves_in_place() { Some(&version) } else { record.versions.last() };
        if on_disk != Some(&state.snapshot(&roster).fingerprint()) {
            record.saved_steps = None;
        }
        let mut notes = Vec::from_iter(other_settings(&places.assignment, &matches.round.settings));
        if journal.passed_over {
            let folder = places.state.display();
            notes.push(format!(
                "The edits in {folder} are of another assignment, and are not applied."
            ));
        }
        notes.extend_from_slice(&matches.round.notes);
        let findings = Findings::of(&matches.round);
        let stage = Stage::new(matches, &state, run)?;
        let mut session = Self { stage, state, journal, places, findings, notes, revision: 0 };
        session.annotate(lapses);
        Ok(session)
    }
}

/// A warning if the summary beside the assignment shows that flags made it which are missing now.
fn other_settings(assignment: &Path, settings: &Settings) -> Option<String> {
    let summary = read_text(assignment.with_file_name("summary.json")).ok()?;
    let (then, now) = (&serde_json::from_str::<Value>(&summary).ok()?["settings"], json!(settings));
    let keys = ["model", "solver", "reviews", "role", "min_load", "max_load", "partial"];
    let differing = keys.into_iter().filter(|key| then.is_object() && then[key] != now[key]);
    let differing = Vec::from_iter(differing.map(|key| format!("{key} was {}", then[key])));
    (!differing.is_empty()).then(|| {
        let differing = differing.join(", ").replace("was null", "was unset");
        format!("The assignment was made with other settings ({differing}); give the same flags to judge it by them.")
    })
}
