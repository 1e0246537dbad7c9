use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use erie_core::{Conference, Document, Pair, Reviewer, Run};
use erie_neural::{Neural, NeuralModel};
use erie_text::{Corpus, Pooling, Scored, SimilarityModel, load_model, save_model, score_table};

use crate::tiny;

fn conference(titles: &[&str]) -> Conference {
    let document = |title: &str| Document::new(format!("id {title}")).title(title);
    let reviewers = [
        Reviewer::new("ada").publication(document("queues")).publication(document("flows")),
        Reviewer::new("bo").publication(document("video").summary("We code it.")),
        Reviewer::new("cy").publication(document("")),
    ];
    Conference::new(titles.iter().copied().map(document), reviewers).unwrap()
}

fn score(model: &dyn SimilarityModel, titles: &[&str], run: &Run) -> Scored {
    let conference = conference(titles);
    score_table(&*model.fit(&Corpus::new(&conference).unwrap(), run).unwrap(), run).unwrap()
}

#[test]
fn a_score_is_the_harmonic_pool_of_the_passages_cosines() {
    let (encoder, run) = (tiny("bert"), Run::new());
    let vectors =
        encoder.encode(&["routing", "queues", "flows", "video. We code it."], &run).unwrap();
    let [queues, flows, video] =
        [1, 2, 3].map(|row| vectors[0].iter().zip(&vectors[row]).map(|(a, b)| a * b).sum::<f32>());
    let scored = score(&Neural::new(encoder), &["routing", ""], &run);

    let pooled = (queues.max(flows) + queues.min(flows) / 2.0) / 1.5;
    assert!((scored.scores.get(Pair::new(0, 0)) - pooled).abs() < 1e-4);
    assert!((scored.scores.get(Pair::new(0, 1)) - video).abs() < 1e-4);
    assert_eq!((scored.blank_papers.len(), scored.blank_reviewers.len()), (1, 1));
}

#[test]
fn a_saved_blend_scores_alike_and_encodes_only_what_is_new() {
    let blend =
        Neural::new(tiny("bert")).fused_with(Neural::new(tiny("mpnet")).pooling(Pooling::Max));
    let early = conference(&["routing"]);
    let trained = blend.train(&Corpus::new(&early).unwrap(), &Run::new()).unwrap();
    let mut bytes = Vec::new();
    save_model(&*trained, &mut bytes).unwrap();
    let loaded = load_model(&bytes[..], &[NeuralModel::KIND]).unwrap();

    let encoded = Arc::new(AtomicUsize::new(0));
    let counter = encoded.clone();
    let counting = Run::new().with_observer(move |progress| {
        if progress.stage == "encoding texts" {
            counter.fetch_add(progress.total, Ordering::Relaxed);
        }
        ControlFlow::Continue(())
    });
    let before = score(&*trained, &["routing"], &Run::new()).scores;
    let after = score(&*loaded, &["routing", "a late paper"], &counting).scores;
    for pair in [Pair::new(0, 0), Pair::new(0, 1)] {
        assert_eq!(before.get(pair), after.get(pair));
    }
    assert_eq!(encoded.load(Ordering::Relaxed), 2, "the late paper, once for each encoder");
}
