//! Assigns papers to reviewers and funding proposals to panels.

pub use erie_core::*;
