//! What one document may cost. Past any limit its verdict is [`OverLimit`](crate::Verdict::OverLimit).

use std::cell::Cell;

/// The size of the file.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The bytes of all streams that are decoded. A form counts each time that it is drawn.
pub const MAX_INFLATED_BYTES: usize = 256 << 20;
/// The decoded bytes of all cross-reference streams: enough for about a million objects.
pub const MAX_INDEX_BYTES: usize = 8 << 20;
/// The numbers, names and strings in the file's objects, each of which takes far more memory than disk.
pub const MAX_VALUES: usize = 4_000_000;
/// The operators that are run. Other work, such as a path's point or a font's entry, counts too.
pub const MAX_OPERATORS: usize = 30_000_000;
/// The characters that are drawn, seen or not.
pub const MAX_CHARACTERS: usize = 8_000_000;
/// The depth of forms within forms, and of the page tree.
pub const MAX_NESTING: usize = 64;

/// One of the limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error("it is larger than {} MiB", MAX_FILE_BYTES >> 20)]
    FileBytes,
    #[error("its streams inflate to more than {} MiB", MAX_INFLATED_BYTES >> 20)]
    InflatedBytes,
    #[error("its index of objects inflates to more than {} MiB", MAX_INDEX_BYTES >> 20)]
    IndexBytes,
    #[error("its objects hold more than {MAX_VALUES} values")]
    Values,
    #[error("it takes more than {MAX_OPERATORS} operators to draw")]
    Operators,
    #[error("it draws more than {MAX_CHARACTERS} characters")]
    Characters,
    #[error("it nests more than {MAX_NESTING} deep")]
    Nesting,
}

/// What a document has left to spend.
///
/// The first overdraft is remembered and fails every later call, so code that shrugs off a bad font or
/// stream cannot shrug off a limit with it.
#[derive(Debug)]
pub(crate) struct Budget {
    bytes: Cell<usize>,
    values: Cell<usize>,
    operators: Cell<usize>,
    characters: Cell<usize>,
    exceeded: Cell<Option<Limit>>,
}

impl Budget {
    pub(crate) fn new() -> Self {
        Self {
            bytes: Cell::new(MAX_INFLATED_BYTES),
            values: Cell::new(MAX_VALUES),
            operators: Cell::new(MAX_OPERATORS),
            characters: Cell::new(MAX_CHARACTERS),
            exceeded: Cell::new(None),
        }
    }

    pub(crate) fn bytes_left(&self) -> usize {
        self.bytes.get()
    }

    pub(crate) fn spend_bytes(&self, count: usize) -> Result<(), Limit> {
        self.spend(&self.bytes, count, Limit::InflatedBytes)
    }

    pub(crate) fn spend_values(&self, count: usize) -> Result<(), Limit> {
        self.spend(&self.values, count, Limit::Values)
    }

    pub(crate) fn spend_operators(&self, count: usize) -> Result<(), Limit> {
        self.spend(&self.operators, count, Limit::Operators)
    }

    pub(crate) fn spend_characters(&self, count: usize) -> Result<(), Limit> {
        self.spend(&self.characters, count, Limit::Characters)
    }

    pub(crate) fn check(&self) -> Result<(), Limit> {
        self.exceeded.get().map_or(Ok(()), Err)
    }

    #[inline]
    fn spend(&self, account: &Cell<usize>, count: usize, limit: Limit) -> Result<(), Limit> {
        self.check()?;
        match account.get().checked_sub(count) {
            Some(left) => account.set(left),
            None => self.exceeded.set(Some(limit)),
        }
        self.check()
    }
}
