//! NumPy's `.npy` format: a magic string, a version, a Python dictionary of `descr`, `fortran_order` and
//! `shape`, and then the bare numbers. They go straight to their final place, in parallel.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use erie_core::{PaperId, Scores};
use rayon::prelude::*;

use crate::{Fault, FormatError};

const MAGIC: &[u8] = b"\x93NUMPY";
const NATIVE: &str = if cfg!(target_endian = "big") { ">f4" } else { "<f4" };

pub(super) fn write(out: &mut dyn Write, scores: &Scores) -> io::Result<()> {
    let (papers, reviewers) = (scores.papers(), scores.reviewers());
    let header = format!(
        "{{'descr': '{NATIVE}', 'fortran_order': False, 'shape': ({papers}, {reviewers}), }}"
    );
    // Version 1.0 and 118 bytes of header, which aligns the numbers at 128.
    out.write_all(&[MAGIC, &[1, 0, 118, 0], format!("{header:117}\n").as_bytes()].concat())?;
    let mut row = vec![0.0; reviewers];
    (0..papers).try_for_each(|paper| {
        scores.row(PaperId::new(paper)).copy_to(&mut row, 0.0);
        out.write_all(bytemuck::cast_slice(&row))
    })
}

/// The matrix, one paper after another.
pub(super) fn read(path: &Path, papers: usize, reviewers: usize) -> Result<Vec<f32>, FormatError> {
    const LONGEST_HEADER: u64 = 1 << 16;
    let failed = FormatError::reading(path);
    let (file, mut start) = (File::open(path).map_err(&failed)?, Vec::new());
    let size = file.metadata().map_err(&failed)?.len();
    file.take(LONGEST_HEADER).read_to_end(&mut start).map_err(&failed)?;
    let layout = Layout::parse(&start).map_err(|fault| fault.in_file(path))?;
    if layout.shape != [papers, reviewers] {
        return Err(Fault::WrongShape { found: layout.shape, papers, reviewers }.in_file(path));
    }
    if size < layout.position(papers * reviewers) {
        return Err(malformed("it is cut short").in_file(path));
    }
    let mut values = vec![0.0; papers * reviewers];
    if layout.by_column && !values.is_empty() {
        layout.fill_transposed(path, reviewers, &mut values).map_err(failed)?;
    } else {
        layout.fill(path, 0, &mut values).map_err(failed)?;
    }
    Ok(values)
}

type Convert = fn(&[u8], &mut [f32]);

struct Layout {
    /// Where the numbers start.
    offset: usize,
    /// The bytes in a number.
    width: usize,
    /// `None` if the numbers are already what memory holds.
    convert: Option<Convert>,
    by_column: bool,
    shape: Vec<usize>,
}

impl Layout {
    fn parse(start: &[u8]) -> Result<Self, Fault> {
        let (length, rest) = match start.strip_prefix(MAGIC) {
            Some([1, _, a, b, rest @ ..]) => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
            Some([2 | 3, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
            _ => return Err(malformed("it does not start as numpy.save's files do")),
        };
        let header = rest.get(..length as usize).ok_or_else(|| malformed("it is cut short"))?;
        let text = String::from_utf8_lossy(header).replace([' ', '\'', '"'], "");
        let entry = |key: &str, end: &[char]| {
            let value = text.split_once(key).and_then(|(_, rest)| rest.split(end).next());
            value.ok_or_else(|| malformed("its header is damaged"))
        };
        let kind = entry("descr:", &[',', '}'])?;
        let (width, convert) = converter(kind).ok_or_else(|| {
            malformed(format!("it holds {kind:?}, where float32, float64 or integers are needed"))
        })?;
        let sizes = entry("shape:(", &[')'])?.split_terminator(',').map(str::parse);
        Ok(Self {
            offset: start.len() - rest.len() + header.len(),
            width,
            convert: (kind != NATIVE).then_some(convert),
            by_column: entry("fortran_order:", &[',', '}'])? == "True",
            shape: sizes
                .collect::<Result<_, _>>()
                .map_err(|_| malformed("its shape is damaged"))?,
        })
    }

    fn position(&self, index: usize) -> u64 {
        self.offset as u64 + index as u64 * self.width as u64
    }

    /// Fills `out` with the file's numbers from the one at `first` on.
    fn fill(&self, path: &Path, first: usize, out: &mut [f32]) -> io::Result<()> {
        const CHUNK: usize = 1 << 18;
        out.par_chunks_mut(CHUNK).enumerate().try_for_each_init(Vec::new, |raw, (chunk, out)| {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(self.position(first + chunk * CHUNK)))?;
            let Some(convert) = self.convert else {
                return file.read_exact(bytemuck::cast_slice_mut(out));
            };
            raw.resize(out.len() * self.width, 0);
            file.read_exact(raw).map(|()| convert(raw, out))
        })
    }

    /// Reads a few columns at a time, so that each row gets whole cache lines.
    fn fill_transposed(&self, path: &Path, columns: usize, out: &mut [f32]) -> io::Result<()> {
        const BAND: usize = 128;
        let rows = out.len() / columns;
        let mut band = Vec::new();
        for left in (0..columns).step_by(BAND) {
            band.resize(rows * BAND.min(columns - left), 0.0);
            self.fill(path, left * rows, &mut band)?;
            out.par_chunks_mut(columns).enumerate().for_each(|(row, values)| {
                for (value, column) in values[left..].iter_mut().zip(band.chunks_exact(rows)) {
                    *value = column[row];
                }
            });
        }
        Ok(())
    }
}

/// The width of the type that NumPy calls `kind`, and its conversion.
fn converter(kind: &str) -> Option<(usize, Convert)> {
    let (order, name) = kind.split_at_checked(1)?;
    let big_endian = order == ">" || order == "=" && cfg!(target_endian = "big");
    macro_rules! from {
        ($number:ty) => {
            if big_endian { from!($number, from_be_bytes) } else { from!($number, from_le_bytes) }
        };
        ($number:ty, $decode:ident) => {{
            let convert: Convert = |raw, out| {
                for (value, bytes) in out.iter_mut().zip(raw.as_chunks().0) {
                    *value = <$number>::$decode(*bytes) as f32;
                }
            };
            (size_of::<$number>(), convert)
        }};
    }
    Some(match name {
        "f4" => from!(f32),
        "f8" => from!(f64),
        "i1" => from!(i8),
        "i2" => from!(i16),
        "i4" => from!(i32),
        "i8" => from!(i64),
        "u1" | "b1" => from!(u8),
        "u2" => from!(u16),
        "u4" => from!(u32),
        "u8" => from!(u64),
        _ => return None,
    })
}

fn malformed(cause: impl ToString) -> Fault {
    Fault::malformed("a NumPy matrix", cause)
}
