//! Small conferences and a small trainable model.

use erie_core::{Conference, Document, Pair, Reviewer, Run, Scores};
use erie_text::{
    Corpus, Decoder, Encoder, ModelError, ModelKind, Pooling, Scored, Scorer, SimilarityModel,
    TrainedModel, VectorScorer, Vocabulary, score_table,
};
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded() -> Config {
    Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A conference of these abstracts, with a reviewer for each list.
pub(crate) fn conference(papers: &[&str], archives: &[&[&str]]) -> Conference {
    let document =
        |(number, text): (usize, &&str)| Document::new(format!("d{number}")).summary(*text);
    let reviewers = archives.iter().enumerate().map(|(number, archive)| {
        let publications = archive.iter().enumerate().map(document);
        publications.fold(Reviewer::new(format!("r{number}")), Reviewer::publication)
    });
    Conference::new(papers.iter().enumerate().map(document), reviewers).unwrap()
}

pub(crate) fn score(model: &dyn SimilarityModel, conference: &Conference) -> Scored {
    let scorer = model.fit(&Corpus::new(conference).unwrap(), &Run::new()).unwrap();
    score_table(&*scorer, &Run::new()).unwrap()
}

/// Every score, row after row.
pub(crate) fn cells(scores: &Scores) -> Vec<f32> {
    let row =
        |paper| (0..scores.reviewers()).map(move |column| scores.get(Pair::new(paper, column)));
    (0..scores.papers()).flat_map(row).collect()
}

/// Each term of the first document, with its count.
pub(crate) fn counted(document: Document) -> Vec<(String, u32)> {
    let conference = Conference::new([document], []).unwrap();
    let corpus = Corpus::new(&conference).unwrap();
    let counts = corpus.counts(corpus.analyzer(), &Run::new()).unwrap();
    let named = |(term, count)| (counts.vocabulary().terms()[term as usize].clone(), count as u32);
    counts.matrix().row_entries(0).map(named).collect()
}

/// The cosine of plain counts; trained once it has a vocabulary.
#[derive(Clone)]
pub(crate) struct Words(pub Pooling, pub Option<Vocabulary>);

impl Words {
    pub(crate) const MAX: Self = Self(Pooling::Max, None);
    pub(crate) const MEAN: Self = Self(Pooling::Mean, None);
    pub(crate) const KIND: ModelKind = ModelKind { name: "words", decode: Self::decode };

    fn decode(input: &mut Decoder) -> Result<Box<dyn TrainedModel>, ModelError> {
        Ok(Box::new(Self(input.pooling()?, Some(input.vocabulary()?))))
    }

    fn vocabulary(&self, corpus: &Corpus, run: &Run) -> Result<Vocabulary, ModelError> {
        let own = corpus.counts(corpus.analyzer(), run)?;
        Ok(self.1.as_ref().unwrap_or(own.vocabulary()).clone())
    }
}

impl SimilarityModel for Words {
    fn name(&self) -> &str {
        Self::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        let counts = corpus.counts_in(&self.vocabulary(corpus, run)?, run)?;
        Ok(Box::new(VectorScorer::sparse(corpus, counts, self.0, run)?))
    }

    fn train(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn TrainedModel>, ModelError> {
        Ok(Box::new(Self(self.0, Some(self.vocabulary(corpus, run)?))))
    }
}

impl TrainedModel for Words {
    fn kind(&self) -> &'static str {
        Self::KIND.name
    }

    fn encode(&self, out: &mut Encoder) {
        out.pooling(self.0);
        out.vocabulary(self.1.as_ref().unwrap());
    }
}

/// Three papers and three reviewers on networks, vision and speech.
pub(crate) fn three_fields() -> Conference {
    conference(
        &["mesh routing protocol", "image segmentation", "speech recognition protocol"],
        &[
            &["secure routing protocol", "mesh networks", "routing tables"],
            &["image recognition", "video segmentation", "image compression"],
            &["speech synthesis", "speaker recognition", "speech compression"],
        ],
    )
}
