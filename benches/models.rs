//! Times the text stages on a conference folder and prints one line of JSON. `models.py` runs it.
//!
//! `cargo bench --bench models -- FOLDER [MATRIX_FILE]`
//!
//! `MATRIX_FILE` receives LSI's weighted matrix as little-endian triples of row (u32), column (u32) and
//! value (f32), so that another program can find its exact spectrum.

use std::error::Error;
use std::time::Instant;

use erie::Run;
use erie::formats::read_conference;
use erie::lsi::Lsi;
use erie::text::{Corpus, ModelError, SimilarityModel, SparseMatrix, score_table};
use erie::tfidf::TfIdf;

const REPEATS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let Some(folder) = arguments.next() else {
        eprintln!("usage: cargo bench --bench models -- FOLDER [MATRIX_FILE]");
        return Ok(());
    };
    let (conference, run) = (read_conference(folder)?.conference, Run::new());
    let counted = || {
        let corpus = Corpus::new(&conference)?;
        corpus.counts(corpus.analyzer(), &run)?;
        Ok(corpus)
    };
    let (corpus, tokenise) = fastest(counted)?;
    let (model, lsi) = fastest(|| Lsi::default().learn(&corpus, &run))?;
    let scorer = TfIdf::default().stems(false).fit(&corpus, &run)?;
    let (_, tfidf) = fastest(|| score_table(&*scorer, &run))?;

    let vectors = model.vectors(&corpus, &run)?;
    let energy: f64 = vectors.values().iter().map(|&value| f64::from(value).powi(2)).sum();
    if let Some(path) = arguments.next() {
        std::fs::write(path, triples(&model.term_vectors(&corpus, &run)?))?;
    }
    let figures =
        serde_json::json!({ "tokenise": tokenise, "lsi": lsi, "tfidf": tfidf, "energy": energy });
    println!("{figures}");
    Ok(())
}

/// The result of `work`, and its shortest time in seconds.
fn fastest<T>(work: impl Fn() -> Result<T, ModelError>) -> Result<(T, f64), ModelError> {
    let timed = || {
        let start = Instant::now();
        work().map(|value| (value, start.elapsed().as_secs_f64()))
    };
    (1..REPEATS).try_fold(timed()?, |(value, best), _| Ok((value, timed()?.1.min(best))))
}

fn triples(matrix: &SparseMatrix) -> Vec<u8> {
    let row = |row| {
        matrix.row_entries(row).map(move |(column, value)| [row as u32, column, value.to_bits()])
    };
    (0..matrix.rows()).flat_map(row).flatten().flat_map(u32::to_le_bytes).collect()
}
