//! The `erie` program: arguments, progress and printing. The work is all in the library.

mod commands;
mod options;
mod terminal;

use std::num::NonZeroU16;
use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use terminal::Terminal;

/// No feasible assignment, or a broken rule.
const UNSOUND: u8 = 1;
/// Bad input or usage, as clap also reports it.
const BAD_INPUT: u8 = 2;

/// Assigns papers to reviewers and funding proposals to panels.
#[derive(Parser)]
#[command(name = "erie", version)]
#[command(after_help = "Example:\n  erie assign my-conference --out result\n\n\
    Exit status: 0 done; 1 no feasible assignment, or a broken rule; 2 bad input or usage.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "Run")]
    threads: Option<NonZeroU16>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let terminal = Terminal::new();
    run(arguments, &terminal).unwrap_or_else(|error| {
        terminal.complain(&error);
        let no_assignment = error.downcast_ref().is_some_and(erie::Error::is_no_assignment);
        ExitCode::from(if no_assignment { UNSOUND } else { BAD_INPUT })
    })
}

fn run(arguments: Arguments, terminal: &Terminal) -> anyhow::Result<ExitCode> {
    if let Some(threads) = arguments.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.get().into()).build_global()?;
    }
    let status = arguments.command.run(terminal)?;
    terminal.expect_printed()?;
    Ok(status)
}
