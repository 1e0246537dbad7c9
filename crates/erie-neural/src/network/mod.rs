//! The transformer encoder of BERT (Devlin et al., 2019) and its close relatives, for inference.
//!
//! A token starts as the sum of its word's and its position's embeddings and passes through a stack of
//! [layers](layer). Only attention looks at other tokens; every other step works on a row by itself. So
//! several texts are laid end to end in one matrix, and attention is taken text by text. That equals the
//! usual padded and masked batch, and spends nothing on tokens that are not there.

mod config;
mod kernels;
mod layer;
mod weights;

use candle_core::{Device, Result, Tensor};

pub(crate) use config::Config;
use config::Family;
use kernels::{LayerNorm, RowOp};
use layer::{Layer, load_norm};
use weights::{WORDS, Weights};

/// MPNet sorts the distances between tokens into this many buckets, half for each direction.
const BUCKETS: usize = 32;

pub(crate) struct Network {
    words: Tensor,
    /// From the first position in use, with the embedding of the only token type added.
    positions: Tensor,
    norm: LayerNorm,
    /// For MPNet, each head's bias for each distance; empty for the other families.
    by_distance: Vec<Vec<f32>>,
    layers: Vec<Layer>,
}

impl Network {
    pub(crate) fn load(config: &Config, safetensors: &[u8]) -> Result<Self> {
        let weights = Weights::new(safetensors)?;
        let (sizes, width) = (&config.sizes, config.sizes.hidden_size);
        let mut positions = weights
            .tensor(
                "embeddings.position_embeddings.weight",
                &[sizes.max_position_embeddings, width],
            )?
            .narrow(0, config.first_position(), config.max_tokens())?;
        let mut by_distance = Vec::new();
        match config.family {
            Family::Bert | Family::Roberta => {
                let types = weights.table("embeddings.token_type_embeddings.weight", width)?;
                positions = positions.broadcast_add(&types.get(0)?)?;
            }
            Family::MpNet => by_distance = load_distance_bias(&weights, config)?,
            Family::DistilBert => {}
        }
        Ok(Self {
            words: weights.table(WORDS, width)?,
            positions,
            norm: load_norm(&weights, "embeddings.LayerNorm", config)?,
            by_distance,
            layers: (0..sizes.num_hidden_layers)
                .map(|index| Layer::load(&weights, config, index))
                .collect::<Result<_>>()?,
        })
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.norm.gain.len()
    }

    /// The vectors of all tokens of all texts, end to end.
    pub(crate) fn forward(&self, texts: &[&[u32]]) -> Result<Vec<f32>> {
        let (mut embedded, mut spans, mut start) = (Vec::new(), Vec::new(), 0);
        for &ids in texts {
            let words = self.words.index_select(&Tensor::new(ids, &Device::Cpu)?, 0)?;
            embedded.push((words + self.positions.narrow(0, 0, ids.len())?)?);
            spans.push(start..start + ids.len());
            start += ids.len();
        }
        let mut tokens = self.norm.on(Tensor::cat(&embedded, 0)?)?;
        for layer in &self.layers {
            tokens = layer.forward(&tokens, &spans, &self.by_distance)?;
        }
        tokens.flatten_all()?.to_vec1()
    }
}

fn load_distance_bias(weights: &Weights, config: &Config) -> Result<Vec<Vec<f32>>> {
    let shape = [BUCKETS, config.sizes.num_attention_heads];
    let heads = weights.tensor("encoder.relative_attention_bias.weight", &shape)?.t()?.to_vec2()?;
    let reach = config.max_tokens() as isize;
    let spread = |head: Vec<f32>| (-reach..=reach).map(|distance| head[bucket(distance)]).collect();
    Ok(heads.into_iter().map(spread).collect())
}

/// Distances below 8 have a bucket each. From there a bucket starts at every factor of √2.
fn bucket(distance: isize) -> usize {
    let direction = if distance > 0 { BUCKETS / 2 } else { 0 };
    let steps = distance.unsigned_abs().min(128);
    let near = if steps < 8 { steps } else { (steps * steps).ilog2() as usize + 2 };
    direction + near.min(BUCKETS / 2 - 1)
}
