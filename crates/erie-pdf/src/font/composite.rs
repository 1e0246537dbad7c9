//! Type 0 fonts, whose codes of one to four bytes select glyphs by CID (ISO 32000-1, 9.7).

use std::cell::OnceCell;
use std::sync::{Arc, LazyLock, Mutex};

use foldhash::HashMap;
use hayro_cmap::{BfString, CMapName, CidFamily, load_embedded};
use lopdf::{Dictionary, Object};

use super::cmap::{CMap, CodeMap, CodeSpace};
use super::glyph::tidy;
use super::program::TrueType;
use crate::file::Pdf;

/// Families whose glyphs 3 to 97 are printable ASCII in order. Word subsets them without renumbering.
const IN_ASCII_ORDER: [&str; 3] = ["Arial", "TimesNewRoman", "CourierNew"];

pub(super) struct Composite<'a> {
    pdf: &'a Pdf<'a>,
    descendant: &'a Dictionary,
    embedded: CMap,
    predefined: Option<Arc<hayro_cmap::CMap>>,
    widths: CodeMap<f32>,
    /// The program, and the table from CIDs to its glyphs.
    true_type: OnceCell<Option<(TrueType, Option<Vec<u8>>)>>,
}

impl<'a> Composite<'a> {
    pub(super) fn new(pdf: &'a Pdf, font: &'a Dictionary) -> Self {
        let descendant = pdf
            .list(font, b"DescendantFonts")
            .first()
            .and_then(|item| pdf.resolve(item)?.as_dict().ok());
        let descendant = descendant.unwrap_or(font);
        let mut embedded = super::embedded_cmap(pdf, font, b"Encoding").unwrap_or_default();
        let name =
            pdf.name(font, b"Encoding").or(embedded.base.as_deref()).unwrap_or_default().to_vec();
        embedded.is_vertical |= name.ends_with(b"V");
        let predefined = predefined(CMapName::from_bytes(&name));
        let bases = std::iter::successors(predefined.as_deref(), |cmap| cmap.base());
        embedded.code_spaces.extend(bases.flat_map(|cmap| cmap.codespace_ranges()).map(|space| {
            CodeSpace { length: space.byte_len().into(), low: space.low(), high: space.high() }
        }));
        let widths = widths(pdf, descendant).unwrap_or_default();
        Self { pdf, descendant, embedded, predefined, widths, true_type: OnceCell::new() }
    }

    pub(super) fn is_vertical(&self) -> bool {
        self.embedded.is_vertical
    }

    /// The length of the code that `bytes` begins with.
    pub(super) fn code_length(&self, bytes: &[u8]) -> usize {
        let space = self.embedded.code_spaces.iter().find(|space| space.begins(bytes));
        space.map_or(bytes.len().min(2), |space| space.length)
    }

    pub(super) fn cid(&self, code: u32, length: usize) -> u32 {
        let predefined = || self.predefined.as_ref()?.lookup_cid_code(code, length as u8);
        self.embedded.cid(code).or_else(predefined).unwrap_or(code)
    }

    pub(super) fn width(&self, cid: u32) -> f32 {
        let stated = self
            .widths
            .get(cid)
            .map(|(width, _)| *width)
            .or_else(|| self.pdf.number(self.descendant, b"DW"));
        stated.filter(|_| !self.is_vertical()).map_or(1.0, |width| width / 1000.0)
    }

    pub(super) fn text(&self, cid: u32) -> Option<String> {
        self.text_by_collection(cid).or_else(|| self.text_by_program(cid)).or_else(|| {
            let name = super::base_name(self.pdf, self.descendant).replace(' ', "");
            let is_ordered = IN_ASCII_ORDER.iter().any(|family| name.starts_with(family));
            tidy((is_ordered && (3..=97).contains(&cid)).then(|| char::from(cid as u8 + 29)))
        })
    }

    /// Adobe's Chinese, Japanese and Korean collections give each CID a meaning.
    fn text_by_collection(&self, cid: u32) -> Option<String> {
        let info = self.pdf.dict(self.descendant, b"CIDSystemInfo")?;
        let ordering = self.pdf.get(info, b"Ordering")?.as_str().ok()?;
        let table = predefined(CidFamily::from_registry_ordering(b"Adobe", ordering).ucs2_cmap()?)?;
        match table.lookup_bf_string(cid)? {
            BfString::Char(c) => tidy([c]),
            BfString::String(text) => tidy(text.chars()),
        }
    }

    fn text_by_program(&self, cid: u32) -> Option<String> {
        let pdf = self.pdf;
        let (program, glyphs) = self
            .true_type
            .get_or_init(|| {
                let program = TrueType::open(pdf, pdf.dict(self.descendant, b"FontDescriptor")?)?;
                let glyphs = pdf
                    .stream(self.descendant, b"CIDToGIDMap")
                    .and_then(|stream| pdf.decode(stream));
                Some((program, glyphs.map(|decoded| decoded.bytes)))
            })
            .as_ref()?;
        program.text_of_glyph(match glyphs {
            Some(glyphs) => u16::from_be_bytes(*glyphs.as_chunks().0.get(cid as usize)?),
            None => cid.try_into().ok()?,
        })
    }
}

/// One of the CMaps that PDF defines, other than the identities. Each is unpacked once in a process.
fn predefined(name: CMapName) -> Option<Arc<hayro_cmap::CMap>> {
    static UNPACKED: LazyLock<Mutex<HashMap<Vec<u8>, Arc<hayro_cmap::CMap>>>> =
        LazyLock::new(Mutex::default);
    if matches!(name, CMapName::IdentityH | CMapName::IdentityV | CMapName::Custom(_)) {
        return None;
    }
    let mut unpacked = UNPACKED.lock().ok()?;
    if !unpacked.contains_key(name.to_bytes()) {
        let cmap = hayro_cmap::CMap::parse(load_embedded(name)?, load_embedded)?;
        unpacked.insert(name.to_bytes().to_vec(), Arc::new(cmap));
    }
    unpacked.get(name.to_bytes()).cloned()
}

/// Reads `/W`, whose entries are `first [width ...]` or `first last width`.
fn widths(pdf: &Pdf, descendant: &Dictionary) -> Option<CodeMap<f32>> {
    let mut widths = CodeMap::default();
    let mut items = pdf.list(descendant, b"W").iter().filter_map(|item| pdf.resolve(item));
    while let (Some(first), Some(second)) = (items.next(), items.next()) {
        let first = first.as_float().ok()? as u32;
        if let Object::Array(each) = second {
            pdf.budget.spend_operators(each.len()).ok()?;
            (first..=u32::MAX)
                .zip(pdf.numbers(each))
                .for_each(|(cid, width)| widths.insert(cid..=cid, width));
        } else {
            widths.insert(first..=second.as_float().ok()? as u32, items.next()?.as_float().ok()?);
        }
    }
    widths.sort();
    Some(widths)
}
