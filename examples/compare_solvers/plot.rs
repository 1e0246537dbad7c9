//! A line chart in an SVG file.

use std::error::Error;
use std::ops::Range;
use std::path::Path;

use plotters::prelude::*;

/// Colours that stay apart for colour-blind readers.
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(0, 158, 115), RGBColor(230, 159, 0), RGBColor(204, 121, 167)];

pub(crate) struct Curve {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

/// A chart's title and the names of its axes.
pub(crate) struct Plot<'a> {
    pub title: &'a str,
    pub x: &'a str,
    pub y: &'a str,
}

impl Plot<'_> {
    pub(crate) fn draw(&self, curves: &[Curve], file: &Path) -> Result<(), Box<dyn Error>> {
        let points = || curves.iter().flat_map(|curve| &curve.points);
        let canvas = SVGBackend::new(file, (800, 480)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&canvas)
            .caption(self.title, ("sans-serif", 22))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(60)
            .build_cartesian_2d(around(points().map(|p| p.0)), around(points().map(|p| p.1)))?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style(("sans-serif", 15))
            .x_desc(self.x)
            .y_desc(self.y)
            .draw()?;
        for (curve, colour) in curves.iter().zip(COLOURS) {
            let style = colour.stroke_width(2);
            let line = chart.draw_series(LineSeries::new(curve.points.iter().copied(), style))?;
            line.label(&curve.name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::LowerRight)
            .label_font(("sans-serif", 15))
            .background_style(WHITE)
            .border_style(BLACK.mix(0.3))
            .draw()?;
        canvas.present()?;
        println!("\nThe plot is in {}.\n", file.display());
        Ok(())
    }
}

/// The range of `values`, with a little room at each end.
fn around(values: impl Iterator<Item = f64>) -> Range<f64> {
    let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = ends.unwrap_or_default();
    let room = (0.02 * (high - low)).max(1e-6);
    low - room..high + room
}
