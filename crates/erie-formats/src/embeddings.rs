//! Document vectors that another program computed.

use std::path::Path;

use erie_core::InputError;
use foldhash::HashMap;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use crate::table::json;
use crate::{Fault, FormatError, read_text};

#[derive(Deserialize)]
struct Record {
    #[serde(alias = "paper_id")]
    id: Value,
    #[serde(alias = "vector")]
    embedding: Vec<f32>,
}

/// Reads JSON Lines of `id` (or `paper_id`, as SPECTER and OpenReview write it) and `embedding`.
///
/// All vectors have one length. An id may be repeated only with the same vector, and is returned once.
pub fn read_embeddings(path: impl AsRef<Path>) -> Result<Vec<(String, Vec<f32>)>, FormatError> {
    let path = path.as_ref();
    let text = read_text(path)?;
    let sources = json::records(&text).map_err(|fault| fault.in_file(path))?;
    let records: Vec<Result<Record, _>> =
        sources.par_iter().map(|(_, source)| json::parse(source)).collect();

    let mut vectors: Vec<(String, Vec<f32>)> = Vec::new();
    let mut seen = HashMap::default();
    for (&(row, _), record) in sources.iter().zip(records) {
        let fail = |fault: Fault| fault.in_row(path, row);
        let Record { id, embedding } = record.map_err(fail)?;
        let id = id.as_str().map_or_else(|| id.to_string(), str::to_owned);
        let (found, what) = (embedding.len(), "numbers in the embedding, as in the first row,");
        let expected = vectors.first().map_or(found.max(1), |(_, first)| first.len());
        if found != expected {
            return Err(fail(InputError::WrongLength { what, expected, found }.into()));
        }
        if let Some(value) = embedding.iter().find(|value| !value.is_finite()) {
            let (column, value) = ("embedding".to_owned(), value.to_string());
            return Err(fail(Fault::BadValue { column, value, expected: "finite numbers" }));
        }
        let (first, at) = *seen.entry(id.clone()).or_insert((row, vectors.len()));
        match vectors.get(at) {
            None => vectors.push((id, embedding)),
            Some((_, known)) if *known == embedding => {}
            Some(_) => return Err(fail(Fault::RepeatedId { id, first })),
        }
    }
    Ok(vectors)
}
