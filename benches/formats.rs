//! Times the reading of conference folders, best of three. `formats.py` runs it beside its peers.
//!
//! Usage: `cargo bench --bench formats -- FOLDER...`

use std::time::Instant;

use erie::formats::{FormatError, read_conference};

fn main() -> Result<(), FormatError> {
    for folder in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let mut best = f64::INFINITY;
        for _ in 0..3 {
            let start = Instant::now();
            let _read = read_conference(&folder)?;
            best = best.min(start.elapsed().as_secs_f64());
        }
        println!("{best:.4} s {folder}");
    }
    Ok(())
}
