//! A stand-in conference, to calibrate a blend before there are submissions.

use erie_core::Run;

use crate::{Corpus, ModelError};

/// The most stand-in papers, and the most reviewers.
const SIZE: usize = 512;
/// The publications of a stand-in reviewer.
const PROFILE: usize = 5;

/// A corpus in which some other texts play the submissions; `None` if `corpus` has pairs of its own.
pub(super) fn if_needed<'a>(
    corpus: &Corpus<'a>,
    run: &Run,
) -> Result<Option<Corpus<'a>>, ModelError> {
    let counts = corpus.counts(corpus.analyzer(), run)?;
    let has_text = |row: usize| !counts.matrix().is_zero(row);
    let profiles = corpus.profiles().retaining(has_text);
    let profiles: Vec<_> = profiles.iter().filter(|members| !members.is_empty()).collect();
    if corpus.submissions().any(has_text) && !profiles.is_empty() {
        return Ok(None);
    }

    // A stand-in paper leaves the profiles, or it would match itself.
    let texts: Vec<usize> = (0..corpus.documents().len()).filter(|&row| has_text(row)).collect();
    let papers: Vec<usize> =
        texts.iter().copied().step_by(texts.len().div_ceil(SIZE).max(4)).collect();
    let archives: Vec<Vec<(usize, f32)>> = if profiles.is_empty() {
        texts.chunks(PROFILE).map(|rows| rows.iter().map(|&row| (row, 1.0)).collect()).collect()
    } else {
        let listed = profiles.iter().map(|members| members.iter());
        listed.map(|members| members.map(|it| (it.document, it.weight)).collect()).collect()
    };

    let document = |row: usize| corpus.documents()[row];
    let archives = archives.iter().step_by(archives.len().div_ceil(SIZE).max(1)).map(|archive| {
        let kept = archive.iter().filter(|(row, _)| papers.binary_search(row).is_err());
        kept.map(|&(row, weight)| (document(row), weight))
    });
    let submissions = papers.iter().copied().map(document).collect();
    let rehearsal = Corpus::from_parts(submissions, archives, &[]);
    Ok(Some(rehearsal.with_language(corpus.analyzer().language())))
}
