//! Publications as DBLP and Google Scholar export them.
//!
//! Entries are parsed one by one, and only the fields that matter are resolved. So neither the text between
//! entries, a key that was given twice nor one broken entry costs the archive.

use std::path::Path;

use biblatex::{Bibliography, ChunksExt, RawBibliography, RawChunk, RawEntry, Spanned};
use erie_core::{Document, Person, Publication};
use foldhash::HashMap;

use super::people::{people, person};
use crate::input::{Log, decode};
use crate::{Fault, FormatError, limits};

/// The text of each `@string`, by its name in lower case.
type Macros = HashMap<String, String>;

pub(super) fn read(path: &Path, log: &Log) -> Result<Vec<Publication>, FormatError> {
    let text = decode(log.read(path)?.bytes);
    if nesting(&text) > limits::NESTING {
        let limit = limits::NESTING as u64;
        return Err(Fault::TooLarge { limit, unit: "nested braces" }.in_file(path));
    }
    let (mut macros, mut publications, mut broken) = (Macros::default(), Vec::new(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    for (start, kind, body) in entries(&text).map_err(|fault| fault.in_file(path))? {
        line += text[counted..start].matches('\n').count();
        counted = start;
        let body = body.ok_or_else(|| Fault::malformed("BibTeX", "an entry is not closed"));
        match body.and_then(|body| parse(kind, body, &mut macros)) {
            Ok(publication) => publications.extend(publication),
            Err(fault) => broken.push((line, fault)),
        }
    }
    let lines: Vec<String> = broken.iter().map(|(line, _)| format!("line {line}")).collect();
    if publications.is_empty() {
        if let Some((line, fault)) = broken.into_iter().next() {
            return Err(fault.in_row(path, line));
        }
        log.note(path, "it holds no BibTeX entries");
    }
    log.list(path, "entries that are not readable, and were skipped", &lines);
    Ok(publications)
}

/// An entry's offset, its kind and, if it is closed, what is between its braces or brackets.
type Source<'a> = (usize, &'a str, Option<&'a str>);

fn entries(text: &str) -> Result<Vec<Source<'_>>, Fault> {
    let (mut entries, mut rest, mut unclosed) = (Vec::new(), text, 0);
    while let Some(at) = rest.find(['@', '%']) {
        let (start, after) = (text.len() - rest.len() + at, &rest[at + 1..]);
        if rest[at..].starts_with('%') {
            rest = after.split_once('\n').map_or("", |(_, below)| below);
            continue;
        }
        let after = after.trim_start();
        let past_kind = after.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let kind = &after[..after.len() - past_kind.len()];
        rest = past_kind.trim_start();
        if let Some(inside) = rest.strip_prefix(['{', '(']).filter(|_| !kind.is_empty()) {
            let end = end_of_entry(inside, if rest.starts_with('{') { b'}' } else { b')' });
            // Each may cost a search to the end of the file, and holds the next within it.
            unclosed += usize::from(end.is_none());
            if unclosed > limits::NESTING {
                return Err(Fault::TooLarge {
                    limit: limits::NESTING as u64,
                    unit: "unclosed entries",
                });
            }
            if !["comment", "preamble"].iter().any(|idle| kind.eq_ignore_ascii_case(idle)) {
                entries.push((start, kind, end.map(|end| &inside[..end])));
            }
            rest = &inside[end.unwrap_or(0)..];
        }
    }
    Ok(entries)
}

/// Where `close` ends the entry, unless the next entry or the end of the file comes first.
fn end_of_entry(inside: &str, close: u8) -> Option<usize> {
    let (mut depth, mut quoted, mut previous) = (0usize, false, b' ');
    for (at, byte) in inside.bytes().enumerate() {
        let is_outside = depth == 0 && !quoted;
        match byte {
            _ if previous == b'\\' => {}
            _ if is_outside && byte == close => return Some(at),
            b'@' if is_outside && !previous.is_ascii_alphanumeric() => return None,
            b'"' if depth == 0 => quoted = !quoted,
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = if previous == b'\\' { b' ' } else { byte };
    }
    None
}

/// Reads a publication, or adds to the `macros`.
fn parse(kind: &str, body: &str, macros: &mut Macros) -> Result<Option<Publication>, Fault> {
    let source = format!("@{kind}{{{body}}}");
    let raw =
        RawBibliography::parse(&source).map_err(|error| Fault::malformed("BibTeX", error.kind))?;
    for pair in &raw.abbreviations {
        let text = expand(&pair.value.v, macros)?;
        macros.insert(pair.key.v.to_lowercase(), text);
    }
    raw.entries.first().map(|entry| publication(&entry.v, macros)).transpose()
}

/// A field's TeX. An undefined macro stands for its own name.
fn expand(chunks: &[Spanned<RawChunk>], macros: &Macros) -> Result<String, Fault> {
    let mut text = String::new();
    for chunk in chunks {
        match chunk.v {
            RawChunk::Normal(part) => text += part,
            RawChunk::Abbreviation(name) => {
                text += macros.get(&name.to_lowercase()).map_or(name, String::as_str);
                if text.len() > limits::MACRO_BYTES {
                    let limit = limits::MACRO_BYTES as u64;
                    return Err(Fault::TooLarge { limit, unit: "bytes of macros in a field" });
                }
            }
        }
    }
    Ok(text)
}

/// The text that TeX stands for or, if it is not sound, itself without braces.
fn without_tex(tex: &str) -> String {
    let parsed = Bibliography::parse(&format!("@misc{{key, title = {{{tex}}}}}")).ok();
    let text = parsed.and_then(|all| all.get("key")?.get("title").map(ChunksExt::format_verbatim));
    text.unwrap_or_else(|| tex.replace(['{', '}'], ""))
}

fn publication(entry: &RawEntry, macros: &Macros) -> Result<Publication, Fault> {
    let field = |name| match entry.fields.iter().find(|pair| pair.key.v.eq_ignore_ascii_case(name))
    {
        Some(pair) => expand(&pair.value.v, macros).map(|tex| without_tex(&tex)),
        None => Ok(String::new()),
    };
    let year = [field("year")?, field("date")?].iter().find_map(|date| date.get(..4)?.parse().ok());
    let summary = format!("{}\n{}", field("abstract")?, field("keywords")?);
    let document = Document::new(entry.key.v).title(field("title")?).summary(summary.trim());
    Ok(Document { year, authors: authors(&field("author")?), ..document }.into())
}

/// The people of a list that is joined by `and`, as BibTeX has it, or by commas, as people type it.
fn authors(list: &str) -> Vec<Person> {
    let list = list.replace('~', " ").replace(',', " , ");
    // DBLP tells namesakes apart by a number.
    let words: Vec<&str> =
        list.split_whitespace().filter(|word| word.parse::<u32>().is_err()).collect();
    let names = words.split(|word| word.eq_ignore_ascii_case("and"));
    let names: Vec<String> = names.map(|words| words.join(" ")).collect();
    // `De Wit, Ann Mary` could be two people, unless the list has a plain `Reed, Ann`.
    let is_inverted = names.iter().any(|name| name.contains(" , ") && people(name).len() == 1);
    let read = |name: &String| match name.split(" , ").collect::<Vec<_>>()[..] {
        [family, given] if is_inverted || family.starts_with(char::is_lowercase) => {
            vec![person(["", given, family, "", ""])]
        }
        [family, "Jr" | "Jr." | "Sr" | "Sr." | "II" | "III" | "IV", given] => {
            vec![person(["", given, family, "", ""])]
        }
        _ => people(name),
    };
    names.iter().flat_map(read).filter(|author| author.name != "others").collect()
}

fn nesting(text: &str) -> usize {
    let depths = text.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'{')).saturating_sub(usize::from(byte == b'}'));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
