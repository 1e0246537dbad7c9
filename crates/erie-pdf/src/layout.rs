//! From pieces of text to words and lines.
//!
//! A PDF need not hold spaces or line ends, only positions. Pieces stay in the order in which they were drawn,
//! which for papers is the reading order, and each gap between two of them is read as nothing, a space or a
//! new line. Gaps are measured along the text's own direction, so rotated pages need no special care.

use std::ops::Range;

use foldhash::HashSet;
use unicode_normalization::char::compose;

use crate::font::{UNKNOWN, combining_form};
use crate::geometry::Point;

/// A gap of this many ems parts two words. Kerns are narrower, and the tightest spaces about twice as wide.
pub(crate) const WORD_GAP: f32 = 0.12;
/// Justified Chinese and Japanese spread their characters by up to this many ems.
const IDEOGRAPH_GAP: f32 = 0.6;
/// A shift across the line of this many ems starts a new one. Superscripts shift less.
const LINE_SHIFT: f32 = 0.6;
/// And they shift at least this much.
const SCRIPT_SHIFT: f32 = 0.08;

/// Glyphs of one font that follow each other without a space or a gap.
#[derive(Debug, Clone)]
pub(crate) struct Piece {
    /// Where its text is in the document's letters.
    pub text: Range<u32>,
    /// Where its baseline starts on the page.
    pub start: Point,
    /// The direction of writing, at length 1.
    pub direction: Point,
    pub length: f32,
    /// The height of an em on the page.
    pub size: f32,
    pub font: u32,
    /// Whether it is one free-standing accent.
    pub is_accent: bool,
    pub follows_space: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Gap {
    None,
    Word,
    Line,
}

impl Piece {
    pub(crate) fn text<'a>(&self, letters: &'a str) -> &'a str {
        &letters[self.text.start as usize..self.text.end as usize]
    }

    pub(crate) fn gap_to(&self, next: &Self, letters: &str) -> Gap {
        let offset = next.start - self.start;
        let em = self.size.max(next.size);
        let (along, shift) = (
            (self.direction.dot(offset) - self.length) / em,
            self.direction.cross(offset).abs() / em,
        );
        if shift > LINE_SHIFT || self.direction.dot(next.direction) < 0.9 {
            return Gap::Line;
        }
        let is_between = |kind: fn(char) -> bool| {
            self.text(letters).ends_with(kind) && next.text(letters).starts_with(kind)
        };
        // A word after a subscript or a footnote's mark is a new one. Shifted capitals are a logo, as in LaTeX's.
        let ends_script = shift > SCRIPT_SHIFT
            && self.size < 1.05 * next.size
            && next.text(letters).starts_with(char::is_alphabetic)
            && !is_between(char::is_uppercase);
        let is_apart = next.follows_space
            || ends_script
            || !(-1.0..IDEOGRAPH_GAP).contains(&along)
            || along > WORD_GAP && !is_between(is_unspaced);
        if is_apart { Gap::Word } else { Gap::None }
    }

    /// Whether this accent is over the part of `base` that lies within `span`, measured from its start.
    fn sits_on(&self, base: &Self, span: Range<f32>) -> bool {
        let centre = self.start + self.direction * (self.length / 2.0) - base.start;
        !base.is_accent
            && span.contains(&base.direction.dot(centre))
            && base.direction.cross(centre).abs() < base.size
    }
}

