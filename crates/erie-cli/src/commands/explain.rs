use std::path::PathBuf;

use erie::formats::UnknownPair;
use erie::pipeline::Round;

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
        let groups = pipeline.recall_funding(&self.assignment)?;
        let round = pipeline.round()?;
        let roster = round.conference.roster().clone();
        let (assignment, departed) = erie::formats::read_known_pairs(&self.assignment, &roster)?;
        if let Some(absence) = self.absence(&round, &departed) {
            terminal.say(absence);
            return Ok(());
        }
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
                terminal.say(if groups.is_empty() {
                    matches.why_not(
                        &matches.problem_around(&assignment)?,
                        &assignment,
                        pair,
                        &run,
                    )?
                } else {
                    matches.why_not_on_panel(&groups, &assignment, pair)
                });
            }
        }
        if let Some(first) = departed.first() {
            terminal.say(format_args!(
                "Rows whose paper or reviewer takes no part are left out: {}, the first being {}/{}.",
                departed.len(),
                first.paper,
                first.reviewer
            ));
        }
        Ok(())
    }

    /// Why the paper or the reviewer that was asked about takes no part, if that is known.
    fn absence(&self, round: &Round, departed: &[UnknownPair]) -> Option<String> {
        let (roster, screening) = (round.conference.roster(), &round.screening);
        let (paper, reviewer) = (&self.paper, self.reviewer.as_ref());
        let proposals = screening.proposals.iter().filter(|it| it.id == *paper);
        let reviewers = screening.reviewers.iter().filter(|it| Some(&it.id) == reviewer);
        if let Some(excluded) = proposals.chain(reviewers).next() {
            return Some(format!("{} is ineligible: {}.", excluded.id, excluded.reason()));
        }
        let gone = departed.iter().find_map(|row| {
            if row.paper == *paper && roster.find_paper(paper).is_err() {
                return Some(paper);
            }
            reviewer.filter(|&id| row.reviewer == *id && roster.find_reviewer(id).is_err())
        });
        gone.map(|id| format!("{id} no longer takes part."))
    }
}
