//! One transformer layer: self-attention, then a feed-forward step, each added to its input and normalised.

use std::ops::Range;

use candle_core::{Result, Tensor};

use super::config::Config;
use super::kernels::{Bias, BiasGelu, LayerNorm, RowOp, Softmax};
use super::weights::Weights;

pub(super) struct Layer {
    heads: usize,
    /// Queries, keys and values in one product.
    query_key_value: Linear,
    mix: Residual,
    widen: Linear,
    narrow: Residual,
}

/// A weight of one row per input, which the product reads fastest. The bias is left to the kernel that follows the product.
struct Linear {
    weight: Tensor,
    bias: Vec<f32>,
}

/// `norm(linear(x) + input)`
struct Residual {
    linear: Linear,
    norm: LayerNorm,
}

impl Layer {
    pub(super) fn load(weights: &Weights, config: &Config, index: usize) -> Result<Self> {
        let (width, wide) = (config.sizes.hidden_size, config.sizes.intermediate_size);
        let heads = config.sizes.num_attention_heads;
        let names = config.family.layer_names();
        let path = |name: &str| format!("{}.{index}.{name}", names.stack);
        let linear = |name, inputs, outputs| Linear::load(weights, &path(name), inputs, outputs);
        let residual = |[product, norm]: [&'static str; 2], inputs| -> Result<_> {
            let norm = load_norm(weights, &path(norm), config)?;
            Ok(Residual { linear: linear(product, inputs, width)?, norm })
        };

        let [query, key, value] = names.query_key_value.map(|name| linear(name, width, width));
        // Scaling the queries' weights once saves scaling every score.
        let query = query?.scaled(((width / heads) as f32).sqrt().recip())?;
        Ok(Self {
            heads,
            query_key_value: Linear::stacked([query, key?, value?])?,
            mix: residual(names.mix, width)?,
            widen: linear(names.widen, width, wide)?,
            narrow: residual(names.narrow, wide)?,
        })
    }

    /// Takes and gives a row for each token. `texts` says which rows belong together.
    pub(super) fn forward(
        &self,
        tokens: &Tensor,
        texts: &[Range<usize>],
        by_distance: &[Vec<f32>],
    ) -> Result<Tensor> {
        let attended = self.mix.forward(&self.attend(tokens, texts, by_distance)?, tokens)?;
        let wide = BiasGelu(&self.widen.bias).on(self.widen.product(&attended)?)?;
        self.narrow.forward(&wide, &attended)
    }

    fn attend(
        &self,
        tokens: &Tensor,
        texts: &[Range<usize>],
        by_distance: &[Vec<f32>],
    ) -> Result<Tensor> {
        let projected =
            Bias(&self.query_key_value.bias).on(self.query_key_value.product(tokens)?)?;
        let by_head =
            projected.reshape((tokens.dim(0)?, 3, self.heads, ()))?.permute((1, 2, 0, 3))?;
        let attended = texts.iter().map(|text| {
            let own = by_head.narrow(2, text.start, text.len())?;
            let (queries, keys, values) = (own.get(0)?, own.get(1)?, own.get(2)?);
            let weights = Softmax { by_distance }.on(queries.matmul(&keys.t()?)?)?;
            weights.matmul(&values)?.transpose(0, 1)?.flatten_from(1)
        });
        Tensor::cat(&attended.collect::<Result<Vec<_>>>()?, 0)
    }
}

impl Linear {
    fn load(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self> {
        Ok(Self {
            weight: weights
                .tensor(&format!("{name}.weight"), &[outputs, inputs])?
                .t()?
                .contiguous()?,
            bias: weights.vector(&format!("{name}.bias"), outputs)?,
        })
    }

    fn scaled(self, factor: f32) -> Result<Self> {
        let bias = self.bias.iter().map(|bias| bias * factor).collect();
        Ok(Self { weight: (self.weight * f64::from(factor))?, bias })
    }

    fn stacked(parts: [Self; 3]) -> Result<Self> {
        let weight = Tensor::cat(&parts.each_ref().map(|part| &part.weight), 1)?;
        Ok(Self { weight, bias: parts.into_iter().flat_map(|part| part.bias).collect() })
    }

    fn product(&self, rows: &Tensor) -> Result<Tensor> {
        rows.matmul(&self.weight)
    }
}

impl Residual {
    fn forward(&self, rows: &Tensor, input: &Tensor) -> Result<Tensor> {
        self.on((self.linear.product(rows)? + input)?)
    }
}

impl RowOp for Residual {
    #[inline(always)]
    fn apply(&self, index: usize, row: &mut [f32]) {
        Bias(&self.linear.bias).apply(index, row);
        self.norm.apply(index, row);
    }
}

pub(super) fn load_norm(weights: &Weights, name: &str, config: &Config) -> Result<LayerNorm> {
    Ok(LayerNorm {
        gain: weights.vector(&format!("{name}.weight"), config.sizes.hidden_size)?,
        shift: weights.vector(&format!("{name}.bias"), config.sizes.hidden_size)?,
        epsilon: config.sizes.layer_norm_eps.unwrap_or(1e-12),
    })
}
