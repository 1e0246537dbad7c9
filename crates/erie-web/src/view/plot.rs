//! Histograms, drawn as inline SVG.

use askama::Template;
use askama::filters::HtmlSafe;

use super::{Figure, View, count};

/// The drawing area inside the axes, in the units of the template's `viewBox`.
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 150.0;
const MOST_BINS: f64 = 40.0;

#[derive(Template)]
#[template(path = "parts/histogram.html")]
pub(crate) struct Histogram {
    title: String,
    bars: Vec<Bar>,
    across: Vec<Tick>,
    up: Vec<Tick>,
}

impl HtmlSafe for Histogram {}

struct Bar {
    x: f64,
    width: f64,
    height: f64,
    tip: String,
}

struct Tick {
    at: f64,
    label: Figure,
}

impl View<'_> {
    pub(crate) fn plots(&self) -> [Histogram; 2] {
        let means = Vec::from_iter(self.means.iter().flatten().copied());
        let loads = Vec::from_iter(self.piles.iter().map(|pile| pile.len() as f64));
        let noun = self.noun();
        [
            Histogram::new(format!("{noun}s by the mean score of their reviewers"), noun, &means),
            Histogram::new(format!("reviewers by their number of {noun}s"), "reviewer", &loads),
        ]
    }
}

impl Histogram {
    fn new(title: String, noun: &str, values: &[f64]) -> Self {
        let [least, most] = [f64::min, f64::max]
            .map(|extreme| values.iter().copied().reduce(extreme).unwrap_or_default());
        let whole = values.iter().all(|value| value.fract() == 0.0);
        let span = if most > least { most - least } else { most.abs().max(1.0) / 10.0 };
        let wanted = (3.0 * (values.len() as f64).sqrt()).clamp(1.0, MOST_BINS);
        let step =
            if whole { round_up(span / MOST_BINS).max(1.0) } else { round_up(span / wanted) };
        // A bar of one whole number is centred on it.
        let single = whole && step == 1.0;
        let shift = if single { 0.5 } else { 0.0 };
        let first = (least / step).floor() - 1.0;
        let bin = |value: f64| ((value / step).floor() - first) as usize;
        let mut tallies = vec![0usize; bin(most) + 2];
        values.iter().for_each(|&value| tallies[bin(value)] += 1);

        let tallest = tallies.iter().copied().max().unwrap_or(0).max(1) as f64;
        let rung = round_up(tallest / 4.0).max(1.0);
        let top = (tallest / rung).ceil() * rung;
        let width = WIDTH / tallies.len() as f64;
        let bars =
            tallies.iter().enumerate().filter(|(_, tally)| **tally > 0).map(|(at, &tally)| {
                let [from, to] =
                    [at, at + 1].map(|edge| on_grid((first + edge as f64) * step, step));
                let range = if single { from.to_string() } else { format!("{from} to {to}") };
                Bar {
                    x: (at as f64 + 0.06) * width,
                    width: 0.88 * width,
                    height: (HEIGHT * tally as f64 / top).max(1.0),
                    tip: format!("{range}: {}", count(tally, noun)),
                }
            });
        let (left, right) = (first * step - shift, (first + tallies.len() as f64) * step - shift);
        let stride = round_up((right - left) / 12.0).max(step);
        let lowest = if least >= 0.0 { left.max(0.0) } else { left };
        Self {
            title,
            bars: bars.collect(),
            across: ticks(lowest, right, stride, |value| WIDTH * (value - left) / (right - left)),
            up: ticks(0.0, top, rung, |value| HEIGHT * value / top),
        }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is no less than `value`.
fn round_up(value: f64) -> f64 {
    let power = 10f64.powf(value.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&it| it >= value)
        .unwrap_or(10.0 * power)
}

fn on_grid(value: f64, step: f64) -> Figure {
    Figure { value: Some(value), decimals: (-step.log10().floor()).max(0.0) as usize }
}

fn ticks(from: f64, to: f64, stride: f64, place: impl Fn(f64) -> f64) -> Vec<Tick> {
    let multiples = (from / stride).ceil() as i64..=(to / stride).floor() as i64;
    let values = multiples.map(|multiple| multiple as f64 * stride);
    values.map(|value| Tick { at: place(value), label: on_grid(value, stride) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_is_in_a_bar_within_the_axes() {
        let samples: [&[f64]; 6] =
            [&[], &[0.0], &[0.3; 4], &[4.0, 4.0, 12.0], &[-1e30, 2e-9, 1e30], &[1e-9, 3e-9]];
        for values in samples {
            let plot = Histogram::new(String::new(), "x", values);
            let tally = |bar: &Bar| bar.tip.rsplit(' ').nth(1).unwrap().parse::<usize>().unwrap();
            assert_eq!(plot.bars.iter().map(tally).sum::<usize>(), values.len());
            let fits =
                |bar: &Bar| bar.x >= 0.0 && bar.x + bar.width <= WIDTH && bar.height <= HEIGHT;
            assert!(
                plot.bars.iter().all(fits) && (1..20).contains(&plot.across.len()),
                "{values:?}"
            );
        }
    }
}
