use std::path::PathBuf;

use erie::Pipeline;

use super::assign::deliver;
use crate::options::Options;
use crate::terminal::Terminal;

/// Mend an assignment for the folder as it is now, with the fewest changes
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  erie repair my-conference result/assignment.csv --out repaired\n\n\
    For a reviewer who drops out, set max_load to 0 in reviewers.csv; their finished reviews stay."
)]
pub(crate) struct Repair {
    /// The folder for changes.csv, the new assignment.csv and the other results
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    #[command(flatten)]
    options: Options,
    /// The earlier assignment
    assignment: PathBuf,
}

impl Repair {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let run = terminal.run();
        let pipeline = Pipeline::open_for_repair(&self.options.folder, &self.assignment)?;
        let mut pipeline = self.options.configure(pipeline, Some(&self.out));
        pipeline.recall_funding(&self.assignment)?;
        let matches = pipeline.score(&run)?;
        deliver(&matches.repair_file(&self.assignment, &run)?, &self.out, terminal)
    }
}
