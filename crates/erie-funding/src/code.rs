//! Hierarchical discipline codes.

use std::cmp::Ordering;
use std::fmt;

use crate::cells::{self, Record};

/// How much a second discipline counts beside a first.
const SECOND_WEIGHT: f32 = 0.7;

/// A path in a tree of disciplines, such as `F0203`, `PE6_7`, `4.6.1` or `Physics/Optics`.
///
/// A new level starts at `.`, `/`, `>`, `:`, `_` or `-`, between letters and digits, and after each pair
/// of digits in a longer run. Letter case and leading zeros do not matter.
#[derive(Debug, Clone)]
pub struct Code {
    written: String,
    levels: Vec<String>,
}

impl Code {
    /// Reads a code; `None` if it has no letter or digit.
    pub fn new(text: &str) -> Option<Self> {
        let mut levels = Vec::new();
        for part in text.split(['.', '/', '>', ':', '_', '-']) {
            let letters: Vec<char> = cells::key(part).chars().collect();
            for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
                if run[0].is_ascii_digit() {
                    // Pairs are counted from the right, since spreadsheets drop a leading zero.
                    let pairs = run.rchunks(2).rev().map(String::from_iter);
                    levels.extend(pairs.map(|pair| format!("{pair:0>2}")));
                } else {
                    levels.push(run.iter().collect());
                }
            }
        }
        (!levels.is_empty()).then(|| Self { written: text.trim().to_owned(), levels })
    }

    /// The levels from the top, in a normal spelling.
    pub fn levels(&self) -> &[String] {
        &self.levels
    }

    /// The share of the two paths that is not common: 0 for one code, 1 for two with different top levels.
    pub fn distance(&self, other: &Self) -> f32 {
        1.0 - 2.0 * self.shared(other) as f32 / (self.levels.len() + other.levels.len()) as f32
    }

    /// Whether one of the two lies within the other.
    pub(crate) fn is_in_line_with(&self, other: &Self) -> bool {
        self.shared(other) == self.levels.len().min(other.levels.len())
    }

    fn shared(&self, other: &Self) -> usize {
        self.levels.iter().zip(&other.levels).take_while(|(a, b)| a == b).count()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.levels == other.levels
    }
}

impl Eq for Code {}

impl PartialOrd for Code {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Code {
    fn cmp(&self, other: &Self) -> Ordering {
        self.levels.cmp(&other.levels)
    }
}

/// A proposal's or reviewer's disciplines: the first, then the second and any others. May be empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Codes(pub Vec<Code>);

impl Codes {
    /// Whether a reviewer with these codes is of the first discipline of `proposal`.
    pub(crate) fn is_expert_in(&self, proposal: &Self) -> bool {
        proposal.first().is_some_and(|field| self.0.iter().any(|code| field.is_in_line_with(code)))
    }

    pub(crate) fn of(record: &impl Record) -> Self {
        let cells = [cells::DISCIPLINE, cells::SECOND_DISCIPLINE].map(|column| record.cell(column));
        Self(
            cells
                .into_iter()
                .flatten()
                .flat_map(|cell| cell.split(';'))
                .filter_map(Code::new)
                .collect(),
        )
    }

    /// The first discipline.
    pub fn first(&self) -> Option<&Code> {
        self.0.first()
    }

    /// One less the distance of the nearest two codes, where any but a first counts for 0.7. `None` if
    /// either side has no code.
    pub fn closeness(&self, other: &Self) -> Option<f32> {
        let pairs = self.weighted().flat_map(|(a, weight)| {
            other.weighted().map(move |(b, other)| weight * other * (1.0 - a.distance(b)))
        });
        pairs.reduce(f32::max)
    }

    fn weighted(&self) -> impl Iterator<Item = (&Code, f32)> {
        self.0.iter().zip(std::iter::once(1.0).chain(std::iter::repeat(SECOND_WEIGHT)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(text: &str) -> Code {
        Code::new(text).unwrap()
    }

    #[test]
    fn codes_of_the_usual_schemes_fall_into_levels() {
        assert_eq!(code("F0203").levels(), ["f", "02", "03"]);
        assert_eq!(code("PE6_11").levels(), ["pe", "06", "11"]);
        assert_eq!(code("Earth science > Oceans").levels(), ["earthscience", "oceans"]);
        assert_eq!(code("80109"), code("08.01.09"));
        assert_eq!(Code::new(" - "), None);
    }

    #[test]
    fn nearer_codes_are_closer_and_a_second_counts_for_less() {
        let distances = ["F0203", "F02", "F0204", "F03", "G0203"]
            .map(|other| code("f0203").distance(&code(other)));
        assert!(
            distances.is_sorted() && distances[0] == 0.0 && distances[4] == 1.0,
            "{distances:?}"
        );
        let codes = |texts: &[&str]| Codes(texts.iter().copied().map(code).collect());
        assert_eq!(codes(&["A1", "B2"]).closeness(&codes(&["B2"])), Some(SECOND_WEIGHT));
        assert_eq!(codes(&["A1"]).closeness(&codes(&[])), None);
    }
}
