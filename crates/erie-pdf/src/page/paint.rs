//! The operators that set colours and paint or clip to paths (ISO 32000-1, 8.5 and 8.6).

use lopdf::{Dictionary, Stream};

use super::canvas::{Paint, Patch, Picture};
use super::colour::{Rgb, Space};
use super::shapes::FillRule;
use super::state::{Brush, Ink};
use super::{Interpreter, numbers};
use crate::geometry::{Point, Rect};
use crate::lexer::Token;
use crate::limits::Limit;

/// A line thinner than this, in points, can neither hide text nor be its background.
const THICK_LINE: f32 = 3.0;
/// A patch takes about the memory of this many operators.
const PATCH_COST: usize = 8;
/// The opacity assumed for paint whose true effect only a renderer knows.
const VEIL_ALPHA: f32 = 0.3;

impl<'a> Interpreter<'a> {
    #[inline]
    pub(super) fn extend_path(&mut self, operator: &[u8], operands: &[Token]) -> Result<(), Limit> {
        let transform = self.state.transform;
        let at = |x, y| transform.apply(Point::new(x, y));
        let path = &mut self.path;
        let before = path.len();
        match operator {
            b"m" => numbers(operands).map(|[x, y]| path.move_to(at(x, y))),
            b"l" => numbers(operands).map(|[x, y]| path.line_to(at(x, y))),
            b"c" => numbers(operands)
                .map(|[a, b, c, d, x, y]| path.curve_to([at(a, b), at(c, d), at(x, y)])),
            b"v" => numbers(operands)
                .map(|[c, d, x, y]| path.curve_to([path.current(), at(c, d), at(x, y)])),
            b"y" => {
                numbers(operands).map(|[a, b, x, y]| path.curve_to([at(a, b), at(x, y), at(x, y)]))
            }
            _ => numbers(operands).map(|[x, y, width, height]| {
                path.move_to(at(x, y));
                for (x, y) in [(x + width, y), (x + width, y + height), (x, y + height), (x, y)] {
                    path.line_to(at(x, y));
                }
            }),
        };
        self.pdf.budget.spend_operators(path.len() - before)
    }

    /// Fills, strokes or just ends the path, and then applies any clip that `W` asked for.
    pub(super) fn paint_path(&mut self, operator: &[u8]) -> Result<(), Limit> {
        let mut path = std::mem::take(&mut self.path);
        let letter = operator[0];
        if matches!(letter, b's' | b'b') {
            path.close();
        }
        if matches!(letter, b'f' | b'F' | b'b' | b'B') {
            let rule = if operator.ends_with(b"*") { FillRule::EvenOdd } else { FillRule::NonZero };
            self.fill(&path.polygon(), rule, self.ink(&self.state.fill))?;
        }
        let width = self.state.line_width
            * self.state.transform.x.cross(self.state.transform.y).abs().sqrt();
        if matches!(letter, b's' | b'S' | b'b' | b'B') && width >= THICK_LINE {
            for segment in path.subpaths().flat_map(|points| points.windows(2)) {
                let along = (segment[1] - segment[0]).unit() * (width / 2.0);
                let side = Point::new(-along.y, along.x);
                let corners =
                    [segment[0] + side, segment[1] + side, segment[1] - side, segment[0] - side];
                self.fill(&corners, FillRule::NonZero, self.ink(&self.state.stroke))?;
            }
        }
        if let Some(rule) = self.pending_clip.take().filter(|_| path.len() > 0) {
            self.clip(&path.polygon(), rule)?;
        }
        path.clear();
        self.path = path;
        Ok(())
    }

    pub(super) fn clip(&mut self, polygon: &[Point], rule: FillRule) -> Result<(), Limit> {
        self.state.clip = self.canvas.shapes.add(polygon, rule, self.state.clip);
        self.pdf.budget.spend_operators(PATCH_COST)
    }

    pub(super) fn paint_shading(&mut self) -> Result<(), Limit> {
        self.fill(
            &self.canvas.bounds.corners(),
            FillRule::NonZero,
            Ink { colour: None, ..self.ink(&self.state.fill) },
        )
    }

    pub(super) fn paint_image(
        &mut self,
        stream: Option<&'a Stream>,
        stored_bytes: usize,
        is_stencil: bool,
    ) -> Result<(), Limit> {
        let placement = self.state.transform;
        let paint = Paint::Picture(self.canvas.pictures.len() as u32);
        let is_solid = !is_stencil && !self.state.is_veiled();
        self.pdf.budget.spend_operators(PATCH_COST)?;
        self.canvas.pictures.push(Picture { stream, stored_bytes, placement, is_solid });
        let corners = Rect::UNIT.corners().map(|corner| placement.apply(corner));
        self.add_patch(&corners, FillRule::NonZero, paint, self.ink(&self.state.fill).alpha)
    }

    fn fill(&mut self, polygon: &[Point], rule: FillRule, ink: Ink) -> Result<(), Limit> {
        // Blended or masked paint tints what is below without hiding it.
        let alpha = if self.state.is_veiled() { ink.alpha * VEIL_ALPHA } else { ink.alpha };
        self.add_patch(polygon, rule, ink.colour.map_or(Paint::Unknown, Paint::Flat), alpha)
    }

    fn add_patch(
        &mut self,
        polygon: &[Point],
        rule: FillRule,
        paint: Paint,
        alpha: f32,
    ) -> Result<(), Limit> {
        if alpha > 0.0 {
            let shape = self.canvas.shapes.add(polygon, rule, self.state.clip);
            self.canvas.patches.push(Patch { shape, paint, alpha });
        }
        self.pdf.budget.spend_operators(PATCH_COST)
    }

    pub(super) fn ink(&self, brush: &Brush) -> Ink {
        let is_off =
            self.layers.is_hiding() || (brush.space.0.is_some() && brush.space.is_blank(self.pdf));
        Ink {
            colour: brush.colour,
            alpha: if is_off { 0.0 } else { brush.alpha * self.state.group_alpha },
        }
    }

    /// Operators in lower case set the fill, and in upper case the stroke.
    pub(super) fn set_colour(
        &mut self,
        operator: &[u8],
        operands: &[Token],
        resources: &'a Dictionary,
    ) {
        let named = matches!(operator, b"cs" | b"CS")
            .then(|| self.resource(resources, b"ColorSpace", operands.last()));
        let brush = if operator[0].is_ascii_lowercase() {
            &mut self.state.fill
        } else {
            &mut self.state.stroke
        };
        if let Some(space) = named {
            (brush.space, brush.colour) = (Space(space), Some(Rgb::BLACK));
            return;
        }
        if !operator[0].eq_ignore_ascii_case(&b's') {
            brush.space = Space::default();
        }
        let mut components = [0.0; 8];
        let count = operands.len().min(components.len());
        for (component, operand) in components.iter_mut().zip(operands) {
            *component = operand.number().unwrap_or(0.0);
        }
        let is_pattern = matches!(operands.last(), Some(Token::Name(_)));
        brush.colour =
            if is_pattern { None } else { brush.space.colour(self.pdf, &components[..count]) };
    }
}
