//! Which row is the header, and which of its names is which column.

use std::cmp::Reverse;

use csv::StringRecord;

use super::{Cell, Form, Numbered};
use crate::Fault;
use crate::error::excerpt;

/// A column that a reader knows.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    pub(crate) name: &'a str,
    synonyms: &'a str,
    /// The header must name it, and every row must fill it.
    pub(super) required: bool,
    /// The header must name it.
    expected: bool,
}

impl<'a> Column<'a> {
    pub(crate) const fn optional(name: &'a str) -> Self {
        Self { name, synonyms: "", required: false, expected: false }
    }

    /// Its other names, separated by `|`. Where a header has several, the earliest counts.
    pub(crate) const fn or(self, synonyms: &'a str) -> Self {
        Self { synonyms, ..self }
    }

    /// The same column under the one name that a chair's mapping gives it, which must be there.
    #[cfg(feature = "platforms")]
    pub(crate) const fn renamed(self, name: &'a str) -> Self {
        Self { name, synonyms: "", ..self.expected() }
    }

    /// The header must name it, though a row may leave it empty.
    pub(crate) const fn expected(self) -> Self {
        Self { expected: true, ..self }
    }

    /// The header must name it, and every row must fill it.
    pub(crate) const fn required(self) -> Self {
        Self { required: true, ..self.expected() }
    }

    fn names(&self) -> impl Iterator<Item = &'a str> {
        [self.name].into_iter().chain(self.synonyms.split('|')).filter(|name| !name.is_empty())
    }

    fn position(&self, keys: &[String]) -> Option<usize> {
        let is = |name, key: &String| !key.is_empty() && letters(name).eq(key.chars());
        self.names().find_map(|name| keys.iter().position(|key| is(name, key)))
    }

    fn is_misspelt_as(&self, key: &str) -> bool {
        // Short synonyms resemble too many honest words.
        let long = self.names().map(plain).filter(|name| name.len() > 8);
        long.chain([plain(self.name)]).any(|name| is_near(key, &name))
    }
}

/// A name without its case, punctuation, comment mark and any remark in brackets.
pub(crate) fn plain(name: &str) -> String {
    letters(name).collect()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    let name = name.trim();
    let name = name.strip_prefix('#').filter(|rest| !rest.is_empty()).unwrap_or(name);
    name.chars()
        .take_while(|letter| !matches!(letter, '(' | '['))
        .filter(|&letter| letter.is_alphanumeric() || letter == '#')
        .flat_map(char::to_lowercase)
}

/// Whether `found` is a slip of the hand for `known`; both are [`plain`].
pub(crate) fn is_near(found: &str, known: &str) -> bool {
    let slips = if known.len() > 9 { 2 } else { 1 };
    known.len() > 3
        && found.chars().next() == known.chars().next()
        && found.len().abs_diff(known.len()) <= slips
        && strsim::osa_distance(found, known) <= slips
}

/// A header, matched with the known columns.
pub(super) struct Header {
    /// Its row; 0 if the table has none.
    pub(super) row: usize,
    pub(super) names: StringRecord,
    keys: Vec<String>,
    pub(super) known: Vec<Option<usize>>,
    pub(super) unknown: Vec<usize>,
    pub(super) above: Vec<Numbered<StringRecord>>,
    /// Whether `1,234` is a decimal fraction here, as it is among semicolons.
    pub(super) decimal_comma: bool,
    /// Whether a cell past the last name shows that a separator has shifted the row.
    pub(super) bounded: bool,
}

impl Header {
    pub(super) fn new(row: usize, names: StringRecord, columns: &[Column]) -> Self {
        const LONGEST_NAME: usize = 100;
        let key = |name: &str| if name.len() > LONGEST_NAME { String::new() } else { plain(name) };
        let keys: Vec<String> = names.iter().map(key).collect();
        let known: Vec<_> = columns.iter().map(|column| column.position(&keys)).collect();
        let is_unknown = |&at: &usize| !known.contains(&Some(at)) && !names[at].trim().is_empty();
        let unknown = (0..keys.len()).filter(is_unknown).collect();
        let above = Vec::new();
        Self { row, names, keys, known, unknown, above, decimal_comma: false, bounded: false }
    }

