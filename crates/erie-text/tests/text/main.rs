//! Tests of erie-text through its public API.

mod analysis;
mod blend;
mod evaluate;
mod scoring;
mod sections;
mod store;
mod support;
