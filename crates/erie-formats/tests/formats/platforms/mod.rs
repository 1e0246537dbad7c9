//! From download to upload, on invented imitations of each platform's files.

mod cmt;
mod easychair;
mod hotcrp;
mod mapped;
mod openreview;

use std::fs;
use std::path::PathBuf;

use erie_core::Conference;
use erie_formats::{Export, Exported, FormatError, Import, Imported, read_conference};
use tempfile::TempDir;

use crate::{folder_of, put};

/// A download, and a place for the conference folder and the upload.
struct Chair {
    download: TempDir,
    work: TempDir,
}

impl Chair {
    fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        Self { download: folder_of(files), work: TempDir::new().unwrap() }
    }

    fn folder(&self) -> PathBuf {
        self.work.path().join("conference")
    }

    fn import(&self, import: Import) -> Result<Imported, FormatError> {
        import.run(&self.download, self.folder())
    }

    fn conference(&self) -> Conference {
        read_conference(self.folder()).unwrap().conference
    }

    /// Exports these rows of `paper,reviewer,score`, and returns the upload's text too.
    fn export(&self, export: Export, rows: &str) -> Result<(String, Exported), FormatError> {
        let work = self.work.path();
        put(work, "assignment.csv", format!("paper,reviewer,score\n{rows}"));
        let exported =
            export.run(self.folder(), work.join("assignment.csv"), work.join("upload"))?;
        Ok((fs::read_to_string(work.join("upload")).unwrap(), exported))
    }
}
