//! Telling a scanned page, whose invisible text is real, from a page that merely has a picture behind it.

use super::canvas::{Canvas, Paint};
use super::visibility::Sight;
use crate::geometry::{Point, Rect};

/// The share of a page that a scan covers, at least.
const MIN_COVER: f32 = 0.6;
/// The share of each side within which a library's stamp or a page number may be printed on a scan.
const MARGIN: f32 = 0.07;
/// The most text that such a stamp has, in bytes.
const MAX_STAMP: usize = 400;

/// A page that is only a picture.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scan {
    /// Whether the picture has enough bytes to show the text that is said to be in it. A blank one has not.
    pub is_detailed: bool,
    pub has_stamp: bool,
}

pub(super) fn detect(canvas: &Canvas, sights: &[Sight]) -> Option<Scan> {
    let (mut area, mut stored_bytes) = (0.0, 0);
    for patch in &canvas.patches {
        if let Paint::Picture(index) = patch.paint {
            area += canvas.shapes.bounds(patch.shape).area();
            stored_bytes += canvas.pictures[index as usize].stored_bytes;
        }
    }
    if area < MIN_COVER * canvas.bounds.area() {
        return None;
    }
    let margin = Point::new(canvas.bounds.width(), canvas.bounds.height()) * MARGIN;
    let body = Rect { min: canvas.bounds.min + margin, max: canvas.bounds.max - margin };
    let pieces = |wanted| {
        canvas
            .marks
            .iter()
            .zip(sights)
            .filter(move |(_, sight)| **sight == wanted)
            .map(|(mark, _)| &mark.piece)
    };
    let bytes = |wanted| pieces(wanted).map(|piece| piece.text.len()).sum::<usize>();
    let stamp = bytes(Sight::Seen);
    (stamp <= MAX_STAMP && !pieces(Sight::Seen).any(|piece| body.contains(piece.start))).then(
        || Scan {
            is_detailed: stored_bytes >= bytes(Sight::Unseen).max(4096),
            has_stamp: stamp > 0,
        },
    )
}
