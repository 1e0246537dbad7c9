//! Which documents stand for each reviewer.

use erie_core::ReviewerId;

/// One publication in a reviewer's profile.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Member {
    /// Its row in the corpus.
    pub document: usize,
    /// Its place in the reviewer's own list of publications.
    pub position: usize,
    /// How much it counts; above 0.
    pub weight: f32,
}

/// Each reviewer's distinct publications, heaviest first. Those of weight 0 are left out.
#[derive(Debug, Clone, PartialEq)]
pub struct Profiles(Vec<Vec<Member>>);

impl Profiles {
    /// A text that one reviewer lists twice counts once, at its greater weight.
    pub(crate) fn new(mut profiles: Vec<Vec<Member>>) -> Self {
        for members in &mut profiles {
            members.retain(|member| member.weight > 0.0);
            members.sort_by(|a, b| a.document.cmp(&b.document).then(b.weight.total_cmp(&a.weight)));
            members.dedup_by_key(|member| member.document);
            members.sort_by(|a, b| b.weight.total_cmp(&a.weight).then(a.position.cmp(&b.position)));
        }
        Self(profiles).retaining(|_| true)
    }

    /// The profiles with only the documents that pass `keep`, scaled so that each one's heaviest weighs 1.
    pub fn retaining(&self, keep: impl Fn(usize) -> bool) -> Self {
        let retained = |members: &Vec<Member>| {
            let mut kept: Vec<Member> =
                members.iter().filter(|member| keep(member.document)).copied().collect();
            let heaviest = kept.first().map_or(1.0, |member| member.weight);
            for member in &mut kept {
                member.weight = (member.weight / heaviest).max(f32::MIN_POSITIVE);
            }
            kept
        };
        Self(self.0.iter().map(retained).collect())
    }

    /// The number of reviewers.
    pub fn reviewers(&self) -> usize {
        self.0.len()
    }

    /// One reviewer's profile; empty if there is no such reviewer.
    pub fn of(&self, reviewer: ReviewerId) -> &[Member] {
        self.0.get(reviewer.index()).map_or(&[], Vec::as_slice)
    }

    /// Every profile, by column.
    pub fn iter(&self) -> impl Iterator<Item = &[Member]> {
        self.0.iter().map(Vec::as_slice)
    }
}
