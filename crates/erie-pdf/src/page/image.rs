//! Images, which matter only as what lies under or over text (ISO 32000-1, 8.9).

use foldhash::HashMap;
use lopdf::{Object, Stream};

use super::colour::{Rgb, Space};
use crate::file::{Pdf, identity};
use crate::geometry::Point;
use crate::lexer::{Lexer, Token, is_space};

/// Larger images are not decoded, and their colours stay unknown.
const MAX_SAMPLED_BYTES: usize = 4 << 20;
/// Nor are any once this many bytes of a document's images have been.
const MAX_SAMPLED_TOTAL: usize = 32 << 20;

/// Looks up single pixels, decoding an image when first asked about it.
pub(super) struct Sampler<'a> {
    pdf: &'a Pdf<'a>,
    pixels: HashMap<usize, Option<Vec<u8>>>,
    decoded_bytes: usize,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(pdf: &'a Pdf<'a>) -> Self {
        Self { pdf, pixels: HashMap::default(), decoded_bytes: 0 }
    }

    /// The colour at a point of the unit square, unless the image is large or needs a codec, as JPEG does.
    pub(super) fn colour(&mut self, image: &'a Stream, at: Point) -> Option<Rgb> {
        let pdf = self.pdf;
        let size = |key| {
            pdf.number(&image.dict, key)
                .map(|size| size as usize)
                .filter(|size| (1..1 << 15).contains(size))
        };
        let (width, height) = (size(b"Width")?, size(b"Height")?);
        let bits = size(b"BitsPerComponent").filter(|bits| 8 % bits == 0)?;
        let space = Space(pdf.get(&image.dict, b"ColorSpace"));
        let count = space.component_count(pdf)?;
        let row_bytes = (width * count * bits).div_ceil(8);
        let pixels = self.pixels(image, row_bytes * height)?;

        let column = ((at.x * width as f32) as usize).min(width - 1);
        let row = (((1.0 - at.y) * height as f32) as usize).min(height - 1);
        let top = u8::MAX >> (8 - bits);
        let ranges = pdf.numbers(pdf.list(&image.dict, b"Decode"));
        let default_range = [0.0, if space.is_indexed(pdf) { top.into() } else { 1.0 }];
        let component = |index: usize| {
            let bit = (column * count + index) * bits;
            let sample = pixels.get(row * row_bytes + bit / 8)? >> (8 - bits - bit % 8) & top;
            let [low, high] = ranges.as_chunks().0.get(index).unwrap_or(&default_range);
            Some(low + f32::from(sample) * (high - low) / f32::from(top))
        };
        space.colour(pdf, &(0..count).map(component).collect::<Option<Vec<_>>>()?)
    }

    /// How opaque the image is at a point, if that can be known.
    pub(super) fn alpha(&mut self, image: &'a Stream, at: Point) -> Option<f32> {
        let is_stencil = self.pdf.get(&image.dict, b"ImageMask") == Some(&Object::Boolean(true));
        match self.pdf.stream(&image.dict, b"SMask") {
            Some(mask) => Some(self.colour(mask, at)?.contrast(Rgb::BLACK)),
            None => (!is_stencil && !image.dict.has(b"Mask") && !image.dict.has(b"SMaskInData"))
                .then_some(1.0),
        }
    }

    fn pixels(&mut self, image: &Stream, bytes: usize) -> Option<&[u8]> {
        let decode = || {
            (bytes <= MAX_SAMPLED_BYTES && self.decoded_bytes + bytes <= MAX_SAMPLED_TOTAL)
                .then_some(())?;
            self.decoded_bytes += bytes;
            Some(self.pdf.decode_start(image, bytes)?.bytes)
        };
        self.pixels.entry(identity(image)).or_insert_with(decode).as_deref()
    }
}

/// An image that is written into the content stream.
pub(super) struct InlineImage {
    pub is_stencil: bool,
    pub stored_bytes: usize,
}

impl InlineImage {
    /// Passes over all that follows `BI`, up to and including `EI`.
    pub(super) fn skip(lexer: &mut Lexer) -> Self {
        let (mut width, mut height, mut bits, mut components) = (0, 0, 1, 1);
        let (mut is_stencil, mut is_filtered) = (false, false);
        let mut key: &[u8] = b"";
        for token in lexer.take_while(|token| *token != Token::Word(b"ID")) {
            match (key, token) {
                (b"W" | b"Width", Token::Number(number)) => width = number as usize,
                (b"H" | b"Height", Token::Number(number)) => height = number as usize,
                (b"BPC" | b"BitsPerComponent", Token::Number(number)) => {
                    bits = usize::from(number as u8)
                }
                (b"IM" | b"ImageMask", Token::Word(b"true")) => is_stencil = true,
                (b"CS" | b"ColorSpace", Token::Name(b"RGB" | b"DeviceRGB")) => components = 3,
                (b"CS" | b"ColorSpace", Token::Name(b"CMYK" | b"DeviceCMYK")) => components = 4,
                (_, Token::Name(b"F" | b"Filter")) => is_filtered = true,
                _ => {}
            }
            key = if let Token::Name(name) = token { name } else { b"" };
        }
        let data = lexer.rest();
        let raw_bytes = width.saturating_mul(bits * components).div_ceil(8).saturating_mul(height);
        let least = if is_filtered || raw_bytes >= data.len() { 0 } else { raw_bytes };
        let mut ends =
            memchr::memmem::find_iter(&data[least..], b"EI").map(|offset| least + offset);
        let stored_bytes =
            ends.find(|&end| is_followed_by_content(&data[end + 2..])).unwrap_or(data.len());
        lexer.skip_bytes(stored_bytes + 2);
        Self { is_stencil, stored_bytes }
    }
}

/// `EI` may occur in the data by chance. The real one is followed by a space and then operators.
fn is_followed_by_content(after: &[u8]) -> bool {
    let ahead = &after[..after.len().min(12)];
    let before_any_string = ahead.iter().take_while(|&&byte| byte != b'(');
    let is_plain = before_any_string
        .copied()
        .all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    ahead.first().is_none_or(|&byte| is_space(byte)) && is_plain
}
