//! From a platform's download to a conference folder, and from an assignment to the platform's upload.
//!
//! Each platform's module knows only its own files. It fills an [`intake::Intake`], which one writer turns
//! into a folder, and it renders the [`review::Review`]s that one reader has checked.

mod changes;
mod cmt;
mod easychair;
mod existing;
mod export;
mod hotcrp;
mod import;
mod intake;
mod ledger;
mod mapped;
mod mapping;
mod matcher;
mod openreview;
mod pdfs;
mod register;
mod review;
mod source;
mod tables;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

pub use export::{Export, Exported};
pub use import::{Import, Imported};

use crate::{Fault, FormatError};

/// A system on which a conference collects its papers and reviews.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Platform {
    /// HotCRP's JSON, zip and CSV downloads, and its bulk assignment.
    HotCrp,
    /// OpenReview's expertise data set, and its matcher's files.
    OpenReview,
    /// EasyChair's conference data and assignment downloads.
    EasyChair,
    /// Microsoft CMT's workbook and text exports, and its assignment XML.
    Cmt,
    /// EDAS's paper list, and a column mapping for the rest.
    Edas,
    /// Any other, through a column mapping.
    Other,
}

impl Platform {
    /// Every platform.
    pub const ALL: [Self; 6] =
        [Self::HotCrp, Self::OpenReview, Self::EasyChair, Self::Cmt, Self::Edas, Self::Other];

    /// The name that [`str::parse`] accepts, in any letter case.
    pub fn name(self) -> &'static str {
        match self {
            Self::HotCrp => "hotcrp",
            Self::OpenReview => "openreview",
            Self::EasyChair => "easychair",
            Self::Cmt => "cmt",
            Self::Edas => "edas",
            Self::Other => "other",
        }
    }

    /// Refuses an option that was given but would have no effect.
    fn expect_option(
        self,
        idle: bool,
        option: &'static str,
        path: &Path,
    ) -> Result<(), FormatError> {
        let fault = Fault::IdleOption { option, platform: self.name() };
        if idle { Err(fault.in_file(path)) } else { Ok(()) }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// A name that is no [`Platform`]'s.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no platform \"{0}\"; choose among: {names}", names = Platform::ALL.map(Platform::name).join(", "))]
pub struct UnknownPlatform(String);

impl FromStr for Platform {
    type Err = UnknownPlatform;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let key = crate::table::plain(name);
        let found = Self::ALL.into_iter().find(|platform| platform.name() == key);
        found.ok_or_else(|| UnknownPlatform(name.to_owned()))
    }
}
