//! One module for each command.

mod assign;
mod check;
mod completions;
mod evaluate;
mod explain;
mod export;
mod extract;
mod fund;
mod import;
mod repair;
mod score;
mod serve;
mod train;

use std::process::ExitCode;

use crate::terminal::Terminal;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Assign(assign::Assign),
    Check(check::Check),
    Repair(repair::Repair),
    Explain(explain::Explain),
    Fund(fund::Fund),
    Import(import::Import),
    Export(export::Export),
    Serve(serve::Serve),
    Score(score::Score),
    Extract(extract::Extract),
    Train(train::Train),
    Evaluate(evaluate::Evaluate),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        match self {
            Self::Check(command) => return command.run(terminal),
            Self::Assign(command) => command.run(terminal)?,
            Self::Repair(command) => command.run(terminal)?,
            Self::Explain(command) => command.run(terminal)?,
            Self::Fund(command) => command.run(terminal)?,
            Self::Import(command) => command.run(terminal)?,
            Self::Export(command) => command.run(terminal)?,
            Self::Serve(command) => command.run(terminal)?,
            Self::Score(command) => command.run(terminal)?,
            Self::Extract(command) => command.run(terminal)?,
            Self::Train(command) => command.run(terminal)?,
            Self::Evaluate(command) => command.run(terminal)?,
            Self::Completions(command) => command.run(terminal),
        }
        Ok(ExitCode::SUCCESS)
    }
}
