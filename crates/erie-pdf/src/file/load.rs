//! Opening a file: lopdf loads it, less what the [survey](super::survey) hid, which is then seen to here.

use lopdf::encryption::decrypt_object;
use lopdf::{
    DecompressError, Document, EncryptionState, Error, LoadOptions, Object, ObjectId, Stream,
};
use memchr::memmem;

use super::survey::{HIDDEN_ENCRYPT, HIDDEN_LENGTH, Survey};
use super::{PackedObjects, Pdf, packed};
use crate::limits::{Budget, Limit, MAX_INDEX_BYTES};
use crate::verdict::Fault;

/// Viewers look this far for the header.
const HEADER_WINDOW: usize = 1024;

/// How objects are found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Index {
    /// By the file's cross-reference table, if it parses.
    AsWritten,
    /// By scanning the file.
    Rebuilt,
}

impl<'a> Pdf<'a> {
    pub(crate) fn open(bytes: &[u8], index: Index, budget: &'a Budget) -> Result<Self, Fault> {
        let header = memmem::find(&bytes[..bytes.len().min(HEADER_WINDOW)], b"%PDF-");
        let bytes = &bytes
            [header.ok_or(if bytes.is_empty() { Fault::Empty } else { Fault::NoHeader })?..];
        let survey = Survey::of(bytes, budget)?;
        let options = LoadOptions {
            filter: Some(hide_object_streams),
            max_decompressed_size: Some(MAX_INDEX_BYTES / survey.index_streams.max(1)),
            force_reconstruct: index == Index::Rebuilt,
            ..LoadOptions::default()
        };
        let mut document = Document::load_mem_with_options(&survey.bytes, options).map_err(
            |error| match error {
                Error::Decompress(DecompressError::MemoryLimitExceeded { .. }) => {
                    Limit::IndexBytes.into()
                }
                _ => Fault::Corrupt,
            },
        )?;
        fill_unmeasured_streams(&mut document, bytes)?;
        decrypt(&mut document)?;
        let mut pdf = Self { document, packed: PackedObjects::default(), budget };
        pdf.packed = PackedObjects::index(&pdf);
        budget.check()?;
        Ok(pdf)
    }
}

/// Left alone, lopdf unpacks every object stream, with no limit on their sum.
///
/// It keeps a top-level object as it is changed in place, and only asks whether the result is `Some`.
fn hide_object_streams(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    if let Object::Stream(stream) = object
        && stream.dict.has_type(b"ObjStm")
    {
        stream.dict.set("Type", packed::HIDDEN_TYPE);
    }
    Some((id, Object::Null))
}

/// Reads the streams whose length lopdf did not know: by the stated length, or up to `endstream` if
/// that is wrong, absent or packed away.
fn fill_unmeasured_streams(document: &mut Document, bytes: &[u8]) -> Result<(), Fault> {
    const END: &[u8] = b"endstream";
    let mut extents = Vec::new();
    let mut room = bytes.len();
    for (&id, object) in &document.objects {
        let Object::Stream(Stream { dict, start_position: Some(start), .. }) = object else {
            continue;
        };
        let rest = bytes.get(*start..).unwrap_or_default();
        let stated = dict.get_deref(HIDDEN_LENGTH, document).and_then(Object::as_i64).ok();
        let stated = stated.and_then(|length| rest.split_at_checked(usize::try_from(length).ok()?));
        let data = match stated {
            Some((data, after)) if after.trim_ascii_start().starts_with(END) => data,
            _ => {
                let data = &rest[..memmem::find(rest, END).unwrap_or(rest.len())];
                let data = data.strip_suffix(b"\n").unwrap_or(data);
                data.strip_suffix(b"\r").unwrap_or(data)
            }
        };
        room = room.checked_sub(data.len()).ok_or(Fault::Corrupt)?;
        extents.push((id, data));
    }
    for (id, data) in extents {
        if let Some(Object::Stream(stream)) = document.objects.get_mut(&id)
            && stream.content.is_empty()
        {
            stream.set_content(data.to_vec());
        }
    }
    Ok(())
}

/// Decrypts with the empty password, which opens every file that has only an owner password.
fn decrypt(document: &mut Document) -> Result<(), Fault> {
    let id = match document.trailer.remove(HIDDEN_ENCRYPT) {
        None | Some(Object::Null) => return Ok(()),
        Some(Object::Reference(id)) => id,
        Some(direct) => document.add_object(direct),
    };
    document.trailer.set("Encrypt", id);
    document.authenticate_password("").map_err(|_| Fault::Locked)?;
    let state = EncryptionState::decode(document, "").map_err(|_| Fault::Locked)?;
    for (&id, object) in &mut document.objects {
        // An object that does not decrypt fails later, if it is ever needed.
        _ = decrypt_object(&state, id, object);
    }
    Ok(())
}
