//! Everything that one page paints, in order.

use lopdf::Stream;

use super::colour::Rgb;
use super::shapes::{ShapeId, Shapes};
use super::state::Ink;
use crate::geometry::{Matrix, Rect};
use crate::layout::Piece;

pub(super) struct Canvas<'a> {
    pub bounds: Rect,
    pub shapes: Shapes,
    pub patches: Vec<Patch>,
    pub pictures: Vec<Picture<'a>>,
    pub marks: Vec<Mark>,
}

/// A piece of text, and how it was painted.
pub(super) struct Mark {
    pub piece: Piece,
    /// The fill and the stroke; each is transparent unless the rendering mode uses it.
    pub inks: [Ink; 2],
    pub clip: ShapeId,
    /// The length of an em along the line, which is less than the size if the text is squeezed.
    pub breadth: f32,
    /// How many patches were painted before it.
    pub patches_below: u32,
}

/// An area that is painted with anything but text.
pub(super) struct Patch {
    pub shape: ShapeId,
    pub paint: Paint,
    pub alpha: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Paint {
    Flat(Rgb),
    /// An index into the canvas's pictures.
    Picture(u32),
    /// A pattern or a shading: any colour, and perhaps with holes.
    Unknown,
}

pub(super) struct Picture<'a> {
    /// `None` for an inline image.
    pub stream: Option<&'a Stream>,
    pub stored_bytes: usize,
    /// From the unit square to the page.
    pub placement: Matrix,
    /// False if what is below may show through, whatever the image's own mask says.
    pub is_solid: bool,
}

impl Canvas<'_> {
    pub(super) fn new(bounds: Rect) -> Self {
        Self {
            bounds,
            shapes: Shapes::new(bounds),
            patches: Vec::new(),
            pictures: Vec::new(),
            marks: Vec::new(),
        }
    }
}
