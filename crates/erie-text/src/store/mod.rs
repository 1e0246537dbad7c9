//! The file that holds a trained model.
//!
//! | Bytes | Content |
//! |---|---|
//! | 8 | `ERIEMODL` |
//! | 4 | The format's version |
//! | 8 | The length of the body |
//! | 4 | The body's CRC-32 |
//! | the rest | The body: the model's kind, then its own fields |
//!
//! Numbers are little-endian. The version covers every kind's fields and the way texts become terms.

mod fields;

use std::io::{Read, Write};

pub use fields::{Decoder, Encoder, MAX_NESTING};

use crate::{ModelError, TrainedModel};

const MAGIC: [u8; 8] = *b"ERIEMODL";
const VERSION: u32 = 1;

/// A kind of trained model that [`load_model`] can read.
#[derive(Debug, Clone, Copy)]
pub struct ModelKind {
    /// What [`TrainedModel::kind`] returns.
    pub name: &'static str,
    /// Reads what [`TrainedModel::encode`] wrote.
    pub decode: fn(&mut Decoder) -> Result<Box<dyn TrainedModel>, ModelError>,
}

/// Writes a trained model of any kind.
pub fn save_model(model: &dyn TrainedModel, mut out: impl Write) -> Result<(), ModelError> {
    let body = Encoder::body_of(model)?;
    out.write_all(&MAGIC)?;
    out.write_all(&VERSION.to_le_bytes())?;
    out.write_all(&(body.len() as u64).to_le_bytes())?;
    out.write_all(&crc32fast::hash(&body).to_le_bytes())?;
    out.write_all(&body)?;
    Ok(out.flush()?)
}

/// Reads a trained model of one of `kinds`, or a blend of them.
///
/// Memory grows with the bytes that are really there, whatever sizes the file claims.
pub fn load_model(
    mut input: impl Read,
    kinds: &[ModelKind],
) -> Result<Box<dyn TrainedModel>, ModelError> {
    let start = read_up_to(&mut input, MAGIC.len() as u64)?;
    if !MAGIC.starts_with(&start) {
        return Err(ModelError::Foreign);
    }
    match u32::from_le_bytes(read_field(&mut input)?) {
        0 => return Err(ModelError::Corrupt("it has no version")),
        VERSION => {}
        found => return Err(ModelError::Newer { found, supported: VERSION }),
    }
    let length = u64::from_le_bytes(read_field(&mut input)?);
    let checksum = u32::from_le_bytes(read_field(&mut input)?);
    let body = read_up_to(&mut input, length)?;
    if (body.len() as u64) < length {
        return Err(ModelError::Truncated);
    }
    if crc32fast::hash(&body) != checksum {
        return Err(ModelError::Corrupt("its checksum is wrong"));
    }
    Decoder::model_in(&body, kinds)
}

fn read_up_to(input: impl Read, limit: u64) -> Result<Vec<u8>, ModelError> {
    let mut bytes = Vec::new();
    input.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_field<const N: usize>(input: impl Read) -> Result<[u8; N], ModelError> {
    read_up_to(input, N as u64)?.try_into().map_err(|_| ModelError::Truncated)
}
