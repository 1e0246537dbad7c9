//! From glyph names and the named encodings to text.

use std::sync::LazyLock;

use lopdf::{Document, dictionary};
use read_fonts::ps::agl;

use super::glyph::tidy;

/// The text of a name by the Adobe Glyph List and its rules for `uni0041`, `f_i` and `a.sc`.
pub(super) fn text_of(name: &[u8]) -> Option<String> {
    match name {
        // The list puts these in the private use area, or lacks them.
        b"dotlessj" => Some("ȷ".into()),
        b"SS" | b"Germandbls" => Some("SS".into()),
        _ => tidy(agl::name_to_chars(str::from_utf8(name).ok()?)),
    }
}

/// The character code in a name that converters made up, such as `68`, `a68`, `C68`, `char44` or `G44`.
///
/// The number may be decimal or hexadecimal. If either reading is `code`, the name just repeats the code.
pub(super) fn number_in(name: &[u8], code: u8) -> Option<u8> {
    let name = str::from_utf8(name).ok()?;
    let decimal = name.trim_start_matches(char::is_alphabetic).parse().ok();
    let last_two = name
        .get(name.len().saturating_sub(2)..)
        .filter(|_| name.len() <= 3 || name.starts_with("char"));
    let hexadecimal = last_two.and_then(|digits| u8::from_str_radix(digits, 16).ok());
    match (decimal, hexadecimal) {
        _ if decimal == Some(code) || hexadecimal == Some(code) => Some(code),
        (_, Some(number)) if name.len() == 3 && name.starts_with('G') => Some(number),
        _ => decimal,
    }
}

/// A table from codes to characters that PDF defines.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Standard,
    WinAnsi,
    MacRoman,
    MacExpert,
}

impl Encoding {
    const ALL: [(Self, &str); 4] = [
        (Self::Standard, "StandardEncoding"),
        (Self::WinAnsi, "WinAnsiEncoding"),
        (Self::MacRoman, "MacRomanEncoding"),
        (Self::MacExpert, "MacExpertEncoding"),
    ];

    pub(super) fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| known.as_bytes() == name).map(|(encoding, _)| *encoding)
    }

    pub(super) fn text(self, code: u8) -> Option<String> {
        // lopdf has the tables, and gives them out only as the encoding of a font.
        static TABLES: LazyLock<[[Option<char>; 256]; 4]> = LazyLock::new(|| {
            Encoding::ALL.map(|(_, name)| {
                let (font, document) =
                    (dictionary! { "Type" => "Font", "Encoding" => name }, Document::new());
                let encoding = font.get_font_encoding(&document).ok();
                std::array::from_fn(|code| {
                    encoding.as_ref()?.bytes_to_string(&[code as u8]).ok()?.chars().next()
                })
            })
        });
        tidy(TABLES[self as usize][usize::from(code)])
    }
}

/// TeX's text encodings, for the bitmap fonts of dvips and pdfTeX, whose glyphs have only numbers for names.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum TexLayout {
    /// OT1, the 128 characters of Computer Modern.
    Knuth,
    /// T1, the 256 characters of the EC fonts.
    Cork,
    /// 8r, which PostScript fonts such as Times are given.
    Base1,
}

impl TexLayout {
    /// Tells the layouts apart by where the font keeps its ligatures, and by its size.
    pub(super) fn of(has_code: impl Fn(u8) -> bool) -> Self {
        let has_any = |mut codes: std::ops::RangeInclusive<u8>| codes.any(&has_code);
        match [11..=14, 27..=31, 2..=3, 128..=255].map(has_any) {
            [true, ..] => Self::Knuth,
            [_, false, true, _] if has_code(b'e') => Self::Base1,
            [_, true, ..] | [.., true] => Self::Cork,
            _ => Self::Knuth,
        }
    }

    pub(super) fn text(self, code: u8) -> Option<String> {
        let (first, row) = match (self, code) {
            (Self::Knuth, ..32) => (0, "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ"),
            (Self::Knuth, b'"') => (code, "”"),
            (Self::Knuth, 92..96) => (92, "“]ˆ˙"),
            (Self::Knuth, 123..128) => (123, "–—˝˜¨"),
            (Self::Cork, ..32) => (0, "`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—\0\0ıȷﬀﬁﬂﬃﬄ"),
            (Self::Cork, 127..160) => (127, "-ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§"),
            (Self::Cork, 160..192) => (160, "ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£"),
            (Self::Cork, 215) => (code, "Œ"),
            (Self::Cork, 247) => (code, "œ"),
            (Self::Cork, 255) => (code, "ß"),
            (Self::Base1, 2 | 3) => (2, "ﬁﬂ"),
            (Self::Base1, 128..) => return Encoding::WinAnsi.text(code),
            (_, b'`') => (code, "‘"),
            _ => return tidy([char::from(code)]),
        };
        tidy(row.chars().nth(usize::from(code - first)))
    }
}
