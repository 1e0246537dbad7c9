//! A chair's work on one assignment: preview an edit, accept it, undo it, save.

mod edit;
mod journal;
mod open;
mod reassign;
mod save;
mod stage;
mod state;
mod vet;

use std::collections::HashSet;

use erie_core::{PairSet, PaperId, ReviewerId, Run};
use erie_pipeline::{Funded, Outcome};

pub use edit::Edit;
use journal::{Journal, Record, Step, ids_of};
pub use open::Places;
use reassign::Passage;
use stage::Stage;
use state::State;

use crate::WebError;
use crate::view::Findings;

/// An assignment that is open for editing. It never holds a conflicted pair, and each accepted edit is on disk
/// before the call returns.
///
/// ```no_run
/// use erie_core::Run;
/// use erie_pipeline::Pipeline;
/// use erie_web::{Edit, Places, Session};
///
/// let (places, run) = (Places::beside("result/assignment.csv"), Run::new());
/// let mut session = Session::open(Pipeline::open("my-conference")?, places, &run)?;
/// let preview = session.preview(Edit::Drop { reviewer: "ada".into() }, &run)?;
/// if preview.broken.is_empty() {
///     session.accept(preview, &run)?;
///     session.save()?;
/// }
/// # Ok::<(), erie_web::WebError>(())
/// ```
pub struct Session {
    stage: Stage,
    state: State,
    journal: Journal,
    places: Places,
    pub(crate) findings: Findings,
    /// The notes that do not depend on the edits.
    notes: Vec<String>,
    revision: u64,
}

/// What an edit would do.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Preview {
    /// The edit.
    pub edit: Edit,
    /// The reviews that it calls off.
    pub removed: PairSet,
    /// The reviews that it adds.
    pub added: PairSet,
    /// The change in total score; negative for a cost.
    pub gain: f64,
    /// The change in a funding round's matching degree.
    pub degree_gain: Option<f64>,
    /// The rules that it breaks and that are not broken already.
    pub broken: Vec<String>,
    /// What else to know before accepting.
    pub remarks: Vec<String>,
    revision: u64,
}

impl Session {
    /// The assignment as it stands. Its problem holds the pins, bans and drop-outs.
    pub fn outcome(&self) -> &Outcome {
        self.stage.outcome()
    }

    /// The same with its groups, in a funding round.
    pub fn funded(&self) -> Option<&Funded> {
        self.stage.funded()
    }

    /// Where its files are.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// The accepted edits, oldest first, each with the change in total score that it made.
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = (&Edit, f64)> + ExactSizeIterator {
        self.journal.record.steps.iter().map(|step| (&step.edit, step.gain))
    }

    /// The pairs that edits have pinned.
    pub fn pins(&self) -> &PairSet {
        &self.state.pins
    }

    /// The pairs that edits have forbidden.
    pub fn bans(&self) -> &PairSet {
        &self.state.bans
    }

    /// Whether an edit has dropped the reviewer.
    pub fn is_dropped(&self, reviewer: ReviewerId) -> bool {
        self.state.dropped.contains(&reviewer)
    }

    /// The papers that have one panel with `paper`: its group, or itself alone.
    pub fn companions(&self, paper: PaperId) -> Vec<PaperId> {
        self.state.companions(paper)
    }

    /// Every rule that the assignment breaks, a sentence each.
    pub fn broken(&self) -> Vec<String> {
        let Outcome { matches, problem, solution, .. } = self.outcome();
        problem.check(solution.assignment()).iter().map(|it| matches.round.describe(it)).collect()
    }

    /// Works out what `edit` would do, and changes nothing.
    pub fn preview(&mut self, edit: Edit, run: &Run) -> Result<Preview, WebError> {
        let matches = &self.outcome().matches;
        let (rules, run) = (&matches.rules()?, &matches.round.settings.apply_to(run));
        self.vet(&edit, rules)?;
        let (before, mut after) = (&self.state, self.state.clone());
        after.decide(&edit, rules.roster())?;
        let funding = self.funded().map(|funded| &funded.round);
        let passage = Passage { edit: &edit, before, after: &after, matches, rules, funding, run };
        let (assignment, shortage) = passage.assignment()?;
        after.assignment = assignment;

        let removed = before.assignment.without(&after.assignment).collect();
        let added: PairSet = after.assignment.without(&before.assignment).collect();
        let refusals = matches.round.refusals(rules);
        let refused = ids_of(added.iter().filter(|&pair| refusals.contains(pair)), rules.roster());
        let refused =
            refused.iter().map(|[paper, who]| format!("{who} refused {paper} in their bids."));
        let remarks = shortage.into_iter().chain(refused).collect();

        let (total, degree) = self.totals();
        let broken_already = HashSet::<_>::from_iter(self.broken());
        let shown = self.stage.show(&after, run);
        let ((new_total, new_degree), mut broken) = (self.totals(), self.broken());
        self.stage.show(&self.state, run)?;
        shown?;
        broken.retain(|rule| !broken_already.contains(rule));
        let (gain, degree_gain) = (new_total - total, new_degree.zip(degree).map(|(a, b)| a - b));
        let revision = self.revision;
        Ok(Preview { edit, removed, added, gain, degree_gain, broken, remarks, revision })
    }

    /// Makes exactly the previewed change. It fails if another edit, or an undo, has come between.
    pub fn accept(&mut self, preview: Preview, run: &Run) -> Result<(), WebError> {
        if preview.revision != self.revision {
            return Err(WebError::Stale);
        }
        let roster = self.outcome().problem.roster();
        let [removed, added] = [preview.removed, preview.added].map(|it| ids_of(it.iter(), roster));
        let mut record = self.journal.record.clone();
        record.steps.push(Step { edit: preview.edit, removed, added, gain: preview.gain });
        self.go_to(record, run)
    }

    /// Takes back the last edit and returns it; `None` if there is none.
    pub fn undo(&mut self, run: &Run) -> Result<Option<Edit>, WebError> {
        let mut record = self.journal.record.clone();
        let Some(step) = record.steps.pop() else { return Ok(None) };
        record.saved_steps = record.saved_steps.filter(|&saved| saved <= record.steps.len());
        self.go_to(record, run).map(|()| Some(step.edit))
    }

    /// Makes `record` the truth in memory and on disk, or in neither.
    fn go_to(&mut self, record: Record, run: &Run) -> Result<(), WebError> {
        let rules = self.outcome().matches.rules()?;
        let (state, lapses) = State::replay(&record.start, &record.steps, &rules);
        if let Err(error) = self.stage.show(&state, run).and_then(|()| self.journal.store(record)) {
            self.stage.show(&self.state, run)?;
            return Err(error);
        }
        self.state = state;
        self.revision += 1;
        self.annotate(lapses);
        Ok(())
    }

    /// Brings the outcome's notes and list of changes up to date.
    fn annotate(&mut self, lapses: Vec<String>) {
        let outcome = self.stage.outcome_mut();
        outcome.matches.round.notes = [lapses, self.notes.clone()].concat();
        outcome.compare_with(&self.journal.record.start.pairs);
    }

    /// The total score, and a funding round's matching degree.
    fn totals(&self) -> (f64, Option<f64>) {
        (self.outcome().solution.total(), self.funded().map(|it| it.round.panels().degree))
    }
}
