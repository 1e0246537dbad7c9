//! From the bytes of a string to glyphs, each with its text and width.
//!
//! A glyph's text comes from the first source that has any: the `ToUnicode` map, the encoding or character
//! collection, the embedded program, and last a guess from its number. Each code is worked out once.

mod cmap;
mod composite;
mod glyph;
mod names;
mod program;
mod simple;
mod standard;

use foldhash::HashMap;
use lopdf::Dictionary;

use crate::file::Pdf;
use cmap::CMap;
use composite::Composite;
pub(crate) use glyph::{Glyph, Kind, UNKNOWN, combining_form};
use simple::Simple;

pub(crate) struct Font<'a> {
    source: Source<'a>,
    /// The height of an em at font size 1.
    pub em: f32,
    by_byte: Vec<Option<Glyph>>,
    by_code: HashMap<u32, Glyph>,
}

struct Source<'a> {
    to_unicode: Option<CMap>,
    family: Family<'a>,
}

enum Family<'a> {
    Simple(Simple<'a>),
    Composite(Composite<'a>),
    /// The file names a font that it does not hold.
    Missing,
}

impl<'a> Font<'a> {
    pub(crate) fn new(pdf: &'a Pdf, font: Option<&'a Dictionary>) -> Self {
        let family = match font {
            Some(font) if pdf.name(font, b"Subtype") == Some(b"Type0") => {
                Family::Composite(Composite::new(pdf, font))
            }
            Some(font) => Family::Simple(Simple::new(pdf, font)),
            None => Family::Missing,
        };
        let em = if let Family::Simple(simple) = &family { simple.em() } else { 1.0 };
        let to_unicode = font.and_then(|font| embedded_cmap(pdf, font, b"ToUnicode"));
        Self {
            source: Source { to_unicode, family },
            em,
            by_byte: vec![None; 256],
            by_code: HashMap::default(),
        }
    }

    pub(crate) fn is_vertical(&self) -> bool {
        matches!(&self.source.family, Family::Composite(composite) if composite.is_vertical())
    }

    pub(crate) fn is_missing(&self) -> bool {
        matches!(self.source.family, Family::Missing)
    }

    /// The glyph that `bytes` begins with, and the length of its code.
    #[inline]
    pub(crate) fn first_glyph(&mut self, bytes: &[u8]) -> Option<(&Glyph, usize)> {
        let &first = bytes.first()?;
        let length = if let Family::Composite(font) = &self.source.family {
            font.code_length(bytes)
        } else {
            1
        };
        let glyph = if length == 1 {
            self.by_byte[usize::from(first)]
                .get_or_insert_with(|| self.source.glyph(first.into(), 1))
        } else {
            let code = cmap::code(&bytes[..length]);
            self.by_code.entry(code).or_insert_with(|| self.source.glyph(code, length))
        };
        Some((glyph, length))
    }
}

impl Source<'_> {
    #[cold]
    fn glyph(&self, code: u32, length: usize) -> Glyph {
        let mapped = self.to_unicode.as_ref().and_then(|cmap| cmap.text(code));
        match &self.family {
            Family::Simple(font) => {
                let text = mapped
                    .filter(|_| !font.has_serial_name(code as u8))
                    .or_else(|| font.text(code as u8));
                let width = font.width(code as u8, text.as_deref());
                Glyph::new(text, width)
            }
            Family::Composite(font) => {
                let cid = font.cid(code, length);
                Glyph::new(mapped.or_else(|| font.text(cid)), font.width(cid))
            }
            Family::Missing => Glyph::new(names::Encoding::WinAnsi.text(code as u8), 0.5),
        }
    }
}

fn embedded_cmap(pdf: &Pdf, font: &Dictionary, key: &[u8]) -> Option<CMap> {
    CMap::parse(&pdf.decode(pdf.stream(font, key)?)?.bytes, pdf.budget).ok()
}

/// A font's name, without the `ABCDEF+` that marks a subset.
fn base_name(pdf: &Pdf, font: &Dictionary) -> String {
    let name = pdf.name(font, b"BaseFont").unwrap_or_default();
    let name = if name.get(6) == Some(&b'+') { &name[7..] } else { name };
    String::from_utf8_lossy(&name[..name.len().min(127)]).into_owned()
}
