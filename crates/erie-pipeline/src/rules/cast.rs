//! Finds the people and papers that a rule names.

use std::collections::{BTreeMap, BTreeSet};

use erie_core::{PaperId, Reviewer, ReviewerId};

use super::{RuleEntry, Stage};
use crate::wording::{nearest, some_of};

/// A stage, as rules look things up in it. Each error is a sentence for the user.
#[derive(Clone, Copy)]
pub(super) struct Cast<'a>(pub Stage<'a>);

impl<'a> Cast<'a> {
    fn everyone(self) -> impl Iterator<Item = &'a Reviewer> {
        self.0.conference.reviewers().iter().chain(self.0.absent)
    }

    fn present(self, test: impl Fn(&Reviewer) -> bool) -> Vec<ReviewerId> {
        let reviewers = self.0.conference.reviewers().iter().enumerate();
        reviewers
            .filter(|(_, reviewer)| test(reviewer))
            .map(|(at, _)| ReviewerId::new(at))
            .collect()
    }

    /// Whether this stage assigns the reviewers of `role`: by name, or along with everybody.
    pub(super) fn plays(self, role: &str) -> Result<bool, String> {
        let role = known("role", role, self.everyone().flat_map(|reviewer| &reviewer.roles))?;
        Ok(self.0.role.is_none_or(|chosen| fold(chosen) == role))
    }

    /// The reviewers of this stage whom the entry is about.
    pub(super) fn chosen(self, entry: &RuleEntry) -> Result<Vec<ReviewerId>, String> {
        if let Some(tag) = &entry.tag {
            let tag = known("tag", tag, self.everyone().flat_map(|reviewer| &reviewer.tags))?;
            return Ok(self.present(|reviewer| reviewer.tags.iter().any(|own| fold(own) == tag)));
        }
        let named = entry.reviewer.iter().chain(entry.never_together.iter().flatten());
        let find =
            |id: &String| known_id("reviewer", id, self.everyone().map(|reviewer| &reviewer.id));
        let ids: BTreeSet<_> = named.map(find).collect::<Result<_, _>>()?;
        if entry.never_together.is_some() && ids.len() < 2 {
            return Err("never_together needs the ids of two reviewers or more".to_owned());
        }
        Ok(self.present(|reviewer| ids.is_empty() || ids.contains(&reviewer.id)))
    }

    /// Those of `people` who share each value of an attribute, and how many have no value.
    pub(super) fn groups(
        self,
        attribute: &str,
        people: &[ReviewerId],
    ) -> Result<(Vec<Vec<ReviewerId>>, usize), String> {
        let usual = ["affiliation", "role", "tags", "topics", "track"].map(String::from);
        let others = self.everyone().flat_map(|reviewer| reviewer.fields.keys());
        let attribute = known("attribute", attribute, usual.iter().chain(others))?;
        if self.everyone().all(|reviewer| values(reviewer, &attribute).is_empty()) {
            return Err(format!(
                "no reviewer has a value for \"{attribute}\"; fill that column of the reviewers' table"
            ));
        }
        let (mut groups, mut blank) = (BTreeMap::<_, Vec<_>>::new(), 0);
        for &person in people {
            let values = values(&self.0.conference.reviewers()[person.index()], &attribute);
            blank += usize::from(values.is_empty());
            values.into_iter().for_each(|value| groups.entry(value).or_default().push(person));
        }
        Ok((groups.into_values().collect(), blank))
    }

    pub(super) fn track(self, track: &str) -> Result<Vec<PaperId>, String> {
        let papers = self.0.conference.submissions();
        let track = known("track", track, papers.iter().map(|paper| &paper.track))?;
        Ok((0..papers.len())
            .filter(|&row| fold(&papers[row].track) == track)
            .map(PaperId::new)
            .collect())
    }

    /// The papers that the entry is about.
    pub(super) fn papers(self, entry: &RuleEntry) -> Result<Vec<PaperId>, String> {
        if let Some(track) = &entry.track {
            return self.track(track);
        }
        let ids = self.0.conference.roster().papers();
        let id = entry.paper.as_ref().map(|id| known_id("paper", id, ids.iter())).transpose()?;
        Ok((0..ids.len())
            .filter(|&row| id.is_none_or(|id| *id == ids[row]))
            .map(PaperId::new)
            .collect())
    }
}

/// A reviewer's values of an attribute. Someone with two, as in `A; B`, is in both groups.
fn values(reviewer: &Reviewer, attribute: &str) -> Vec<String> {
    let cells: Vec<&String> = match attribute {
        "affiliation" => vec![&reviewer.person.affiliation],
        "role" => reviewer.roles.iter().collect(),
        "tags" => reviewer.tags.iter().collect(),
        "topics" => reviewer.topics.iter().collect(),
        "track" => reviewer.tracks.iter().collect(),
        _ => reviewer
            .fields
            .iter()
            .filter(|(key, _)| fold(key) == attribute)
            .map(|field| field.1)
            .collect(),
    };
    cells
        .into_iter()
        .flat_map(|cell| cell.split(';'))
        .map(fold)
        .filter(|value| !value.is_empty())
        .collect()
}

/// Lower case, with single spaces between words and none around them.
fn fold(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// `name`, folded, if it is one of `names`.
fn known<'a>(
    kind: &str,
    name: &str,
    names: impl Iterator<Item = &'a String>,
) -> Result<String, String> {
    let names: BTreeSet<_> = names.map(|name| fold(name)).filter(|name| !name.is_empty()).collect();
    names
        .get(&fold(name))
        .cloned()
        .ok_or_else(|| unknown(kind, name, &names.iter().collect::<Vec<_>>()))
}

/// The id that is written as `id` or, failing that, the only one that folds as it does.
fn known_id<'a>(
    kind: &str,
    id: &str,
    ids: impl Iterator<Item = &'a String>,
) -> Result<&'a String, String> {
    let ids: Vec<_> = ids.collect();
    let mut alike = ids.iter().filter(|known| fold(known) == fold(id));
    let only = alike.next().filter(|_| alike.next().is_none());
    ids.iter().find(|known| **known == id).or(only).copied().ok_or_else(|| unknown(kind, id, &ids))
}

fn unknown(kind: &str, name: &str, names: &[&String]) -> String {
    let help = match nearest(name, names.iter().map(|known| known.as_str())) {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None if names.is_empty() => format!("the conference's tables give no {kind} at all"),
        None => format!("the known ones are {}", some_of(names)),
    };
    format!("there is no {kind} \"{name}\"; {help}")
}
