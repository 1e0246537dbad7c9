//! JSON objects as rows: one to a line, one after another, or in an array.

use csv::StringRecord;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::{Cell, Column, Form, Header, Numbered, Row};
use crate::Fault;

/// The records that a thread takes at a time.
pub(super) const BATCH: usize = 64;

/// Whether a text that starts so is JSON. An empty one is a table of no rows.
pub(super) fn is_json(start: &str) -> bool {
    let opens = |text: &str, with: [char; 2]| text.trim_start().starts_with(with);
    start.is_empty()
        || start.strip_prefix('{').is_some_and(|rest| opens(rest, ['"', '}']))
        || start.strip_prefix('[').is_some_and(|rest| opens(rest, ['{', ']']))
}

/// The source of each record, and the line on which it starts.
pub(crate) fn records(text: &str) -> Result<Vec<Numbered<&str>>, Fault> {
    let start = text.trim_start();
    let first_line = start.lines().next().unwrap_or("}").trim_end();
    let values: Result<Vec<&RawValue>, _> = if start.starts_with('[') {
        serde_json::from_str(text)
    } else if !first_line.ends_with('}') || first_line.contains('\r') {
        Deserializer::from_str(text).into_iter().collect()
    } else {
        return Ok((1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).collect());
    };
    let (mut line, mut counted) = (1, 0);
    let number = |value: &str| {
        let offset = value.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..offset].matches('\n').count();
        counted = offset;
        line
    };
    let values = values.map_err(|cause| Fault::malformed("JSON", cause))?;
    let sources = values.into_iter().map(RawValue::get);
    Ok(sources.clone().map(number).zip(sources).collect())
}

/// Parses one record.
pub(crate) fn parse<'a, T: Deserialize<'a>>(record: &'a str) -> Result<T, Fault> {
    serde_json::from_str(record).map_err(|cause| {
        // The caller knows the line in the file, which is not the parser's line 1.
        Fault::malformed("JSON", cause.to_string().replace("line 1 column", "character"))
    })
}

/// Turns records into rows. Neighbours mostly have the same keys, so it keeps the last header.
pub(super) struct RowReader<'c, const N: usize> {
    columns: &'c [Column<'c>; N],
    form: Form,
    header: Option<Header>,
}

impl<'c, const N: usize> RowReader<'c, N> {
    pub(super) fn new(columns: &'c [Column<'c>; N], form: Form) -> Self {
        Self { columns, form, header: None }
    }

    pub(super) fn read(&mut self, number: usize, record: &str) -> Result<Row<'_, N>, Fault> {
        let mut object: Map<String, Value> =
            parse(record).or_else(|_| parse(&without_half_letters(record)))?;
        // OpenReview keeps a note's fields one level down.
        if let Some(content) = object.get_mut("content").and_then(Value::as_object_mut) {
            let content = std::mem::take(content);
            object.remove("content");
            for (key, value) in content {
                object.entry(key).or_insert(value);
            }
        }
        let header = match self.header.take() {
            Some(header) if header.names.iter().eq(object.keys()) => header,
            _ => {
                let names: StringRecord = object.keys().collect();
                Header::new(number, names, self.columns).checked(self.columns, self.form)?
            }
        };
        let header = &*self.header.insert(header);
        let mut values: Vec<String> = object.into_values().map(text_of).collect();
        let cells = std::array::from_fn(|index| {
            let text = header.known[index].map(|at| {
                let serves_another = header.known[index + 1..].contains(&Some(at));
                if serves_another { values[at].clone() } else { std::mem::take(&mut values[at]) }
            });
            Cell::owned(self.columns[index].name, text.unwrap_or_default())
        });
        let other = |&at: &usize| Cell::owned(&header.names[at], std::mem::take(&mut values[at]));
        let others = header.unknown.iter().map(other).filter(|cell| !cell.is_empty()).collect();
        Ok(Row { number, cells, others })
    }
}

/// A value as a cell would hold it: a list of words joined by semicolons, anything deeper as JSON.
fn text_of(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) if !items.iter().any(Value::is_object) => {
            items.into_iter().map(text_of).collect::<Vec<_>>().join("; ")
        }
        // OpenReview's second API wraps each field.
        Value::Object(mut wrapper) if wrapper.contains_key("value") => {
            wrapper.remove("value").map(text_of).unwrap_or_default()
        }
        other => other.to_string(),
    }
}

/// Blanks each escaped surrogate that lacks its other half, as Python writes for text from a damaged PDF.
fn without_half_letters(record: &str) -> String {
    let unit = |at: usize| {
        let digits = record.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let (mut mended, mut next) = (record.to_owned(), 0);
    while let Some(at) = record.as_bytes().get(next..).and_then(|rest| memchr::memchr(b'\\', rest))
    {
        let at = next + at;
        next = at + 2;
        match (unit(at), unit(at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => next = at + 12,
            (Some(0xD800..0xE000), _) => mended.replace_range(at..at + 6, "\\uFFFD"),
            _ => {}
        }
    }
    mended
}
