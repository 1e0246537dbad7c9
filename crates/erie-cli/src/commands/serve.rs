use std::path::PathBuf;

use erie::web::{Places, Server, Session};

use crate::options::{Options, beside};
use crate::terminal::Terminal;

/// Check and adjust an assignment on a local page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  erie serve my-conference result/assignment.csv\n\n\
    Give the flags that made the assignment. Only this machine can reach the page. Edits are kept in the \
    state folder, and are there again at the next start.")]
pub(crate) struct Serve {
    /// The folder that Save writes to [default: that of assignment.csv; NAME-edited for another NAME.csv]
    #[arg(long, value_name = "OUT")]
    out: Option<PathBuf>,
    /// The port to listen on [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    options: Options,
    /// A table of paper and reviewer
    #[arg(help_heading = "Arguments")]
    assignment: PathBuf,
}

impl Serve {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let results = beside(&self.assignment);
        let mut places = Places::beside(&self.assignment);
        places.state = results.map_or(places.state, |results| self.options.state.folder(results));
        places.out = self.out.unwrap_or(places.out);

        let session = Session::open(self.options.open(results)?, places, &terminal.run())?;
        let mut remarks = session.outcome().matches.remarks();
        remarks.extend(session.edits().map(|(edit, _)| format!("An earlier edit holds: {edit}.")));
        let server = Server::bind(session, self.options.folder, self.port.unwrap_or(0))?;
        terminal.say(format_args!("Open {}", server.address()));
        terminal.list(remarks);
        terminal.say("Ctrl-C stops the page; the edits are kept.");
        Ok(server.run()?)
    }
}
