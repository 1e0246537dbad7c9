//! The files of an outcome.

use std::io::{self, Write};
use std::path::Path;

use erie_assign::Alternate;
use erie_core::{Lottery, Pair};
use erie_formats::{Staged, write_csv};

use crate::repair::write_changes;
use crate::round::ids;
use crate::{Error, Outcome};

/// How many alternates each paper gets.
const ALTERNATES: usize = 5;

impl Outcome {
    /// Writes `assignment.csv`, `summary.json` and their companions to `folder`, all or none.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        Ok(self.stage(folder.as_ref())?.commit()?)
    }

    /// Prepares the files of [`Outcome::save`], so that a caller can add their own before committing.
    pub fn stage(&self, folder: &Path) -> Result<Staged, Error> {
        let mut files = Staged::default();
        let alternates =
            erie_assign::alternates(&self.problem, self.solution.assignment(), ALTERNATES)?;
        files.write(folder.join("assignment.csv"), |out| self.write_assignment(out))?;
        files
            .write(folder.join("alternates.csv"), |out| self.write_alternates(out, &alternates))?;
        files.write(folder.join("summary.json"), |out| {
            serde_json::to_writer_pretty(&mut *out, &self.summary())?;
            writeln!(out)
        })?;
        // An earlier run's file would pass for this run's.
        let (probabilities, changes) =
            (folder.join("probabilities.csv"), folder.join("changes.csv"));
        match self.solution.lottery() {
            Some(lottery) => {
                files.write(probabilities, |out| self.write_probabilities(out, lottery))?
            }
            None => files.remove(probabilities),
        }
        match &self.changes {
            Some(made) => files.write(changes, |out| write_changes(out, made))?,
            None => files.remove(changes),
        }
        Ok(files)
    }

    fn write_assignment(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows = self
            .solution
            .assignment()
            .iter()
            .map(|pair| self.row(pair, self.problem.scores().get(pair)));
        write_csv(out, ["paper", "reviewer", "score"], rows)
    }

    fn write_alternates(
        &self,
        out: &mut dyn Write,
        alternates: &[Vec<Alternate>],
    ) -> io::Result<()> {
        let rows = self.problem.papers().zip(alternates).flat_map(|(paper, alternates)| {
            alternates.iter().map(move |it| {
                let cells = self.row(Pair { paper, reviewer: it.reviewer }, it.score).into_iter();
                cells.chain([if it.has_room { "yes" } else { "no" }.to_owned()])
            })
        });
        write_csv(out, ["paper", "reviewer", "score", "has_room"], rows)
    }

    fn write_probabilities(&self, out: &mut dyn Write, lottery: &Lottery) -> io::Result<()> {
        let rows =
            lottery.probabilities.iter().map(|&(pair, probability)| self.row(pair, probability));
        write_csv(out, ["paper", "reviewer", "probability"], rows)
    }

    fn row(&self, pair: Pair, number: impl ToString) -> [String; 3] {
        let (paper, reviewer) = ids(pair, self.problem.roster());
        [paper, reviewer, number.to_string()]
    }
}
