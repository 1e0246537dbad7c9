//! Embedded CMaps: from character codes to text, or to CIDs (ISO 32000-1, 9.7.5 and 9.10.3).
//!
//! Real ones are often malformed, so the parser takes every entry that makes sense and skips the rest.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use crate::lexer::{Lexer, Token};
use crate::limits::{Budget, Limit};

/// An entry takes about the time and memory of this many operators.
const ENTRY_COST: usize = 16;
/// The specification's bound for one section; no real CMap comes near it in all.
const MAX_CODE_SPACES: usize = 100;
/// How many ranges that start at or before a code are tried. More than one only matters if ranges overlap.
const RANGES_TRIED: usize = 16;

#[derive(Debug, Default)]
pub(super) struct CMap {
    /// The name of the CMap that this one extends.
    pub base: Option<Vec<u8>>,
    pub is_vertical: bool,
    pub code_spaces: Vec<CodeSpace>,
    texts: CodeMap<Vec<u16>>,
    cids: CodeMap<u32>,
}

/// The codes of one length whose every byte lies between those of two bounds.
#[derive(Debug, Clone)]
pub(super) struct CodeSpace {
    pub length: usize,
    pub low: u32,
    pub high: u32,
}

impl CodeSpace {
    pub(super) fn begins(&self, bytes: &[u8]) -> bool {
        let bounds =
            self.low.to_be_bytes().into_iter().zip(self.high.to_be_bytes()).skip(4 - self.length);
        bytes.len() >= self.length
            && bounds.zip(bytes).all(|((low, high), byte)| (low..=high).contains(byte))
    }
}

impl CMap {
    pub(super) fn parse(source: &[u8], budget: &Budget) -> Result<Self, Limit> {
        let mut cmap = Self::default();
        let mut lexer = Lexer::new(source);
        let mut previous = Token::ArrayEnd;
        while let Some(token) = lexer.next() {
            match (previous, token) {
                (Token::Name(name), Token::Word(b"usecmap")) => cmap.base = Some(name.to_vec()),
                (Token::Name(b"WMode"), Token::Number(mode)) => cmap.is_vertical = mode == 1.0,
                (_, Token::Word(word)) if word.ends_with(b"range") || word.ends_with(b"char") => {
                    if let Some(section) = word.strip_prefix(b"begin") {
                        cmap.read_section(section, &mut lexer, budget)?;
                    }
                }
                _ => {}
            }
            previous = token;
        }
        cmap.texts.sort();
        cmap.cids.sort();
        Ok(cmap)
    }

    fn read_section(
        &mut self,
        section: &[u8],
        lexer: &mut Lexer,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let mut tokens = lexer
            .take_while(|token| !matches!(token, Token::Word(word) if word.starts_with(b"end")));
        let mut buffer = Vec::new();
        while let Some(first) = tokens.next() {
            budget.spend_operators(ENTRY_COST)?;
            let Some((low, length)) =
                first.string(&mut buffer).map(|bytes| (code(bytes), bytes.len()))
            else {
                continue;
            };
            let high = if section.ends_with(b"range") {
                let Some(second) = tokens.next() else { break };
                second.string(&mut buffer).map_or(low, code)
            } else {
                low
            };
            if section == b"codespacerange" {
                if (1..=4).contains(&length) && self.code_spaces.len() < MAX_CODE_SPACES {
                    self.code_spaces.push(CodeSpace { length, low, high });
                }
                continue;
            }
            match tokens.next() {
                None => break,
                Some(Token::Number(cid)) if section.starts_with(b"cid") => {
                    self.cids.insert(low..=high, cid as u32)
                }
                Some(Token::ArrayStart) => {
                    let items = tokens.by_ref().take_while(|token| *token != Token::ArrayEnd);
                    for (item, code) in items.zip(low..=u32::MAX) {
                        budget.spend_operators(ENTRY_COST)?;
                        self.insert_text(code..=code, item, &mut buffer);
                    }
                }
                Some(target) => self.insert_text(low..=high, target, &mut buffer),
            }
        }
        Ok(())
    }

    fn insert_text(&mut self, codes: RangeInclusive<u32>, target: Token, buffer: &mut Vec<u8>) {
        let units = match target {
            Token::Name(name) => {
                super::names::text_of(name).unwrap_or_default().encode_utf16().collect()
            }
            // Some producers write one byte where UTF-16 needs two.
            _ => target
                .string(buffer)
                .unwrap_or_default()
                .chunks(2)
                .take(32)
                .map(|unit| code(unit) as u16)
                .collect(),
        };
        self.texts.insert(codes, units);
    }

    pub(super) fn text(&self, code: u32) -> Option<String> {
        let (first, offset) = self.texts.get(code)?;
        let (last, leading) = first.split_last()?;
        let units = leading.iter().copied().chain([last.wrapping_add(offset as u16)]);
        super::glyph::tidy(char::decode_utf16(units).map(|c| c.unwrap_or(super::UNKNOWN)))
    }

    pub(super) fn cid(&self, code: u32) -> Option<u32> {
        self.cids.get(code).and_then(|(first, offset)| first.checked_add(offset))
    }
}

/// Bytes as a big-endian number.
pub(super) fn code(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte))
}

/// Values for single codes and for ranges of them. Ranges are never expanded, so a vast one costs nothing.
#[derive(Debug, Default)]
pub(super) struct CodeMap<T> {
    singles: HashMap<u32, T>,
    ranges: Vec<(RangeInclusive<u32>, T)>,
}

impl<T> CodeMap<T> {
    pub(super) fn insert(&mut self, codes: RangeInclusive<u32>, value: T) {
        if codes.start() >= codes.end() {
            self.singles.insert(*codes.start(), value);
        } else {
            self.ranges.push((codes, value));
        }
    }

    /// Comes between the last `insert` and the first `get`.
    pub(super) fn sort(&mut self) {
        self.ranges.sort_by_key(|(codes, _)| *codes.start());
    }

    /// The value for a code, and how far into its range the code lies.
    pub(super) fn get(&self, code: u32) -> Option<(&T, u32)> {
        self.singles.get(&code).map(|value| (value, 0)).or_else(|| {
            let started =
                &self.ranges[..self.ranges.partition_point(|(codes, _)| *codes.start() <= code)];
            let (codes, value) =
                started.iter().rev().take(RANGES_TRIED).find(|(codes, _)| codes.contains(&code))?;
            Some((value, code - codes.start()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_entry_is_read_and_bad_ones_cost_only_themselves() {
        let source = b"9 beginbfchar <01> <0041> stray <02> <42> <03> /eacute <04> <D835DC00> <05> <D800> endbfchar
            beginbfrange <10> <FFFFFFFF> <0061> <20> <21> [<00660069> <FB02>] <30> <31>";
        let cmap = CMap::parse(source, &Budget::new()).unwrap();
        let texts =
            [1, 2, 3, 4, 5, 6, 0x12, 0x20, 0x21].map(|code| cmap.text(code).unwrap_or("-".into()));
        assert_eq!(texts, ["A", "B", "é", "A", "-", "-", "c", "fi", "fl"]);
    }
}
