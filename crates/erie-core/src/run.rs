//! The seed, the time limit, progress and cancellation of one piece of work.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

type Observer = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// What every long-running call takes: a seed, and a way to report progress and be stopped.
///
/// ```
/// use std::ops::ControlFlow;
/// use erie_core::Run;
///
/// let run = Run::new().with_seed(7).with_observer(|progress| {
///     if progress.stage == "solve" { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
/// });
/// assert!(run.report("score", 1, 2).is_ok());
/// assert!(run.report("solve", 0, 1).is_err());
/// ```
#[derive(Clone, Default)]
pub struct Run {
    seed: Option<u64>,
    time_limit: Option<Duration>,
    observer: Option<Arc<Observer>>,
}

/// How far one stage has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// A few words for the work under way, such as `"reading PDFs"`.
    pub stage: &'static str,
    /// Steps finished.
    pub done: usize,
    /// Steps in the stage.
    pub total: usize,
}

/// The observer stopped the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the run was cancelled")]
pub struct Cancelled;

impl Run {
    /// A run with the default seed, no time limit and no observer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed of every random choice and tie.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Bounds the time that a heuristic search may take; it then returns the best it has.
    /// The result may then differ between machines.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Calls `observer`, from any thread, as work advances. Returning `Break` cancels the run.
    pub fn with_observer(
        self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// The seed; 0 unless the caller set one.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// The seed only if the caller set it. A lottery must not fall back on a seed that anyone can guess.
    pub fn chosen_seed(&self) -> Option<u64> {
        self.seed
    }

    /// The time that a heuristic search may take.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// Tells the observer how far `stage` has come, and fails if it asks to stop.
    pub fn report(&self, stage: &'static str, done: usize, total: usize) -> Result<(), Cancelled> {
        match self.observer.as_ref().map(|observer| observer(Progress { stage, done, total })) {
            Some(ControlFlow::Break(())) => Err(Cancelled),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("seed", &self.seed)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}

/// Hashes a seed with a key, to break a tie or to seed one document's or restart's own stream.
///
/// This is the output function of SplitMix64, so it is the same on every machine. It is not cryptographic.
#[inline]
pub const fn mix(seed: u64, key: u64) -> u64 {
    let mut bits = seed.wrapping_add(key.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
