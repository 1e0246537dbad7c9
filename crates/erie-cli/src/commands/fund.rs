use std::path::PathBuf;

use erie::web::Report;

use crate::options::Options;
use crate::terminal::Terminal;

/// Group the proposals of a funding round, and give each group a panel
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  erie fund my-round --out result\n  \
    erie fund my-round --group-size 6 --max-load 18 --out result\n\n\
    Eligibility rules and a manager's adjustments go under [funding] in erie.toml. Groups of one size are \
    solved exactly, and others by GRASP.")]
pub(crate) struct Fund {
    /// The folder for assignment.csv, groups.csv, ineligible.csv and the other results
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// The most proposals in a group [default: 8, or fewer if the loads require]
    #[arg(long, value_name = "N")]
    group_size: Option<usize>,
    #[command(flatten)]
    options: Options,
}

impl Fund {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let mut pipeline = self.options.open(Some(&self.out))?;
        let funding = pipeline.settings.funding.get_or_insert_default();
        funding.group_size = self.group_size.or(funding.group_size);
        let funded = pipeline.fund(&terminal.run())?;
        Report::of_funding(&funded).save_with_results(&self.out)?;
        terminal.say(&funded);
        terminal.list(funded.outcome.matches.remarks());
        terminal.say(format_args!("The results are in {}.", self.out.display()));
        Ok(())
    }
}
