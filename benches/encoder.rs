//! Times the sentence encoder and prints one line of JSON, with its vectors. `encoder.py` runs it.
//!
//! `cargo bench --features neural --bench encoder -- ENCODER TEXTS`
//!
//! `ENCODER` is a folder or a name on the Hugging Face hub. `TEXTS` is a file with a JSON list of strings.

use std::error::Error;
use std::time::Instant;

use erie::Run;
use erie::neural::SentenceEncoder;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [encoder, texts] = &arguments[..] else {
        eprintln!("usage: cargo bench --features neural --bench encoder -- ENCODER TEXTS");
        return Ok(());
    };
    let run = Run::new();
    let encoder = SentenceEncoder::open(encoder, &run)?;
    let texts: Vec<String> = serde_json::from_slice(&std::fs::read(texts)?)?;
    let start = Instant::now();
    let vectors = encoder.encode(&texts, &run)?;
    let seconds = start.elapsed().as_secs_f64();
    println!("{}", serde_json::json!({ "seconds": seconds, "vectors": vectors }));
    Ok(())
}
