//! The 14 fonts that every viewer has, for which a file need give neither widths nor encoding.

use std::sync::OnceLock;

use foldhash::HashMap;
use pdf_base14_metrics::Base14Font;

use super::names;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct StandardFont(Base14Font);

impl StandardFont {
    /// The font that a viewer would put in the place of `name`.
    pub(super) fn like(name: &str) -> Self {
        use Base14Font::*;
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let style = usize::from(has(&["Bold"])) + 2 * usize::from(has(&["Italic", "Oblique"]));
        Self(match name {
            "Symbol" | "SymbolMT" => Symbol,
            _ if has(&["Dingbats", "Wingdings", "Webdings"]) => ZapfDingbats,
            _ if has(&["Courier"]) => Courier,
            _ if has(&["Times"]) => [TimesRoman, TimesBold, TimesItalic, TimesBoldItalic][style],
            _ => [Helvetica, HelveticaBold][style % 2],
        })
    }

    /// Whether the font has an encoding of its own, whatever the file says.
    pub(super) fn is_pictorial(self) -> bool {
        matches!(self.0, Base14Font::Symbol | Base14Font::ZapfDingbats)
    }

    pub(super) fn text(self, code: u8) -> Option<String> {
        let glyph = self
            .0
            .metrics()
            .character_metrics
            .iter()
            .find(|glyph| glyph.code == i32::from(code))?;
        names::text_of(glyph.name.as_bytes())
    }

    /// The width of the glyph for `text`, in thousandths of the font size.
    pub(super) fn width(self, text: &str) -> Option<f32> {
        static WIDTHS: [OnceLock<HashMap<String, f32>>; 14] = [const { OnceLock::new() }; 14];
        let widths = WIDTHS[self.0 as usize].get_or_init(|| {
            let glyphs = self.0.metrics().character_metrics.iter();
            glyphs
                .filter_map(|glyph| Some((names::text_of(glyph.name.as_bytes())?, glyph.width_x)))
                .collect()
        });
        widths.get(text).copied()
    }
}
