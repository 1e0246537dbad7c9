//! Bounds, prices and proofs of impossibility, from two relaxed problems that are flows.
//!
//! *Counted* rows: a reviewer takes at most as many rows as would fit if all were the smallest, and at
//! least as many as they would need if all were the largest. With equal sizes this is the problem itself.
//!
//! *Split* rows: a row of size `w` becomes `w` rows of size 1, each with a `w`th of its scores, which may
//! go to different reviewers. This is the linear relaxation.
//!
//! Every assignment of the problem is one of each relaxation, with no lower total. So their optima are
//! bounds, and if either has no solution neither has the problem. Their assignments are not used.

use erie_assign::Optimal;
use erie_core::{
    Infeasibility, InputError, Load, Pair, PairSet, PaperId, Problem, Roster, Row, Run, Scores,
    Shortage, SolveError,
};

use crate::in_terms_of_groups;

/// A total within this share of the bound has reached it.
pub(crate) const ROUNDING: f64 = 1e-12;
/// The most scores that the split relaxation may hold (1 GiB). A larger problem has only the counted one.
const MAX_SPLIT_SCORES: u64 = 1 << 28;

/// What the tighter relaxation says of a problem.
pub(crate) struct Relaxed {
    pub bound: f64,
    /// For each reviewer, what one more unit of load would add to the total.
    pub prices: Vec<f64>,
}

pub(crate) fn relax(problem: &Problem, run: &Run) -> Result<Relaxed, SolveError> {
    let sizes = || problem.sizes().iter().copied();
    let (smallest, largest) = (sizes().min().unwrap_or(1), sizes().max().unwrap_or(1));
    if largest == 1 {
        return solve(Ok(problem.clone()), run, |proof| proof);
    }
    let barred = barred(problem, smallest);
    let units: u64 = sizes().map(u64::from).sum();
    let fits = units.saturating_mul(problem.reviewers().len() as u64) <= MAX_SPLIT_SCORES;
    let loads = counted_loads(problem, smallest, largest)?;
    let counted = problem.to_builder().sizes(sizes().map(|_| 1)).loads(loads);
    let reword = |proof| in_terms_of_groups(proof, problem.roster());
    let mut counted = solve(counted.conflicts(barred.iter()).build(), run, reword)?;
    let mean_size = units as f64 / problem.papers().len() as f64;
    counted.prices.iter_mut().for_each(|price| *price /= mean_size);
    if smallest == largest || !fits {
        return Ok(counted);
    }
    let parts = parts(problem);
    let split = solve(split(problem, &parts, &barred, smallest), run, |mut proof| {
        for cause in &mut proof.causes {
            cause.papers.iter_mut().for_each(|row| *row = parts[row.index()].0);
            cause.papers.dedup();
        }
        reword(proof)
    })?;
    Ok(if counted.bound <= split.bound { counted } else { split })
}

/// Solves a relaxation. `reword` turns its impossibility into the problem's.
fn solve(
    relaxed: Result<Problem, InputError>,
    run: &Run,
    reword: impl FnOnce(Infeasibility) -> Infeasibility,
) -> Result<Relaxed, SolveError> {
    let relaxed = relaxed.map_err(|error| SolveError::Other(error.into()))?;
    match relaxed.solve(&Optimal::default(), run) {
        Ok(solution) => Ok(Relaxed {
            bound: solution.bound().unwrap_or(f64::INFINITY),
            prices: match solution.prices() {
                Some(prices) => prices.of_reviewers(),
                None => vec![0.0; relaxed.reviewers().len()],
            },
        }),
        Err(SolveError::Infeasible(proof)) => Err(reword(proof).into()),
        Err(error) => Err(error),
    }
}

/// The conflicts, and the pairs whose row is too large for a reviewer who could take a smaller one.
fn barred(problem: &Problem, smallest: u32) -> PairSet {
    let too_large = problem.sizes().iter().enumerate().flat_map(|(row, &size)| {
        let loads = problem.loads().iter().enumerate();
        let short = loads.filter(move |(_, load)| (smallest..size).contains(&load.max));
        short.map(move |(column, _)| Pair::new(row, column))
    });
    let open = too_large.filter(|&pair| !problem.fixed().contains(pair));
    open.chain(problem.conflicts().iter()).collect()
}

fn counted_loads(
    problem: &Problem,
    smallest: u32,
    largest: u32,
) -> Result<Vec<Load>, Infeasibility> {
    let count = |(id, &Load { min, max }): (&String, &Load)| {
        let counted = Load::between(min.div_ceil(largest), max / smallest);
        let message = || {
            format!(
                "for these groups, no number of them gives reviewer {id} a load of {min} to {max}; \
                 widen those limits"
            )
        };
        let impossible = || Infeasibility::new(Shortage::Papers, message());
        (counted.min <= counted.max).then_some(counted).ok_or_else(impossible)
    };
    problem.roster().reviewers().iter().zip(problem.loads()).map(count).collect()
}

/// The rows of the split relaxation: each row of the problem, with the number of each of its parts.
fn parts(problem: &Problem) -> Vec<(PaperId, u32)> {
    let rows = problem.papers().zip(problem.sizes());
    rows.flat_map(|(paper, &size)| (1..=size).map(move |part| (paper, part))).collect()
}

fn split(
    problem: &Problem,
    parts: &[(PaperId, u32)],
    barred: &PairSet,
    smallest: u32,
) -> Result<Problem, InputError> {
    let copies = |pairs: &PairSet| -> Vec<Pair> {
        let rows = parts.iter().enumerate().flat_map(|(row, &(paper, _))| {
            pairs.reviewers_of(paper).map(move |reviewer| Pair::new(row, reviewer.index()))
        });
        rows.collect()
    };
    let roster = problem.roster();
    let ids = parts.iter().map(|&(paper, part)| format!("{}#{part}", roster.paper(paper)));
    let usable = |&load: &Load| if load.max < smallest { Load::at_most(0) } else { load };
    Problem::builder(shares(problem, parts)?)
        .roster(Roster::new(ids, roster.reviewers())?)
        .demands(parts.iter().map(|(paper, _)| problem.demands()[paper.index()]))
        .loads(problem.loads().iter().map(usable))
        .conflicts(copies(barred))
        .fixed(copies(problem.fixed()))
        .build()
}

/// The scores of the parts of split rows.
fn shares(problem: &Problem, parts: &[(PaperId, u32)]) -> Result<Scores, InputError> {
    let reviewers = problem.reviewers().len();
    let (mut full, mut entries) = (Vec::new(), Vec::new());
    for (row, &(paper, _)) in parts.iter().enumerate() {
        let size = problem.sizes()[paper.index()];
        // Rounding up keeps the bound true.
        let share = |score: f32| {
            let share = score / size as f32;
            let low = f64::from(share) * f64::from(size) < f64::from(score);
            if low { share.next_up() } else { share }
        };
        match problem.scores().row(paper) {
            Row::Sparse { reviewers, values, absent: None } => {
                let pairs = reviewers.iter().map(|reviewer| Pair::new(row, reviewer.index()));
                entries.extend(pairs.zip(values.iter().copied().map(share)));
            }
            scores => full.extend(problem.reviewers().filter_map(|r| scores.get(r)).map(share)),
        }
    }
    match full.is_empty() {
        true => Scores::sparse(parts.len(), reviewers, entries, None),
        false => Scores::dense(parts.len(), reviewers, full),
    }
}
