//! One entry of `[[rules]]`, as it is written.

use serde::{Deserialize, Serialize};

/// One entry of `[[rules]]`. Its keys decide what it asks:
///
/// | Keys | Meaning |
/// |---|---|
/// | `at_least` or `at_most` or both, `tag` | So many reviewers with the tag on each paper |
/// | `at_most`, `per` | So many on each paper with one value of an attribute, such as `affiliation` |
/// | `never_together` | No two of these reviewers on one paper |
/// | `at_most`, `track` | So many papers of the track for each reviewer |
/// | `no_reciprocal = true` | Where A reviews B's paper, B does not review A's |
/// | `max_probability`, any of `paper`, `track`, `reviewer`, `tag` | A lottery's cap on those pairs |
///
/// `tag` also narrows a rule with `per` or `track`, and `reviewer` one with `track`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleEntry {
    /// What messages call the rule, in place of a description.
    pub name: Option<String>,
    /// Applies the rule only when reviewers of this role are assigned.
    pub role: Option<String>,
    /// The fewest.
    pub at_least: Option<u32>,
    /// The most.
    pub at_most: Option<u32>,
    /// The reviewers with this tag.
    pub tag: Option<String>,
    /// A column of the reviewers' table.
    pub per: Option<String>,
    /// The papers of this track.
    pub track: Option<String>,
    /// One reviewer's id.
    pub reviewer: Option<String>,
    /// One paper's id.
    pub paper: Option<String>,
    /// The ids of reviewers who never share a paper.
    pub never_together: Option<Vec<String>>,
    /// Bans reciprocal reviewing.
    pub no_reciprocal: Option<bool>,
    /// The greatest probability of each pair named.
    pub max_probability: Option<f64>,
}

/// What an entry asks of the reviewers that it chooses.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Form<'a> {
    AtLeast(u32),
    AtMost(u32),
    Between(u32, u32),
    Per(u32, &'a str),
    Apart,
    TrackCap(u32, &'a str),
    NoReciprocity,
    ProbabilityCap(f64),
}

const FORMS: &str = "write at_least or at_most with tag; at_most with per; at_most with track; never_together; no_reciprocal = true; or max_probability with paper or reviewer";

impl RuleEntry {
    /// The keys that are set, but for `name` and `role`, which go with any.
    fn keys(&self) -> Vec<&'static str> {
        let keys = [
            ("at_least", self.at_least.is_some()),
            ("at_most", self.at_most.is_some()),
            ("never_together", self.never_together.is_some()),
            ("no_reciprocal", self.no_reciprocal.is_some()),
            ("max_probability", self.max_probability.is_some()),
            ("per", self.per.is_some()),
            ("track", self.track.is_some()),
            ("paper", self.paper.is_some()),
            ("tag", self.tag.is_some()),
            ("reviewer", self.reviewer.is_some()),
        ];
        keys.into_iter().filter_map(|(key, set)| set.then_some(key)).collect()
    }

    pub(super) fn form(&self) -> Result<Form<'_>, String> {
        let (min, max) = (self.at_least.unwrap_or(0), self.at_most.unwrap_or(u32::MAX));
        let cap = self.max_probability.unwrap_or(1.0);
        match self.keys()[..] {
            _ if min > max => Err(format!("at_least = {min} is above at_most = {max}")),
            _ if !(0.0..=1.0).contains(&cap) => {
                Err(format!("max_probability is {cap}; give a number from 0 to 1"))
            }
            ["at_least", "tag"] => Ok(Form::AtLeast(min)),
            ["at_most", "tag"] => Ok(Form::AtMost(max)),
            ["at_least", "at_most", "tag"] => Ok(Form::Between(min, max)),
            ["at_most", "per"] | ["at_most", "per", "tag"] => Ok(Form::Per(max, text(&self.per))),
            ["at_most", "track"] | ["at_most", "track", "tag" | "reviewer"] => {
                Ok(Form::TrackCap(max, text(&self.track)))
            }
            ["never_together"] => Ok(Form::Apart),
            ["no_reciprocal"] if self.no_reciprocal == Some(true) => Ok(Form::NoReciprocity),
            ["no_reciprocal"] => {
                Err("no_reciprocal = false asks for nothing; remove the entry".to_owned())
            }
            ["max_probability"] => {
                Err("a cap on every pair is not a rule; set it with --max-probability".to_owned())
            }
            ["max_probability", "track" | "paper" | "tag" | "reviewer"]
            | ["max_probability", "track" | "paper", "tag" | "reviewer"] => {
                Ok(Form::ProbabilityCap(cap))
            }
            [] => Err(format!("it asks for nothing; {FORMS}")),
            ref keys => Err(format!("no rule has just the keys {}; {FORMS}", keys.join(", "))),
        }
    }

    /// The rule's name, or else the rule in words.
    pub(super) fn label(&self) -> Result<String, String> {
        let tag =
            self.tag.as_ref().map(|tag| format!(" tagged {}", tag.trim())).unwrap_or_default();
        let who = self.reviewer.clone().unwrap_or_else(|| format!("each reviewer{tag}"));
        let words = match self.form()? {
            Form::AtLeast(min) => format!("at least {min}{tag}"),
            Form::AtMost(max) => format!("at most {max}{tag}"),
            Form::Between(min, max) => format!("from {min} to {max}{tag}"),
            Form::Per(max, attribute) => format!("at most {max}{tag} per {attribute}"),
            Form::Apart => format!(
                "{} never together",
                self.never_together.as_deref().unwrap_or_default().join(" and ")
            ),
            Form::TrackCap(max, track) => format!("at most {max} in track {track} for {who}"),
            Form::NoReciprocity => "no reciprocal reviewing".to_owned(),
            Form::ProbabilityCap(cap) => format!("a probability of at most {cap} for {who}"),
        };
        Ok(self.name.clone().unwrap_or(words))
    }
}

fn text(value: &Option<String>) -> &str {
    value.as_deref().unwrap_or_default()
}
