//! Text whose cells are separated by commas, semicolons, tabs or bars.

use std::cmp::Reverse;

use csv::{Reader, ReaderBuilder, StringRecord};
use memchr::{memchr, memchr_iter};

use super::{Column, Form, Header, Numbered};
use crate::{Fault, limits};

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    separator: u8,
    quoting: bool,
}

impl Dialect {
    /// Tabs and semicolons come first: without a header, a comma beside them is a decimal one.
    pub(super) fn all() -> [Self; 4] {
        b"\t;,|".map(|separator| Self { separator, quoting: true })
    }

    /// The separator under which the header reads best, and that header.
    pub(super) fn find(
        text: &str,
        columns: &[Column],
        form: Form,
    ) -> Result<(Self, Header), Fault> {
        let candidates =
            Self::all().map(|dialect| (dialect, Header::find(&dialect.top(text), columns, form)));
        let rank = |(dialect, header): &(Self, Header)| {
            let (complete, named, known, unknown) = header.merit(columns);
            // In a single column, no separator shows; the usual one still guards against stray cells.
            let split = header.names.len() > 1;
            Reverse((complete, named, known, unknown, split, !split && dialect.separator == b','))
        };
        let [first, rest @ ..] = candidates;
        let better = |best, next| if rank(&next) < rank(&best) { next } else { best };
        let (mut dialect, mut header) = rest.into_iter().fold(first, better);
        // Programs that write tabs often quote nothing, so a quote there may be just a letter.
        dialect.quoting = dialect.separator != b'\t' || dialect.is_well_quoted(text);
        header.decimal_comma = dialect.separator == b';';
        header.bounded = !form.headless;
        Ok((dialect, header.checked(columns, form)?))
    }

    /// Closes the gap in `a, "b"`, where a quote would otherwise count as a letter.
    pub(super) fn tidy(self, text: String, padded: bool) -> String {
        let separator = char::from(self.separator);
        if padded {
            text.replace(&format!("{separator} \""), &format!("{separator}\""))
        } else {
            text
        }
    }

    /// The filled rows among which the header must be.
    pub(super) fn top(self, text: &str) -> Vec<Numbered<StringRecord>> {
        let mut records = Span { text, dialect: self, rows_before: 0 }.records();
        let mut top = Vec::new();
        while top.len() < limits::HEADER_ROWS
            && let Some((row, _)) = records.advance()
        {
            if !records.cells.as_slice().trim().is_empty() {
                top.push((row, records.cells.clone()));
            }
        }
        top
    }

    /// Cuts the text into spans of whole rows. Only a text without quotes shows where its rows end.
    pub(super) fn spans(self, mut text: &str) -> Vec<Span<'_>> {
        const SPAN_BYTES: usize = 1 << 20;
        let (mut spans, mut rows_before) = (Vec::new(), 0);
        while let Some(rest) = text.as_bytes().get(SPAN_BYTES..)
            && let Some(end) = memchr(b'\n', rest)
            && let (whole, rest) = text.split_at(SPAN_BYTES + end + 1)
            && memchr(b'"', whole.as_bytes()).is_none()
        {
            spans.push(Span { text: whole, dialect: self, rows_before });
            rows_before += memchr_iter(b'\n', whole.as_bytes()).count();
            text = rest;
        }
        spans.push(Span { text, dialect: self, rows_before });
        spans
    }

    /// Whether every quote that opens is closed at the end of a cell.
    fn is_well_quoted(self, text: &str) -> bool {
        let ends_cell = |after: &str| {
            let next = after.trim_start_matches(' ').bytes().next();
            next.is_none_or(|byte| [self.separator, b'\r', b'\n'].contains(&byte))
        };
        text.matches('"').count().is_multiple_of(2)
            && text.split('"').step_by(2).skip(1).all(ends_cell)
    }
}

pub(super) struct Span<'a> {
    text: &'a str,
    dialect: Dialect,
    rows_before: usize,
}

impl<'a> Span<'a> {
    pub(super) fn records(&self) -> Records<'a> {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.dialect.separator)
            .quoting(self.dialect.quoting)
            .from_reader(self.text.as_bytes());
        let (text, dialect, row) = (self.text, self.dialect, self.rows_before);
        Records { text, dialect, reader, row, cells: StringRecord::new() }
    }
}

/// Reads records one by one into the same buffer, and numbers them as a spreadsheet would.
pub(super) struct Records<'a> {
    text: &'a str,
    dialect: Dialect,
    reader: Reader<&'a [u8]>,
    row: usize,
    cells: StringRecord,
}

impl Records<'_> {
    #[inline]
    pub(super) fn advance(&mut self) -> Option<Numbered<Result<&StringRecord, Fault>>> {
        let (start, line) = (self.reader.position().byte() as usize, self.reader.position().line());
        // The text is valid, in memory and of any width, which leaves the reader nothing to fail on.
        if !self.reader.read_record(&mut self.cells).unwrap_or(false) {
            return None;
        }
        let bytes = self.text.as_bytes();
        let gap = bytes[start..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        // The reader skips empty lines; a line feed after a carriage return is not one.
        let ends_line = |&at: &usize| bytes[at] == b'\r' || at == 0 || bytes[at - 1] != b'\r';
        self.row += 1 + (start..start + gap).filter(ends_line).count();

        let end = self.reader.position();
        let may_span_lines = end.line() > line + 1 || end.byte() as usize == bytes.len();
        let swallows = may_span_lines && self.cells.as_slice().contains('\n') && {
            let source = self.text.get(start..end.byte() as usize);
            source.is_some_and(|source| !self.dialect.is_well_quoted(source))
        };
        Some((self.row, if swallows { Err(Fault::OpenQuote) } else { Ok(&self.cells) }))
    }
}
