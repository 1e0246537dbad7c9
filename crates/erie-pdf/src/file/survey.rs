//! One quick pass over everything outside the streams, before lopdf spends memory on it.
//!
//! It refuses a file that would not fit, and hides two keys from lopdf by a change of case, which moves no
//! offset. An indirect `/Length` is hidden because lopdf follows chains of them until the stack overflows.
//! `/Encrypt` is hidden because lopdf takes one that is not a reference for a lock.

use std::borrow::Cow;

use memchr::memmem;

use crate::lexer::{Lexer, Token};
use crate::limits::Budget;
use crate::verdict::Fault;

pub(super) const HIDDEN_ENCRYPT: &[u8] = b"encrypt";
pub(super) const HIDDEN_LENGTH: &[u8] = b"length";

pub(super) struct Survey<'a> {
    /// The file, with the keys hidden.
    pub bytes: Cow<'a, [u8]>,
    /// How many cross-reference streams there are to inflate.
    pub index_streams: usize,
    /// Streams that claim far more bytes than the file has must overlap, and each would be copied.
    stream_room: usize,
}

impl<'a> Survey<'a> {
    pub(super) fn of(bytes: &'a [u8], budget: &Budget) -> Result<Self, Fault> {
        let mut survey =
            Self { bytes: Cow::Borrowed(bytes), index_streams: 0, stream_room: 4 * bytes.len() };
        // Starting afresh at each `obj` reaches every object, however broken the one before it is.
        let mut start = 0;
        for end in memmem::find_iter(bytes, b"obj").chain([bytes.len()]) {
            survey.visit(&bytes[start..end], end, budget)?;
            start = end;
        }
        Ok(survey)
    }

    fn visit(&mut self, section: &[u8], section_end: usize, budget: &Budget) -> Result<(), Fault> {
        let mut lexer = Lexer::new(section);
        let mut has_field_widths = false;
        while let Some(token) = lexer.next() {
            budget.spend_values(1)?;
            let end = section_end - lexer.rest().len();
            match (token, token.name().as_deref()) {
                (Token::Word(b"stream"), _) => {
                    self.index_streams += usize::from(has_field_widths);
                    break;
                }
                (_, Some(b"W")) => has_field_widths = true,
                (Token::Name(raw), Some(b"Encrypt")) => {
                    self.hide(end - raw.len()..end, HIDDEN_ENCRYPT)
                }
                (Token::Name(raw), Some(b"Length")) => {
                    let mut value = Lexer::new(lexer.rest()).map_while(|token| token.number());
                    match (value.next().map(|length| length as usize), value.next()) {
                        (Some(_), Some(_generation)) => {
                            self.hide(end - raw.len()..end, HIDDEN_LENGTH)
                        }
                        (Some(length), None) if length <= self.bytes.len() - end => {
                            self.stream_room =
                                self.stream_room.checked_sub(length).ok_or(Fault::Corrupt)?;
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn hide(&mut self, key: std::ops::Range<usize>, replacement: &[u8]) {
        let key = &mut self.bytes.to_mut()[key];
        key.fill(b' ');
        key[..replacement.len()].copy_from_slice(replacement);
    }
}
