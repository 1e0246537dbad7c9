//! The graphics state (ISO 32000-1, 8.4 and 9.3).

use lopdf::{Dictionary, Object};

use super::colour::{Rgb, Space};
use super::shapes::ShapeId;
use crate::file::Pdf;
use crate::geometry::Matrix;

#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    /// From user space to the page.
    pub transform: Matrix,
    pub clip: ShapeId,
    pub fill: Brush<'a>,
    pub stroke: Brush<'a>,
    pub line_width: f32,
    /// The opacity of the enclosing transparency groups; 0 inside a layer that is switched off.
    pub group_alpha: f32,
    /// Whether a blend mode lets what is below show through.
    pub is_blended: bool,
    /// Whether a soft mask does.
    pub is_masked: bool,
    /// Whether either applies to an enclosing group.
    pub is_group_veiled: bool,
    pub text: TextState,
}

#[derive(Clone, Copy)]
pub(super) struct Brush<'a> {
    pub space: Space<'a>,
    /// `None` for a pattern or another colour that cannot be worked out.
    pub colour: Option<Rgb>,
    pub alpha: f32,
}

#[derive(Clone, Copy)]
pub(super) struct TextState {
    /// An index into the document's fonts.
    pub font: Option<usize>,
    pub size: f32,
    pub character_spacing: f32,
    pub word_spacing: f32,
    pub stretch: f32,
    pub leading: f32,
    pub rise: f32,
    pub mode: u8,
}

/// What a brush leaves on the page.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Ink {
    pub colour: Option<Rgb>,
    pub alpha: f32,
}

impl<'a> State<'a> {
    pub(super) fn new() -> Self {
        let brush = Brush { space: Space::default(), colour: Some(Rgb::BLACK), alpha: 1.0 };
        Self {
            transform: Matrix::IDENTITY,
            clip: ShapeId::PAGE,
            fill: brush,
            stroke: brush,
            line_width: 1.0,
            group_alpha: 1.0,
            is_blended: false,
            is_masked: false,
            is_group_veiled: false,
            text: TextState {
                font: None,
                size: 0.0,
                character_spacing: 0.0,
                word_spacing: 0.0,
                stretch: 1.0,
                leading: 0.0,
                rise: 0.0,
                mode: 0,
            },
        }
    }

    /// Applies an `ExtGState` dictionary, but for its font.
    pub(super) fn apply(&mut self, pdf: &Pdf, settings: &Dictionary) {
        let alpha = |key| pdf.number(settings, key).map(|alpha| alpha.clamp(0.0, 1.0));
        self.fill.alpha = alpha(b"ca").unwrap_or(self.fill.alpha);
        self.stroke.alpha = alpha(b"CA").unwrap_or(self.stroke.alpha);
        self.line_width = pdf.number(settings, b"LW").unwrap_or(self.line_width);
        if let Some(Object::Name(mode)) = pdf.list(settings, b"BM").first() {
            self.is_blended = mode != b"Normal" && mode != b"Compatible";
        }
        if let Some(mask) = pdf.get(settings, b"SMask") {
            self.is_masked = mask.as_dict().is_ok();
        }
    }

    /// A group is painted as a whole with the present transparency, and starts afresh inside (11.6.6).
    pub(super) fn enter_group(&mut self) {
        self.group_alpha *= self.fill.alpha;
        self.is_group_veiled = self.is_veiled();
        (self.fill.alpha, self.stroke.alpha, self.is_blended, self.is_masked) =
            (1.0, 1.0, false, false);
    }

    /// Whether paint mixes with what is below in a way that only a renderer could follow.
    pub(super) fn is_veiled(&self) -> bool {
        self.is_blended || self.is_masked || self.is_group_veiled
    }
}
