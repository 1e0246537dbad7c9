//! What a page shows that depends on the conference alone, and so is found once.

use erie_audit::{NearCopy, Ring, authorship, bidding_rings, near_copies};
use erie_pipeline::Round;

use super::inputs::Inputs;

pub(crate) struct Findings {
    pub inputs: Inputs,
    pub copies: Vec<NearCopy>,
    pub rings: Vec<Ring>,
}

impl Findings {
    pub(crate) fn of(round: &Round) -> Self {
        let conference = &round.conference;
        let (copies, inputs) = rayon::join(|| near_copies(conference), || Inputs::of(round));
        let rings = match conference.bids.is_empty() {
            true => Vec::new(),
            false => bidding_rings(conference, &authorship(conference)),
        };
        Self { inputs, copies, rings }
    }
}
