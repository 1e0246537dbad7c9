//! Log-entropy weights.
//!
//! A term that a document uses `tf` times weighs `ln(1 + tf) · (1 + Σ p ln p / ln(N + 1))`, where `p` runs
//! over the shares of the term's uses that fall in each of the `N` documents. The second factor is 1 for a
//! term of one document and near 0 for one that is spread evenly.

use erie_text::SparseMatrix;

/// The second factor, for each term.
pub(crate) fn entropy(counts: &SparseMatrix, documents: usize) -> Vec<f32> {
    // With `total` uses, Σ p ln p = Σ tf ln tf / total - ln total.
    let totals = counts.column_sums(|count| count);
    let spreads = counts.column_sums(|count| count * count.ln());
    let most = (documents as f64).ln_1p();
    let weight = |(total, spread): (f64, f64)| (1.0 + (spread / total - total.ln()) / most) as f32;
    totals.into_iter().zip(spreads).map(weight).collect()
}

/// The weighted counts, each row of length 1.
pub(crate) fn apply(counts: SparseMatrix, entropy: &[f32]) -> SparseMatrix {
    counts.reweighted(|term, count| (1.0 + count).ln() * entropy[term as usize]).unit_rows()
}
