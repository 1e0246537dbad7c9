//! Times LDA on nine tenths of a conference folder's texts. `lda.py` runs it, and judges its topics.
//!
//! `cargo bench --bench lda -- FOLDER OUT TOPICS PASSES...`
//!
//! Each number of passes is a training from the start. It prints a line of JSON and writes `OUT/PASSES`,
//! with each topic's probabilities as f32. `OUT/seen` and `OUT/unseen` receive the counts of the training
//! and held-out texts as triples of u32: row, column and count. All are little-endian.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Instant;

use erie::formats::read_conference;
use erie::lda::Lda;
use erie::text::{Corpus, SparseMatrix};
use erie::{Conference, Reviewer, Run};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [folder, out, topics, passes @ ..] = &arguments[..] else {
        eprintln!("usage: cargo bench --bench lda -- FOLDER OUT TOPICS PASSES...");
        return Ok(());
    };
    let (out, run) = (Path::new(out), Run::new());
    let [seen, unseen] = split(&read_conference(folder)?.conference)?;
    let (seen, unseen) = (Corpus::new(&seen)?, Corpus::new(&unseen)?);
    // The peer is handed counts, so tokenising is not timed.
    seen.counts(seen.analyzer().stems(true), &run)?;

    for passes in passes {
        let settings = Lda::default().topics(topics.parse()?).passes(passes.parse()?);
        let start = Instant::now();
        let model = settings.learn(&seen, &run)?;
        let seconds = start.elapsed().as_secs_f64();
        println!("{}", serde_json::json!({ "passes": passes, "seconds": seconds }));

        let probabilities = (0..model.topics()).flat_map(|topic| model.probabilities(topic));
        fs::write(out.join(passes), probabilities.flat_map(f32::to_le_bytes).collect::<Vec<_>>())?;
        for (name, corpus) in [("seen", &seen), ("unseen", &unseen)] {
            fs::write(out.join(name), triples(&corpus.counts_in(model.vocabulary(), &run)?))?;
        }
    }
    Ok(())
}

/// The distinct texts as background texts of two conferences, with every tenth in the second.
fn split(whole: &Conference) -> Result<[Conference; 2], Box<dyn Error>> {
    let empty = Conference::new(Vec::<erie::Submission>::new(), Vec::<Reviewer>::new())?;
    let mut parts = [empty.clone(), empty];
    for (row, &document) in Corpus::new(whole)?.documents().iter().enumerate() {
        parts[usize::from(row % 10 == 0)].background.push(document.clone());
    }
    Ok(parts)
}

fn triples(counts: &SparseMatrix) -> Vec<u8> {
    let triples = (0..counts.rows()).flat_map(|row| {
        counts.row_entries(row).flat_map(move |(column, count)| [row as u32, column, count as u32])
    });
    triples.flat_map(u32::to_le_bytes).collect()
}
