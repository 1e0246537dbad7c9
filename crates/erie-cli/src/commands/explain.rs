use std::path::PathBuf;

use crate::options::{Options, beside};
use crate::terminal::Terminal;

/// Say why a paper has its reviewers, or why it lacks another
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  erie explain my-conference result/assignment.csv 12\n  \
    erie explain my-conference result/assignment.csv 12 ada")]
pub(crate) struct Explain {
    #[command(flatten)]
    options: Options,
    /// A table of paper and reviewer
    assignment: PathBuf,
    /// The paper's id
    paper: String,
    /// A reviewer's id
    reviewer: Option<String>,
}

impl Explain {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let mut pipeline = self.options.open(beside(&self.assignment))?;
        pipeline.recall_funding(&self.assignment)?;
        let round = pipeline.round()?;
        let roster = round.conference.roster().clone();
        let assignment = erie::formats::read_pairs(&self.assignment, &roster)?;
        let paper = roster.find_paper(&self.paper)?;
        let asked =
            self.reviewer.map(|reviewer| roster.find_pair(&self.paper, &reviewer)).transpose()?;

        let run = terminal.run();
        let matches = round.score(&run)?;
        let title = &matches.round.conference.submissions()[paper.index()].document.title;
        terminal.say(format_args!("Paper {}  {title}", self.paper));
        match asked {
            None => {
                matches.reasons_for_panel(&assignment, paper).iter().for_each(|it| terminal.say(it))
            }
            Some(pair) => {
                terminal.say(matches.reasons(pair));
                terminal.say(matches.why_not(
                    &matches.problem_around(&assignment)?,
                    &assignment,
                    pair,
                    &run,
                )?);
            }
        }
        Ok(())
    }
}
