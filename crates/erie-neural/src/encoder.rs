//! Texts in, unit vectors out.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use erie_core::Run;
use rayon::prelude::*;
use tokenizers::{PostProcessor, Tokenizer, TruncationParams};

use crate::NeuralError;
use crate::files::{Contents, Files, TOKENIZER, WEIGHTS};
use crate::network::{Config, Network};
use crate::recipe::Recipe;

/// A text is cut to this many bytes for each token that the encoder reads, before it is tokenised.
/// Prose has about five.
pub const MAX_BYTES_PER_TOKEN: usize = 32;

/// Texts share a pass through the network until they have this many tokens: enough to repay reading
/// the weights, and few enough to stay in the cache.
const BATCH_TOKENS: usize = 256;

/// A pretrained sentence encoder, in the layout of sentence-transformers. Clones share the weights.
///
/// ```no_run
/// use erie_core::Run;
/// use erie_neural::SentenceEncoder;
///
/// let encoder = SentenceEncoder::from_folder("all-MiniLM-L6-v2")?;
/// let vectors = encoder.encode(&["Congestion control", "TCP under loss"], &Run::new())?;
/// let cosine: f32 = vectors[0].iter().zip(&vectors[1]).map(|(a, b)| a * b).sum();
/// # Ok::<(), erie_neural::NeuralError>(())
/// ```
#[derive(Clone)]
pub struct SentenceEncoder(Arc<Parts>);

struct Parts {
    recipe: Recipe,
    max_tokens: usize,
    tokenizer: Tokenizer,
    network: Network,
    contents: Contents,
}

impl SentenceEncoder {
    /// Reads a folder with `config.json`, `tokenizer.json`, `model.safetensors` and, if the model has
    /// them, the settings of sentence-transformers.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Self, NeuralError> {
        Self::from_files(Files::in_folder(folder.as_ref())?)
    }

    /// Takes a model such as [`DEFAULT_ENCODER`](crate::DEFAULT_ENCODER) from the Hugging Face cache,
    /// and downloads whatever is not there yet. Only the model's name is sent, so it must be public.
    ///
    /// `HF_HOME`, `HF_HUB_CACHE`, `HF_ENDPOINT` and `HF_HUB_OFFLINE` mean what they do in Python.
    #[cfg(feature = "hub")]
    pub fn from_hub(name: &str, run: &Run) -> Result<Self, NeuralError> {
        let hub = crate::hub::Hub::from_env(name, run)?;
        Self::from_files(Files::new(|file| hub.read(file)))
    }

    /// Reads the folder of this name if there is one, and otherwise asks [the hub](Self::from_hub).
    #[cfg(feature = "hub")]
    pub fn open(folder_or_name: &str, run: &Run) -> Result<Self, NeuralError> {
        if Path::new(folder_or_name).is_dir() {
            Self::from_folder(folder_or_name)
        } else {
            Self::from_hub(folder_or_name, run)
        }
    }

    pub(crate) fn from_files(mut files: Files) -> Result<Self, NeuralError> {
        let config = Config::read(&mut files)?;
        let recipe = Recipe::read(&mut files)?;
        let max_tokens = recipe.max_tokens.unwrap_or(usize::MAX).min(config.max_tokens());
        let tokenizer = load_tokenizer(files.bytes(TOKENIZER)?, max_tokens)
            .map_err(|cause| NeuralError::invalid(TOKENIZER, cause))?;
        let network = Network::load(&config, files.bytes(WEIGHTS)?)
            .map_err(|cause| NeuralError::invalid(WEIGHTS, without_backtrace(cause)))?;
        let contents = files.into_contents();
        Ok(Self(Arc::new(Parts { recipe, max_tokens, tokenizer, network, contents })))
    }

    pub(crate) fn contents(&self) -> &Contents {
        &self.0.contents
    }

    /// The length of each vector.
    pub fn dimensions(&self) -> usize {
        self.0.network.dimensions()
    }

    /// How many tokens of a text are read; the rest is ignored.
    pub fn max_tokens(&self) -> usize {
        self.0.max_tokens
    }

    /// A unit vector for each text. A text's vector depends neither on the others nor on the thread count.
    pub fn encode<Text>(&self, texts: &[Text], run: &Run) -> Result<Vec<Vec<f32>>, NeuralError>
    where
        Text: AsRef<str> + Sync,
    {
        let tokens = texts.par_iter().map(|text| self.tokenise(text.as_ref()));
        let tokens = tokens.collect::<Result<Vec<_>, _>>()?;
        let done = AtomicUsize::new(0);
        let batches = batches(&tokens).into_par_iter().with_max_len(1).map(|batch| {
            let vectors = self.encode_batch(&batch)?;
            let before = done.fetch_add(batch.len(), Ordering::Relaxed);
            run.report("encoding texts", before + batch.len(), texts.len())?;
            Ok(vectors)
        });
        Ok(batches.collect::<Result<Vec<_>, NeuralError>>()?.into_iter().flatten().collect())
    }

    fn tokenise(&self, text: &str) -> Result<Vec<u32>, NeuralError> {
        let Parts { recipe, max_tokens, tokenizer, .. } = &*self.0;
        let text = &text[..text.floor_char_boundary(max_tokens * MAX_BYTES_PER_TOKEN)];
        let tokens = tokenizer.encode_fast(recipe.prepare(text), true);
        Ok(tokens.map_err(NeuralError::Encode)?.get_ids().to_vec())
    }

    fn encode_batch(&self, texts: &[&[u32]]) -> Result<Vec<Vec<f32>>, NeuralError> {
        let Parts { recipe, network, .. } = &*self.0;
        let tokens = network
            .forward(texts)
            .map_err(|cause| NeuralError::Encode(without_backtrace(cause).into()))?;
        if !tokens.iter().all(|value| value.is_finite()) {
            return Err(NeuralError::invalid(WEIGHTS, "it gives numbers that are not finite"));
        }
        let mut rest = &tokens[..];
        let pool = |ids: &&[u32]| {
            let own;
            (own, rest) = rest.split_at(ids.len() * network.dimensions());
            recipe.pooling.pool(own, network.dimensions())
        };
        Ok(texts.iter().map(pool).collect())
    }
}

