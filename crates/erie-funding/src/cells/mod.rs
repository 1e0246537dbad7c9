//! The columns of a funding round, under the names and in the spellings that people use.

mod amount;
mod date;

use std::collections::BTreeMap;

pub(crate) use amount::Amount;
pub use amount::DecimalMark;
pub use date::DateOrder;
pub(crate) use date::Moment;
use erie_core::{Person, Reviewer, Submission};

use crate::FundingError;

/// A column's names, as [`key`]s. The first is the one that messages use.
pub(crate) type Column = &'static [&'static str];

pub(crate) const APPLICANT: Column =
    &["applicant", "applicantid", "applicantname", "pi", "principalinvestigator", "leadapplicant"];
pub(crate) const AVAILABLE: Column = &["available", "availability"];
pub(crate) const BUDGET: Column =
    &["budget", "amount", "requested", "requestedamount", "amountrequested", "requestedbudget"];
pub(crate) const DATE: Column = &[
    "date",
    "submitted",
    "submittedat",
    "submittedon",
    "submissiondate",
    "datesubmitted",
    "received",
];
pub(crate) const DISCIPLINE: Column = &[
    "discipline",
    "disciplines",
    "discipline1",
    "firstdiscipline",
    "primarydiscipline",
    "disciplinecode",
];
pub(crate) const INSTITUTION: Column =
    &["institution", "affiliation", "hostinstitution", "organisation", "organization"];
pub(crate) const LEVEL: Column = &["level", "expertise", "expertiselevel", "levelofexpertise"];
pub(crate) const REGION: Column = &["region", "province", "country"];
pub(crate) const SANCTIONED: Column = &["sanctioned", "debarred", "banned"];
pub(crate) const SECOND_DISCIPLINE: Column =
    &["seconddiscipline", "discipline2", "secondarydiscipline"];
pub(crate) const STATUS: Column = &["status"];
pub(crate) const UNAVAILABLE: Column = &["unavailable"];

/// Only the letters and digits, in lower case, so that names compare however they were typed.
pub(crate) fn key(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The text, unless it is blank or says that there is none.
fn given(text: &str) -> Option<&str> {
    let text = text.trim();
    let nothing =
        ["", "-", "n/a", "#n/a", "null"].iter().any(|word| text.eq_ignore_ascii_case(word));
    (!nothing).then_some(text)
}

/// A proposal or a reviewer, as a row of cells.
pub(crate) trait Record {
    const KIND: &'static str;

    fn id(&self) -> &str;

    fn fields(&self) -> &BTreeMap<String, String>;

    /// The reviewer, or the proposal's first author.
    fn person(&self) -> Option<&Person>;

    /// Whether a column that has a place of its own in the record is filled; `None` for any other.
    fn has_own(&self, column: &str) -> Option<bool>;

    /// The cell under the first of these names that has one. A unit, as in `Budget (EUR)`, is passed over.
    fn cell(&self, column: &[&str]) -> Option<&str> {
        let named = |name: &str, header: &str| {
            header.split(['(', '[']).next().map(key).as_deref() == Some(name)
        };
        column.iter().find_map(|name| {
            self.fields()
                .iter()
                .filter(|(header, _)| named(name, header))
                .find_map(|(_, cell)| given(cell))
        })
    }

    /// Reads a cell with `parse`, whose error finishes the sentence that names the cell.
    fn read<T>(
        &self,
        column: Column,
        parse: impl FnOnce(&str) -> Result<T, &'static str>,
    ) -> Result<Option<T>, FundingError> {
        let Some(value) = self.cell(column) else { return Ok(None) };
        parse(value).map(Some).map_err(|fault| FundingError::Cell {
            kind: Self::KIND,
            id: self.id().to_owned(),
            column: column[0],
            value: value.to_owned(),
            fault,
        })
    }

    fn institution(&self) -> Option<&str> {
        self.cell(INSTITUTION).or_else(|| given(&self.person()?.affiliation))
    }

    /// Whether the column of this name, or of one that means the same, is filled.
    fn has(&self, name: &str) -> bool {
        let name = key(name);
        let known = [APPLICANT, BUDGET, DATE, DISCIPLINE, LEVEL, REGION, SECOND_DISCIPLINE];
        match known.into_iter().find(|column| column.contains(&name.as_str())) {
            _ if INSTITUTION.contains(&name.as_str()) => self.institution().is_some(),
            Some(APPLICANT) => self.applicant().is_some(),
            Some(column) => self.cell(column).is_some(),
            None => self.has_own(&name).unwrap_or_else(|| self.cell(&[&name]).is_some()),
        }
    }

    /// The applicant's column, or else the person's address or name.
    fn applicant(&self) -> Option<&str> {
        let person = || given(&self.person()?.email).or_else(|| given(&self.person()?.name));
        self.cell(APPLICANT).or_else(person)
    }
}

impl Record for Submission {
    const KIND: &'static str = "proposal";

    fn id(&self) -> &str {
        &self.document.id
    }

    fn fields(&self) -> &BTreeMap<String, String> {
        &self.fields
    }

    fn person(&self) -> Option<&Person> {
        self.document.authors.first()
    }

    fn has_own(&self, column: &str) -> Option<bool> {
        let document = &self.document;
        Some(match column {
            "title" => given(&document.title).is_some(),
            "abstract" => given(&document.summary).is_some(),
            "text" => given(&document.text).is_some() || document.pdf.is_some(),
            "year" => document.year.is_some(),
            "authors" => !document.authors.is_empty(),
            "topics" => !self.topics.is_empty(),
            "track" => !self.track.is_empty(),
            _ => return None,
        })
    }
}

impl Record for Reviewer {
    const KIND: &'static str = "reviewer";

    fn id(&self) -> &str {
        &self.id
    }

    fn fields(&self) -> &BTreeMap<String, String> {
        &self.fields
    }

    fn person(&self) -> Option<&Person> {
        Some(&self.person)
    }

    fn has_own(&self, column: &str) -> Option<bool> {
        Some(match column {
            "name" => given(&self.person.name).is_some(),
            "email" => given(&self.person.email).is_some(),
            "publications" => !self.publications.is_empty(),
            "topics" => !self.topics.is_empty(),
            "tags" => !self.tags.is_empty(),
            _ => return None,
        })
    }
}

/// A cell that says yes or no.
pub(crate) fn yes_or_no(text: &str) -> Result<bool, &'static str> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "t" | "1" | "1.0" | "x" | "✓" => Ok(true),
        "no" | "n" | "false" | "f" | "0" | "0.0" => Ok(false),
        _ => Err("which is neither yes nor no; write one of the two"),
    }
}
