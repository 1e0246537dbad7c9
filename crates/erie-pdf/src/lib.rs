//! Reads the text that a person sees in a PDF, or says why it cannot.
//!
//! [`extract()`] reads one file and gives it a [`Verdict`]. Text that is garbled, or that no reader sees, is
//! left out. A [`Reader`] reads many files in parallel, through a cache. No file can stop a run or pass the
//! [`limits`].
//!
//! ```
//! use erie_pdf::{Verdict, extract};
//!
//! let pdf = b"%PDF-1.4
//! 1 0 obj <</Type/Catalog /Pages 2 0 R>> endobj
//! 2 0 obj <</Type/Pages /Kids[3 0 R] /Count 1>> endobj
//! 3 0 obj <</Type/Page /Contents 4 0 R /Resources<</Font<</F<</BaseFont/Times-Roman>>>>>>>> endobj
//! 4 0 obj <</Length 68>> stream
//! BT /F 12 Tf 72 720 Td (Fair Queueing) Tj 1 g ( in white ink) Tj ET
//! endstream endobj
//! trailer <</Root 1 0 R>>";
//!
//! let paper = extract(pdf);
//! assert_eq!(paper.verdict, Verdict::Read);
//! assert_eq!(paper.text, "Fair Queueing\n");
//! assert_eq!(paper.hidden_words, 3);
//!
//! assert_eq!(extract(b"<html>Sign in</html>").verdict.to_string(), "not a PDF");
//! ```

mod cache;
mod extract;
mod file;
mod font;
mod garble;
mod geometry;
mod layout;
mod lexer;
pub mod limits;
mod page;
mod reader;
mod title;
mod verdict;

pub use extract::extract;
pub use reader::{PdfError, Reader};
pub use verdict::{Extraction, MANY_HIDDEN_WORDS, Verdict};