    /// The likeliest header among the `top` rows.
    pub(super) fn find(top: &[Numbered<StringRecord>], columns: &[Column], form: Form) -> Self {
        let candidates = top.iter().map(|(row, names)| Self::new(*row, names.clone(), columns));
        let best = candidates.min_by_key(|header| Reverse(header.merit(columns)));
        let mut best = best.unwrap_or_else(|| Self::new(0, StringRecord::new(), columns));
        if form.headless && best.missing(columns).is_some() {
            let width = top.iter().map(|(_, cells)| cells.len()).min().unwrap_or(columns.len());
            let names = columns.iter().map(|column| column.name);
            return Self::new(0, names.take(width).collect(), columns);
        }
        best.above = top.iter().take_while(|(row, _)| *row < best.row).cloned().collect();
        best
    }

    /// Orders candidates: complete ones first, then by known names, then by all names.
    pub(super) fn merit(&self, columns: &[Column]) -> (bool, bool, usize, usize) {
        let known = self.known.iter().flatten().count();
        let width = if known == 0 { 0 } else { self.unknown.len() };
        (self.missing(columns).is_none(), self.row > 0, known, width)
    }

    fn missing<'a>(&self, columns: &'a [Column]) -> Option<&'a str> {
        let nothing_known = self.known.iter().all(Option::is_none);
        let mut absent = columns.iter().zip(&self.known).filter(|(_, at)| at.is_none());
        let lacking = absent.find(|(column, _)| column.expected).map(|(column, _)| column);
        lacking.or(columns.first().filter(|_| nothing_known)).map(|column| column.name)
    }

    /// Refuses a header that lacks a column, has one twice, or misspells one.
    pub(super) fn checked(self, columns: &[Column], form: Form) -> Result<Self, Fault> {
        let name = |at: usize| excerpt(self.names[at].trim());
        for (column, &at) in columns.iter().zip(&self.known).filter(|_| !form.exported) {
            let mut unknown = self.unknown.iter().copied();
            if let Some(at) = at {
                if unknown.any(|other| self.keys[other] == self.keys[at]) {
                    return Err(Fault::RepeatedColumn { column: name(at) });
                }
            } else if let Some(at) = unknown.find(|&at| column.is_misspelt_as(&self.keys[at])) {
                return Err(Fault::MisnamedColumn { found: name(at), meant: column.name.into() });
            }
        }
        let Some(column) = self.missing(columns) else { return Ok(self) };
        if self.names.as_slice().contains('\0') {
            return Err(Fault::malformed(
                "text",
                "it is binary, or UTF-16 with no byte-order mark",
            ));
        }
        let found: Vec<String> = (0..self.names.len().min(12)).map(name).collect();
        let needed = columns.iter().filter(|other| other.expected || other.name == column);
        let required = needed.map(|column| column.name).collect::<Vec<_>>().join(", ");
        Err(Fault::MissingColumn { column: column.into(), found: format!("{found:?}"), required })
    }

    /// Whether a space follows each separator.
    pub(super) fn is_padded(&self) -> bool {
        self.names.len() > 1 && self.names.iter().skip(1).all(|name| name.starts_with(' '))
    }

    pub(super) fn is_filled_by(&self, record: &StringRecord) -> bool {
        let filled = |record: &StringRecord| record.iter().filter(|c| !c.trim().is_empty()).count();
        filled(record) >= filled(&self.names)
    }

    /// Whether a row is below the header, is not empty, and is not the header again, as in joined files.
    #[inline]
    pub(super) fn is_data(&self, row: usize, record: &StringRecord) -> bool {
        let text = record.as_slice();
        // A table pasted from Markdown may end with its code fence.
        row > self.row && text != self.names.as_slice() && !matches!(text.trim(), "" | "```")
    }

    /// The first filled cell past the header's last name.
    #[inline]
    pub(super) fn overflow<'a>(&self, record: &'a StringRecord) -> Option<&'a str> {
        let past = (self.names.len()..record.len()).filter(|_| self.bounded);
        past.map(|at| record[at].trim()).find(|cell| !cell.is_empty())
    }

    #[inline]
    pub(super) fn cells<'a, const N: usize>(
        &self,
        record: &'a StringRecord,
        columns: &[Column<'a>; N],
    ) -> [Cell<'a>; N] {
        std::array::from_fn(|index| {
            let text = self.known[index].and_then(|at| record.get(at)).unwrap_or("");
            Cell::typed(columns[index].name, text, self.decimal_comma)
        })
    }

    #[inline]
    pub(super) fn others<'a>(&'a self, record: &'a StringRecord) -> Vec<Cell<'a>> {
        let cell = |&at: &usize| {
            Some(Cell::typed(self.names[at].trim(), record.get(at)?, self.decimal_comma))
        };
        self.unknown.iter().filter_map(cell).filter(|cell| !cell.is_empty()).collect()
    }
}
