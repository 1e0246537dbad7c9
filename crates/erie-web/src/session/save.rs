//! Writes the edited assignment out.

use std::fs;
use std::path::Path;

use erie_formats::{Export, Exported, Platform, write_csv};

use super::Session;
use super::journal::{Record, at, make_private};
use crate::view::count;
use crate::{Report, WebError};

/// The results that hold something which a save cannot make again.
const KEPT: [&str; 6] = [
    "assignment.csv",
    "summary.json",
    "changes.csv",
    "probabilities.csv",
    "groups.csv",
    "funding.json",
];

impl Session {
    /// Whether the result files hold every edit.
    pub fn is_saved(&self) -> bool {
        self.journal.record.saved_steps == Some(self.edits().len())
    }

    /// Writes a run's usual files, with `changes.csv` and `edits.csv`, all or none. The files that they replace
    /// are first copied to the state folder. Any broken rule is named in the summary and the report.
    pub fn save(&mut self) -> Result<(), WebError> {
        self.back_up()?;
        // Whichever of the two assignments a kill leaves on disk, the journal must know it.
        let mut record = self.journal.record.clone();
        record.versions.push(self.state.snapshot(self.outcome().problem.roster()).fingerprint());
        self.journal.store(Record { saved_steps: None, ..record.clone() })?;

        let edits =
            format!("Changed by hand in {}; see edits.csv.", count(record.steps.len(), "edit"));
        let broken = self.broken().into_iter().map(|rule| format!("A rule is broken: {rule}."));
        let notes = &mut self.stage.outcome_mut().matches.round.notes;
        let usual = notes.len();
        notes.extend(broken.chain([edits]));
        let written = self.write_results();
        self.stage.outcome_mut().matches.round.notes.truncate(usual);
        written?;
        self.journal.store(Record { saved_steps: Some(record.steps.len()), ..record })
    }

    /// Saves, and writes a platform's upload file beside the results. `conference` is the conference folder.
    pub fn export(&mut self, platform: Platform, conference: &Path) -> Result<Exported, WebError> {
        if !(self.is_saved() && self.places.saves_in_place()) {
            self.save()?;
        }
        let extension = match platform {
            Platform::OpenReview => "json",
            Platform::Cmt => "xml",
            _ => "csv",
        };
        let upload = self.places.out.join(format!("upload-{platform}.{extension}"));
        Ok(Export::new(platform).run(conference, self.places.saved(), upload)?)
    }

    fn write_results(&self) -> Result<(), WebError> {
        let (report, folder) = (self.stage.report(), &self.places.out);
        let mut files = report.stage_results(folder)?;
        files.write(folder.join(Report::FILE), |out| report.write_with(&self.findings, out))?;
        let rows = self.edits().map(|(edit, gain)| {
            let [paper, reviewer] =
                [edit.paper(), edit.reviewer()].map(|id| id.unwrap_or("").into());
            [edit.to_string(), paper, reviewer, format!("{gain:.6}")]
        });
        let header = ["edit", "paper", "reviewer", "score_change"];
        files.write(folder.join("edits.csv"), |out| write_csv(out, header, rows))?;
        Ok(files.commit()?)
    }

    fn back_up(&self) -> Result<(), WebError> {
        let number = self.journal.record.versions.len();
        let copies = self.journal.folder.join(format!("before-save-{number}"));
        for name in KEPT.into_iter().filter(|name| self.places.out.join(name).is_file()) {
            make_private(&copies)?;
            fs::copy(self.places.out.join(name), copies.join(name)).map_err(at(&copies))?;
        }
        Ok(())
    }
}
