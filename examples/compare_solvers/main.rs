//! Compares the solvers on invented conferences, with a table and a plot for each of three questions:
//! what fairness costs, what a cap on probabilities costs, and how the funding searches converge.
//!
//! `cargo run --release --example compare_solvers -- [SECONDS] [FOLDER]`

mod plot;
mod searches;
mod tradeoffs;

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let seconds: f64 = arguments.next().map_or(Ok(2.0), |text| text.parse())?;
    let folder = arguments.next().map_or_else(std::env::temp_dir, PathBuf::from);
    std::fs::create_dir_all(&folder)?;

    let conference = tradeoffs::invented_problem()?;
    tradeoffs::fairness(&conference, &folder.join("fairness.svg"))?;
    tradeoffs::lottery(&conference, &folder.join("lottery.svg"))?;
    searches::convergence(Duration::try_from_secs_f64(seconds)?, &folder.join("convergence.svg"))
}

/// A number from 0 to 1 that depends only on its arguments.
fn uniform(seed: u64, key: usize) -> f32 {
    (erie::mix(seed, key as u64) % 1000) as f32 / 1000.0
}
