use std::ops::ControlFlow;

use erie_core::{Conference, Document, Pair, PaperId, Publication, Reviewer, ReviewerId, Run};
use erie_text::{Corpus, Embeddings, ModelError, Pooling, SimilarityModel, score_table};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{Words, cells, conference, score, seeded, three_fields};

const POOLINGS: [Pooling; 4] = [Pooling::Max, Pooling::Mean, Pooling::Top(3), Pooling::Harmonic];

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

/// The definition, written out.
fn pooled(pooling: Pooling, similarities: &[f32], weights: &[f32]) -> f32 {
    let by_rank = |mut values: Vec<f32>| {
        values.sort_by(|a, b| b.total_cmp(a));
        match pooling {
            Pooling::Max => values[0],
            Pooling::Top(count) => values.iter().take(count).sum(),
            Pooling::Harmonic => values.iter().zip(1..).map(|(it, rank)| it / rank as f32).sum(),
            _ => values.iter().sum(),
        }
    };
    by_rank(similarities.iter().zip(weights).map(|(a, b)| a * b).collect())
        / by_rank(weights.to_vec())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn blocks_of_dense_cosines_agree_with_the_definition(
        papers in vec(vec(-1f32..1.0, 7), 1..70),
        archives in vec(vec((vec(-1f32..1.0, 7), 0.1f32..3.0), 1..40), 1..4),
        pooling in prop::sample::select(&POOLINGS[..]),
    ) {
        let mut vectors = Vec::new();
        let mut document = |vector: &Vec<f32>| {
            let id = vectors.len().to_string();
            vectors.push((id.clone(), vector.clone()));
            Document::new(id)
        };
        let submissions: Vec<Document> = papers.iter().map(&mut document).collect();
        let reviewers = archives.iter().enumerate().map(|(number, archive)| {
            let listed = archive.iter().map(|it| Publication { document: document(&it.0), weight: it.1 });
            listed.fold(Reviewer::new(number.to_string()), Reviewer::publication)
        });
        let conference = Conference::new(submissions, reviewers).unwrap();
        let scores = score(&Embeddings::new(vectors).unwrap().pooling(pooling), &conference).scores;

        for (row, paper) in papers.iter().enumerate() {
            for (column, archive) in archives.iter().enumerate() {
                let (cosines, weights): (Vec<_>, Vec<_>) =
                    archive.iter().map(|(vector, weight)| (cosine(paper, vector), *weight)).unzip();
                let error = scores.get(Pair::new(row, column)) - pooled(pooling, &cosines, &weights);
                prop_assert!(error.abs() < 2e-4, "{error}");
            }
        }
    }
}

#[test]
fn poolings_parse_from_their_names() {
    for pooling in POOLINGS {
        assert_eq!(pooling.to_string().parse::<Pooling>().unwrap(), pooling);
    }
    assert_eq!(" Top-5".parse::<Pooling>().unwrap(), Pooling::Top(5));
    assert!(["top0", "top", "median"].iter().all(|name| name.parse::<Pooling>().is_err()));
}

#[test]
fn a_long_list_of_publications_neither_wins_nor_drowns() {
    let others: Vec<String> =
        (0..100).map(|number| format!("video codec{number} routing")).collect();
    let others: Vec<&str> = others.iter().map(String::as_str).collect();
    let on_topic = ["mesh routing", "mesh routing tables"];
    let mixed = [&on_topic[..], &others[2..]].concat();
    let conference = conference(&["mesh routing"], &[&on_topic, &mixed, &others]);
    let scores = cells(&score(&Words(Pooling::Harmonic, None), &conference).scores);
    let [specialist, generalist, outsider] = scores[..] else { panic!() };
    assert!(specialist > generalist && generalist > 1.25 * outsider, "{scores:?}");
}

#[test]
fn a_publication_of_weight_zero_does_not_count() {
    let mut conference = conference(&["mesh"], &[&["mesh", "video"]]);
    conference.reviewers_mut()[0].publications[0].weight = 0.0;
    assert_eq!(cells(&score(&Words::MAX, &conference).scores), [0.0]);
}

#[test]
fn those_without_text_are_named_and_neutral() {
    let conference = conference(&["mesh", "of the"], &[&["mesh", ""], &["video"], &[], &["42"]]);
    let scored = score(&Words::MEAN, &conference);
    assert_eq!(scored.blank_papers, [PaperId(1)]);
    assert_eq!(scored.blank_reviewers, [ReviewerId(2), ReviewerId(3)]);
    assert_eq!(cells(&scored.scores), [1.0, 0.0, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]);
}

#[test]
fn words_that_a_trained_model_never_saw_are_no_text() {
    let trained = Words::MAX.train(&Corpus::new(&three_fields()).unwrap(), &Run::new()).unwrap();
    let scored = score(&trained, &conference(&["mesh", "pottery"], &[&["mesh"], &["pottery"]]));
    assert_eq!(
        (scored.blank_papers, scored.blank_reviewers),
        (vec![PaperId(1)], vec![ReviewerId(1)])
    );
}

#[test]
fn evidence_gives_the_nearest_publications_and_their_shared_words() {
    let conference = three_fields();
    let scorer = Words::MAX.fit(&Corpus::new(&conference).unwrap(), &Run::new()).unwrap();
    let evidence = scorer.evidence(PaperId(0), ReviewerId(0));
    let positions: Vec<_> = evidence.publications.iter().map(|nearest| nearest.position).collect();
    assert_eq!(positions, [0, 1, 2]);
    assert!((evidence.publications[0].similarity - 2.0 / 3.0).abs() < 1e-6);
    assert_eq!(evidence.terms, ["routing", "protocol", "mesh"]);
    for (paper, reviewer) in [(0, 1), (9, 0), (0, 9)] {
        assert_eq!(scorer.evidence(PaperId(paper), ReviewerId(reviewer)), Default::default());
    }
}

#[test]
fn scoring_can_be_cancelled_and_refuses_a_block_outside_the_table() {
    let conference = three_fields();
    let scorer = Words::MAX.fit(&Corpus::new(&conference).unwrap(), &Run::new()).unwrap();
    let stop = Run::new().with_observer(|_| ControlFlow::Break(()));
    assert!(matches!(score_table(&*scorer, &stop), Err(ModelError::Cancelled(_))));
    assert!(scorer.fill(2..4, &mut [0.0; 6]).is_err() && scorer.fill(0..1, &mut [0.0; 2]).is_err());
}

#[test]
fn faulty_embeddings_are_refused() {
    for second in [("b", vec![1.0]), ("b", vec![1.0, f32::NAN]), ("a", vec![0.0, 1.0])] {
        let result = Embeddings::new([("a", vec![1.0, 0.0]), second]);
        assert!(matches!(result, Err(ModelError::Embedding { .. })));
    }
    let conference = conference(&["mesh"], &[&["video"]]);
    let model = Embeddings::new([("d0", vec![1.0])]).unwrap();
    let result = model.fit(&Corpus::new(&conference).unwrap(), &Run::new());
    assert!(matches!(result, Err(ModelError::AmbiguousId { .. })));
}
