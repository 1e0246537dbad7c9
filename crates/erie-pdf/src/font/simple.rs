//! Fonts with one byte to a glyph: Type 1, TrueType and Type 3 (ISO 32000-1, 9.6).

use std::cell::OnceCell;

use foldhash::HashMap;
use lopdf::{Dictionary, Object};

use super::names::{self, Encoding, TexLayout};
use super::program::{self, TrueType};
use super::standard::StandardFont;
use crate::file::Pdf;

/// About the mean width of a text font's glyphs, in ems.
const TYPICAL_WIDTH: f32 = 0.55;

pub(super) struct Simple<'a> {
    pdf: &'a Pdf<'a>,
    descriptor: Option<&'a Dictionary>,
    subtype: &'a [u8],
    standard: StandardFont,
    base_encoding: Option<Encoding>,
    differences: HashMap<u8, &'a [u8]>,
    built_in: OnceCell<Option<HashMap<u8, Vec<u8>>>>,
    true_type: OnceCell<Option<TrueType>>,
    first_code: usize,
    widths: Vec<f32>,
    /// From the units of `widths` to text space.
    scale: f32,
}

impl<'a> Simple<'a> {
    pub(super) fn new(pdf: &'a Pdf, font: &'a Dictionary) -> Self {
        let subtype = pdf.name(font, b"Subtype").unwrap_or_default();
        let encoding = pdf.dict(font, b"Encoding");
        let base_encoding =
            encoding.map_or(pdf.name(font, b"Encoding"), |dict| pdf.name(dict, b"BaseEncoding"));
        let matrix = pdf.array::<6>(font, b"FontMatrix").filter(|_| subtype == b"Type3");
        let widths = pdf.list(font, b"Widths");
        Self {
            pdf,
            descriptor: pdf.dict(font, b"FontDescriptor"),
            subtype,
            standard: StandardFont::like(&super::base_name(pdf, font)),
            base_encoding: base_encoding.and_then(Encoding::named),
            differences: encoding.map(|dict| differences(pdf, dict)).unwrap_or_default(),
            built_in: OnceCell::new(),
            true_type: OnceCell::new(),
            first_code: pdf.number(font, b"FirstChar").unwrap_or(0.0) as usize,
            widths: pdf.numbers(&widths[..widths.len().min(256)]),
            scale: matrix.map_or(0.001, |[scale, ..]| scale),
        }
    }

    /// The height of an em at font size 1. A Type 3 font may use any units, so its widths have to tell.
    pub(super) fn em(&self) -> f32 {
        let drawn = self.widths.iter().filter(|&&width| width != 0.0);
        let mean = (drawn.clone().sum::<f32>() * self.scale / drawn.count() as f32).abs();
        if self.subtype == b"Type3" && mean.is_normal() && !(0.3..1.2).contains(&mean) {
            mean / TYPICAL_WIDTH
        } else {
            1.0
        }
    }

    pub(super) fn width(&self, code: u8, text: Option<&str>) -> f32 {
        let width = if self.widths.is_empty() {
            text.and_then(|text| self.standard.width(text)).unwrap_or(1000.0 * TYPICAL_WIDTH)
        } else {
            self.stated_width(code)
                .or_else(|| self.pdf.number(self.descriptor?, b"MissingWidth"))
                .unwrap_or(0.0)
        };
        width * self.scale
    }

    fn stated_width(&self, code: u8) -> Option<f32> {
        self.widths.get(usize::from(code).checked_sub(self.first_code)?).copied()
    }

    pub(super) fn text(&self, code: u8) -> Option<String> {
        if let Some(name) = self.differences.get(&code) {
            return self.text_of_name(name, code);
        }
        match (self.base_encoding, self.subtype) {
            (_, b"Type3") => self.text_of_number(code),
            (_, b"TrueType") | (Some(_), _) if self.standard.is_pictorial() => {
                self.standard.text(code)
            }
            (Some(encoding), _) => encoding.text(code),
            (None, b"TrueType") => {
                let program =
                    self.true_type.get_or_init(|| TrueType::open(self.pdf, self.descriptor?));
                program
                    .as_ref()
                    .and_then(|font| font.text_of_code(code))
                    .or_else(|| Encoding::WinAnsi.text(code))
            }
            (None, _) => match self
                .built_in
                .get_or_init(|| program::built_in_encoding(self.pdf, self.descriptor?))
            {
                Some(names) if names.contains_key(&code) => self.text_of_name(&names[&code], code),
                _ if self.standard.is_pictorial() => self.standard.text(code),
                _ => Encoding::Standard.text(code),
            },
        }
    }

    /// dvips names a bitmap glyph by its code plus 360, in base 36. Ghostscript takes the chance names `AE` and `CR`
    /// at their word, and so maps the ligature ffi to Æ and the letter c to a line end.
    pub(super) fn has_serial_name(&self, code: u8) -> bool {
        let number = |name| u16::from_str_radix(str::from_utf8(name).ok()?, 36).ok();
        self.subtype == b"Type3"
            && self.differences.get(&code).and_then(|name| number(name))
                == Some(u16::from(code) + 360)
    }

    fn text_of_name(&self, name: &[u8], code: u8) -> Option<String> {
        let is_bitmap = self.subtype == b"Type3";
        let is_serial = self.has_serial_name(code);
        // pdfTeX's `a65` is a number everywhere but in Zapf Dingbats.
        let is_number = matches!(name, [b'a', b'0'..=b'9', ..]) && !self.standard.is_pictorial();
        match names::text_of(name).filter(|_| !is_serial && !is_number) {
            Some(text) => Some(text),
            None if self.standard.is_pictorial() => None,
            None if is_serial || name == b".notdef" => self.text_of_number(code),
            None => self.text_of_number(
                names::number_in(name, code).or((is_bitmap || name.len() <= 2).then_some(code))?,
            ),
        }
    }

    /// A guess at a glyph known only by its number. If it is wrong, the font is later found to be garbled.
    fn text_of_number(&self, number: u8) -> Option<String> {
        if self.subtype != b"Type3" && number >= b' ' {
            return Encoding::WinAnsi.text(number);
        }
        TexLayout::of(|code| self.stated_width(code).is_some_and(|width| width != 0.0)).text(number)
    }
}

fn differences<'a>(pdf: &'a Pdf, encoding: &'a Dictionary) -> HashMap<u8, &'a [u8]> {
    let mut names = HashMap::default();
    let mut code = 0;
    for item in pdf.list(encoding, b"Differences").iter().filter_map(|item| pdf.resolve(item)) {
        match item {
            Object::Integer(next) => code = *next,
            Object::Name(name) => {
                names.extend(u8::try_from(code).ok().zip(Some(&name[..name.len().min(127)])));
                code = code.saturating_add(1);
            }
            _ => {}
        }
    }
    names
}
