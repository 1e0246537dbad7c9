use std::collections::HashMap;
use std::ops::ControlFlow;

use erie_core::Run;
use erie_neural::{NeuralError, SentenceEncoder};

use crate::{reference, tiny};

#[derive(serde::Deserialize)]
struct Reference {
    texts: Vec<String>,
    vectors: HashMap<String, Vec<Vec<f32>>>,
}

fn stored() -> Reference {
    serde_json::from_slice(&std::fs::read(reference("vectors.json")).unwrap()).unwrap()
}

fn assert_agrees(encoder: &SentenceEncoder, name: &str) {
    let Reference { texts, vectors } = stored();
    let ours = encoder.encode(&texts, &Run::new()).unwrap();
    assert_eq!(ours.len(), vectors[name].len());
    for ((ours, theirs), text) in ours.iter().zip(&vectors[name]).zip(&texts) {
        assert_eq!(ours.len(), encoder.dimensions());
        let gap = ours.iter().zip(theirs).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(gap < 1e-5, "{name} is off by {gap} on {text:?}");
    }
}

fn assert_independent_of_company_and_threads(encoder: &SentenceEncoder) {
    let texts = stored().texts;
    let encode = |texts: &[String], threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| encoder.encode(texts, &Run::new()).unwrap())
    };
    let alone: Vec<_> = texts.chunks(1).flat_map(|text| encode(text, 1)).collect();
    let together = encode(&[&texts[..]; 4].concat(), 3);
    assert!(together == [&alone[..]; 4].concat());
}

#[test]
fn every_family_agrees_with_sentence_transformers() {
    for (family, max_tokens) in [("bert", 40), ("distilbert", 60), ("mpnet", 140), ("roberta", 150)]
    {
        let encoder = tiny(family);
        assert_eq!((encoder.dimensions(), encoder.max_tokens()), (12, max_tokens));
        assert_agrees(&encoder, family);
    }
}

#[test]
fn a_vector_depends_only_on_its_text() {
    assert_independent_of_company_and_threads(&tiny("mpnet"));
}

#[cfg(feature = "hub")]
#[test]
#[ignore = "downloads 90 MB from the Hugging Face hub"]
fn the_default_encoder_agrees_with_sentence_transformers() {
    let encoder = SentenceEncoder::open(erie_neural::DEFAULT_ENCODER, &Run::new()).unwrap();
    assert_eq!((encoder.dimensions(), encoder.max_tokens()), (384, 256));
    assert_agrees(&encoder, erie_neural::DEFAULT_ENCODER);
    assert_independent_of_company_and_threads(&encoder);
}

#[test]
fn a_huge_text_is_cut_between_characters() {
    let texts = [format!("a{}", "語".repeat(1 << 20)), format!("a{}", "語".repeat(100))];
    let vectors = tiny("bert").encode(&texts, &Run::new()).unwrap();
    assert_eq!(vectors[0], vectors[1]);
}

#[test]
fn no_texts_give_no_vectors() {
    assert!(tiny("bert").encode::<&str>(&[], &Run::new()).unwrap().is_empty());
}

#[test]
fn the_observer_can_cancel() {
    let run = Run::new().with_observer(|_| ControlFlow::Break(()));
    assert!(matches!(tiny("bert").encode(&["a"], &run), Err(NeuralError::Cancelled(_))));
}
