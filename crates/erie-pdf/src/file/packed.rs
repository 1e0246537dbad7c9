//! The objects inside object streams (ISO 32000-1, 7.5.7), each parsed when first asked for.
//!
//! Most are links, bookmarks and tags, which reading text never touches.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::HashMap;
use lopdf::xref::XrefEntry;
use lopdf::{Object, ObjectStream, Stream, dictionary};

use super::Pdf;
use crate::lexer::Lexer;
use crate::limits::Budget;

/// The `/Type` that object streams are given so that lopdf leaves them packed.
pub(super) const HIDDEN_TYPE: &str = "PackedObjStm";

#[derive(Default)]
pub(super) struct PackedObjects {
    containers: Vec<Vec<u8>>,
    members: HashMap<u32, Member>,
}

struct Member {
    container: usize,
    bytes: Range<usize>,
    object: OnceCell<Option<Box<Object>>>,
}

impl PackedObjects {
    pub(super) fn index(pdf: &Pdf) -> Self {
        let mut packed = Self::default();
        for (&(number, _), object) in &pdf.document.objects {
            if let Object::Stream(stream) = object
                && stream.dict.has_type(HIDDEN_TYPE.as_bytes())
            {
                packed.add(pdf, number, stream);
            }
        }
        packed
    }

    fn add(&mut self, pdf: &Pdf, container_number: u32, stream: &Stream) -> Option<()> {
        let data = pdf.decode(stream)?.bytes;
        let first = pdf.number(&stream.dict, b"First")? as usize;
        let mut header =
            Lexer::new(data.get(..first)?).map_while(|token| token.number()).peekable();
        let mut next_pair =
            || Some((header.next()? as u32, first.saturating_add(header.next()? as usize)));
        let mut following = next_pair();
        while let Some((number, start)) = following {
            pdf.budget.spend_values(2).ok()?;
            following = next_pair();
            let end =
                following.map(|(_, next)| next).filter(|&next| next > start).unwrap_or(data.len());
            // A later revision may have replaced the object. A rebuilt index lists no packed objects.
            let is_current = match pdf.document.reference_table.get(number) {
                Some(XrefEntry::Compressed { container, .. }) => *container == container_number,
                Some(XrefEntry::Normal { .. }) => false,
                _ => true,
            };
            if is_current {
                let member = Member {
                    container: self.containers.len(),
                    bytes: start..end,
                    object: OnceCell::new(),
                };
                self.members.insert(number, member);
            }
        }
        self.containers.push(data);
        Some(())
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> {
        self.members.keys().copied()
    }

    pub(super) fn get(&self, number: u32, budget: &Budget) -> Option<&Object> {
        let member = self.members.get(&number)?;
        let source = || self.containers.get(member.container)?.get(member.bytes.clone());
        member.object.get_or_init(|| parse(source()?, budget).map(Box::new)).as_deref()
    }
}

/// lopdf's object parser is public only as the reader of object streams, so it gets a stream of one.
fn parse(source: &[u8], budget: &Budget) -> Option<Object> {
    const HEADER: &[u8] = b"1 0 ";
    budget.spend_bytes(source.len()).ok()?;
    budget.spend_values(Lexer::new(source).count()).ok()?;
    let stream = Stream::new(
        dictionary! { "N" => 1, "First" => HEADER.len() as i64 },
        [HEADER, source].concat(),
    );
    ObjectStream::new(&stream).ok()?.objects.into_values().next()
}
