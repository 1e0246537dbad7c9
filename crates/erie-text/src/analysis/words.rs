//! Normalises text and finds its words.
//!
//! Text is brought to Unicode's compatibility form (NFKC), which undoes ligatures and full-width letters,
//! and to lower case. A word is a stretch of letters, digits and combining marks of one class of script.
//! Where a script leaves no spaces, each pair of neighbouring characters is a word: that needs no
//! dictionary, and most Chinese words are two characters long.

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Language;

/// Anything longer, in characters, is a hash, a gene or a line that lost its spaces.
const LONGEST_WORD: usize = 64;

/// How a character takes part in words.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    /// Between words. Hiragana is here too: it mostly spells particles and endings.
    Gap,
    Spaced,
    /// Spells whole loan words.
    Katakana,
    /// Chinese characters, Thai, Lao, Burmese, Khmer, and Korean, whose words carry their particles.
    Unspaced,
}

fn class(character: char) -> Class {
    match character {
        'a'..='z' | '0'..='9' => Class::Spaced,
        '\0'..='\x7f' | '的' | '・' | '\u{3040}'..='\u{30a0}' => Class::Gap,
        '\u{30a1}'..='\u{30ff}' => Class::Katakana,
        _ if !character.is_alphanumeric() && !is_combining_mark(character) => Class::Gap,
        '々'
        | '\u{0e00}'..='\u{0eff}'
        | '\u{1000}'..='\u{109f}'
        | '\u{1780}'..='\u{17ff}'
        | '\u{3400}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7af}'
        | '\u{20000}'..='\u{3ffff}' => Class::Unspaced,
        _ => Class::Spaced,
    }
}

/// Soft hyphens and joiners, which shape a word without ending it.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{2060}' | '\u{feff}')
}

/// Splits texts into words, reusing one buffer.
pub(super) struct WordSplitter {
    language: Language,
    stop_words: HashSet<String>,
    normal: String,
}

impl WordSplitter {
    pub(super) fn new(language: Language) -> Self {
        let normalised = |word| {
            let mut normal = String::new();
            normalise(word, language, &mut normal);
            normal
        };
        let stop_words = language.stop_words().map(normalised).collect();
        Self { language, stop_words, normal: String::new() }
    }

    /// Calls `visit` with each word of `text` that is not a stop word, a number or a lone letter.
    pub(super) fn split(&mut self, text: &str, mut visit: impl FnMut(&str)) {
        normalise(text, self.language, &mut self.normal);
        let mut offer = |word: &str| {
            if word.chars().any(char::is_alphabetic) && !self.stop_words.contains(word) {
                visit(word);
            }
        };
        let mut rest = self.normal.as_str();
        while let Some(kind) = rest.chars().next().map(class) {
            let stretch;
            (stretch, rest) = rest.split_at(rest.find(|c| class(c) != kind).unwrap_or(rest.len()));
            match (kind, stretch.chars().count()) {
                (Class::Spaced | Class::Katakana, 2..=LONGEST_WORD) | (Class::Unspaced, 1) => {
                    offer(stretch);
                }
                (Class::Unspaced, _) => pairs(stretch).for_each(&mut offer),
                _ => {}
            }
        }
    }
}

fn normalise(text: &str, language: Language, out: &mut String) {
    out.clear();
    let turkish = language == Language::Turkish;
    if text.is_ascii() && !turkish {
        out.push_str(text);
        out.make_ascii_lowercase();
        return;
    }
    // NFKC would spell the trade mark sign in letters, as part of the word before it.
    for character in text.chars().filter(|&c| !is_invisible(c) && c != '™').nfkc() {
        match character {
            'I' if turkish => out.push('ı'),
            'İ' => out.push('i'),
            'ς' => out.push('σ'),
            _ => out.extend(character.to_lowercase()),
        }
    }
}

/// Each two neighbouring characters.
fn pairs(text: &str) -> impl Iterator<Item = &str> {
    let ends = text.char_indices().skip(1).map(|(at, second)| at + second.len_utf8());
    text.char_indices().zip(ends).map(|((start, _), end)| &text[start..end])
}
