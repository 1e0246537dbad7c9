//! Compares the hybrid search with its two halves on groups of unequal size, and plots how they converge.
//!
//! `cargo run --release --example compare_solvers -- [SECONDS] [FILE.svg]`

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use erie::grasp::{Generation, Grasp};
use erie::{Load, Problem, Run, Scores, mix};
use plotters::prelude::*;

const GROUPS: usize = 200;
const REVIEWERS: usize = 500;
/// Colours that stay apart for colour-blind readers.
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(0, 158, 115), RGBColor(230, 159, 0), RGBColor(204, 121, 167)];

/// A search's name, and its best total as a percentage of the bound over the seconds.
type Curve = (&'static str, Vec<(f64, f64)>);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let seconds: f64 = arguments.next().map_or(Ok(2.0), |text| text.parse())?;
    let file = arguments
        .next()
        .map_or_else(|| std::env::temp_dir().join("convergence.svg"), PathBuf::from);
    let run = Run::new().with_time_limit(Duration::try_from_secs_f64(seconds)?);
    let problem = invented_problem()?;

    let searches = [
        ("Erie's default operators", Grasp::default()),
        ("Published hybrid", Grasp::published()),
        ("GRASP alone", Grasp::published().newcomers(1.0)),
        ("Genetic search alone", Grasp::published().randomness(1.0).neighbourhood(0)),
    ];
    println!("| Search | Generations | Total | Of the bound |\n|---|---|---|---|");
    let mut curves = Vec::new();
    for (name, search) in searches {
        // Each runs until the time is up.
        let (solution, history) = search.generations(usize::MAX).trace(&problem, &run)?;
        let bound = solution.bound().ok_or("no bound")?;
        let (total, generations) = (solution.total(), history.len() - 1);
        println!("| {name} | {generations} | {total:.1} | {:.2}% |", 100.0 * total / bound);
        let point = |at: &Generation| Some((at.elapsed.as_secs_f64(), 100.0 * at.best? / bound));
        curves.push((name, history.iter().filter_map(point).collect()));
    }
    plot(&curves, &file)?;
    println!("\nThe plot is in {}.", file.display());
    Ok(())
}

/// Groups of 4 to 12 and reviewers who take 12 proposals, at random places in a cube of topics.
fn invented_problem() -> Result<Problem, erie::InputError> {
    let uniform = |seed: u64, key: usize| (mix(seed, key as u64) % 1000) as f32 / 1000.0;
    let size = |group: usize| 4 + (mix(0, group as u64) % 9) as u32;
    let degree = |at: usize| {
        let (group, reviewer) = (at / REVIEWERS, at % REVIEWERS);
        let apart = (1..=4).map(|axis| uniform(axis, group) - uniform(axis + 4, reviewer));
        size(group) as f32 / (1.0 + 8.0 * apart.map(|step| step * step).sum::<f32>())
    };
    let scores = Scores::dense(GROUPS, REVIEWERS, (0..GROUPS * REVIEWERS).map(degree).collect())?;
    Problem::builder(scores).sizes((0..GROUPS).map(size)).load(Load::at_most(12)).build()
}

fn plot(curves: &[Curve], file: &Path) -> Result<(), Box<dyn Error>> {
    let points = || curves.iter().flat_map(|(_, points)| points);
    let end = points().map(|point| point.0).fold(f64::EPSILON, f64::max);
    let floor = points().map(|point| point.1).fold(99.0, f64::min).floor();

    let canvas = SVGBackend::new(file, (800, 480)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption(format!("{GROUPS} groups of 4 to 12, {REVIEWERS} reviewers"), ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..end, floor..100.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(("sans-serif", 15))
        .x_desc("Seconds")
        .y_desc("Best total, % of the bound")
        .draw()?;
    for ((name, points), colour) in curves.iter().zip(COLOURS) {
        let style = colour.stroke_width(2);
        let line = chart.draw_series(LineSeries::new(points.iter().copied(), style))?;
        line.label(*name).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .label_font(("sans-serif", 15))
        .background_style(WHITE)
        .border_style(BLACK.mix(0.3))
        .draw()?;
    Ok(canvas.present()?)
}
