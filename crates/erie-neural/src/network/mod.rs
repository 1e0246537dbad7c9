//! The transformer encoder of BERT (Devlin et al., 2019) and its close relatives, for inference.
//!
//! A token starts as the sum of its word's and its position's embeddings and passes through a stack of
//! [layers](layer). Texts pass one at a time. That needs no padding or mask, keeps the activations in the
//! cache, and makes a vector depend on its own text alone, to the last bit. An abstract has enough tokens
//! to keep a matrix product busy, so batches would be no faster.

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

    /// The vector of each of a text's tokens, end to end.
    pub(crate) fn forward(&self, ids: &[u32]) -> Result<Vec<f32>> {
        let words = self.words.index_select(&Tensor::new(ids, &Device::Cpu)?, 0)?;
        let mut tokens = self.norm.on((words + self.positions.narrow(0, 0, ids.len())?)?)?;
        for layer in &self.layers {
            tokens = layer.forward(&tokens, &self.by_distance)?;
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
