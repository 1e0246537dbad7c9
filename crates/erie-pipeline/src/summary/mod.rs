//! A run in figures: the content of `summary.json`.

mod display;

use erie_audit::ConflictKind;
use serde::Serialize;

use crate::round::ids;
use crate::{Change, Outcome, PdfException, Round, Seconds, Settings};

/// What a run came to. It serialises to `summary.json` and displays as a few lines for the chair.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The papers assigned.
    pub papers: usize,
    /// The reviewers who could be assigned.
    pub reviewers: usize,
    /// The pairs in the assignment.
    pub reviews: usize,
    /// The sum of their scores.
    pub total: f64,
    /// The lowest sum over one paper's reviewers.
    pub min_paper_score: f64,
    /// The paper with that sum.
    pub worst_paper: String,
    /// Whether the checker has confirmed that no assignment has a greater total.
    pub optimal: bool,
    /// A total that no assignment can exceed, if one is known.
    pub bound: Option<f64>,
    /// How far below the true optimum rounding may leave a total that is called optimal.
    pub precision: Option<f64>,
    /// The fair solver's lowest mean score of a paper.
    pub min_paper_mean: Option<f64>,
    /// A value that the lowest mean cannot exceed.
    pub min_paper_mean_bound: Option<f64>,
    /// The total score that fairness cost.
    pub fairness_cost: Option<f64>,
    /// The mean total over a lottery's draws.
    pub expected_total: Option<f64>,
    /// What a repair changed.
    pub changes: Option<Vec<Change>>,
    /// The lightest and the heaviest load.
    pub loads: [u64; 2],
    /// The maximum that Erie chose for reviewers who state none, if there are any.
    pub default_max_load: Option<u32>,
    /// The model's name.
    pub model: String,
    /// The solver's name.
    pub solver: String,
    /// The seed that replays the run.
    pub seed: u64,
    /// The time of each stage.
    pub seconds: Seconds,
    /// Papers that lack reviews after a partial solve, and how many each lacks.
    pub unfilled: Vec<(String, u32)>,
    /// Papers with neutral text scores.
    pub papers_without_text: Vec<String>,
    /// Reviewers with neutral text scores.
    pub reviewers_without_text: Vec<String>,
    /// PDFs that were not wholly read, or that hide text.
    pub pdf_exceptions: Vec<PdfException>,
    /// The undeclared conflicts that were barred.
    pub inferred_conflicts: Vec<InferredConflict>,
    /// What else the chair should know.
    pub notes: Vec<String>,
    /// The version of Erie.
    pub version: &'static str,
    /// The settings in force.
    pub settings: Settings,
}

/// An undeclared conflict in the user's ids.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct InferredConflict {
    /// The paper.
    pub paper: String,
    /// The reviewer.
    pub reviewer: String,
    /// The strongest kind of reason.
    pub kind: ConflictKind,
    /// Everything that was seen.
    pub evidence: String,
}

impl Round {
    /// The undeclared conflicts, one entry for each barred pair.
    pub fn inferred_conflicts(&self) -> Vec<InferredConflict> {
        let by_pair = self.inferred.chunk_by(|a, b| a.pair == b.pair);
        let entries = by_pair.map(|reasons| {
            let (paper, reviewer) = ids(reasons[0].pair, self.conference.roster());
            let evidence: Vec<&str> =
                reasons.iter().map(|reason| reason.evidence.as_str()).collect();
            InferredConflict {
                paper,
                reviewer,
                kind: reasons[0].kind,
                evidence: evidence.join("; "),
            }
        });
        entries.collect()
    }
}

impl Outcome {
    /// The run in figures.
    pub fn summary(&self) -> Summary {
        let Self { matches, problem, solution, .. } = self;
        let Round { conference, settings, .. } = &matches.round;
        let roster = problem.roster();
        let workloads = problem.workloads(solution.assignment()).into_iter();
        let min_paper_score = solution.min_paper_score();
        let worst = solution.paper_scores().iter().position(|&score| score == min_paper_score);
        let unstated = conference
            .reviewers()
            .iter()
            .zip(problem.loads())
            .filter(|(r, _)| r.max_load.is_none());
        Summary {
            papers: roster.papers().len(),
            reviewers: roster.reviewers().len(),
            reviews: solution.assignment().len(),
            total: solution.total(),
            min_paper_score,
            worst_paper: worst.map(|row| roster.papers()[row].clone()).unwrap_or_default(),
            optimal: solution.is_optimal(),
            bound: solution.bound(),
            precision: solution.proof().map(|proof| proof.precision),
            min_paper_mean: solution.fairness().map(|fair| fair.min_mean),
            min_paper_mean_bound: solution.fairness().map(|fair| fair.min_mean_bound),
            fairness_cost: solution.fairness().map(|fair| fair.cost),
            expected_total: solution.lottery().map(|lottery| lottery.expected_total),
            changes: self.changes.clone(),
            loads: [workloads.clone().min(), workloads.max()].map(Option::unwrap_or_default),
            default_max_load: unstated
                .map(|(_, load)| load.max)
                .min()
                .filter(|_| settings.max_load.is_none()),
            model: matches.model.clone(),
            solver: self.solver.clone(),
            seed: settings.seed.unwrap_or_default(),
            seconds: matches.round.seconds,
            unfilled: solution
                .unfilled()
                .iter()
                .map(|&(paper, lacks)| (roster.paper(paper).into(), lacks))
                .collect(),
            papers_without_text: matches.papers_without_text(),
            reviewers_without_text: matches.reviewers_without_text(),
            pdf_exceptions: matches.round.exceptions.clone(),
            inferred_conflicts: matches.round.inferred_conflicts(),
            notes: matches.round.notes.clone(),
            version: env!("CARGO_PKG_VERSION"),
            settings: settings.clone(),
        }
    }
}