impl fmt::Debug for SentenceEncoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SentenceEncoder")
            .field("dimensions", &self.dimensions())
            .field("max_tokens", &self.max_tokens())
            .field("pooling", &self.0.recipe.pooling)
            .finish_non_exhaustive()
    }
}

/// The file's own padding and truncation are replaced, as they are in sentence-transformers.
fn load_tokenizer(json: &[u8], max_tokens: usize) -> tokenizers::Result<Tokenizer> {
    let mut tokenizer = Tokenizer::from_bytes(json)?;
    let marks = tokenizer.get_post_processor().map_or(0, |marker| marker.added_tokens(false));
    if marks == 0 {
        return Err("it does not mark where a text starts and ends".into());
    }
    if marks >= max_tokens {
        return Err(format!("its marks leave no room for text in {max_tokens} tokens").into());
    }
    let truncation = TruncationParams { max_length: max_tokens, ..Default::default() };
    tokenizer.with_padding(None).with_truncation(Some(truncation))?;
    Ok(tokenizer)
}

fn batches(texts: &[Vec<u32>]) -> Vec<Vec<&[u32]>> {
    let (mut batches, mut batch, mut tokens) = (Vec::new(), Vec::new(), 0);
    for (index, text) in texts.iter().enumerate() {
        batch.push(&text[..]);
        tokens += text.len();
        if tokens >= BATCH_TOKENS || index + 1 == texts.len() {
            batches.push(std::mem::take(&mut batch));
            tokens = 0;
        }
    }
    batches
}

/// candle puts a backtrace in its messages whenever `RUST_BACKTRACE` is set.
fn without_backtrace(error: candle_core::Error) -> candle_core::Error {
    match error {
        candle_core::Error::WithBacktrace { inner, .. } => *inner,
        other => other,
    }
}
