//! Holds LSI to a dense singular value decomposition, on ordinary corpora and on degenerate ones.

use erie_core::{Conference, Document, Pair, PaperId, Reviewer, Run, Scores, mix};
use erie_lsi::{Lsi, LsiModel};
use erie_text::{Corpus, ModelError, SimilarityModel, load_model, save_model, score_table};
use faer::Mat;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A text on one of twelve subjects, each of which favours its own part of `words` words.
fn text(number: usize, words: u64) -> String {
    let word = |draw| {
        let bits = mix(number as u64, draw);
        let near = (number as u64 % 12) * words / 12 + bits % (1 + (bits >> 32) % words);
        format!("w{} ", near % words)
    };
    (0..40).map(word).collect()
}

/// Every text is a paper, and each of the first few is also a reviewer's one publication.
fn conference(texts: impl IntoIterator<Item = String>, reviewers: usize) -> Conference {
    let document =
        |(number, text): (usize, String)| Document::new(number.to_string()).summary(text);
    let papers: Vec<Document> = texts.into_iter().enumerate().map(document).collect();
    let reviewer = |own: &Document| Reviewer::new(&own.id).publication(own.clone());
    let reviewers: Vec<Reviewer> = papers.iter().take(reviewers).map(reviewer).collect();
    Conference::new(papers, reviewers).unwrap()
}

fn scores(model: &dyn SimilarityModel, conference: &Conference) -> Scores {
    let scorer = model.fit(&Corpus::new(conference).unwrap(), &Run::new()).unwrap();
    score_table(&*scorer, &Run::new()).unwrap().scores
}

fn first_column(scores: &Scores) -> Vec<f32> {
    (0..scores.papers()).map(|paper| scores.get(Pair::new(paper, 0))).collect()
}

/// Checks the singular values, and that the topics capture their energy. Returns the number of topics.
fn check_against_dense_svd(conference: &Conference, topics: usize) -> usize {
    let (corpus, run) = (Corpus::new(conference).unwrap(), Run::new());
    let model = Lsi::default().topics(topics).learn(&corpus, &run).unwrap();
    let sparse = model.term_vectors(&corpus, &run).unwrap();
    let mut dense = Mat::<f32>::zeros(sparse.rows(), sparse.columns().max(1));
    for row in 0..sparse.rows() {
        sparse.row_entries(row).for_each(|(term, value)| dense[(row, term as usize)] = value);
    }
    let exact = dense.singular_values().unwrap();
    for (found, exact) in model.singular_values().iter().zip(&exact) {
        assert!((found / exact - 1.0).abs() < 0.01, "{found} for {exact}");
    }
    let energy = |values: &[f32]| values.iter().map(|&it| f64::from(it).powi(2)).sum::<f64>();
    let captured = energy(model.vectors(&corpus, &run).unwrap().values());
    let best = energy(&exact[..topics.min(exact.len())]);
    assert!((captured - best).abs() <= 0.001 * best, "{captured} of {best}");
    model.topics()
}

#[test]
fn lanczos_finds_the_leading_topics_from_either_side() {
    for (documents, words) in [(560, 900), (700, 560)] {
        let conference = conference((0..documents).map(|number| text(number, words)), 0);
        assert_eq!(check_against_dense_svd(&conference, 40), 40);
    }
}

#[test]
fn lanczos_stops_at_the_rank_of_a_corpus_of_duplicates() {
    for distinct in [30, 45] {
        let texts = (0..560).map(|number| text(number % distinct, 5000));
        assert_eq!(check_against_dense_svd(&conference(texts, 0), 50), distinct);
    }
}

#[test]
fn lanczos_finds_a_value_that_is_repeated_more_often_than_a_block_is_wide() {
    let texts = (0..1120).map(|number| format!("a{0} b{0}", number / 2));
    assert_eq!(check_against_dense_svd(&conference(texts, 0), 70), 70);
}

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn tiny_corpora_with_empty_and_repeated_texts_are_exact(
        texts in prop::collection::vec("(w[0-7] ){0,4}", 1..12),
        topics in 1usize..12,
    ) {
        check_against_dense_svd(&conference(texts, 2), topics);
    }
}

#[test]
fn with_a_topic_for_each_document_scores_are_log_entropy_cosines() {
    let conference = conference(["mesh mesh radio", "mesh video", ""].map(String::from), 1);
    // The documents with text are the first two and the publication, which repeats the first.
    let weight = |shares: &[f32]| 1.0 + shares.iter().map(|p| p * p.ln()).sum::<f32>() / 4f32.ln();
    let (mesh, radio, video) = (weight(&[0.4, 0.2, 0.4]), weight(&[0.5, 0.5]), weight(&[1.0]));
    let (first, second) = ([3f32.ln() * mesh, 2f32.ln() * radio], [mesh, video]);
    let cosine = first[0] * second[0] / first[0].hypot(first[1]) / second[0].hypot(second[1]);
    let expected = [1.0, cosine, (1.0 + cosine) / 2.0];
    for (found, expected) in
        first_column(&scores(&Lsi::default(), &conference)).iter().zip(expected)
    {
        assert!((found - expected).abs() < 1e-4, "{found} for {expected}");
    }
}

#[test]
fn a_text_outside_every_topic_is_blank() {
    let texts = ["mesh radio", "mesh radio", "mesh radio", "pottery", "pottery"];
    let conference = conference(texts.map(String::from), 1);
    let scorer = Lsi::default().topics(1).fit(&Corpus::new(&conference).unwrap(), &Run::new());
    let scored = score_table(&*scorer.unwrap(), &Run::new()).unwrap();
    assert_eq!(scored.blank_papers, [PaperId(3), PaperId(4)]);
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let conference = conference((0..700).map(|number| text(number, 900)), 1);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| first_column(&scores(&Lsi::default().topics(40), &conference)))
    };
    assert!(on(1) == on(2) && on(1) == on(3));
}

#[test]
fn a_saved_model_scores_as_before_even_beside_a_late_paper() {
    let papers = |count| conference((0..count).map(|number| text(number, 900)), 1);
    let (early, settings) = (papers(90), Lsi::default().topics(40).stems(true));
    let mut file = Vec::new();
    let trained = settings.train(&Corpus::new(&early).unwrap(), &Run::new()).unwrap();
    save_model(&*trained, &mut file).unwrap();
    let loaded = load_model(&file[..], &[LsiModel::KIND]).unwrap();
    let later = first_column(&scores(&loaded, &papers(91)));
    assert_eq!(later[..90], first_column(&scores(&settings, &early)));
}

#[test]
fn zero_topics_are_refused_and_any_greater_number_is_allowed() {
    let conference = conference([text(0, 50)], 1);
    let learn =
        |topics| Lsi::default().topics(topics).learn(&Corpus::new(&conference)?, &Run::new());
    assert!(matches!(learn(0), Err(ModelError::Setting { .. })));
    assert_eq!(learn(usize::MAX).unwrap().topics(), 1);
}
