//! A model and a solver from outside Erie, used like its own.
//!
//! `cargo run --example plug_in`

use erie::text::{Corpus, ModelError, Pooling, Scorer, SimilarityModel, VectorScorer, Vectors};
use erie::{Draft, Pair, Pipeline, Problem, RuleKind, Run, SolveError, Solver};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sample-conference");

/// Describes a text by its runs of four letters, hashed into a fixed number of buckets.
struct LetterRuns {
    buckets: usize,
}

impl SimilarityModel for LetterRuns {
    fn name(&self) -> &str {
        "letter runs"
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        let documents = &corpus.documents()[corpus.compared()];
        let mut counts = vec![0.0; documents.len() * self.buckets];
        for (document, vector) in documents.iter().zip(counts.chunks_mut(self.buckets)) {
            let text =
                format!("{} {} {}", document.title, document.summary, document.text).to_lowercase();
            for &letters in text.as_bytes().array_windows() {
                let hash = erie::mix(run.seed(), u32::from_le_bytes(letters).into());
                vector[hash as usize % self.buckets] += 1.0;
            }
        }
        // Erie takes the cosines and pools each reviewer's publications.
        let vectors = Vectors::new(self.buckets, counts)?;
        Ok(Box::new(VectorScorer::dense(corpus, &vectors, Pooling::Max, run)?))
    }
}

/// Gives each paper in turn its best reviewers among those with room left.
struct Greedy;

impl Solver for Greedy {
    fn name(&self) -> &str {
        "greedy"
    }

    /// Erie refuses a problem with any optional rule, such as minimum loads, that is not listed here.
    fn honours(&self) -> &[RuleKind] {
        &[]
    }

    fn search(&self, problem: &Problem, run: &Run) -> Result<Draft, SolveError> {
        let mut room: Vec<u32> = problem.loads().iter().map(|load| load.max).collect();
        let mut chosen = Vec::new();
        for (paper, &demand) in problem.papers().zip(problem.demands()) {
            run.report("choosing", paper.index(), problem.papers().len())?;
            let pairs = problem.reviewers().map(|reviewer| Pair { paper, reviewer });
            let mut open: Vec<_> = pairs
                .filter(|&pair| problem.allows(pair) && room[pair.reviewer.index()] > 0)
                .collect();
            open.sort_by(|&a, &b| problem.scores().get(b).total_cmp(&problem.scores().get(a)));
            let stuck = || SolveError::NotFound { advice: "use the optimal solver".into() };
            for &pair in open.get(..demand as usize).ok_or_else(stuck)? {
                room[pair.reviewer.index()] -= 1;
                chosen.push(pair);
            }
        }
        Ok(Draft::new(chosen.into()))
    }
}

fn main() -> Result<(), erie::Error> {
    let sample = || {
        Ok::<_, erie::Error>(Pipeline::open(SAMPLE)?.reviews(2).model(LetterRuns { buckets: 4096 }))
    };
    let run = Run::new();
    if let Err(refusal) = sample()?.solver(Greedy).assign(&run) {
        println!("With the sample's minimum loads: {refusal}\n");
    }
    let mut relaxed = sample()?.solver(Greedy);
    relaxed.conference.reviewers_mut().iter_mut().for_each(|reviewer| reviewer.min_load = None);
    println!("{}", relaxed.assign(&run)?.summary());
    Ok(())
}
