//! What a chair sees: a report to forward, and a page on which to check and adjust an assignment.
//!
//! A [`Report`] is one HTML file that needs no network. A [`Session`] previews, keeps and undoes a chair's
//! [`Edit`]s, and with the feature `serve` a `Server` puts it on a page for this machine alone.
//!
//! ```
//! use erie_core::{Conference, Document, Reviewer, Run};
//! use erie_pipeline::Pipeline;
//! use erie_web::Report;
//!
//! let ada = Reviewer::new("ada").publication(Document::new("a").title("Secure routing"));
//! let conference = Conference::new([Document::new("p1").title("Routing in <fog>")], [ada])?;
//! let outcome = Pipeline::new(conference).reviews(1).assign(&Run::new())?;
//!
//! let mut html = Vec::new();
//! Report::new(&outcome).write(&mut html)?;
//! assert!(String::from_utf8(html)?.contains("Routing in &#60;fog&#62;"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod report;
#[cfg(feature = "serve")]
mod serve;
mod session;
mod view;

pub use error::WebError;
pub use report::Report;
#[cfg(feature = "serve")]
pub use serve::Server;
pub use session::{Edit, Places, Preview, Session};
