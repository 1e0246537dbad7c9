//! Finding the fonts whose text is garbage, in any language.
//!
//! A font with no usable encoding gives unknown glyphs, a litter of symbols, or the right text under a
//! substitution of letters. A census of characters shows each. In every language written in Latin letters, the
//! vowels with n, r, s, t and l make up over 55% of the letters, and under a random substitution about 42%.
//! Letters of other scripts only ever come from a real encoding, and are trusted.

use crate::font::UNKNOWN;
use crate::layout::Piece;
use crate::page::Page;

/// The least share of the common letters among unaccented Latin ones, before allowing for a small sample.
const MIN_COMMON_SHARE: f32 = 0.55;
/// A font that sets this many characters at a stretch sets prose. Formulas change font every few.
const PROSE_STRETCH: usize = 10;
/// Fewer characters than this say nothing.
const MIN_SAMPLE: usize = 20;

#[derive(Debug, Clone, Copy, Default)]
struct Census {
    all: usize,
    unknown: usize,
    /// The letters a to z.
    latin: usize,
    common: usize,
    /// The letters of Latin-1 beyond those, which Cyrillic and Greek turn into under the wrong encoding.
    accented: usize,
    /// Signs that prose seldom has.
    odd: usize,
    stretches: usize,
}

impl Census {
    fn count(&mut self, text: &str) {
        for c in text.chars() {
            self.all += 1;
            if c.is_ascii_alphabetic() {
                self.latin += 1;
                self.common += usize::from(matches!(
                    c as u8 | 0x20,
                    b'a' | b'e' | b'i' | b'o' | b'u' | b'y' | b'n' | b'r' | b's' | b't' | b'l'
                ));
                continue;
            }
            match c {
                UNKNOWN => self.unknown += 1,
                'À'..='ÿ' => self.accented += 1,
                '!'..='\''
                | '*'
                | '+'
                | '/'
                | '<'..='@'
                | '\\'
                | '^'
                | '~'
                | '¡'..='¿'
                | '\u{2500}'..='\u{27bf}' => self.odd += 1,
                _ => {}
            }
        }
    }

    fn is_prose(&self) -> bool {
        self.all >= MIN_SAMPLE.max(PROSE_STRETCH * self.stretches)
    }

    fn is_garbled(&self) -> bool {
        let share = |count: usize| count as f32 / self.all as f32;
        let latin = self.latin as f32;
        let is_cipher = share(self.latin) > 0.3
            && self.common as f32 / latin < MIN_COMMON_SHARE - 1.5 / latin.sqrt();
        self.all >= MIN_SAMPLE
            && (is_cipher || share(self.unknown + self.odd) > 0.3 || share(self.accented) > 0.5)
    }
}

/// Takes the text of garbled fonts off the pages, and returns the share of the text that is lost.
pub(crate) fn remove(pages: &mut [Page], letters: &str) -> f32 {
    let fonts = census_by_font(pages.iter().flat_map(|page| &page.seen), letters);
    // Formulas look like garbage, so their fonts are judged only if they are most of the document.
    let all: usize = fonts.iter().map(|font| font.all).sum();
    let prose: usize = fonts.iter().filter(|font| font.is_prose()).map(|font| font.all).sum();
    let mut rest = Census::default();
    if prose < all / 2 {
        let pieces = pages.iter().flat_map(|page| &page.seen);
        pieces
            .filter(|piece| !fonts[piece.font as usize].is_prose())
            .for_each(|piece| rest.count(piece.text(letters)));
    }
    let is_garbled: Vec<_> =
        fonts.iter().map(|font| if font.is_prose() { font } else { &rest }.is_garbled()).collect();
    for page in pages {
        page.seen.retain(|piece| !is_garbled[piece.font as usize]);
    }
    let lost = fonts.iter().zip(is_garbled).map(|(font, is_garbled)| match is_garbled {
        true => font.all,
        false if font.is_prose() || font.unknown == all => font.unknown,
        false => 0,
    });
    lost.sum::<usize>() as f32 / all.max(1) as f32
}

fn census_by_font<'a>(pieces: impl Iterator<Item = &'a Piece>, letters: &str) -> Vec<Census> {
    let mut fonts = Vec::new();
    let mut previous = None;
    for piece in pieces {
        let font = piece.font as usize;
        fonts.resize(fonts.len().max(font + 1), Census::default());
        fonts[font].count(piece.text(letters));
        fonts[font].stretches += usize::from(previous.replace(font) != Some(font));
    }
    fonts
}
