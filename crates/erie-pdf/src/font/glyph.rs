//! What one character code draws: its text and its width.

use unicode_normalization::UnicodeNormalization;

/// Stands for a glyph whose meaning is unknown.
pub(crate) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;
/// No ligature is longer. A glyph that claims to be a whole phrase would smuggle in words that nobody sees.
const MAX_LIGATURE: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Any printing glyph but an accent.
    Plain,
    Space,
    /// An accent drawn on its own, perhaps over a letter.
    Accent,
}

#[derive(Debug, Clone)]
pub(crate) struct Glyph {
    pub text: Box<str>,
    /// The advance at font size 1.
    pub width: f32,
    pub kind: Kind,
}

impl Glyph {
    /// `text` comes from [`tidy`].
    pub(super) fn new(text: Option<String>, width: f32) -> Self {
        let text = text.unwrap_or_else(|| UNKNOWN.into());
        let kind = match text.parse() {
            _ if text.trim().is_empty() => Kind::Space,
            Ok(single) if combining_form(single).is_some() => Kind::Accent,
            _ => Kind::Plain,
        };
        Self { text: text.into(), width, kind }
    }
}

/// Spells out ligatures and other typographic forms, or gives `None` if `chars` is not text at all.
pub(super) fn tidy(chars: impl IntoIterator<Item = char>) -> Option<String> {
    let mut text = String::new();
    for (index, c) in chars.into_iter().enumerate() {
        match c {
            _ if index == MAX_LIGATURE => return None,
            '!'..='~' => text.push(c),
            '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
            _ if c == '\t' || c.is_whitespace() && !c.is_control() => text.push(' '),
            '\u{ad}' | '\u{2010}' | '\u{2011}' => text.push('-'),
            // Adobe's small capitals and old-style digits shadow Latin-1 in the private use area.
            '\u{f721}'..='\u{f77e}' | '\u{f7a1}'..='\u{f7ff}' => text.push(char::from(c as u8)),
            '\u{e000}'..='\u{f8ff}' | '\u{fffd}'..='\u{ffff}' | '\u{f0000}'.. => return None,
            _ if c.is_control() => return None,
            // Kangxi radicals, presentation forms and mathematical alphabets.
            '\u{2e80}'..='\u{2fdf}'
            | '\u{f900}'..='\u{fdef}'
            | '\u{fe70}'..='\u{fefc}'
            | '\u{1d400}'..='\u{1d7ff}' => {
                text.extend(c.nfkc());
            }
            _ => text.extend(c.nfc()),
        }
    }
    (!text.is_empty()).then_some(text)
}

/// The combining mark for an accent that can stand alone.
pub(crate) fn combining_form(accent: char) -> Option<char> {
    Some(match accent {
        '`' => '\u{300}',
        '´' => '\u{301}',
        'ˆ' => '\u{302}',
        '˜' => '\u{303}',
        '¯' | 'ˉ' => '\u{304}',
        '˘' => '\u{306}',
        '˙' => '\u{307}',
        '¨' => '\u{308}',
        '˚' => '\u{30a}',
        '˝' => '\u{30b}',
        'ˇ' => '\u{30c}',
        '¸' => '\u{327}',
        '˛' => '\u{328}',
        '\u{300}'..='\u{36f}' => accent,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_becomes_a_control_code() {
        for text in ('\0'..='\u{1ffff}').filter_map(|c| tidy([c])) {
            assert!(!text.contains(char::is_control), "{text:?}");
        }
    }
}
