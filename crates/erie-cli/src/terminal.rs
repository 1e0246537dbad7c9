//! Everything that the program shows: a progress bar, results and errors.

use std::cell::OnceCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;

use erie::Run;
use indicatif::{ProgressBar, ProgressStyle};

pub(crate) struct Terminal {
    /// Drawn on standard error, and only if that is a terminal.
    bar: ProgressBar,
    /// Why some output was lost.
    failure: OnceCell<io::Error>,
}

impl Terminal {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{msg:24} {bar:30} {pos}/{len} {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::no_length().with_style(style), failure: OnceCell::new() }
    }

    /// A run that moves the progress bar.
    pub(crate) fn run(&self) -> Run {
        if self.bar.is_hidden() {
            return Run::new();
        }
        let bar = self.bar.clone();
        Run::new().with_observer(move |progress| {
            bar.update(|state| {
                state.set_len(progress.total as u64);
                state.set_pos(progress.done as u64);
            });
            bar.set_message(progress.stage);
            ControlFlow::Continue(())
        })
    }

    /// Prints a result. The files are written by now, so a closed pipe is no failure.
    pub(crate) fn say(&self, text: impl Display) {
        self.bar.finish_and_clear();
        if let Err(error) = writeln!(io::stdout(), "{}", harmless(text))
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            self.failure.get_or_init(|| error);
        }
    }

    /// Fails if a result could not be printed, as on a full disk.
    pub(crate) fn expect_printed(&self) -> anyhow::Result<()> {
        self.failure
            .get()
            .map_or(Ok(()), |error| Err(anyhow::anyhow!("cannot print the result: {error}")))
    }

    /// Prints what the chair should look at, as a list.
    pub(crate) fn list(&self, lines: impl IntoIterator<Item = impl Display>) {
        lines.into_iter().for_each(|line| self.say(format_args!("- {line}")));
    }

    pub(crate) fn complain(&self, error: &anyhow::Error) {
        self.bar.finish_and_clear();
        let _ = writeln!(io::stderr(), "error: {}", harmless(error));
    }
}

/// Ids and titles come from authors, and must not be able to steer the chair's terminal.
fn harmless(text: impl Display) -> String {
    text.to_string()
        .trim_end()
        .replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}
