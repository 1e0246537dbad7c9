//! What can be wrong with the data that a caller hands in.

/// Data that contradicts itself. Each message names the user's own ids and a remedy.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum InputError {
    #[error("a {kind} has an empty id; give it one")]
    EmptyId { kind: &'static str },
    #[error("the {kind} id \"{id}\" is used twice; give each {kind} its own id")]
    RepeatedId { kind: &'static str, id: String },
    #[error("there is no {kind} \"{id}\"; correct the id or add that {kind}")]
    UnknownId { kind: &'static str, id: String },
    #[error(
        "paper \"{paper}\" and reviewer \"{reviewer}\" are both fixed and in conflict; remove one of the two"
    )]
    FixedConflict { paper: String, reviewer: String },
    #[error(
        "reviewer \"{reviewer}\" has a minimum load of {min}, above the maximum of {max}; lower one or raise the other"
    )]
    MinAboveMax { reviewer: String, min: u32, max: u32 },
    #[error(
        "the score in row {paper}, column {reviewer} (from 0) is {value}; every score must be a finite number"
    )]
    NotFinite { paper: usize, reviewer: usize, value: f32 },
    #[error("row {paper}, column {reviewer} (from 0) has two scores; keep one")]
    RepeatedScore { paper: usize, reviewer: usize },
    #[error(
        "row {paper}, column {reviewer} (from 0) is outside the table of {papers} by {reviewers}"
    )]
    OutOfRange { paper: usize, reviewer: usize, papers: usize, reviewers: usize },
    #[error("expected {expected} {what} but found {found}")]
    WrongLength { what: &'static str, expected: usize, found: usize },
    #[error("paper \"{paper}\" has a size of 0; a size is at least 1")]
    ZeroSize { paper: String },
    #[error("the rule \"{rule}\" names {kind} {position} (from 0), but there are only {count}")]
    RuleOutOfRange { rule: String, kind: &'static str, position: usize, count: usize },
    #[error(
        "the rules \"{}\" and \"{}\" cap sets of papers that overlap; give them the same papers or none in common",
        .rules[0], .rules[1]
    )]
    OverlappingTracks { rules: [String; 2] },
    #[error("a probability cap is {value}; give a number from 0 to 1, such as 0.5")]
    NotAProbability { value: f64 },
    #[error(
        "paper \"{paper}\" and reviewer \"{reviewer}\" are fixed but have a probability cap below 1; remove one of the two"
    )]
    FixedCapped { paper: String, reviewer: String },
}

impl InputError {
    pub(crate) fn expect_length(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::WrongLength { what, expected, found }) }
    }
}
