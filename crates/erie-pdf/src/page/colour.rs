//! Colours, closely enough to tell whether one stands out from another (ISO 32000-1, 8.6).

use lopdf::{Dictionary, Object};

use crate::file::Pdf;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Rgb([f32; 3]);

impl Rgb {
    pub(super) const BLACK: Self = Self([0.0; 3]);
    pub(super) const WHITE: Self = Self([1.0; 3]);

    /// A device colour, whose space is plain from the number of components.
    pub(super) fn from_components(components: &[f32]) -> Option<Self> {
        let channels = match *components {
            [grey] => [grey; 3],
            [red, green, blue] => [red, green, blue],
            [cyan, magenta, yellow, black] => {
                [cyan, magenta, yellow].map(|ink| 1.0 - ink.max(0.0) - black.max(0.0))
            }
            _ => return None,
        };
        Some(Self(channels.map(|channel| channel.clamp(0.0, 1.0))))
    }

    /// The greatest difference in any channel, from 0 to 1.
    pub(super) fn contrast(self, other: Self) -> f32 {
        (0..3).map(|channel| (self.0[channel] - other.0[channel]).abs()).fold(0.0, f32::max)
    }

    /// This colour painted over `below`.
    pub(super) fn over(self, below: Self, alpha: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            alpha * self.0[channel] + (1.0 - alpha) * below.0[channel]
        }))
    }
}

/// A colour space, as the object that describes it. `None` is a device space.
#[derive(Clone, Copy, Default)]
pub(super) struct Space<'a>(pub Option<&'a Object>);

impl<'a> Space<'a> {
    /// The family's name, and the parameters that follow it.
    fn parts(self, pdf: &'a Pdf) -> (&'a [u8], [Option<&'a Object>; 3]) {
        let items = match self.0 {
            Some(Object::Array(items)) => items,
            other => other.map(std::slice::from_ref).unwrap_or_default(),
        };
        let [family, parameters @ ..] = [0, 1, 2, 3].map(|index| pdf.resolve(items.get(index)?));
        (family.and_then(|name| name.as_name().ok()).unwrap_or_default(), parameters)
    }

    pub(super) fn is_indexed(self, pdf: &Pdf) -> bool {
        self.parts(pdf).0 == b"Indexed"
    }

    /// Whether this is the colorant `None`, which paints nothing.
    pub(super) fn is_blank(self, pdf: &Pdf) -> bool {
        matches!(self.parts(pdf), (b"Separation", [Some(Object::Name(name)), ..]) if name == b"None")
    }

    pub(super) fn component_count(self, pdf: &Pdf) -> Option<usize> {
        match self.parts(pdf) {
            (b"DeviceGray" | b"CalGray" | b"Indexed" | b"Separation", _) => Some(1),
            (b"DeviceRGB" | b"CalRGB", _) => Some(3),
            (b"DeviceCMYK", _) => Some(4),
            (b"ICCBased", [Some(Object::Stream(profile)), ..]) => pdf
                .number(&profile.dict, b"N")
                .map(|count| count as usize)
                .filter(|count| (1..=4).contains(count)),
            _ => None,
        }
    }

    /// The colour, or `None` where it takes a renderer to know.
    pub(super) fn colour(self, pdf: &'a Pdf, components: &[f32]) -> Option<Rgb> {
        match (self.parts(pdf), components) {
            ((b"Indexed", [base, _, table]), &[index]) => {
                let base = Space(base);
                let count = base.component_count(pdf).filter(|_| !base.is_indexed(pdf))?;
                let entry = |table: &[u8]| {
                    let bytes = table.chunks(count).nth(index as usize)?;
                    base.colour(
                        pdf,
                        &bytes.iter().map(|&byte| f32::from(byte) / 255.0).collect::<Vec<_>>(),
                    )
                };
                match table? {
                    Object::Stream(stream) => entry(&pdf.decode_start(stream, 256 * count)?.bytes),
                    string => entry(string.as_str().ok()?),
                }
            }
            ((b"Separation", [_, _, Some(Object::Dictionary(function))]), &[tint]) => {
                interpolate(pdf, function, tint)
            }
            ((b"Separation" | b"DeviceN", _), tints) => {
                tints.iter().all(|&tint| tint < 0.05).then_some(Rgb::WHITE)
            }
            ((b"Lab", _), &[lightness, a, b]) if a.abs() + b.abs() < 10.0 => {
                Rgb::from_components(&[lightness / 100.0])
            }
            ((b"Lab" | b"Pattern" | b"Indexed", _), _) => None,
            _ => Rgb::from_components(components),
        }
    }
}

/// A tint by a function of type 2, which runs from one colour to another.
fn interpolate(pdf: &Pdf, function: &Dictionary, tint: f32) -> Option<Rgb> {
    let end = |key| Rgb::from_components(&pdf.numbers(pdf.list(function, key)));
    Some(end(b"C1")?.over(end(b"C0")?, tint.clamp(0.0, 1.0).powf(pdf.number(function, b"N")?)))
}
