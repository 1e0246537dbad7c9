use std::path::PathBuf;

use erie::pipeline::{Labels, ModelName, load_trained};

use crate::options::{Options, model_names};
use crate::terminal::Terminal;

/// Compare models against reviewers' own ratings, or against true authors
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  erie evaluate my-conference --labels expertise.csv\n  \
    erie evaluate my-conference --labels authorship.csv --models lsi,blend")]
pub(crate) struct Evaluate {
    /// A table of paper, reviewer and expertise, or of paper and reviewer for true authors
    #[arg(long, value_name = "FILE")]
    labels: PathBuf,
    /// The models, the baseline first [default: --model alone, or else all that need no download]
    #[arg(long, value_delimiter = ',', value_name = "NAMES", value_parser = model_names())]
    models: Vec<ModelName>,
    #[command(flatten)]
    options: Options,
}

impl Evaluate {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let run = terminal.run();
        let pipeline = self.options.open(None)?;
        let whole = pipeline.conference.roster().clone();
        let mut round = pipeline.round()?;
        let labels = Labels::read(&self.labels, &whole, &round)?;

        let mut names = self.models;
        names.extend(self.options.model().filter(|name| !names.contains(name)));
        if names.is_empty() {
            names.extend(ModelName::ALL.iter().filter(|&&name| name != ModelName::Neural));
        }
        let text = &round.settings.text;
        let mut models =
            names.iter().map(|name| name.build(text, &run)).collect::<Result<Vec<_>, _>>()?;
        if let Some(file) = &text.trained {
            models.push(Box::new(load_trained(file)?));
        }
        terminal.say(round.evaluate(&models, &labels, &run)?);
        terminal.list(round.remarks());
        Ok(())
    }
}
