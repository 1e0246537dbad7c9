use std::path::PathBuf;

use crate::options::{Options, beside};
use crate::terminal::Terminal;

/// Write the score of every paper with every reviewer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  erie score my-conference --model lsi --out scores.csv")]
pub(crate) struct Score {
    /// A table of paper, reviewer and score, or a matrix if the name ends in .npy
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Leave bids and topics out, as for a file that will serve as the folder's own scores
    #[arg(long)]
    text_only: bool,
    #[command(flatten)]
    options: Options,
}

impl Score {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let mut pipeline = self.options.open(beside(&self.out))?;
        if self.text_only {
            (pipeline.settings.weights.bids, pipeline.settings.weights.topics) = (0.0, 0.0);
        }
        let matches = pipeline.score(&terminal.run())?;
        let is_input = |out: PathBuf| {
            out.file_stem().is_some_and(|stem| stem != "scores")
                && matches
                    .round
                    .files
                    .iter()
                    .any(|file| file.canonicalize().is_ok_and(|file| file == out))
        };
        if self.out.canonicalize().is_ok_and(is_input) {
            anyhow::bail!(
                "{} is one of the conference's own files; choose another --out",
                self.out.display()
            );
        }
        let scores = &matches.scores;
        erie::formats::write_scores(&self.out, matches.round.conference.roster(), scores)?;
        let (papers, reviewers, out) = (scores.papers(), scores.reviewers(), self.out.display());
        terminal.say(format_args!(
            "Wrote {papers} by {reviewers} scores ({}) to {out}.",
            matches.model
        ));
        terminal.list(matches.remarks());
        Ok(())
    }
}
