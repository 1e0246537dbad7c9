use std::path::PathBuf;

use crate::options::State;
use crate::terminal::Terminal;

/// Write the text of each PDF in a folder, and name those that cannot be read
#[derive(clap::Args)]
#[command(after_help = "Example:\n  erie extract my-conference/submissions --out texts")]
pub(crate) struct Extract {
    /// A folder of PDFs; subfolders are read too
    #[arg(value_name = "PDF_DIR")]
    source: PathBuf,
    /// The folder for NAME.txt
    #[arg(long, value_name = "TXT_DIR")]
    out: PathBuf,
    #[command(flatten)]
    state: State,
}

impl Extract {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let state = self.state.for_cache(Some(&self.out));
        let read = erie::pipeline::extract_folder(
            &self.source,
            &self.out,
            state.as_deref(),
            &terminal.run(),
        )?;
        let out = self.out.display();
        terminal.say(format_args!(
            "Wrote the text of {} of {} PDFs to {out}.",
            read.written, read.found
        ));
        terminal.list(&read.exceptions);
        terminal.list(read.kept.iter().map(|file| format!("{}: kept as it was", file.display())));
        Ok(())
    }
}
