//! One cell, and the numbers and lists that people type into it.

use std::borrow::Cow;
use std::ops::Deref;

use unicode_normalization::UnicodeNormalization;

use crate::Fault;
use crate::error::excerpt;
use crate::output::unguard;

/// A cell's text without its padding, and the name of its column.
#[derive(Clone)]
pub(crate) struct Cell<'a> {
    pub(crate) column: &'a str,
    text: Cow<'a, str>,
    decimal_comma: bool,
}

impl Deref for Cell<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}

impl From<Cell<'_>> for String {
    fn from(cell: Cell) -> Self {
        cell.text.into_owned()
    }
}

impl<'a> Cell<'a> {
    /// A cell of a sheet.
    #[inline]
    pub(crate) fn typed(column: &'a str, text: &'a str, decimal_comma: bool) -> Self {
        Self { column, text: Cow::Borrowed(unguard(trim(text))), decimal_comma }
    }

    /// A value of a JSON object. It may be a whole paper, so it is trimmed in place.
    pub(super) fn owned(column: &'a str, mut text: String) -> Self {
        text.truncate(text.trim_end_matches(is_padding).len());
        text.drain(..text.len() - text.trim_start_matches(is_padding).len());
        Self { column, text: Cow::Owned(text), decimal_comma: false }
    }

    /// The fault of holding something other than `expected`.
    pub(crate) fn is_not(&self, expected: &'static str) -> Fault {
        Fault::BadValue { column: self.column.to_owned(), value: excerpt(self), expected }
    }

    /// The finite number that the cell must hold.
    #[inline]
    pub(crate) fn number(&self) -> Result<f64, Fault> {
        let number = match self.parse::<f64>() {
            Ok(number) => number,
            Err(_) => self.local_number()?,
        };
        if (number as f32).is_finite() { Ok(number) } else { Err(self.is_not("a finite number")) }
    }

    /// Reads `0,5`, `−2`, `1.234,5` or `1 234`.
    fn local_number(&self) -> Result<f64, Fault> {
        let text = self.nfkc().collect::<String>().replace('−', "-");
        let ambiguous = text.split_once(',').is_some_and(|(whole, rest)| {
            let whole = whole.trim_start_matches(['-', '+']);
            let is_group = rest.len() == 3 && rest.bytes().all(|byte| byte.is_ascii_digit());
            is_group && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
        });
        if ambiguous && !self.decimal_comma {
            return Err(self.is_not("a decimal point, or no comma between thousands"));
        }
        let (whole, fraction) = match text.rfind(['.', ',']) {
            Some(at) if text.matches(&text[at..=at]).count() == 1 => (&text[..at], &text[at + 1..]),
            _ => (&*text, "0"),
        };
        let groups: Vec<&str> = whole.split(['.', ',', ' ', '\'', '’']).collect();
        let in_thousands = groups[1..].iter().all(|group| group.len() == 3);
        let number = format!("{}.{fraction}", groups.concat()).parse().ok();
        let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
        number.filter(|_| in_thousands && has_digit).ok_or_else(|| self.is_not("a number"))
    }

    /// The number in the cell, if it is not left open.
    pub(crate) fn optional_number(&self) -> Result<Option<f64>, Fault> {
        if self.is_open() { Ok(None) } else { self.number().map(Some) }
    }

    /// The whole number from 0 up in the cell, if it is not left open.
    pub(crate) fn count(&self) -> Result<Option<u32>, Fault> {
        match self.optional_number() {
            Ok(None) => Ok(None),
            Ok(Some(number)) if f64::from(number as u32) == number => Ok(Some(number as u32)),
            _ => Err(self.is_not("a whole number from 0 up, or nothing")),
        }
    }

    /// Whether the cell is empty, or says so as people, R and databases do.
    pub(crate) fn is_open(&self) -> bool {
        ["", "-", "–", "na", "n/a", "null"].iter().any(|mark| self.eq_ignore_ascii_case(mark))
    }

    /// The items between semicolons or line breaks.
    pub(crate) fn list(&self) -> Vec<String> {
        let items = self.split([';', '\n', '\r']).map(trim).filter(|item| !item.is_empty());
        items.map(tidy).collect()
    }

    /// Whether the cell says yes, as a tick in a matrix or a flag does.
    pub(crate) fn flag(&self) -> Result<bool, Fault> {
        match &*self.to_lowercase() {
            "yes" | "y" | "true" | "x" | "c" | "coi" | "conflict" | "✓" | "✔" => Ok(true),
            "no" | "n" | "false" | "none" => Ok(false),
            _ => match self.optional_number() {
                Ok(number) => Ok(number.is_some_and(|number| number != 0.0)),
                Err(_) => Err(self.is_not("yes, x or 1; or no, 0 or nothing")),
            },
        }
    }
}

/// A name or label with its accents composed and its spaces plain, so that what looks equal is equal.
pub(crate) fn tidy(text: &str) -> String {
    text.nfc().map(|letter| if letter == '\u{a0}' { ' ' } else { letter }).collect()
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\0' | '\u{200b}' | '\u{feff}')
}

#[inline]
fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim_matches(is_padding),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        let read = |text| Cell::typed("score", text, false).number().ok();
        for (text, number) in [
            (" 0.5 ", 0.5),
            ("0,125", 0.125),
            ("−2,5", -2.5),
            ("1,5E-03", 0.0015),
            ("１２", 12.0),
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("1\u{a0}234,5", 1234.5),
            ("1,234,567", 1_234_567.0),
        ] {
            assert_eq!(read(text), Some(number), "{text}");
        }
        for text in ["", "-", "NaN", "inf", "1e60", "#DIV/0!", "about 3", "1,234", "1.2.3", "1 2"] {
            assert_eq!(read(text), None, "{text}");
        }
        assert_eq!(Cell::typed("score", "1,234", true).number(), Ok(1.234));
    }
}
