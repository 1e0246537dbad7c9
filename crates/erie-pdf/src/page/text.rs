//! The operators that place and show text (ISO 32000-1, 9.3 and 9.4).

use lopdf::Dictionary;

use super::canvas::Mark;
use super::state::Ink;
use super::{Interpreter, LOOKUP_COST, numbers};
use crate::file::identity;
use crate::font::{Font, Kind};
use crate::geometry::{Matrix, Point};
use crate::layout::{Piece, WORD_GAP};
use crate::lexer::Token;
use crate::limits::Limit;

/// Loading a font takes about the time and memory of this many operators.
const FONT_COST: usize = 2000;
/// And a piece of text, this many.
const PIECE_COST: usize = 12;
/// Character spacing up to this many ems, over a string of some length, spreads a word out and does not split it.
const MAX_TRACKING: f32 = 0.35;

impl<'a> Interpreter<'a> {
    /// Runs a text operator, and ignores any other.
    pub(super) fn text_operator(
        &mut self,
        operator: &[u8],
        operands: &[Token],
        resources: &'a Dictionary,
    ) -> Result<(), Limit> {
        let text = &mut self.state.text;
        let last = operands.last().and_then(Token::number);
        match (operator, last) {
            (b"TJ" | b"Tj", _) => return self.show(operands),
            (b"BT", _) => self.start_line(Matrix::IDENTITY),
            (b"Tm", _) => numbers(operands)
                .into_iter()
                .for_each(|matrix| self.start_line(Matrix::new(matrix))),
            (b"Td" | b"TD", _) => {
                let [x, y] = numbers(operands).unwrap_or_default();
                if operator == b"TD" {
                    text.leading = -y;
                }
                self.start_line(self.line.shifted(Point::new(x, y)));
            }
            (b"T*" | b"'" | b"\"", _) => {
                let (spacings, string) = operands.split_at(operands.len().saturating_sub(1));
                if let Some(spacings) = numbers(spacings) {
                    [text.word_spacing, text.character_spacing] = spacings;
                }
                let down = Point::new(0.0, -text.leading);
                self.start_line(self.line.shifted(down));
                return self.show(string);
            }
            (b"Tf", Some(size)) => {
                let font = self.resource(resources, b"Font", operands.iter().rev().nth(1));
                return self.select_font(font.and_then(|font| font.as_dict().ok()), size);
            }
            (b"Tc", Some(spacing)) => text.character_spacing = spacing,
            (b"Tw", Some(spacing)) => text.word_spacing = spacing,
            (b"Tz", Some(percent)) => text.stretch = percent / 100.0,
            (b"TL", Some(leading)) => text.leading = leading,
            (b"Ts", Some(rise)) => text.rise = rise,
            (b"Tr", Some(mode)) => text.mode = mode as u8,
            _ => {}
        }
        Ok(())
    }

    fn start_line(&mut self, matrix: Matrix) {
        (self.line, self.pen) = (matrix, matrix);
    }

    pub(super) fn select_font(
        &mut self,
        dict: Option<&'a Dictionary>,
        size: f32,
    ) -> Result<(), Limit> {
        let index = *self.font_indices.entry(dict.map(identity)).or_insert(self.fonts.len());
        let is_new = index == self.fonts.len();
        self.pdf.budget.spend_operators(if is_new { FONT_COST } else { LOOKUP_COST })?;
        if is_new {
            self.fonts.push(Font::new(self.pdf, dict));
        }
        (self.state.text.font, self.state.text.size) = (Some(index), size);
        Ok(())
    }

    /// Shows strings, moved apart by any numbers between them, as pieces that end at each space or gap.
    fn show(&mut self, items: &[Token]) -> Result<(), Limit> {
        let style = self.state.text;
        let Some(font_index) = style.font else { return Ok(()) };
        let inks = self.text_inks();
        let font = &mut self.fonts[font_index];
        self.is_whole &= !font.is_missing();

        // From here on, lengths are along the line and in units of the font size.
        let is_vertical = font.is_vertical();
        let (step, up) = match is_vertical {
            true => (Point::new(0.0, -style.size), Point::new(style.size * style.stretch, 0.0)),
            false => (Point::new(style.size * style.stretch, 0.0), Point::new(0.0, style.size)),
        };
        let forward = if is_vertical { -1.0 } else { 1.0 };
        let per_size = if style.size == 0.0 { 0.0 } else { forward / style.size };
        let (letter_gap, word_gap) =
            (style.character_spacing * per_size, style.word_spacing * per_size);
        let to_page = self.pen.then(self.state.transform);
        let origin = to_page.apply(Point::new(0.0, style.rise));
        let stride = to_page.apply_to_vector(step);
        let (direction, scale, em) = (stride.unit(), stride.length(), font.em);
        let size = direction.cross(to_page.apply_to_vector(up)).abs() * em;

        let (marks, letters) = (&mut self.canvas.marks, &mut self.letters);
        let (mut position, mut piece_start) = (0.0, 0.0);
        // Where the open piece ends, if one is open.
        let mut open_end = None;
        for item in items {
            position -= item.number().map_or(0.0, |shift| forward * shift / 1000.0);
            let Some(mut bytes) = item.string(&mut self.buffer) else { continue };
            self.pdf.budget.spend_characters(bytes.len())?;
            let tracking =
                if bytes.len() > 3 && letter_gap < MAX_TRACKING * em { letter_gap } else { 0.0 };
            while let Some((glyph, length)) = font.first_glyph(bytes) {
                if glyph.kind == Kind::Space {
                    (self.follows_space, open_end) = (true, None);
                } else {
                    let is_accent = glyph.kind == Kind::Accent;
                    let joins = |end: f32| (-0.2 * em..WORD_GAP * em).contains(&(position - end));
                    if is_accent || !open_end.is_some_and(joins) {
                        self.pdf.budget.spend_operators(PIECE_COST)?;
                        let piece = Piece {
                            text: letters.len() as u32..letters.len() as u32,
                            start: origin + stride * position,
                            direction,
                            length: 0.0,
                            size,
                            font: font_index as u32,
                            is_accent,
                            follows_space: std::mem::take(&mut self.follows_space),
                        };
                        let patches_below = self.canvas.patches.len() as u32;
                        marks.push(Mark {
                            piece,
                            inks,
                            clip: self.state.clip,
                            breadth: scale * em,
                            patches_below,
                        });
                        piece_start = position;
                    }
                    match glyph.text.as_bytes() {
                        &[byte] => letters.push(char::from(byte & 0x7f)),
                        _ => letters.push_str(&glyph.text),
                    }
                    if let Some(Mark { piece, .. }) = marks.last_mut() {
                        piece.text.end = letters.len() as u32;
                        piece.length = (position + glyph.width - piece_start) * scale;
                    }
                    open_end = (!is_accent).then_some(position + glyph.width + tracking);
                }
                position += glyph.width
                    + letter_gap
                    + if bytes[..length] == *b" " { word_gap } else { 0.0 };
                bytes = &bytes[length..];
            }
        }
        self.pen = self.pen.shifted(step * position);
        Ok(())
    }

    /// The fill and the stroke, as the rendering mode uses them (9.3.6).
    fn text_inks(&self) -> [Ink; 2] {
        let mode = self.state.text.mode % 4;
        [(&self.state.fill, mode == 0 || mode == 2), (&self.state.stroke, mode == 1 || mode == 2)]
            .map(
                |(brush, is_used)| {
                    if is_used { self.ink(brush) } else { Ink { colour: None, alpha: 0.0 } }
                },
            )
    }
}
