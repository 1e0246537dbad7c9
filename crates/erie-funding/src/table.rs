//! Score tables made from other score tables.

use erie_core::{InputError, Pair, PaperId, Scores};
use rayon::prelude::*;

/// The value of a pair that may not be assigned. Any sum with it is forbidden too.
pub(crate) const FORBIDDEN: f32 = f32::NEG_INFINITY;

/// A table whose rows `fill` writes, starting from zeros. It is sparse only if a pair is [`FORBIDDEN`].
pub(crate) fn tabulate(
    rows: usize,
    columns: usize,
    fill: impl Fn(PaperId, &mut [f32]) + Sync,
) -> Result<Scores, InputError> {
    let mut values = vec![0.0; rows * columns];
    let lines = values.par_chunks_mut(columns.max(1)).enumerate();
    lines.for_each(|(row, out)| fill(PaperId::new(row), out));
    if !values.contains(&FORBIDDEN) {
        return Scores::dense(rows, columns, values);
    }
    let allowed = values.into_iter().enumerate().filter(|&(_, value)| value != FORBIDDEN);
    let entries = allowed.map(|(at, value)| (Pair::new(at / columns, at % columns), value));
    Scores::sparse(rows, columns, entries.collect(), None)
}

/// How far a row's best score usually lies above its mean, or 1 if all are equal. Bonuses are stated in
/// this unit, so that they mean the same for any model.
pub(crate) fn lead(scores: &Scores) -> f32 {
    let row_lead = |row| {
        let mut values = vec![0.0; scores.reviewers()];
        scores.row(PaperId::new(row)).copy_to(&mut values, FORBIDDEN);
        values.retain(|&value| value != FORBIDDEN);
        let best = values.iter().copied().reduce(f32::max)?;
        Some(values.iter().map(|&value| f64::from(best - value)).sum::<f64>() / values.len() as f64)
    };
    let leads: Vec<f64> = (0..scores.papers()).into_par_iter().filter_map(row_lead).collect();
    let mean = (leads.iter().sum::<f64>() / leads.len() as f64) as f32;
    if mean.is_normal() { mean } else { 1.0 }
}
