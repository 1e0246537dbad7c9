//! Whether a reader sees a piece of text.
//!
//! The page is never rendered. At three points of each piece, the patches that contain the point are composited
//! twice, with the text and without it. The piece is seen if the two colours differ at most of the points. That
//! one test covers invisible and transparent text, text in its background's colour, and text painted over.

use super::canvas::{Canvas, Mark, Paint};
use super::colour::Rgb;
use super::image::Sampler;
use super::state::Ink;
use crate::geometry::{Point, Rect};
use crate::limits::{Budget, Limit};

/// Text of this size or less is microscopic, as a share of the page's shorter side: 2 points on A4 or Letter.
const MICROSCOPIC: f32 = 2.02 / 595.0;
/// The least difference in any colour channel that shows.
const MIN_CONTRAST: f32 = 0.08;
/// Ink within this of black is dark.
const NEARLY: f32 = 0.25;
/// A backdrop of unknown colour that bears this many bytes of dark text must be pale itself.
const DARK_TEXT_BYTES: usize = 30;
/// An image this small is decoded even under dark text: it may be one flat colour.
const FLAT_IMAGE_BYTES: usize = 4096;
/// Where a piece is probed: how far along it, and how far above the baseline in ems.
const PROBES: [(f32, f32); 3] = [(0.2, 0.12), (0.5, 0.42), (0.8, 0.27)];
/// The page is divided into this many cells each way, each listing the patches that touch it.
const GRID: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Sight {
    Seen,
    /// Of a readable size and on the page, but making no difference to it.
    Unseen,
    /// Microscopic, off the page or clipped away.
    Absent,
}

pub(super) fn judge<'a>(
    canvas: &Canvas<'a>,
    sampler: &mut Sampler<'a>,
    budget: &Budget,
) -> Result<Vec<Sight>, Limit> {
    let mut eye = Eye::new(canvas, sampler, budget)?;
    let is_dark =
        |mark: &&Mark| mark.inks[0].colour.is_some_and(|ink| ink.contrast(Rgb::BLACK) < NEARLY);
    if canvas.marks.iter().any(|mark| !is_dark(&mark)) {
        // Looking at the dark text first tells which backdrops are pale.
        canvas.marks.iter().filter(is_dark).try_for_each(|mark| eye.look(mark).map(drop))?;
    }
    canvas.marks.iter().map(|mark| eye.look(mark)).collect()
}

struct Eye<'a, 'b> {
    canvas: &'b Canvas<'a>,
    sampler: &'b mut Sampler<'a>,
    budget: &'b Budget,
    /// Patches by cell, in painting order; filled only for cells that hold text.
    cells: Vec<Option<Vec<u32>>>,
    /// For each patch, how much dark text was found on it while its colour was unknown.
    dark_text: Vec<usize>,
}

impl<'a, 'b> Eye<'a, 'b> {
    fn new(
        canvas: &'b Canvas<'a>,
        sampler: &'b mut Sampler<'a>,
        budget: &'b Budget,
    ) -> Result<Self, Limit> {
        let mut cells = Vec::new();
        if !canvas.patches.is_empty() && !canvas.marks.is_empty() {
            cells.resize(GRID * GRID, None);
            for point in canvas.marks.iter().flat_map(probes) {
                let (column, row) = cell_of(canvas.bounds, point);
                cells[row * GRID + column] = Some(Vec::new());
            }
            for (index, patch) in canvas.patches.iter().enumerate() {
                let Rect { min, max } = canvas.shapes.bounds(patch.shape);
                let ((left, bottom), (right, top)) =
                    (cell_of(canvas.bounds, min), cell_of(canvas.bounds, max));
                for row in (bottom..=top).filter(|_| left <= right) {
                    budget.spend_operators(1 + (right - left) / 2)?;
                    let touched =
                        cells[row * GRID + left..=row * GRID + right].iter_mut().flatten();
                    touched.for_each(|cell| cell.push(index as u32));
                }
            }
        }
        Ok(Self { canvas, sampler, budget, cells, dark_text: vec![0; canvas.patches.len()] })
    }

