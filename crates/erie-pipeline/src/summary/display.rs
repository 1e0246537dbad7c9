//! A run in a few lines for the chair.

use std::collections::BTreeMap;
use std::fmt;

use super::Summary;
use crate::wording::{count, some_of};
use crate::{Action, Matches, Round};

/// How many PDFs are named one by one; `summary.json` has them all.
const PDFS_SHOWN: usize = 10;

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (reviews, papers) = (count(self.reviews, "review"), count(self.papers, "paper"));
        let reviewers = count(self.reviewers, "reviewer");
        writeln!(
            f,
            "Assigned {reviews} of {papers} to {reviewers} ({}, {}).",
            self.model, self.solver
        )?;
        write!(f, "  Total score  {:.3}", self.total)?;
        match self.bound {
            _ if self.optimal => writeln!(f, ", proved optimal")?,
            Some(bound) if bound != 0.0 => writeln!(
                f,
                ", within {:.2}% of the bound {bound:.3}",
                100.0 * (bound - self.total) / bound.abs()
            )?,
            _ => writeln!(f)?,
        }
        writeln!(f, "  Worst paper  {:.3} ({})", self.min_paper_score, self.worst_paper)?;
        if let (Some(mean), Some(bound), Some(cost)) =
            (self.min_paper_mean, self.min_paper_mean_bound, self.fairness_cost)
        {
            writeln!(
                f,
                "  Fairness     lowest mean {mean:.3} of at most {bound:.3}, at a cost of {cost:.3} in total"
            )?;
        }
        if let Some(expected) = self.expected_total {
            writeln!(
                f,
                "  Lottery      expected total {expected:.3}; seed {} replays this draw",
                self.seed
            )?;
        }
        if let Some(changes) = &self.changes {
            let added = changes.iter().filter(|change| change.action == Action::Add).count();
            writeln!(
                f,
                "  Changes      {} removed, {added} added; see changes.csv",
                changes.len() - added
            )?;
        }
        write!(f, "  Loads        {} to {}", self.loads[0], self.loads[1])?;
        match self.default_max_load {
            Some(max) => writeln!(
                f,
                "; where none is given the maximum is {max}, an even share with some slack"
            )?,
            None => writeln!(f)?,
        }
        if !self.unfilled.is_empty() {
            let lacking: Vec<_> = self
                .unfilled
                .iter()
                .map(|(paper, lacks)| format!("{paper} lacks {lacks}"))
                .collect();
            writeln!(f, "  Unfilled     {}", some_of(&lacking))?;
        }
        Ok(())
    }
}

impl Round {
    /// What the chair should look at so far, a line each: PDFs, undeclared conflicts, and the notes.
    pub fn remarks(&self) -> Vec<String> {
        let mut lines: Vec<String> =
            self.exceptions.iter().take(PDFS_SHOWN).map(ToString::to_string).collect();
        if self.exceptions.len() > PDFS_SHOWN {
            let others = self.exceptions[PDFS_SHOWN..]
                .iter()
                .map(|it| format!("{} ({})", it.file.display(), it.verdict));
            lines.push(format!("More PDFs to look at: {}.", some_of(&others.collect::<Vec<_>>())));
        }
        let conflicts = self.inferred_conflicts();
        if !conflicts.is_empty() {
            let mut kinds = BTreeMap::<_, usize>::new();
            conflicts.iter().for_each(|conflict| *kinds.entry(conflict.kind).or_default() += 1);
            let kinds: Vec<_> =
                kinds.iter().map(|(kind, pairs)| format!("{pairs} {kind}")).collect();
            let pairs: Vec<_> =
                conflicts.iter().map(|it| format!("{}/{}", it.paper, it.reviewer)).collect();
            let barred = count(conflicts.len(), "undeclared conflict");
            lines.push(format!("{barred} barred ({}): {}.", kinds.join(", "), some_of(&pairs)));
        }
        lines.extend(self.notes.iter().cloned());
        lines
    }
}

impl Matches {
    /// The round's [remarks](Round::remarks), after those who have no usable text.
    pub fn remarks(&self) -> Vec<String> {
        let blanks =
            [("paper", self.papers_without_text()), ("reviewer", self.reviewers_without_text())];
        let blanks = blanks.into_iter().filter(|(_, ids)| self.scorer.is_some() && !ids.is_empty());
        let named = blanks.map(|(noun, ids)| {
            format!(
                "Neutral text scores for {} with no usable text: {}.",
                count(ids.len(), noun),
                some_of(&ids)
            )
        });
        named.chain(self.round.remarks()).collect()
    }

    /// The ids of [`Matches::blank_papers`].
    pub fn papers_without_text(&self) -> Vec<String> {
        let roster = self.round.conference.roster();
        self.blank_papers.iter().map(|&paper| roster.paper(paper).to_owned()).collect()
    }

    /// The ids of [`Matches::blank_reviewers`].
    pub fn reviewers_without_text(&self) -> Vec<String> {
        let roster = self.round.conference.roster();
        self.blank_reviewers.iter().map(|&reviewer| roster.reviewer(reviewer).to_owned()).collect()
    }
}
