//! Repeats the model study of Li and Hou (2016) on a conference folder, or on the sample.
//!
//! `cargo run --release --example compare_models -- [FOLDER [PLOT_FOLDER]]`
//!
//! It prints each model's time and scores, where the models disagree, their topics and how far their
//! assignments overlap. The plots go to `target/compare_models` unless another folder is given.

mod plots;
mod study;
mod tables;

use std::error::Error;
use std::path::PathBuf;

use erie::pipeline::ModelName;
use erie::{Pipeline, Run};
use study::Trial;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sample-conference");
const PLOTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/compare_models");
const MODELS: [ModelName; 5] =
    [ModelName::Lsi, ModelName::Lda, ModelName::TfIdf, ModelName::Lm, ModelName::Blend];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().unwrap_or_else(|| SAMPLE.into());
    let plot_folder = arguments.next().unwrap_or_else(|| PLOTS.into());

    let run = Run::new();
    let mut round = Pipeline::open(folder)?.round()?;
    round.read_pdfs(&run)?;
    let pairs = study::sample_of_pairs(&round);
    if pairs.is_empty() {
        return Err("the folder has no paper that a reviewer may review".into());
    }
    let trials = MODELS.iter().map(|&model| Trial::run(model, &round, &pairs, &run));
    let trials = trials.collect::<Result<Vec<_>>>()?;

    tables::scores(&trials, pairs.len());
    tables::overlap(&trials);
    let (lsi, others) = (&trials[0], &trials[1..]);
    for other in others {
        tables::disagreements(lsi, other, &pairs, &round.conference);
    }
    tables::topics(&round.corpus()?, &run)?;

    plots::draw_all(&trials, &plot_folder)?;
    println!("\nThe plots are in {}", plot_folder.display());
    Ok(())
}
