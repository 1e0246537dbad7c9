//! Publications as DBLP and Google Scholar export them.

use std::path::Path;

use biblatex::{Bibliography, ChunksExt, Entry, ParseError, RawBibliography};
use erie_core::{Document, Person, Publication};

use crate::input::{Log, decode};
use crate::table::tidy;
use crate::{Fault, FormatError, limits};

pub(super) fn read(path: &Path, log: &Log) -> Result<Vec<Publication>, FormatError> {
    let text = decode(log.read(path)?.bytes);
    if nesting(&text) > limits::NESTING {
        let limit = limits::NESTING as u64;
        return Err(Fault::TooLarge { limit, unit: "nested braces" }.in_file(path));
    }
    let malformed = |error: ParseError| {
        let before = text.bytes().take(error.span.start);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Fault::malformed("BibTeX", error.kind).in_row(path, line)
    };
    let raw = RawBibliography::parse(&text).map_err(malformed)?;
    if raw.entries.is_empty() {
        log.note(path, "it holds no BibTeX entries");
    }
    let mut publications: Vec<Publication> = Vec::new();
    for mut entry in raw.entries {
        // Entries are resolved one by one, and only in the fields that matter, so that neither a key that
        // Google Scholar gave twice nor an undefined journal macro costs the archive.
        const USED: [&str; 6] = ["title", "abstract", "keywords", "author", "year", "date"];
        entry
            .v
            .fields
            .retain(|field| USED.iter().any(|name| field.key.v.eq_ignore_ascii_case(name)));
        let single = RawBibliography {
            preamble: String::new(),
            entries: vec![entry],
            abbreviations: Vec::new(),
        };
        publications
            .extend(Bibliography::from_raw(single).map_err(malformed)?.iter().map(publication));
    }
    Ok(publications)
}

fn publication(entry: &Entry) -> Publication {
    let field = |name| entry.get(name).map(ChunksExt::format_verbatim).unwrap_or_default();
    let year = ["year", "date"].into_iter().find_map(|name| field(name).get(..4)?.parse().ok());
    let author = |author: biblatex::Person| {
        let parts = [author.given_name, author.prefix, author.name];
        // DBLP tells namesakes apart by a number.
        let words = parts.iter().flat_map(|part| part.split_whitespace());
        let words: Vec<&str> = words.filter(|word| word.parse::<u32>().is_err()).collect();
        Person { name: tidy(&words.join(" ")), ..Person::default() }
    };
    let authors = entry.author().unwrap_or_default().into_iter().map(author);
    let summary = format!("{}\n{}", field("abstract"), field("keywords"));
    Document {
        year,
        authors: authors.filter(|author| author.name != "others").collect(),
        ..Document::new(&entry.key).title(field("title")).summary(summary.trim())
    }
    .into()
}

fn nesting(text: &str) -> usize {
    let depths = text.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'{')).saturating_sub(usize::from(byte == b'}'));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
