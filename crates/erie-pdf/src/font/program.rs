//! What an embedded font program knows of its glyphs' meanings. It is opened only when the PDF is silent.

use foldhash::HashMap;
use lopdf::Dictionary;
use read_fonts::ps::cff::CffFontRef;
use read_fonts::types::{GlyphId, GlyphId16, Tag};
use read_fonts::{FontRef, TableProvider};

use super::glyph::tidy;
use super::names;
use crate::file::Pdf;
use crate::lexer::{Lexer, Token};

/// The clear text that opens a Type 1 program, encoding included, fits in this.
const TYPE1_HEADER_BYTES: usize = 16 << 10;
/// A `cmap` table can claim billions of entries in a few bytes.
const MAX_CMAP_ENTRIES: usize = 1 << 16;

/// The built-in encoding of a simple font: glyph names by code. `None` if the program has none of its own.
pub(super) fn built_in_encoding(
    pdf: &Pdf,
    descriptor: &Dictionary,
) -> Option<HashMap<u8, Vec<u8>>> {
    if let Some(stream) = pdf.stream(descriptor, b"FontFile") {
        let clear_text = pdf.number(&stream.dict, b"Length1").map(|length| length as usize);
        let wanted = clear_text.filter(|&length| length > 100).unwrap_or(TYPE1_HEADER_BYTES);
        return type1_encoding(&pdf.decode_start(stream, wanted)?.bytes);
    }
    let program = pdf.decode(pdf.stream(descriptor, b"FontFile3")?)?.bytes;
    let wrapped = FontRef::new(&program).ok().and_then(|font| font.table_data(Tag::new(b"CFF ")));
    cff_encoding(wrapped.map_or(&program, |table| table.as_bytes()))
}

/// Reads the `dup 65 /A put` lines that follow `/Encoding`.
fn type1_encoding(program: &[u8]) -> Option<HashMap<u8, Vec<u8>>> {
    let mut names = HashMap::default();
    let mut code = None;
    for token in Lexer::new(&program[memchr::memmem::find(program, b"/Encoding")?..]) {
        match (code.take(), token) {
            (_, Token::Word(b"def" | b"eexec")) => break,
            (Some(code), Token::Name(name)) if name != b".notdef" => {
                _ = names.insert(code, name.to_vec())
            }
            (_, Token::Number(number)) => code = Some(number as u8),
            // PostScript's `8#101` lexes as the number 8 and a word.
            (Some(8), Token::Word([b'#', digits @ ..])) => {
                code = str::from_utf8(digits)
                    .ok()
                    .and_then(|digits| u8::from_str_radix(digits, 8).ok());
            }
            _ => {}
        }
    }
    (!names.is_empty()).then_some(names)
}

fn cff_encoding(program: &[u8]) -> Option<HashMap<u8, Vec<u8>>> {
    let font = CffFontRef::new_cff(program, 0, None).ok()?;
    let encoding = font.encoding()?;
    let name = |code| {
        let glyph = encoding.map(code).filter(|&glyph| glyph != GlyphId::NOTDEF)?;
        font.string(encoding.charset().string_id(glyph)?).filter(|name| name.len() < 128)
    };
    Some((0..=u8::MAX).filter_map(|code| Some((code, name(code)?.to_vec()))).collect())
}

/// A TrueType or OpenType program, with its Unicode table turned round.
pub(super) struct TrueType {
    program: Vec<u8>,
    characters: HashMap<GlyphId, char>,
}

impl TrueType {
    pub(super) fn open(pdf: &Pdf, descriptor: &Dictionary) -> Option<Self> {
        let stream = pdf
            .stream(descriptor, b"FontFile2")
            .or_else(|| pdf.stream(descriptor, b"FontFile3"))?;
        let program = pdf.decode(stream)?.bytes;
        let mut characters = HashMap::default();
        if let Ok(cmap) = FontRef::new(&program).ok()?.cmap()
            && let Some((_, record, table)) = cmap.best_subtable()
            && !record.is_symbol()
            && !record.is_mac_roman()
        {
            for (code, glyph) in table.iter().take(MAX_CMAP_ENTRIES) {
                pdf.budget.spend_operators(1).ok()?;
                characters.entry(glyph).or_insert(char::from_u32(code).unwrap_or(super::UNKNOWN));
            }
        }
        Some(Self { program, characters })
    }

    pub(super) fn text_of_glyph(&self, glyph: u16) -> Option<String> {
        let by_name =
            || FontRef::new(&self.program).ok()?.post().ok()?.glyph_name(GlyphId16::new(glyph));
        let character = self.characters.get(&glyph.into()).copied().filter(|_| glyph != 0);
        tidy(character).or_else(|| names::text_of(by_name()?.as_bytes()))
    }

    /// The text for a code of a symbolic font, which goes through the Mac or the symbol table (9.6.6.4).
    pub(super) fn text_of_code(&self, code: u8) -> Option<String> {
        let cmap = FontRef::new(&self.program).ok()?.cmap().ok()?;
        let records = cmap
            .encoding_records()
            .iter()
            .filter(|record| record.is_symbol() || record.is_mac_roman());
        let glyph = records.take(2).find_map(|record| {
            let table = record.subtable(cmap.offset_data()).ok()?;
            table.map_codepoint(0xf000 + u32::from(code)).or_else(|| table.map_codepoint(code))
        })?;
        self.text_of_glyph(glyph.to_u32() as u16)
    }
}
