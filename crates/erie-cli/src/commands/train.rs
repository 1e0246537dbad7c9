use std::path::PathBuf;

use erie::Pipeline;

use crate::options::{Options, beside};
use crate::terminal::Terminal;

/// Train a model on the texts that a folder has so far, for use after the deadline
#[derive(clap::Args)]
#[command(after_help = "Example:\n  erie train my-conference --out blend.erie\n  \
    erie assign my-conference --trained blend.erie --out result")]
pub(crate) struct Train {
    /// The model file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    options: Options,
}

impl Train {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let pipeline = Pipeline::open_early(&self.options.folder)?;
        let trained = self.options.configure(pipeline, beside(&self.out)).train(&terminal.run())?;
        trained.save(&self.out)?;
        let (name, out) = (trained.model.name(), self.out.display());
        terminal
            .say(format_args!("Trained {name} on {} texts and saved it to {out}.", trained.texts));
        terminal.list(trained.round.remarks());
        Ok(())
    }
}
