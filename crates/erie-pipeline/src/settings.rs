//! The settings of `erie.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use erie_audit::{ConflictKind, ConflictSearch};
use erie_core::{Defaults, Run};
use serde::{Deserialize, Serialize};

use crate::wording::{nearest, same_label};
use crate::{Error, ModelName, RuleEntry, SolverName};

/// Everything that a chair can set. The fields are the keys of `erie.toml`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The similarity model.
    pub model: ModelName,
    /// The solver.
    pub solver: SolverName,
    /// Reviews for each paper that states no number; 3 if unset.
    pub reviews: Option<u32>,
    /// The minimum load of reviewers who state none.
    pub min_load: Option<u32>,
    /// The maximum load of reviewers who state none; an even share and a tenth if unset.
    pub max_load: Option<u32>,
    /// Assign only the reviewers with this role.
    pub role: Option<String>,
    /// The seed of every tie and random choice.
    pub seed: Option<u64>,
    /// The seconds that a heuristic search may take.
    pub time_limit: Option<f64>,
    /// Fill as many reviews as possible when not all can be.
    pub partial: bool,
    /// The score that may be given up to make loads more even.
    pub load_price: f64,
    /// The cap on any pair's probability in a lottery.
    pub max_probability: Option<f64>,
    /// How strongly a lottery spreads probability over more pairs, from 0 to 1.
    pub smoothing: Option<f64>,
    /// The share of the total that the fair solver may spend beyond the very worst paper; 0.01 if unset.
    pub fairness_budget: Option<f64>,
    /// How texts are read and compared.
    pub text: TextSettings,
    /// How text, bids and topics are joined.
    pub weights: Weights,
    /// The search for undeclared conflicts.
    pub conflicts: ConflictSettings,
    /// What differs in the stage of one role.
    pub roles: BTreeMap<String, RoleSettings>,
    /// The rules of a funding round, if this is one.
    pub funding: Option<erie_funding::Funding>,
    /// Panel rules.
    pub rules: Vec<RuleEntry>,
}

/// The table `[text]`. What is unset is the model's own choice.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TextSettings {
    /// The language of stop words and stems; English if unset.
    pub language: Option<String>,
    /// Whether words are cut to their stems.
    pub stems: Option<bool>,
    /// The number of topics of LSI or LDA.
    pub topics: Option<usize>,
    /// How a reviewer's publications are combined: `max`, `mean`, `harmonic`, `top3` and so on.
    pub pooling: Option<String>,
    /// The neural model's encoder: a folder, or a name on the Hugging Face hub.
    pub encoder: Option<String>,
    /// Vectors computed elsewhere, which the neural model uses in place of an encoder.
    pub embeddings: Option<PathBuf>,
    /// A saved model, used in place of training one.
    pub trained: Option<PathBuf>,
}

/// The table `[weights]`: what each signal is worth, where the best expert's lead in text score is worth 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Weights {
    /// The most eager bid; 0.5 by default.
    pub bids: f32,
    /// Declaring all of a paper's topics; 0.25 by default.
    pub topics: f32,
}

impl Default for Weights {
    fn default() -> Self {
        Self { bids: 0.5, topics: 0.25 }
    }
}

/// The table `[conflicts]`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConflictSettings {
    /// Kinds of undeclared conflict that bar nobody.
    pub waive: Vec<ConflictKind>,
    /// How many years back a joint publication is a conflict.
    pub coauthor_years: u8,
    /// The year to count back from; the current one if unset.
    pub year: Option<i32>,
}

impl Default for ConflictSettings {
    fn default() -> Self {
        Self { waive: Vec::new(), coauthor_years: ConflictSearch::COAUTHOR_YEARS, year: None }
    }
}

/// A table `[roles.NAME]`, which applies when that role is assigned.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RoleSettings {
    /// Reviewers of this role for every paper, whatever number the paper states.
    pub reviews: Option<u32>,
}

impl Settings {
    /// The name of the settings file in a conference folder.
    pub const FILE: &str = "erie.toml";

    /// Reads a settings file. Paths in it are relative to its folder.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = erie_formats::read_text(path)?;
        let mut settings: Self =
            toml::from_str(&text).map_err(|error| Error::in_file(path, explain(&error, &text)))?;
        settings.validate().map_err(|error| Error::in_file(path, error))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let TextSettings { embeddings, trained, encoder, .. } = &mut settings.text;
        for file in [embeddings, trained].into_iter().flatten() {
            *file = folder.join(&file);
        }
        if let Some(name) = encoder.as_mut().filter(|name| folder.join(name).is_dir()) {
            *name = folder.join(&name).display().to_string();
        }
        Ok(settings)
    }

    /// The settings as the text of an `erie.toml`.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).unwrap_or_else(|error| format!("# {error}"))
    }

    /// The demands and loads of papers and reviewers that state none.
    pub fn defaults(&self) -> Defaults {
        let reviews = self.reviews.unwrap_or(Defaults::REVIEWS);
        Defaults { reviews, min_load: self.min_load, max_load: self.max_load }
    }

    /// `run` with these settings' seed and time limit, unless it has its own.
    pub fn apply_to(&self, run: &Run) -> Run {
        let mut run = run.clone();
        if let Some(seed) = run.chosen_seed().or(self.seed) {
            run = run.with_seed(seed);
        }
        let stated = self.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        match run.time_limit().or(stated) {
            Some(limit) => run.with_time_limit(limit),
            None => run,
        }
    }

    /// Sets the number of reviews as a flag does: for the chosen role's own table too.
    pub fn override_reviews(&mut self, reviews: u32) {
        self.reviews = Some(reviews);
        for stated in self.roles.values_mut().filter_map(|role| role.reviews.as_mut()) {
            *stated = reviews;
        }
    }

    /// The number of reviews that the chosen role's table sets for every paper.
    pub(crate) fn reviews_of_role(&self) -> Option<u32> {
        let role = self.role.as_ref()?;
        self.roles.iter().find(|(name, _)| same_label(name, role))?.1.reviews
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let amounts = [
            ("weights.bids", f64::from(self.weights.bids)),
            ("weights.topics", f64::from(self.weights.topics)),
            ("load_price", self.load_price),
            ("time_limit", self.time_limit.unwrap_or(0.0)),
        ];
        if let Some((name, value)) = amounts.iter().find(|(_, value)| !(0.0..=1e9).contains(value))
        {
            return Err(Error::setting(name, value, "a number from 0 to 1e9"));
        }
        if self.reviews == Some(0) {
            return Err(Error::setting("reviews", 0, "at least 1"));
        }
        match (self.min_load, self.max_load) {
            (Some(min), Some(max)) if min > max => {
                Err(Error::setting("min_load", min, format!("at most max_load, which is {max}")))
            }
            _ => Ok(()),
        }
    }
}

/// The parser's complaint with its line and, for a misspelt key or value, the likely one.
fn explain(error: &toml::de::Error, text: &str) -> String {
    let message = error.message().trim_end();
    let start = error.span().map_or(0, |span| span.start);
    let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted
        .next()
        .filter(|_| message.starts_with("unknown"))
        .and_then(|typed| nearest(typed, quoted))
    {
        Some(meant) => {
            let complaint = message.split(", expected").next().unwrap_or(message);
            format!("line {line}: {complaint}; did you mean `{meant}`?")
        }
        None => format!("line {line}: {message}"),
    }
}
