//! `bids.csv`: every platform's words, and numbers on each reviewer's own scale.
//!
//! A negative number says "rather not", but how strongly depends on who wrote it. So it is a refusal if it
//! is in the lower half of that reviewer's negative range, or at the foot of HotCRP's usual scale; milder
//! ones stay numbers.

use std::path::Path;

use erie_core::{Bid, Conference};

use super::rows::is_about_conflicts;
use crate::columns::BID;
use crate::ids::PairLookup;
use crate::input::Log;
use crate::pairs::pair_values;
use crate::table::{Cell, plain};
use crate::{Fault, FormatError};

/// By HotCRP's convention, a number this low declares a conflict.
const CONFLICT: f32 = -100.0;
/// A number this low is a refusal on anyone's scale.
const REFUSAL: f32 = -20.0;

/// What a reviewer said of a paper.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Answer {
    Nothing,
    Bid(Bid),
    Conflict,
}

impl Answer {
    /// The bid, unless one of the row's `others` cells declares a conflict, as HotCRP's preferences do.
    fn of_row(bid: &Cell, others: &[Cell]) -> Result<Self, Fault> {
        for cell in others.iter().filter(|cell| is_about_conflicts(cell)) {
            if cell.flag()? {
                return Ok(Self::Conflict);
            }
        }
        Self::parse(bid)
    }

    pub(crate) fn parse(cell: &Cell) -> Result<Self, Fault> {
        let level = |level| Self::Bid(Bid::Level(level));
        if cell.is_open() {
            return Ok(Self::Nothing);
        }
        Ok(match &*plain(cell) {
            "eager" | "veryhigh" | "yes" | "want" | "wanttoreview" => level(1.0),
            "high" | "willing" => level(0.75),
            "maybe" | "can" | "canreview" => level(0.5),
            "inapinch" | "ifneeded" | "ifnecessary" => level(0.25),
            "neutral" | "indifferent" => level(0.0),
            "low" | "reluctant" | "rathernot" => level(-0.5),
            "no" | "verylow" | "notwilling" | "unwilling" | "cannot" | "cannotreview"
            | "refuse" | "refusal" | "decline" => Self::Bid(Bid::Refusal),
            "conflict" | "conflicted" | "coi" | "conflictofinterest" => Self::Conflict,
            "notentered" | "nobid" | "noresponse" | "none" => Self::Nothing,
            _ => match number(cell)? {
                ..=CONFLICT => Self::Conflict,
                number => Self::Bid(Bid::Number(number)),
            },
        })
    }
}

fn number(cell: &Cell) -> Result<f32, Fault> {
    // HotCRP lets a letter for expertise follow the number.
    let before_letter = || cell.strip_suffix(['X', 'Y', 'Z'])?.trim().parse::<i32>().ok();
    let number = cell.number().ok().or_else(|| before_letter().map(f64::from));
    number.map(|number| number as f32).ok_or_else(|| {
        cell.is_not(
            "a number, or a word such as eager, willing, maybe, neutral, low, no or conflict",
        )
    })
}

/// Adds the bids to the conference, and the conflicts that they declare.
pub(super) fn read(
    path: &Path,
    conference: &mut Conference,
    lookup: &PairLookup,
    log: &Log,
) -> Result<(), FormatError> {
    let answers = pair_values(path, BID, "bid", lookup, log, Answer::of_row)?;
    let mut lowest = vec![0.0f32; conference.reviewers().len()];
    for &(pair, answer) in &answers {
        if let Answer::Bid(Bid::Number(number)) = answer {
            lowest[pair.reviewer.index()] = lowest[pair.reviewer.index()].min(number);
        }
    }
    let mut conflicts = Vec::new();
    for (pair, answer) in answers {
        let refuses = |number| number <= REFUSAL || number < lowest[pair.reviewer.index()] / 2.0;
        match answer {
            Answer::Nothing => {}
            Answer::Conflict => conflicts.push(pair),
            Answer::Bid(Bid::Number(number)) if refuses(number) => {
                conference.bids.push((pair, Bid::Refusal));
            }
            Answer::Bid(bid) => conference.bids.push((pair, bid)),
        }
    }
    conference.conflicts.extend(conflicts);
    Ok(())
}
