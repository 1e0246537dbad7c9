//! Decoding streams, at the cost of the document's budget.

use flate2::{Decompress, FlushDecompress, Status};
use lopdf::{DecompressError, Dictionary, Error, Object, Stream};

use super::Pdf;

pub(crate) struct Decoded {
    pub bytes: Vec<u8>,
    /// False if the data is corrupt, so that `bytes` is only its beginning.
    pub is_whole: bool,
}

impl Pdf<'_> {
    pub(crate) fn decode(&self, stream: &Stream) -> Option<Decoded> {
        self.decode_start(stream, usize::MAX)
    }

    /// Decodes at least the first `wanted` bytes of a stream.
    pub(crate) fn decode_start(&self, stream: &Stream, wanted: usize) -> Option<Decoded> {
        self.budget.check().ok()?;
        let allowed = self.budget.bytes_left();
        let resolved = |key| {
            self.list(&stream.dict, key).iter().filter_map(|item| self.resolve(item)).cloned()
        };
        let filters: Vec<_> = resolved(b"Filter").collect();
        let parameters: Vec<_> = resolved(b"DecodeParms").collect();
        let decoded = match &filters[..] {
            [] => Some(Decoded { bytes: stream.content.clone(), is_whole: true }),
            [Object::Name(filter)] if filter == b"FlateDecode" && parameters.is_empty() => {
                Some(inflate(&stream.content, wanted.min(allowed + 1)))
            }
            _ => {
                let dict = Dictionary::from_iter([
                    ("Filter", filters.into()),
                    ("DecodeParms", parameters.into()),
                ]);
                match Stream::new(dict, stream.content.clone())
                    .decompressed_content_with_limit(allowed)
                {
                    Ok(bytes) => Some(Decoded { bytes, is_whole: true }),
                    Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => {
                        return self.budget.spend_bytes(usize::MAX).ok().and(None);
                    }
                    Err(_) => None,
                }
            }
        };
        let produced = decoded.as_ref().map_or(0, |decoded| decoded.bytes.len());
        self.budget.spend_bytes(produced.max(stream.content.len().min(wanted))).ok()?;
        decoded
    }
}

/// Unlike lopdf's decoder, this one can stop early, and tells when the data is corrupt.
fn inflate(compressed: &[u8], limit: usize) -> Decoded {
    let mut decoder = Decompress::new(true);
    let mut bytes = Vec::new();
    while bytes.len() < limit {
        bytes.reserve_exact(bytes.len().max(5 * compressed.len() + 256).min(limit - bytes.len()));
        match decoder.decompress_vec(
            &compressed[decoder.total_in() as usize..],
            &mut bytes,
            FlushDecompress::None,
        ) {
            Err(_) => return Decoded { bytes, is_whole: false },
            // Some producers never mark the end, so input that just runs out is whole too.
            Ok(status) if status == Status::StreamEnd || bytes.len() < bytes.capacity() => break,
            Ok(_) => {}
        }
    }
    Decoded { bytes, is_whole: true }
}
