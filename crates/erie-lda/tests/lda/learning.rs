use erie_core::{Conference, Document, Pair, Reviewer, Run};
use erie_lda::{Lda, LdaModel};
use erie_text::{Corpus, load_model};

use crate::{SUBJECTS, WORDS_PER_SUBJECT, conference, document, saved, scores, train, word};

fn only_papers(papers: impl IntoIterator<Item = Document>) -> Conference {
    Conference::new(papers, [Reviewer::new("nobody")]).unwrap()
}

#[test]
fn each_topic_keeps_to_one_subject_and_each_subject_is_found() {
    for seed in 0..5 {
        let model = train(Lda::default().topics(2 * SUBJECTS), &conference(8, 0), seed);
        let mut share_by_subject = [0.0; SUBJECTS];
        for (topic, share) in model.prevalence().into_iter().enumerate() {
            let top = model.top_terms(topic, 3);
            let subject = (0..SUBJECTS).find(|&subject| word(subject, 0)[..2] == top[0].0[..2]);
            share_by_subject[subject.unwrap()] += share;
            assert!(top.is_sorted_by(|a, b| a.1 >= b.1));
            assert!(
                share < 0.01 || top.iter().all(|(term, _)| term[..2] == top[0].0[..2]),
                "{top:?}"
            );
            assert!((model.probabilities(topic).iter().sum::<f32>() - 1.0).abs() < 1e-5);
        }
        assert!(
            share_by_subject.iter().all(|share| (share - 0.25).abs() < 0.05),
            "{share_by_subject:?}"
        );
    }
}

#[test]
fn one_topic_is_the_smoothed_frequencies() {
    let texts = ["ant ant ant bee", "ant bee"].map(|text| Document::new(text).summary(text));
    let model = train(Lda::default().topics(1).eta(0.5), &only_papers(texts), 0);
    let [ant, bee] = model.probabilities(0)[..] else { panic!("{model:?}") };
    assert!((ant - 4.5 / 7.0).abs() < 1e-4 && (bee - 2.5 / 7.0).abs() < 1e-4, "{ant} {bee}");
}

#[test]
fn perplexity_on_unseen_texts_is_that_of_their_source() {
    let unseen = only_papers((0..40).map(|index| document(index % SUBJECTS, 9000 + index)));
    let perplexity = |topics| {
        let model = train(Lda::default().topics(topics), &conference(8, 0), 0);
        model.perplexity(&Corpus::new(&unseen).unwrap(), &Run::new()).unwrap().unwrap()
    };
    let (knowing, guessing) = (WORDS_PER_SUBJECT as f64, (SUBJECTS * WORDS_PER_SUBJECT) as f64);
    assert!((perplexity(8) / knowing - 1.0).abs() < 0.05, "{}", perplexity(8));
    assert!((perplexity(1) / guessing - 1.0).abs() < 0.05, "{}", perplexity(1));
}

#[test]
fn an_unseen_mixture_is_recovered() {
    let model = train(Lda::default().topics(8), &conference(8, 0), 0);
    let text = [0, 0, 0, 1].map(|subject| document(subject, 77).summary).join(" ");
    let unseen = only_papers([Document::new("mixed").summary(text), Document::new("blank")]);
    let mixtures = model.mixtures(&Corpus::new(&unseen).unwrap(), &Run::new()).unwrap();
    let [mixed, blank] = mixtures.rows().collect::<Vec<_>>()[..] else { panic!() };

    let on_first_subject = |topic: &usize| model.top_terms(*topic, 1)[0].0[..2] == word(0, 0)[..2];
    let share: f32 = (0..8).filter(on_first_subject).map(|topic| mixed[topic]).sum();
    assert!((share - 0.75).abs() < 0.02, "{share}");
    assert_eq!(blank, [0.0; 8]);
}

#[test]
fn the_defaults_put_the_right_reviewer_first() {
    let scores = scores(&Lda::default(), &conference(12, 0));
    for paper in 0..12 {
        let score = |reviewer: &usize| scores.get(Pair::new(paper, *reviewer));
        let best = (0..SUBJECTS).max_by(|a, b| score(a).total_cmp(&score(b)));
        assert_eq!(best, Some(paper % SUBJECTS));
    }
}

#[test]
fn a_seed_gives_one_model_on_any_number_of_threads() {
    // Enough terms for several tasks.
    let terms = |seed| (0..50).map(move |at| format!("w{}x", erie_core::mix(seed, at) % 700));
    let text = |seed| terms(seed).collect::<Vec<_>>().join(" ");
    let papers =
        only_papers((0..200).map(|seed| Document::new(format!("{seed}")).summary(text(seed))));
    let model = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| train(Lda::default().topics(20).passes(2), &papers, seed))
    };
    assert!(model(1, 0).vocabulary().len() > 500);
    assert!(saved(&model(1, 0)) == saved(&model(5, 0)));
    assert!(saved(&model(1, 0)) != saved(&model(1, 1)));
}

#[test]
fn a_loaded_model_scores_alike_and_a_late_paper_changes_no_other_score() {
    let model = train(Lda::default().topics(6), &conference(0, 0), 0);
    let loaded = load_model(&saved(&model)[..], &[LdaModel::KIND]).unwrap();
    let (before, after) =
        (scores(&model, &conference(5, 50)), scores(&*loaded, &conference(6, 50)));
    for pair in (0..5 * SUBJECTS).map(|at| Pair::new(at / SUBJECTS, at % SUBJECTS)) {
        assert_eq!(before.get(pair), after.get(pair));
    }
}
