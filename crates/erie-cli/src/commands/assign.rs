use std::path::{Path, PathBuf};

use erie::Outcome;
use erie::web::Report;

use crate::options::Options;
use crate::terminal::Terminal;

/// Assign reviewers to the papers of a conference folder
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  erie assign my-conference --out result\n  \
    erie assign my-conference --role chair --reviews 1 --out chairs")]
pub(crate) struct Assign {
    /// The folder for assignment.csv, summary.json and the other results
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    #[command(flatten)]
    options: Options,
}

impl Assign {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let outcome = self.options.open(Some(&self.out))?.assign(&terminal.run())?;
        deliver(&outcome, &self.out, terminal)
    }
}

/// Writes the results and prints the summary.
pub(super) fn deliver(outcome: &Outcome, out: &Path, terminal: &Terminal) -> anyhow::Result<()> {
    Report::new(outcome).save_with_results(out)?;
    terminal.say(outcome.summary());
    terminal.list(outcome.matches.remarks());
    terminal.say(format_args!("The results are in {}.", out.display()));
    Ok(())
}