/// Appends the lines of one page to `out`.
pub(crate) fn write(pieces: &[Piece], letters: &str, out: &mut String) {
    let mut writer = Writer { line_start: out.len(), out, owes_line_end: false };
    let mut drawn = HashSet::with_capacity_and_hasher(pieces.len(), Default::default());
    let mut previous: Option<&Piece> = None;
    let (mut accent, mut owes_space) = (None, false);
    for (index, piece) in pieces.iter().enumerate() {
        let text = piece.text(letters);
        if piece.is_accent {
            let mark = text.chars().next().and_then(combining_form);
            if pieces
                .get(index + 1)
                .is_some_and(|next| piece.sits_on(next, 0.0..next.length.min(next.size)))
            {
                (accent, owes_space) = (mark, piece.follows_space);
                continue;
            }
            if previous.is_some_and(|last| {
                piece.sits_on(last, last.length - last.size..last.length + 0.05 * last.size)
            }) {
                mark.into_iter().for_each(|mark| writer.put_accent(mark));
                continue;
            }
        }
        // Text that is printed over itself, as mock bold is, is seen once.
        let spot = piece.start * (8.0 / piece.size);
        let is_echo = |last: &Piece| {
            (last.start - piece.start).length() < 0.1 * piece.size && last.text(letters) == text
        };
        if previous.is_some_and(is_echo) || !drawn.insert((spot.x as i32, spot.y as i32, text)) {
            continue;
        }
        match previous.map(|last| last.gap_to(piece, letters)) {
            Some(Gap::Line) => writer.break_line(text),
            gap if gap == Some(Gap::Word) || owes_space => writer.put_space(),
            _ => {}
        }
        let (first, rest) =
            text.split_at(accent.and(text.chars().next()).map_or(0, char::len_utf8));
        writer.put(first);
        accent.take().into_iter().for_each(|mark| writer.put_accent(mark));
        writer.put(rest);
        (previous, owes_space) = (Some(piece), false);
    }
    writer.end_line();
}

struct Writer<'a> {
    out: &'a mut String,
    line_start: usize,
    /// A hyphenated word is being finished on the line where it began.
    owes_line_end: bool,
}

impl Writer<'_> {
    fn put(&mut self, text: &str) {
        if text.is_ascii() {
            return self.out.push_str(text);
        }
        for c in text.chars() {
            if c == UNKNOWN { self.put_space() } else { self.out.push(c) }
        }
    }

    fn put_space(&mut self) {
        if self.owes_line_end {
            self.end_line();
        } else if self.out.len() > self.line_start && !self.out.ends_with(' ') {
            self.out.push(' ');
        }
    }

    fn put_accent(&mut self, mark: char) {
        let Some(last) = self.out[self.line_start..].chars().next_back() else { return };
        // TeX puts accents on a dotless i or j.
        let base = match last {
            'ı' => 'i',
            'ȷ' => 'j',
            other => other,
        };
        self.out.pop();
        match compose(base, mark) {
            Some(composed) => self.out.push(composed),
            None => self.out.extend([base, mark]),
        }
    }

    /// Ends the line, unless it ends in a hyphenated word that `next` finishes.
    fn break_line(&mut self, next: &str) {
        let mut ending = self.out[self.line_start..].chars().rev();
        match (ending.next(), ending.next(), next.chars().next()) {
            (Some('-'), Some(before), Some(after))
                if before.is_alphabetic() && after.is_alphabetic() =>
            {
                // A capital after a small letter marks a true hyphen, as in "non-Gaussian".
                if before.is_uppercase() == after.is_uppercase() {
                    self.out.pop();
                }
                self.owes_line_end = true;
            }
            _ => self.end_line(),
        }
    }

    fn end_line(&mut self) {
        self.out.truncate(self.line_start + self.out[self.line_start..].trim_end().len());
        let line = &self.out[self.line_start..];
        if !line.is_empty() {
            if !line.is_ascii() && line.contains(is_right_to_left) {
                let line = self.out.split_off(self.line_start);
                self.out.extend(in_reading_order(&line));
            }
            self.out.push('\n');
        }
        (self.line_start, self.owes_line_end) = (self.out.len(), false);
    }
}

/// Whether a character belongs to Chinese or Japanese writing, which has no spaces.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{323af}')
}

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{65f}' | '\u{66a}'..='\u{6ef}' | '\u{6fa}'..='\u{8ff}')
}

/// Hebrew and Arabic are drawn from the left, last letter first, so each stretch of them is turned round.
fn in_reading_order(line: &str) -> Vec<char> {
    let mut chars: Vec<char> = line.chars().collect();
    for stretch in chars.split_mut(|&c| c.is_alphanumeric() && !is_right_to_left(c)) {
        let is_turned = |&c: &char| is_right_to_left(c);
        if let (Some(first), Some(last)) =
            (stretch.iter().position(is_turned), stretch.iter().rposition(is_turned))
        {
            stretch[first..=last].reverse();
        }
    }
    chars
}
