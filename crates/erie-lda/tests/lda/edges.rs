use std::ops::ControlFlow;

use erie_core::{Conference, Document, Pair, Reviewer, Run};
use erie_lda::{Lda, MAX_TOPICS};
use erie_text::{Corpus, ModelError};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{conference, scores, train, word};

fn pair_of(paper: &str, publication: &str) -> Conference {
    let reviewer = Reviewer::new("r").publication(Document::new("a").summary(publication));
    Conference::new([Document::new("p").summary(paper)], [reviewer]).unwrap()
}

fn try_training(settings: Lda, conference: &Conference, run: &Run) -> ModelError {
    settings.learn(&Corpus::new(conference).unwrap(), run).unwrap_err()
}

#[test]
fn a_setting_out_of_range_is_named() {
    let default = Lda::default();
    for (settings, expected) in [
        (default.topics(0), "topics"),
        (default.topics(MAX_TOPICS + 1), "topics"),
        (default.passes(0), "passes"),
        (default.alpha(0.0), "alpha"),
        (default.alpha(f32::NAN), "alpha"),
        (default.eta(f32::INFINITY), "eta"),
    ] {
        let error = try_training(settings, &pair_of("ant", "ant"), &Run::new());
        assert!(matches!(error, ModelError::Setting { name, .. } if name == expected), "{error}");
    }
}

#[test]
fn no_text_is_an_error() {
    let error = try_training(Lda::default(), &pair_of("", "the"), &Run::new());
    assert!(matches!(error, ModelError::NothingToLearn), "{error}");
}

#[test]
fn texts_that_share_nothing_still_get_a_low_score() {
    let scores = scores(&Lda::default(), &pair_of("ant bee", "cod eel"));
    assert!(scores.get(Pair::new(0, 0)) < 0.2);
}

#[test]
fn unknown_topics_and_terms_give_nothing() {
    let model = train(Lda::default().topics(2), &pair_of("ant", "ant bee"), 0);
    assert!(model.top_terms(2, 5).is_empty());
    let foreign = pair_of("cod cod", "eel eel");
    assert_eq!(model.perplexity(&Corpus::new(&foreign).unwrap(), &Run::new()).unwrap(), None);
}

#[test]
fn the_observer_can_cancel_training() {
    let run = Run::new().with_observer(|progress| match progress.stage {
        "learning topics" if progress.done > 0 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    let error = try_training(Lda::default(), &conference(1, 0), &run);
    assert!(matches!(error, ModelError::Cancelled(_)), "{error}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_small_corpus_and_extreme_priors_give_distributions(
        texts in vec(vec(0..10_usize, 0..6), 0..5),
        topics in 1..20_usize,
        alpha in prop::sample::select(&[1e-6, 0.1, 1e3][..]),
        eta in prop::sample::select(&[1e-6, 0.01, 1e3][..]),
    ) {
        let text = |words: &Vec<usize>| words.iter().map(|&at| word(0, at) + " ").collect::<String>();
        let mut conference = pair_of("ant", "ant");
        conference.background.extend(texts.iter().map(|words| Document::new("b").summary(text(words))));
        let model = train(Lda::default().topics(topics).alpha(alpha).eta(eta), &conference, 0);
        let mixtures = model.mixtures(&Corpus::new(&conference).unwrap(), &Run::new()).unwrap();
        for (row, mixture) in mixtures.rows().enumerate() {
            let total: f32 = mixture.iter().sum();
            prop_assert!((total - 1.0).abs() < 1e-5 || (row > 1 && total == 0.0), "{total}");
        }
    }
}
