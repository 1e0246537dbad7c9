//! `mapping.toml`: which file and column of a download is what, and what the upload looks like.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::source::{Item, Source, outermost};
use crate::input::{Input, decode};
use crate::table::{Column, plain};
use crate::{Fault, FormatError};

pub(super) const FILE: &str = "mapping.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Mapping {
    #[serde(skip)]
    path: PathBuf,
    pub(super) papers: Section,
    pub(super) reviewers: Section,
    pub(super) conflicts: Section,
    pub(super) bids: Section,
    pub(super) assigned: Section,
    pub(super) output: Output,
}

/// One table of the download.
#[derive(Default, Deserialize)]
pub(super) struct Section {
    file: Option<String>,
    /// Of a matrix: what its rows are, if the ids leave that in doubt.
    pub(super) rows: Option<Side>,
    /// The table's own name for each of Erie's columns.
    #[serde(flatten)]
    columns: BTreeMap<String, String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    Papers,
    Reviewers,
}

/// The upload file.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Output {
    pub(super) columns: Vec<Value>,
    /// Empty for no header; by default, the names of the `columns`.
    pub(super) header: Option<Vec<String>>,
    pub(super) separator: char,
    /// What the `action` column holds for a new pair.
    pub(super) add: String,
    /// What it holds for a pair that must go; none if the platform takes no removals.
    pub(super) remove: Option<String>,
}

/// What a column of the upload holds.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Value {
    Paper,
    Title,
    Reviewer,
    Name,
    Email,
    Score,
    Action,
}

impl Default for Output {
    fn default() -> Self {
        let columns = vec![Value::Paper, Value::Reviewer];
        Self { columns, header: None, separator: ',', add: "add".into(), remove: None }
    }
}

impl Mapping {
    pub(super) fn parse(Input { path, bytes }: Input) -> Result<Self, FormatError> {
        let malformed =
            |cause: &str| Fault::malformed("a column mapping", cause.trim()).in_file(&path);
        let mapping: Self =
            toml::from_str(&decode(bytes)).map_err(|cause| malformed(&cause.to_string()))?;
        let Output { columns, header, separator, remove, .. } = &mapping.output;
        if header.as_ref().is_some_and(|names| !names.is_empty() && names.len() != columns.len()) {
            return Err(malformed("`header` must have a name for each of the `columns`, or none"));
        }
        if remove.is_some() && !columns.contains(&Value::Action) {
            return Err(malformed("`remove` needs \"action\" among the `columns`"));
        }
        if !separator.is_ascii() {
            return Err(malformed("`separator` must be an ASCII character"));
        }
        Ok(Self { path, ..mapping })
    }

    /// The file that the section names, or else the one whose name has one of the `words`.
    pub(super) fn file<'s>(
        &self,
        section: &Section,
        source: &'s Source,
        is_usual: impl Fn(&str) -> bool,
    ) -> Result<Option<&'s Item>, FormatError> {
        let named = |name: &str| {
            source.items().filter(|item| item.entry.name.eq_ignore_ascii_case(name)).collect()
        };
        let found = match &section.file {
            Some(name) => outermost(named(name))?,
            None => source.one(is_usual)?,
        };
        if found.is_none() && (section.file.is_some() || !section.columns.is_empty()) {
            let tables = source.all(|_| true);
            let known = tables.iter().map(|item| &*item.entry.name).collect::<Vec<_>>().join(", ");
            let found = section.file.clone().unwrap_or_default();
            return Err(Fault::UnknownName { what: "file", found, known }.in_file(&self.path));
        }
        Ok(found)
    }

    /// The `usual` columns, under the names that the section gives them.
    pub(super) fn columns<'a, const N: usize>(
        &self,
        section: &'a Section,
        mut usual: [Column<'a>; N],
    ) -> Result<[Column<'a>; N], FormatError> {
        let keys = usual.map(|column| column.name.replace(' ', "_"));
        for (key, name) in &section.columns {
            let Some(at) = keys.iter().position(|known| plain(known) == plain(key)) else {
                let (found, known) = (key.clone(), format!("file, {}", keys.join(", ")));
                return Err(Fault::UnknownName { what: "key", found, known }.in_file(&self.path));
            };
            usual[at] = usual[at].renamed(name);
        }
        Ok(usual)
    }
}

impl Section {
    pub(super) fn names_columns(&self) -> bool {
        !self.columns.is_empty()
    }
}
