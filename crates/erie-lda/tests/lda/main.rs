//! LDA on invented texts whose topics are known.

mod edges;
mod learning;

use erie_core::{Conference, Document, Reviewer, Run, Scores, mix};
use erie_lda::{Lda, LdaModel};
use erie_text::{Corpus, SimilarityModel, score_table};

const SUBJECTS: usize = 4;
const WORDS_PER_SUBJECT: usize = 10;

/// A word that the stemmer leaves alone, and whose second letter tells its subject.
fn word(subject: usize, index: usize) -> String {
    let letter = |index: usize| char::from(b"bcdfghjklm"[index]);
    format!("z{}{}x", letter(subject), letter(index))
}

/// Sixty words, drawn evenly from one subject.
fn document(subject: usize, seed: usize) -> Document {
    let draw = |at| word(subject, mix(seed as u64, at) as usize % WORDS_PER_SUBJECT);
    Document::new(format!("d{seed}")).summary((0..60).map(draw).collect::<Vec<_>>().join(" "))
}

/// Paper `i` and reviewer `i` are on subject `i % SUBJECTS`.
fn conference(papers: usize, seed: usize) -> Conference {
    let reviewer = |subject: usize| {
        let publications = (0..40).map(|index| document(subject, 1000 * (subject + 1) + index));
        publications.fold(Reviewer::new(format!("r{subject}")), Reviewer::publication)
    };
    let papers = (0..papers).map(|index| document(index % SUBJECTS, seed + index));
    Conference::new(papers, (0..SUBJECTS).map(reviewer)).unwrap()
}

fn train(settings: Lda, conference: &Conference, seed: u64) -> LdaModel {
    settings.learn(&Corpus::new(conference).unwrap(), &Run::new().with_seed(seed)).unwrap()
}

fn scores(model: &dyn SimilarityModel, conference: &Conference) -> Scores {
    let (corpus, run) = (Corpus::new(conference).unwrap(), Run::new());
    score_table(&*model.fit(&corpus, &run).unwrap(), &run).unwrap().scores
}

fn saved(model: &LdaModel) -> Vec<u8> {
    let mut bytes = Vec::new();
    erie_text::save_model(model, &mut bytes).unwrap();
    bytes
}
