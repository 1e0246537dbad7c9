//! What sentence-transformers does around the network, as its settings files say.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::NeuralError;
use crate::files::Files;

const MODULES: &str = "modules.json";

/// How a text is prepared, and how its tokens' vectors become one.
pub(crate) struct Recipe {
    /// Put before every text.
    prompt: String,
    lower_case: bool,
    /// The most tokens to read, if the files give a limit.
    pub(crate) max_tokens: Option<usize>,
    pub(crate) pooling: TokenPooling,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum TokenPooling {
    First,
    Max,
    Mean,
}

#[derive(Deserialize)]
struct Module {
    path: String,
    #[serde(rename = "type")]
    class: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    max_seq_length: Option<usize>,
    do_lower_case: bool,
}

#[derive(Default, Deserialize)]
struct TokenizerSettings {
    /// A float, because "no limit" is written as 10³⁰.
    model_max_length: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Prompts {
    prompts: BTreeMap<String, Option<String>>,
    default_prompt_name: Option<String>,
}

#[derive(Default, Deserialize)]
struct PoolingSettings {
    include_prompt: Option<bool>,
    /// Newer versions name one mode or several.
    pooling_mode: Option<Value>,
    /// Older versions have a flag for each.
    #[serde(flatten)]
    flags: BTreeMap<String, Value>,
}

impl Recipe {
    pub(crate) fn read(files: &mut Files) -> Result<Self, NeuralError> {
        let modules: Vec<Module> = files.json_or_default(MODULES)?;
        let pooling = match pooling_file(&modules)? {
            Some(file) => files.json(&file)?,
            // A plain transformer is mean pooled, as in sentence-transformers.
            None => PoolingSettings { pooling_mode: Some("mean".into()), ..Default::default() },
        };

        let Prompts { mut prompts, default_prompt_name } =
            files.json_or_default("config_sentence_transformers.json")?;
        let prompt =
            default_prompt_name.and_then(|name| prompts.remove(&name)?).unwrap_or_default();
        if !prompt.is_empty() && pooling.include_prompt == Some(false) {
            return Err(NeuralError::unsupported("include_prompt", false, "true"));
        }

        let settings: Settings = files.json_or_default("sentence_bert_config.json")?;
        let max_tokens = match settings.max_seq_length {
            Some(limit) => Some(limit),
            None => {
                let tokenizer: TokenizerSettings =
                    files.json_or_default("tokenizer_config.json")?;
                tokenizer.model_max_length.map(|limit| limit as usize)
            }
        };
        Ok(Self {
            prompt,
            lower_case: settings.do_lower_case,
            max_tokens,
            pooling: pooling.mode()?,
        })
    }

    pub(crate) fn prepare(&self, text: &str) -> String {
        let text = format!("{}{text}", self.prompt);
        if self.lower_case { text.trim().to_lowercase() } else { text.trim().to_owned() }
    }
}

/// The file of the pooling module, once it is clear that no other module would change the vectors.
fn pooling_file(modules: &[Module]) -> Result<Option<String>, NeuralError> {
    let classes: Vec<_> = modules.iter().filter_map(|m| m.class.rsplit('.').next()).collect();
    match classes[..] {
        [] => Ok(None),
        ["Transformer", "Pooling"] | ["Transformer", "Pooling", "Normalize"] => {
            let folder = &modules[1].path;
            if folder.is_empty() || !folder.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
            {
                return Err(NeuralError::invalid(
                    MODULES,
                    format!("{folder:?} is not a subfolder"),
                ));
            }
            Ok(Some(format!("{folder}/config.json")))
        }
        _ => {
            let supported = "a Transformer, then Pooling, then optionally Normalize";
            Err(NeuralError::unsupported("list of modules", classes, supported))
        }
    }
}

impl PoolingSettings {
    fn mode(&self) -> Result<TokenPooling, NeuralError> {
        let modes: Vec<&str> = match &self.pooling_mode {
            Some(Value::Array(modes)) => modes.iter().filter_map(Value::as_str).collect(),
            Some(mode) => mode.as_str().into_iter().collect(),
            None => (self.flags.iter())
                .filter(|(_, value)| **value == true)
                .filter_map(|(flag, _)| flag.strip_prefix("pooling_mode_"))
                .collect(),
        };
        match modes[..] {
            ["cls" | "cls_token"] => Ok(TokenPooling::First),
            ["max" | "max_tokens"] => Ok(TokenPooling::Max),
            ["mean" | "mean_tokens"] => Ok(TokenPooling::Mean),
            _ => Err(NeuralError::unsupported("pooling", modes, "one of mean, cls and max")),
        }
    }
}

impl TokenPooling {
    /// Pools the vectors of one text's tokens, of which there is at least one, into a unit vector.
    pub(crate) fn pool(self, tokens: &[f32], dimensions: usize) -> Vec<f32> {
        let (first, others) = tokens.split_at(dimensions);
        let mut pooled = first.to_vec();
        for token in others.chunks_exact(dimensions) {
            let pairs = pooled.iter_mut().zip(token);
            match self {
                Self::First => break,
                Self::Max => pairs.for_each(|(most, &value)| *most = most.max(value)),
                // The sum has the direction of the mean.
                Self::Mean => pairs.for_each(|(sum, &value)| *sum += value),
            }
        }
        let length = pooled.iter().map(|value| value * value).sum::<f32>().sqrt().max(1e-12);
        pooled.iter_mut().for_each(|value| *value /= length);
        pooled
    }
}
