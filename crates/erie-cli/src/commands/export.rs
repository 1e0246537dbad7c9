use std::path::PathBuf;

use erie::Pipeline;
use erie::formats::Platform;

use super::import::platform_names;
use crate::terminal::Terminal;

/// Write an assignment as a platform's upload file
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  erie export hotcrp my-conference result/assignment.csv --out upload.csv"
)]
pub(crate) struct Export {
    /// The platform that the upload is for
    #[arg(ignore_case = true, value_parser = platform_names())]
    platform: Platform,
    /// The conference folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A table of paper and reviewer
    assignment: PathBuf,
    /// The upload file. For openreview, a name that ends in .csv makes an affinity upload of scores
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// An assignment that you have uploaded since the import
    #[arg(long, value_name = "FILE")]
    previous: Option<PathBuf>,
    /// For hotcrp and cmt: primary, secondary, pc or meta [default: primary]
    #[arg(long)]
    kind: Option<String>,
    /// For hotcrp: the review round [default: the one chosen on the upload page]
    #[arg(long, value_name = "NAME")]
    round: Option<String>,
    /// For edas and other: the column mapping [default: mapping.toml in DIR]
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
}

impl Export {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let mut pipeline = Pipeline::open(&self.folder)?;
        // A conflict bars a reviewer of any role.
        pipeline.settings.role = None;
        let round = pipeline.round()?;
        let undeclared = round.inferred.iter().map(|conflict| conflict.pair);
        let exported = erie::formats::Export::new(self.platform)
            .barring(undeclared, round.conference.roster())
            .previous(self.previous)
            .kind(self.kind)
            .round(self.round)
            .mapping(self.mapping)
            .run(&self.folder, &self.assignment, &self.out)?;
        terminal.say(&exported);
        terminal.list(&exported.notes);
        Ok(())
    }
}
