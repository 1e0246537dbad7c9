//! The shape of a network, from its `config.json`, and where each family keeps its weights.

use serde::Deserialize;

use crate::NeuralError;
use crate::files::{CONFIG, Files};

/// The families compute the same layers. They differ in names and in how they encode position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Bert,
    DistilBert,
    MpNet,
    Roberta,
}

/// The names of one layer's weights, below the layer's own.
pub(super) struct LayerNames {
    pub(super) stack: &'static str,
    pub(super) query_key_value: [&'static str; 3],
    pub(super) mix: [&'static str; 2],
    pub(super) widen: &'static str,
    pub(super) narrow: [&'static str; 2],
}

impl Family {
    pub(super) fn layer_names(self) -> LayerNames {
        let bert = LayerNames {
            stack: "encoder.layer",
            query_key_value: ["attention.self.query", "attention.self.key", "attention.self.value"],
            mix: ["attention.output.dense", "attention.output.LayerNorm"],
            widen: "intermediate.dense",
            narrow: ["output.dense", "output.LayerNorm"],
        };
        match self {
            Self::Bert | Self::Roberta => bert,
            Self::MpNet => LayerNames {
                query_key_value: ["attention.attn.q", "attention.attn.k", "attention.attn.v"],
                mix: ["attention.attn.o", "attention.LayerNorm"],
                ..bert
            },
            Self::DistilBert => LayerNames {
                stack: "transformer.layer",
                query_key_value: ["attention.q_lin", "attention.k_lin", "attention.v_lin"],
                mix: ["attention.out_lin", "sa_layer_norm"],
                widen: "ffn.lin1",
                narrow: ["ffn.lin2", "output_layer_norm"],
            },
        }
    }
}

/// A network's sizes, checked to be of a kind that this crate computes.
pub(crate) struct Config {
    pub(super) family: Family,
    pub(super) sizes: Sizes,
}

/// The aliases are DistilBERT's names.
#[derive(Deserialize)]
pub(super) struct Sizes {
    #[serde(alias = "dim")]
    pub(super) hidden_size: usize,
    #[serde(alias = "hidden_dim")]
    pub(super) intermediate_size: usize,
    #[serde(alias = "n_layers")]
    pub(super) num_hidden_layers: usize,
    #[serde(alias = "n_heads")]
    pub(super) num_attention_heads: usize,
    pub(super) max_position_embeddings: usize,
    pub(super) layer_norm_eps: Option<f32>,
    pad_token_id: Option<u32>,
}

/// Read before the sizes, which a model of another kind may not have.
#[derive(Deserialize)]
struct Kind {
    model_type: String,
    #[serde(alias = "activation")]
    hidden_act: Option<String>,
    position_embedding_type: Option<String>,
    is_decoder: Option<bool>,
}

impl Config {
    pub(crate) fn read(files: &mut Files) -> Result<Self, NeuralError> {
        let kind: Kind = files.json(CONFIG)?;
        let family = match &*kind.model_type {
            "bert" => Family::Bert,
            "distilbert" => Family::DistilBert,
            "mpnet" => Family::MpNet,
            "roberta" | "xlm-roberta" => Family::Roberta,
            other => {
                let supported = "bert, distilbert, mpnet, roberta and xlm-roberta";
                return Err(NeuralError::unsupported("model_type", other, supported));
            }
        };
        let is_decoder = kind.is_decoder.map(|flag| flag.to_string());
        for (setting, found, supported) in [
            ("hidden_act", kind.hidden_act, "gelu"),
            ("position_embedding_type", kind.position_embedding_type, "absolute"),
            ("is_decoder", is_decoder, "false"),
        ] {
            if let Some(found) = found.filter(|found| found != supported) {
                return Err(NeuralError::unsupported(setting, found, supported));
            }
        }

        let sizes: Sizes = files.json(CONFIG)?;
        let (width, heads) = (sizes.hidden_size, sizes.num_attention_heads);
        if width == 0 || sizes.intermediate_size == 0 || !width.is_multiple_of(heads) {
            let cause = format!("its layers are empty, or {heads} heads do not divide {width}");
            return Err(NeuralError::invalid(CONFIG, cause));
        }
        Ok(Self { family, sizes })
    }

    /// The most tokens that the network has positions for.
    pub(crate) fn max_tokens(&self) -> usize {
        self.sizes.max_position_embeddings.saturating_sub(self.first_position())
    }

    /// RoBERTa and MPNet number positions from after the padding token's id.
    pub(super) fn first_position(&self) -> usize {
        match self.family {
            Family::Bert | Family::DistilBert => 0,
            Family::MpNet => 2,
            Family::Roberta => self.sizes.pad_token_id.unwrap_or(1) as usize + 1,
        }
    }
}
