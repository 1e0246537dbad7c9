//! What reading one file came to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::limits::Limit;

/// From this many hidden words on, a paper is worth a chair's look.
pub const MANY_HIDDEN_WORDS: usize = 25;

/// Whether a file was read and, if not, why.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The text was read.
    Read,
    /// Some pages or fonts were lost; the rest is sound.
    PartlyRead,
    /// The pages are pictures, with no text to read.
    Scanned,
    /// The fonts do not say which letters they draw.
    Garbled,
    /// The file cannot be opened without a password.
    NeedsPassword,
    /// The file is cut short, corrupt or cannot be opened.
    Damaged,
    /// The file is empty or of another kind.
    NotPdf,
    /// The file passes one of the [limits](crate::limits).
    OverLimit,
}

impl Verdict {
    /// Whether the text is fit for a model.
    pub fn is_usable(self) -> bool {
        matches!(self, Self::Read | Self::PartlyRead)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Read => "read",
            Self::PartlyRead => "partly read",
            Self::Scanned => "scanned",
            Self::Garbled => "garbled",
            Self::NeedsPassword => "needs a password",
            Self::Damaged => "damaged",
            Self::NotPdf => "not a PDF",
            Self::OverLimit => "over a limit",
        })
    }
}

/// The text of one file, or the reason that there is none.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extraction {
    /// Whether the file was read.
    pub verdict: Verdict,
    /// What a reader sees, line by line, with an empty line between pages. Empty unless the verdict is usable.
    pub text: String,
    /// The title, as the first page shows it.
    pub title: Option<String>,
    /// The cause and the remedy, for the chair. Empty if the verdict is [`Verdict::Read`].
    pub detail: String,
    /// How many words were left out because no reader sees them.
    pub hidden_words: usize,
    /// How many pages were found.
    pub pages: usize,
}

impl Extraction {
    /// Whether at least [`MANY_HIDDEN_WORDS`] words were left out as hidden.
    pub fn has_much_hidden_text(&self) -> bool {
        self.hidden_words >= MANY_HIDDEN_WORDS
    }
}

/// Why a file, or a part of it, gave no text. The message is the cause and the remedy.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the file cannot be opened ({0}); check its name and permissions")]
    Unopened(#[from] std::io::Error),
    #[error("the file is empty; download it again or ask for a new copy")]
    Empty,
    #[error(
        "the file has no PDF header, so it may be a saved web page or a renamed document; ask for the PDF"
    )]
    NoHeader,
    #[error("the file is encrypted; ask for a copy without a password")]
    Locked,
    #[error("the file is cut short or corrupt; download it again or ask for a new copy")]
    Corrupt,
    #[error("{0}; ask for a lighter copy, or supply the text")]
    OverLimit(#[from] Limit),
    #[error(
        "no page shows any text, as when it is all pictures, outlines or hidden; run OCR on it, or supply the text"
    )]
    NoText,
    #[error("{0} of {1} pages are pictures without text; run OCR on it, or supply the text")]
    Pictures(usize, usize),
    #[error("{0} of {1} pages are damaged; ask for a new copy")]
    DamagedPages(usize, usize),
    #[error("the list of pages is damaged, so some may be missing; ask for a new copy")]
    TreeLost,
    #[error(
        "{0}% of the text is in fonts that do not say which letters they draw; run OCR on it, or supply the text"
    )]
    Undecodable(usize),
}

impl From<Fault> for Extraction {
    fn from(fault: Fault) -> Self {
        let verdict = match fault {
            Fault::Empty | Fault::NoHeader => Verdict::NotPdf,
            Fault::Locked => Verdict::NeedsPassword,
            Fault::Unopened(_) | Fault::Corrupt | Fault::DamagedPages(..) | Fault::TreeLost => {
                Verdict::Damaged
            }
            Fault::OverLimit(_) => Verdict::OverLimit,
            Fault::NoText | Fault::Pictures(..) => Verdict::Scanned,
            Fault::Undecodable(_) => Verdict::Garbled,
        };
        Self {
            verdict,
            text: String::new(),
            title: None,
            detail: fault.to_string(),
            hidden_words: 0,
            pages: 0,
        }
    }
}