    fn look(&mut self, mark: &Mark) -> Result<Sight, Limit> {
        let least = MICROSCOPIC * self.canvas.bounds.width().min(self.canvas.bounds.height());
        let (mut present, mut seen) = (0, 0);
        if mark.piece.size > least && mark.breadth > least / 2.0 {
            for point in probes(mark) {
                if seen < 2 && self.canvas.shapes.contains(mark.clip, point, self.budget)? {
                    present += 1;
                    let [fill, stroke] = mark.inks;
                    seen += usize::from(
                        self.shows(mark, fill, point)? || self.shows(mark, stroke, point)?,
                    );
                }
            }
        }
        Ok(match (present, seen) {
            (_, 2..) => Sight::Seen,
            (2.., _) => Sight::Unseen,
            _ => Sight::Absent,
        })
    }

    fn shows(&mut self, mark: &Mark, ink: Ink, point: Point) -> Result<bool, Limit> {
        if ink.alpha < MIN_CONTRAST {
            return Ok(false);
        }
        let canvas = self.canvas;
        let is_dark = ink.colour.is_some_and(|ink| ink.contrast(Rgb::BLACK) < NEARLY);
        let (column, row) = cell_of(canvas.bounds, point);
        let nearby =
            self.cells.get(row * GRID + column).and_then(Option::as_deref).unwrap_or_default();
        self.budget.spend_operators(nearby.len() / 8)?;
        let mut backdrop = Some(Rgb::WHITE);
        // Paint on top scales the difference that the text makes, whatever its colour.
        let mut strength = ink.alpha;
        for &index in nearby {
            let patch = &canvas.patches[index as usize];
            if !canvas.shapes.contains(patch.shape, point, self.budget)? {
                continue;
            }
            let is_below = index < mark.patches_below;
            let (colour, alpha) = match patch.paint {
                Paint::Flat(colour) => (Some(colour), Some(1.0)),
                Paint::Unknown => (None, None),
                Paint::Picture(picture) => {
                    let picture = &canvas.pictures[picture as usize];
                    let at = picture.placement.undo(point);
                    let matters = !is_below || !is_dark || picture.stored_bytes < FLAT_IMAGE_BYTES;
                    let image = picture.stream.filter(|_| matters && picture.is_solid);
                    let alpha = image
                        .map_or((matters && picture.is_solid).then_some(1.0), |image| {
                            self.sampler.alpha(image, at)
                        });
                    (
                        image.filter(|_| is_below).and_then(|image| self.sampler.colour(image, at)),
                        alpha,
                    )
                }
            };
            match (colour, alpha.map(|alpha| alpha * patch.alpha)) {
                (_, alpha) if !is_below => strength *= 1.0 - alpha.unwrap_or(0.0),
                (_, Some(..MIN_CONTRAST)) => {}
                (Some(colour), Some(1.0)) => backdrop = Some(colour),
                (Some(colour), Some(alpha)) => {
                    backdrop = backdrop.map(|below| colour.over(below, alpha))
                }
                _ if is_dark => {
                    self.dark_text[index as usize] += mark.piece.text.len();
                    backdrop = None;
                }
                // Each piece was counted at two probes.
                _ => {
                    backdrop = (self.dark_text[index as usize] >= 2 * DARK_TEXT_BYTES)
                        .then_some(Rgb::WHITE)
                }
            }
        }
        let contrast =
            ink.colour.zip(backdrop).map_or(1.0, |(ink, backdrop)| ink.contrast(backdrop));
        Ok(strength * contrast >= MIN_CONTRAST)
    }
}

fn probes(mark: &Mark) -> [Point; 3] {
    let piece = &mark.piece;
    let up = Point::new(-piece.direction.y, piece.direction.x) * piece.size;
    PROBES.map(|(along, above)| piece.start + piece.direction * (along * piece.length) + up * above)
}

fn cell_of(page: Rect, point: Point) -> (usize, usize) {
    let index = |offset: f32, extent: f32| ((offset / extent * GRID as f32) as usize).min(GRID - 1);
    (index(point.x - page.min.x, page.width()), index(point.y - page.min.y, page.height()))
}
