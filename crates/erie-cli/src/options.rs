//! The flags that several commands share. Each overrides its setting in `erie.toml`.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use erie::pipeline::{ModelName, SolverName};
use erie::{Pipeline, Settings};

/// The conference folder and every shared flag.
#[derive(Args)]
pub(crate) struct Options {
    /// The conference folder
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,

    /// The similarity model [default: blend]
    #[arg(long, help_heading = "Scores", ignore_case = true, value_parser = model_names())]
    model: Option<ModelName>,
    /// A model saved by `erie train`
    #[arg(long, help_heading = "Scores", value_name = "FILE", conflicts_with = "model")]
    trained: Option<PathBuf>,
    /// The neural model's encoder: a folder, or a name on the Hugging Face hub
    #[arg(long, help_heading = "Scores", value_name = "NAME")]
    encoder: Option<String>,
    /// Vectors for the neural model, as JSON Lines of `id` and `embedding`
    #[arg(long, help_heading = "Scores", value_name = "FILE", conflicts_with = "encoder")]
    embeddings: Option<PathBuf>,
    /// The language of stop words and stems [default: english]
    #[arg(long, help_heading = "Scores")]
    language: Option<String>,

    /// The solver [default: optimal]
    #[arg(long, help_heading = "Rules", ignore_case = true, value_parser = solver_names())]
    solver: Option<SolverName>,
    /// Reviews for each paper that states no number [default: 3]
    #[arg(long, help_heading = "Rules", value_name = "N")]
    reviews: Option<u32>,
    /// Use only the reviewers with this role
    #[arg(long, help_heading = "Rules")]
    role: Option<String>,
    /// The fewest papers for a reviewer who states no minimum
    #[arg(long, help_heading = "Rules", value_name = "N")]
    min_load: Option<u32>,
    /// The most papers for a reviewer who states no maximum [default: an even share and a tenth]
    #[arg(long, help_heading = "Rules", value_name = "N")]
    max_load: Option<u32>,
    /// The cap on any pair's probability, for the random solver [default: 0.5]
    #[arg(long, help_heading = "Rules", value_name = "Q")]
    max_probability: Option<f64>,
    /// If not every review can be filled, fill as many as possible and list the rest
    #[arg(long, help_heading = "Rules")]
    partial: bool,
    /// The score that may be given up to make loads more even [default: 0]
    #[arg(long, help_heading = "Rules", value_name = "SCORE")]
    load_price: Option<f64>,

    /// The seed of ties and random choices [default: 0; a fresh one for a lottery]
    #[arg(long, help_heading = "Run", value_name = "N")]
    seed: Option<u64>,
    /// The time that a heuristic search may take
    #[arg(long, help_heading = "Run", value_name = "SECONDS")]
    time_limit: Option<f64>,
    #[command(flatten)]
    pub state: State,
}

/// Where the cache lives.
#[derive(Args)]
pub(crate) struct State {
    /// The folder of the cache and the page's edits [default: .erie beside the output]
    #[arg(long = "state", id = "state", help_heading = "Run", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Read every PDF again, and keep no text
    #[arg(long, help_heading = "Run")]
    no_cache: bool,
}

impl State {
    /// The state folder of a run whose results lie in `results`.
    pub(crate) fn folder(&self, results: &Path) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| results.join(".erie"))
    }

    /// The state folder, if the cache is on. With no `results` there is a cache only on request.
    pub(crate) fn for_cache(&self, results: Option<&Path>) -> Option<PathBuf> {
        let folder = results.map(|results| self.folder(results)).or_else(|| self.folder.clone());
        folder.filter(|_| !self.no_cache)
    }
}

impl Options {
    /// Reads the folder and applies the flags. `results` is the folder that the output goes to, if any.
    pub(crate) fn open(&self, results: Option<&Path>) -> Result<Pipeline, erie::Error> {
        Ok(self.configure(Pipeline::open(&self.folder)?, results))
    }

    pub(crate) fn configure(&self, mut pipeline: Pipeline, results: Option<&Path>) -> Pipeline {
        self.override_settings(&mut pipeline.settings);
        match self.state.for_cache(results) {
            Some(state) => pipeline.cache_in(state),
            None => pipeline,
        }
    }

    /// The model that a flag names.
    pub(crate) fn model(&self) -> Option<ModelName> {
        let neural = self.encoder.is_some() || self.embeddings.is_some();
        self.model.or(neural.then_some(ModelName::Neural))
    }

    fn override_settings(&self, settings: &mut Settings) {
        fn set<T: Clone>(setting: &mut Option<T>, flag: &Option<T>) {
            *setting = flag.clone().or(setting.take());
        }
        let text = &mut settings.text;
        if let Some(model) = self.model() {
            settings.model = model;
            text.trained = None;
            if model != ModelName::Neural || self.encoder.is_some() || self.embeddings.is_some() {
                (text.encoder, text.embeddings) = (self.encoder.clone(), self.embeddings.clone());
            }
        }
        set(&mut text.trained, &self.trained);
        set(&mut text.language, &self.language);
        set(&mut settings.role, &self.role);
        set(&mut settings.min_load, &self.min_load);
        set(&mut settings.max_load, &self.max_load);
        set(&mut settings.max_probability, &self.max_probability);
        set(&mut settings.seed, &self.seed);
        set(&mut settings.time_limit, &self.time_limit);
        settings.solver = self.solver.unwrap_or(settings.solver);
        settings.load_price = self.load_price.unwrap_or(settings.load_price);
        settings.partial |= self.partial;
        if let Some(reviews) = self.reviews {
            settings.override_reviews(reviews);
        }
    }
}

pub(crate) fn model_names() -> impl TypedValueParser<Value = ModelName> {
    PossibleValuesParser::new(ModelName::ALL.iter().map(|name| name.as_str()))
        .try_map(|name| name.parse())
}

fn solver_names() -> impl TypedValueParser<Value = SolverName> {
    PossibleValuesParser::new(SolverName::ALL.iter().map(|name| name.as_str()))
        .try_map(|name| name.parse())
}

/// The folder that holds `file`, unless it is a device such as `/dev/stdout`.
pub(crate) fn beside(file: &Path) -> Option<&Path> {
    file.parent().filter(|_| !file.starts_with("/dev"))
}
