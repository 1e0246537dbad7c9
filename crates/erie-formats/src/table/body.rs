//! What kind of table some bytes are, and where its header is.

use super::delimited::Dialect;
use super::{Column, Form, Header, Sheet, json};
use crate::input::decode;
use crate::{Fault, limits};

/// A file, told apart by its content.
pub(super) enum Content {
    Text(String),
    #[cfg_attr(not(feature = "workbooks"), expect(dead_code))]
    Sheets(Vec<Sheet>),
}

impl Content {
    pub(super) fn parse(bytes: Vec<u8>) -> Result<Self, Fault> {
        const ZIP: &[u8] = b"PK\x03\x04";
        const BINARY_EXCEL: &[u8] = b"\xD0\xCF\x11\xE0";
        if bytes.starts_with(ZIP) || bytes.starts_with(BINARY_EXCEL) {
            #[cfg(feature = "workbooks")]
            return super::workbook::sheets(&bytes).map(Self::Sheets);
            #[cfg(not(feature = "workbooks"))]
            return Err(Fault::NotBuilt { feature: "workbooks" });
        }
        let text = decode(bytes);
        let start = text.trim_start();
        if start.starts_with("<?xml") || start.starts_with("<Workbook") {
            #[cfg(feature = "workbooks")]
            return super::spreadsheet_xml::sheets(start).map(Self::Sheets);
            #[cfg(not(feature = "workbooks"))]
            return Err(Fault::NotBuilt { feature: "workbooks" });
        }
        Ok(Self::Text(text))
    }
}

pub(super) enum Body {
    Json(String),
    Text(String, Dialect, Header),
    Sheets(Vec<(Sheet, Header)>),
}

impl Body {
    pub(super) fn parse(bytes: Vec<u8>, columns: &[Column], form: Form) -> Result<Self, Fault> {
        match Content::parse(bytes)? {
            Content::Sheets(sheets) => Self::from_sheets(sheets, columns, form),
            Content::Text(text) if json::is_json(text.trim_start()) => Ok(Self::Json(text)),
            Content::Text(text) => {
                let (dialect, header) = Dialect::find(&text, columns, form)?;
                Ok(Self::Text(dialect.tidy(text, header.is_padded()), dialect, header))
            }
        }
    }

    /// Keeps the sheets that have the columns; the others are notes, charts or other tables.
    fn from_sheets(sheets: Vec<Sheet>, columns: &[Column], form: Form) -> Result<Self, Fault> {
        let (mut tables, mut mismatch) = (Vec::new(), None);
        for sheet in sheets.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            let top = &sheet.1[..sheet.1.len().min(limits::HEADER_ROWS)];
            match Header::find(top, columns, form).checked(columns, form) {
                Ok(header) => tables.push((sheet, header)),
                Err(fault @ Fault::MissingColumn { .. }) => mismatch = mismatch.or(Some(fault)),
                Err(fault) => return Err(fault),
            }
        }
        match (&tables[..], mismatch) {
            ([], Some(fault)) => Err(fault),
            ([((first, _), _), ((second, _), _), ..], _) if !form.exported => {
                Err(Fault::RivalSheets { first: first.clone(), second: second.clone() })
            }
            _ => Ok(Self::Sheets(tables)),
        }
    }

    pub(super) fn headers(&self) -> Vec<&Header> {
        match self {
            Self::Json(_) => Vec::new(),
            Self::Text(_, _, header) => vec![header],
            Self::Sheets(sheets) => sheets.iter().map(|(_, header)| header).collect(),
        }
    }
}
