use std::path::PathBuf;
use std::process::ExitCode;

use crate::options::Options;
use crate::terminal::Terminal;

/// List every rule that an assignment breaks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  erie check my-conference result/assignment.csv\n\n\
    Give the same --role and rule flags as the assignment was made with. --reviews and --max-load \
    default to those in the summary.json beside an assignment.csv.")]
pub(crate) struct Check {
    #[command(flatten)]
    options: Options,
    /// A table of paper and reviewer
    assignment: PathBuf,
}

impl Check {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        let checked = self.options.open(None)?.check_file(&self.assignment)?;
        terminal.say(&checked);
        terminal.list(checked.round.remarks());
        Ok(if checked.violations.is_empty() { ExitCode::SUCCESS } else { crate::UNSOUND.into() })
    }
}
