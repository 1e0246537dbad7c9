//! The tokens that content streams, CMaps and Type 1 programs share (ISO 32000-1, 7.2 and 7.3).
//!
//! Tokens borrow from the input and every byte sequence has a reading, so lexing never allocates or fails.

use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Token<'a> {
    Number(f32),
    /// A name without its slash, with `#` escapes still in it.
    Name(&'a [u8]),
    /// The inside of `(...)`, with escapes still in it.
    Literal(&'a [u8]),
    /// The inside of `<...>`.
    Hex(&'a [u8]),
    ArrayStart,
    ArrayEnd,
    DictStart,
    DictEnd,
    /// An operator or keyword.
    Word(&'a [u8]),
}

impl<'a> Token<'a> {
    pub(crate) fn number(&self) -> Option<f32> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// A name, with its escapes undone.
    pub(crate) fn name(&self) -> Option<Cow<'a, [u8]>> {
        let Self::Name(raw) = *self else { return None };
        let mut parts = raw.split(|&byte| byte == b'#');
        let mut name = Cow::Borrowed(parts.next()?);
        for part in parts {
            let (digits, rest) = part.split_at(part.len().min(2));
            decode_hex(digits, name.to_mut());
            name.to_mut().extend_from_slice(rest);
        }
        Some(name)
    }

    /// A string's bytes, decoded into `buffer` if they need it.
    #[inline]
    pub(crate) fn string<'b>(&self, buffer: &'b mut Vec<u8>) -> Option<&'b [u8]>
    where
        'a: 'b,
    {
        buffer.clear();
        match *self {
            Self::Literal(raw) if !raw.contains(&b'\\') => return Some(raw),
            Self::Literal(raw) => unescape(raw, buffer),
            Self::Hex(raw) => decode_hex(raw, buffer),
            _ => return None,
        }
        Some(buffer)
    }
}

pub(crate) struct Lexer<'a> {
    rest: &'a [u8],
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(input: &'a [u8]) -> Self {
        Self { rest: input }
    }

    /// The input after the last token.
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) fn skip_bytes(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }

    #[inline]
    fn take_until(&mut self, stop: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().position(|&byte| stop(byte)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Digits, with a point among them perhaps. PDF has no exponents.
    #[inline]
    fn magnitude(&mut self) -> f32 {
        const TENTHS: [f64; 10] = [1.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9];
        let mut digits = 0u64;
        let mut push =
            |digit: u8| digits = digits.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            push(*digit);
            self.rest = rest;
        }
        let mut decimals = 0;
        if let [b'.', rest @ ..] = self.rest {
            self.rest = rest;
            while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
                if decimals < TENTHS.len() - 1 {
                    push(*digit);
                    decimals += 1;
                }
                self.rest = rest;
            }
        }
        (digits as i64 as f64 * TENTHS[decimals]) as f32
    }

    #[inline]
    fn literal(&mut self) -> &'a [u8] {
        let (mut end, mut depth) = (0, 0usize);
        while let Some(&byte) = self.rest.get(end) {
            match byte {
                b'\\' => end += 1,
                b'(' => depth += 1,
                b')' if depth == 0 => break,
                b')' => depth -= 1,
                _ => {}
            }
            end += 1;
        }
        let inside = &self.rest[..end.min(self.rest.len())];
        self.skip_bytes(end + 1);
        inside
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.take_until(|byte| !is_space(byte));
            let (&first, after) = self.rest.split_first()?;
            if matches!(first, b'0'..=b'9' | b'.') {
                return Some(Token::Number(self.magnitude()));
            }
            if first != b'-' && first != b'+' && !ENDS_WORD[usize::from(first)] {
                return Some(Token::Word(self.take_until(|byte| ENDS_WORD[usize::from(byte)])));
            }
            self.rest = after;
            return Some(match first {
                b'-' => {
                    // Some producers double the sign.
                    self.take_until(|byte| byte != b'-');
                    Token::Number(-self.magnitude())
                }
                b'(' => Token::Literal(self.literal()),
                b'/' => Token::Name(self.take_until(|byte| ENDS_WORD[usize::from(byte)])),
                b'[' => Token::ArrayStart,
                b']' => Token::ArrayEnd,
                b'<' | b'>' if after.first() == Some(&first) => {
                    self.skip_bytes(1);
                    if first == b'<' { Token::DictStart } else { Token::DictEnd }
                }
                b'<' => {
                    let digits = self.take_until(|byte| byte == b'>');
                    self.skip_bytes(1);
                    Token::Hex(digits)
                }
                b'%' => {
                    self.take_until(|byte| matches!(byte, b'\r' | b'\n'));
                    continue;
                }
                _ => continue,
            });
        }
    }
}

#[inline]
pub(crate) fn is_space(byte: u8) -> bool {
    byte <= b' '
}

const ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128u8 {
        table[byte as usize] = matches!(
            byte,
            0..=b' ' | b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'{' | b'}' | b'/' | b'%'
        );
        byte += 1;
    }
    table
};

fn decode_hex(raw: &[u8], out: &mut Vec<u8>) {
    let mut digits = raw.iter().filter_map(|&byte| char::from(byte).to_digit(16));
    while let Some(high) = digits.next() {
        out.push((high << 4 | digits.next().unwrap_or(0)) as u8);
    }
}

fn unescape(raw: &[u8], out: &mut Vec<u8>) {
    let mut bytes = raw.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        if byte != b'\\' {
            out.push(byte);
            continue;
        }
        match bytes.next() {
            Some(b'n') => out.push(b'\n'),
            Some(b'r') => out.push(b'\r'),
            Some(b't') => out.push(b'\t'),
            Some(b'b') => out.push(0x08),
            Some(b'f') => out.push(0x0c),
            Some(first @ b'0'..=b'7') => {
                let more =
                    std::iter::from_fn(|| bytes.next_if(|digit| matches!(digit, b'0'..=b'7')));
                out.push(more.take(2).fold(first - b'0', |code, digit| code << 3 | (digit - b'0')));
            }
            Some(b'\r') => _ = bytes.next_if_eq(&b'\n'),
            Some(b'\n') | None => {}
            Some(other) => out.push(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    #[test]
    fn tokens_need_no_spaces_between_them() {
        let tokens: Vec<_> = Lexer::new(b"/F1 -.5[(a(b)\\))+2<4>]TJ% note\n<</K --3>>").collect();
        let text = [
            Name(b"F1"),
            Number(-0.5),
            ArrayStart,
            Literal(b"a(b)\\)"),
            Number(2.0),
            Hex(b"4"),
            ArrayEnd,
        ];
        assert_eq!(tokens[..7], text);
        assert_eq!(tokens[7..], [Word(b"TJ"), DictStart, Name(b"K"), Number(-3.0), DictEnd]);
    }

    #[test]
    fn escapes_are_undone() {
        let mut buffer = Vec::new();
        assert_eq!(Literal(b"\\101\\0618\\\r\nb\\n\\(").string(&mut buffer), Some(&b"A18b\n("[..]));
        assert_eq!(Hex(b"41 4").string(&mut buffer), Some(&b"A@"[..]));
        assert_eq!(Name(b"A#20B").name().as_deref(), Some(&b"A B"[..]));
    }
}
