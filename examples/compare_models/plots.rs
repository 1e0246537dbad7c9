//! Draws the study's plots as SVG.

use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::Result;
use crate::study::Trial;

const PANEL: (u32, u32) = (420, 320);
const COLUMNS: usize = 3;
/// More points than this make a blot, and a large file.
const POINTS: usize = 1500;
const BINS: usize = 30;
const INK: RGBColor = RGBColor(0, 94, 160);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(crate) fn draw_all(trials: &[Trial], folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    sheet(&folder.join("scatter.svg"), trials, scatter)?;
    sheet(&folder.join("histogram.svg"), trials, histogram)?;
    sheet(&folder.join("agreement.svg"), &trials[1..], |area, trial| {
        agreement(area, &trials[0], trial)
    })
}

/// One file with a panel for each model.
fn sheet(path: &Path, trials: &[Trial], draw: impl Fn(&Area, &Trial) -> Result<()>) -> Result<()> {
    let rows = trials.len().div_ceil(COLUMNS);
    let columns = trials.len().div_ceil(rows);
    let size = (PANEL.0 * columns as u32, PANEL.1 * rows as u32);
    let root = SVGBackend::new(path, size).into_drawing_area();
    root.fill(&WHITE)?;
    for (area, trial) in root.split_evenly((rows, columns)).iter().zip(trials) {
        draw(area, trial)?;
    }
    Ok(root.present()?)
}

/// The paper's Figures 1 and 2: each pair's score, one pair after another.
fn scatter(area: &Area, trial: &Trial) -> Result<()> {
    let points = thinned(trial).enumerate().map(|(pair, score)| (pair as f64, score));
    let title = format!("{}: mean {:.2}, deviation {:.2}", trial.name, trial.mean, trial.deviation);
    let x = ("pairs of paper and reviewer", 0.0..thinned(trial).count() as f64);
    dots(axes(area, &title, x, ("score", span(trial)))?, points)
}

fn agreement(area: &Area, first: &Trial, second: &Trial) -> Result<()> {
    let title =
        format!("{} and {}: correlation {:.2}", first.name, second.name, first.correlation(second));
    let chart = axes(area, &title, (first.name, span(first)), (second.name, span(second)))?;
    dots(chart, thinned(first).zip(thinned(second)))
}

fn histogram(area: &Area, trial: &Trial) -> Result<()> {
    let span = span(trial);
    let width = (span.end - span.start) / BINS as f64;
    let mut shares = [0.0; BINS];
    for score in &trial.scores {
        let bin = ((score - span.start) / width) as usize;
        shares[bin.min(BINS - 1)] += 100.0 / trial.scores.len() as f64;
    }
    let tallest = shares.into_iter().fold(0.0, f64::max);
    let mut chart =
        axes(area, trial.name, ("score", span.clone()), ("% of pairs", 0.0..1.05 * tallest))?;
    chart.draw_series(shares.into_iter().enumerate().map(|(bin, share)| {
        let left = span.start + bin as f64 * width;
        Rectangle::new([(left, 0.0), (left + 0.9 * width, share)], INK.filled())
    }))?;
    Ok(())
}

fn axes<'a, 'b>(
    area: &'a Area<'b>,
    title: &str,
    (x_name, x_span): (&str, Range<f64>),
    (y_name, y_span): (&str, Range<f64>),
) -> Result<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(14)
        .x_label_area_size(40)
        .y_label_area_size(50)
        .build_cartesian_2d(x_span, y_span)?;
    let label = |value: &f64| ((value * 1000.0).round() / 1000.0 + 0.0).to_string();
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style(("sans-serif", 15))
        .x_desc(x_name)
        .y_desc(y_name)
        .x_labels(7)
        .y_labels(7)
        .x_label_formatter(&label)
        .y_label_formatter(&label)
        .draw()?;
    Ok(chart)
}

fn dots(mut chart: Chart, points: impl Iterator<Item = (f64, f64)>) -> Result<()> {
    chart.draw_series(points.map(|point| Circle::new(point, 2, INK.mix(0.45).filled())))?;
    Ok(())
}

/// The same evenly spread pairs for every model.
fn thinned(trial: &Trial) -> impl Iterator<Item = f64> {
    trial.scores.iter().copied().step_by(trial.scores.len().div_ceil(POINTS))
}

/// From 0 to 1, and further if scores lie outside.
fn span(trial: &Trial) -> Range<f64> {
    trial.scores.iter().fold(0.0..1.0, |span, &score| score.min(span.start)..score.max(span.end))
}
