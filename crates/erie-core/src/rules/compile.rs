//! Turns rules into the quotas and tracks that flows and certificates work with.

use std::cmp::Reverse;

use super::{Rule, Terms};
use crate::{InputError, Quota, Track};

/// A quota for each group that a rule can bind.
///
/// A flow keeps the first of two that cross. Those with a minimum come first and then the widest, since
/// they are the dearest to keep by any other means.
pub(crate) fn quotas(rules: &[Rule]) -> Vec<Quota> {
    let mut quotas = Vec::new();
    for rule in rules {
        if let Terms::Quota { groups, min, max } = rule.terms() {
            let binding = groups.iter().filter(|group| *min > 0 || group.len() > *max as usize);
            quotas.extend(binding.map(|group| Quota {
                name: rule.label.clone(),
                reviewers: group.clone(),
                min: *min,
                max: *max,
            }));
        }
    }
    quotas.sort_by_key(|quota| (quota.min == 0, Reverse(quota.reviewers.len())));
    quotas
}

/// A track for each set of papers that has caps, with the strictest for each of the `columns` reviewers.
pub(crate) fn tracks(rules: &[Rule], columns: usize) -> Result<Vec<Track>, InputError> {
    let mut tracks: Vec<Track> = Vec::new();
    for rule in rules {
        let Terms::Cap { reviewers, papers, max } = rule.terms() else { continue };
        let meets =
            |track: &Track| papers.iter().any(|paper| track.papers.binary_search(paper).is_ok());
        let track = match tracks.iter().position(meets).map(|at| &mut tracks[at]) {
            Some(track) if track.papers != *papers => {
                return Err(InputError::OverlappingTracks {
                    rules: [track.name.clone(), rule.label.clone()],
                });
            }
            Some(track) => {
                track.name = format!("{}; {}", track.name, rule.label);
                track
            }
            None => {
                let caps = vec![u32::MAX; columns];
                tracks.push_mut(Track { name: rule.label.clone(), papers: papers.clone(), caps })
            }
        };
        for reviewer in reviewers {
            track.caps[reviewer.index()] = track.caps[reviewer.index()].min(*max);
        }
    }
    Ok(tracks)
}
