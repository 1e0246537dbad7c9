//! Tells a full text's subject matter from its author header and its reference lists.
//!
//! Names say who wrote a paper and whom it cites, not what it is about. The text may or may not have kept
//! its line breaks, so headings are recognised by what follows them as well as by standing alone.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

/// The header ends within this many bytes of the start.
const HEADER_LIMIT: usize = 4000;
/// A reference list gives a year at least once in this many bytes.
const YEAR_GAP: usize = 700;

const ABSTRACT_HEADINGS: &str = "Abstract,ABSTRACT,A BSTRACT,Résumé,Resumen,Resumo,Zusammenfassung,\
    Аннотация,摘要,摘 要,概要,要旨";
const REFERENCE_HEADINGS: &str = "References,REFERENCES,R EFERENCES,Bibliograph,BIBLIOGRAPH,\
    Literature Cited,Works Cited,Références,Referencias,Referências,Literaturverzeichnis,\
    Список литературы,参考文献";

static ABSTRACT: LazyLock<Vec<Finder>> = LazyLock::new(|| finders(ABSTRACT_HEADINGS));
static REFERENCES: LazyLock<Vec<Finder>> = LazyLock::new(|| finders(REFERENCE_HEADINGS));

fn finders(headings: &'static str) -> Vec<Finder<'static>> {
    headings.split(',').map(Finder::new).collect()
}

/// A full text, with its author header and its reference lists set apart.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sections<'a> {
    /// Title, authors and addresses; empty if none was found.
    pub header: &'a str,
    /// The rest, in the pieces that remain between reference lists.
    pub body: Vec<&'a str>,
    /// The reference lists, without their headings.
    pub references: Vec<&'a str>,
}

impl<'a> Sections<'a> {
    /// Divides `text`, which need not have line breaks.
    pub fn of(text: &'a str) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        let (header, rest) = text.split_at(header_end(text));
        let (mut body, mut references) = (Vec::new(), Vec::new());
        let mut from = 0;
        for heading in headings(rest, &REFERENCES) {
            if heading.start >= from
                && let Some(end) = list_end(rest, &heading)
            {
                body.push(&rest[from..heading.start]);
                references.push(&rest[heading.end..end]);
                from = end;
            }
        }
        body.push(&rest[from..]);
        Self { header, body, references }
    }

    /// The header's first line, if it has others: most likely the title, or the start of it.
    pub fn title(&self) -> &'a str {
        self.header.trim().split_once('\n').map_or("", |(first, _)| first)
    }
}

/// The places, in order, of the headings, each with any short ending, as in "Bibliography".
fn headings(text: &str, finders: &[Finder]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for finder in finders {
        for start in finder.find_iter(text.as_bytes()) {
            let end = start + finder.needle().len();
            let ending = text[end..].bytes().take(3).take_while(u8::is_ascii_alphabetic).count();
            found.push(start..end + ending);
        }
    }
    found.sort_by_key(|heading| heading.start);
    found
}

/// Whether nothing but a section number or punctuation shares the heading's line.
fn stands_alone(text: &str, heading: &Range<usize>) -> bool {
    fn is_bare(side: impl Iterator<Item = char>) -> bool {
        !side.take(16).take_while(|&c| c != '\n' && c != '\x0c').any(char::is_alphabetic)
    }
    is_bare(text[..heading.start].chars().rev()) && is_bare(text[heading.end..].chars())
}

/// Whether the heading is followed by the start of something new, and not by the rest of a sentence.
fn opens_section(text: &str, heading: &Range<usize>) -> bool {
    let next = text[heading.end..].chars().take(16).find(|c| c.is_alphanumeric());
    next.is_some_and(|next| !next.is_lowercase())
}

/// Where the abstract begins: at its heading, or else at the first line of prose.
fn header_end(text: &str) -> usize {
    let top = &text[..text.floor_char_boundary(HEADER_LIMIT)];
    let found = headings(top, &ABSTRACT);
    let punctuated = |heading: &&Range<usize>| {
        let after = &top[heading.end..];
        after.trim_start_matches(' ').starts_with(['.', ':', '：', '—', '–'])
            || after.starts_with('-') && opens_section(top, heading)
    };
    let clear = found.iter().find(|heading| stands_alone(top, heading) || punctuated(heading));
    // After a sentence has ended, a run-in "Abstract" is more likely part of a name than a heading.
    let run_in = || {
        found.iter().rfind(|heading| {
            let before = &top[..heading.start];
            let follows_prose = before.rsplit(". ").skip(1).any(is_prose);
            !before.is_empty() && !follows_prose && opens_section(top, heading)
        })
    };
    match clear.or_else(run_in) {
        Some(heading) => heading.end,
        None => unlabelled_header_end(top),
    }
}

/// The first line may be a title in lower case; the lines from there to the first prose are names.
fn unlabelled_header_end(top: &str) -> usize {
    let mut end = 0;
    for line in top.split_inclusive('\n') {
        let is_first = top[..end].trim().is_empty();
        if is_prose(line) && !(is_first && line.len() < 150) {
            let lines_before = top[..end].lines().filter(|line| !line.trim().is_empty()).count();
            return if lines_before > 1 { end } else { 0 };
        }
        end += line.len();
    }
    0
}

/// Whether most words are in lower case, unlike those of names and addresses.
fn is_prose(line: &str) -> bool {
    let words = line.split_whitespace().filter(|word| !word.contains('@'));
    let (lower, all) = words.fold((0, 0), |(lower, all), word| {
        (lower + usize::from(word.starts_with(char::is_lowercase)), all + 1)
    });
    lower >= 4 && 2 * lower > all
}

/// Where the reference list under `heading` ends, if there is one: after the last of its years.
fn list_end(text: &str, heading: &Range<usize>) -> Option<usize> {
    let alone = stands_alone(text, heading);
    if !alone && !opens_section(text, heading) {
        return None;
    }
    let (mut end, mut years) = (heading.end, 0);
    while let Some(after) = next_year(&text.as_bytes()[end..]) {
        end += after;
        years += 1;
    }
    let is_last_section = text.len() - end < YEAR_GAP;
    match years {
        0 => (alone && (is_last_section || heading.start > text.len() / 2)).then_some(text.len()),
        _ if is_last_section => Some(text.len()),
        1 | 2 if !alone => None,
        _ => Some(end),
    }
}

/// The end of the first year from 1900 to 2099 that is near enough to belong to the same list.
fn next_year(bytes: &[u8]) -> Option<usize> {
    let is_year = |six: &[u8]| {
        matches!(six, [before, b'1', b'9', .., after] | [before, b'2', b'0', .., after]
            if !before.is_ascii_digit() && !after.is_ascii_digit())
            && six[3..5].iter().all(u8::is_ascii_digit)
    };
    bytes.windows(6).take(YEAR_GAP).position(is_year).map(|at| at + 5)
}
