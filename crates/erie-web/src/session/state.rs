//! What the edits so far add up to.

use std::collections::BTreeSet;

use erie_core::{
    Assignment, InputError, Load, Pair, PairSet, PaperId, Problem, ReviewerId, Roster,
};
use erie_funding::Groups;

use super::Edit;
use super::journal::{Snapshot, Step, ids_of, pairs_of};

#[derive(Clone, Default)]
pub(super) struct State {
    pub assignment: Assignment,
    pub pins: PairSet,
    pub bans: PairSet,
    pub dropped: BTreeSet<ReviewerId>,
    /// The edits of publications, in order.
    pub profiles: Vec<Edit>,
    /// `None` outside a funding round.
    pub groups: Option<Groups>,
}

impl State {
    /// Retraces `steps` from `start` without solving, and says what no longer fits the conference.
    ///
    /// The result holds no pair that `rules` bar, and each group has one panel.
    pub(super) fn replay(start: &Snapshot, steps: &[Step], rules: &Problem) -> (Self, Vec<String>) {
        let roster = rules.roster();
        // A proposal that arrived after the grouping starts alone.
        let home =
            |id: &String| start.groups.get(id).cloned().unwrap_or_else(|| format!("late {id}"));
        let groups = (!start.groups.is_empty())
            .then(|| Groups::from_names(roster.papers().iter().map(home)));
        let mut state = Self { groups, ..Self::default() };
        let mut held = BTreeSet::from_iter(&start.pairs);
        let mut notes = Vec::new();
        for Step { edit, removed, added, .. } in steps {
            if let Err(error) = state.decide(edit, roster) {
                notes.push(format!("The edit “{edit}” no longer applies: {error}."));
            }
            removed.iter().for_each(|ids| _ = held.remove(ids));
            held.extend(added);
        }
        let mut known = pairs_of(held.iter().copied(), roster);
        known.retain(|pair| rules.allows(pair));
        let shared = |&pair: &Pair| state.shared(pair).all(|it| known.contains(it));
        let assignment: Assignment = known.iter().filter(shared).collect();
        if assignment.len() < held.len() {
            ids_of(assignment.iter(), roster).iter().for_each(|ids| _ = held.remove(ids));
            let lost = Vec::from_iter(held.iter().map(|ids| ids.join("/")));
            notes.push(format!(
                "Taken out, as barred, not part of this round or not shared by a whole group: {}.",
                lost.join(", ")
            ));
        }
        state.pins.retain(|pair| assignment.contains(pair));
        (Self { assignment, ..state }, notes)
    }

    /// Records what `edit` decides, and leaves the assignment alone.
    pub(super) fn decide(&mut self, edit: &Edit, roster: &Roster) -> Result<(), InputError> {
        match edit {
            Edit::Pin { paper, reviewer } => self.pin(roster.find_pair(paper, reviewer)?),
            Edit::Forbid { paper, reviewer } => {
                let pair = roster.find_pair(paper, reviewer)?;
                self.release(pair);
                self.bans.extend([pair]);
            }
            Edit::Release { paper, reviewer } => self.release(roster.find_pair(paper, reviewer)?),
            Edit::Swap { paper, from, reviewer } | Edit::SwapAndMend { paper, from, reviewer } => {
                self.release(roster.find_pair(paper, from)?);
                self.pin(roster.find_pair(paper, reviewer)?);
            }
            Edit::Drop { reviewer } => {
                let reviewer = roster.find_reviewer(reviewer)?;
                self.pins.retain(|pair| pair.reviewer != reviewer);
                self.dropped.insert(reviewer);
            }
            Edit::Reinstate { reviewer } => {
                _ = self.dropped.remove(&roster.find_reviewer(reviewer)?)
            }
            Edit::AddPublication { reviewer, .. } | Edit::RemovePublication { reviewer, .. } => {
                roster.find_reviewer(reviewer)?;
                self.profiles.push(edit.clone());
            }
            Edit::Move { paper, group } => {
                let groups = self.groups.as_ref().filter(|it| it.names().contains(group));
                let unknown = || InputError::UnknownId { kind: "group", id: group.clone() };
                let mut names = Vec::from_iter(groups.ok_or_else(unknown)?.names_by_proposal());
                names[roster.find_paper(paper)?.index()] = group;
                self.groups = Some(Groups::from_names(names));
            }
            Edit::Mend | Edit::Resolve => {}
        }
        Ok(())
    }

    fn pin(&mut self, pair: Pair) {
        self.release(pair);
        self.pins.extend([pair]);
    }

    fn release(&mut self, pair: Pair) {
        let pairs = PairSet::from_iter(self.shared(pair));
        self.pins.retain(|pin| !pairs.contains(pin));
        self.bans.retain(|ban| !pairs.contains(ban));
    }

    /// The papers that have one panel with `paper`: its group, or itself alone.
    pub(super) fn companions(&self, paper: PaperId) -> Vec<PaperId> {
        let mut groups = self.groups.iter().flat_map(Groups::members);
        groups.find(|members| members.contains(&paper)).cloned().unwrap_or_else(|| vec![paper])
    }

    /// The pairs that stand or fall with `pair`, itself included.
    pub(super) fn shared(&self, pair: Pair) -> impl Iterator<Item = Pair> + use<> {
        self.companions(pair.paper).into_iter().map(move |paper| Pair { paper, ..pair })
    }

    /// The conference's own `rules` with the pins, bans and drop-outs.
    pub(super) fn constrain(&self, rules: &Problem) -> Result<Problem, InputError> {
        let mut loads = rules.loads().to_vec();
        for &reviewer in &self.dropped {
            loads[reviewer.index()] = Load::at_most(self.settled(reviewer, rules).len() as u32);
        }
        let builder = rules.to_builder().loads(loads).fixed(self.pins.iter());
        builder.conflicts(self.bans.without(rules.fixed())).build()
    }

    /// The reviews that stay with `reviewer` whatever happens.
    pub(super) fn settled(&self, reviewer: ReviewerId, rules: &Problem) -> PairSet {
        let own = rules.fixed().iter().filter(|pair| pair.reviewer == reviewer);
        own.flat_map(|pair| self.shared(pair)).collect()
    }

    pub(super) fn snapshot(&self, roster: &Roster) -> Snapshot {
        let homes = self.groups.iter().flat_map(Groups::names_by_proposal).map(str::to_owned);
        let groups = roster.papers().iter().cloned().zip(homes).collect();
        Snapshot::new(ids_of(self.assignment.iter(), roster), groups)
    }
}
