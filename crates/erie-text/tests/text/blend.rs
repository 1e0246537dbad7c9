use erie_core::{Conference, Document, Pair, PaperId, Run};
use erie_text::{Blend, Corpus, Embeddings, ModelError, SimilarityModel};

use crate::support::{Words, cells, conference, score, three_fields};

fn blend() -> Blend {
    Blend::new().with(1.0, Words::MAX).with(3.0, Words::MEAN)
}

fn standardised(values: Vec<f32>) -> Vec<f32> {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let deviation = (values.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / count).sqrt();
    values.iter().map(|it| (it - mean) / deviation).collect()
}

fn with_papers(conference: &Conference, more: &[&str]) -> Conference {
    let own = conference.submissions().iter().map(|paper| paper.document.clone());
    let late = more.iter().map(|text| Document::new(*text).summary(*text));
    Conference::new(own.chain(late), conference.reviewers().to_vec()).unwrap()
}

#[test]
fn a_blend_is_linear_in_its_standardised_parts_and_lies_between_0_and_1() {
    let conference = three_fields();
    let z = |model: &dyn SimilarityModel| standardised(cells(&score(model, &conference).scores));
    let sums = z(&Words::MAX).into_iter().zip(z(&Words::MEAN)).map(|(a, b)| a + 3.0 * b);
    for (found, expected) in z(&blend()).into_iter().zip(standardised(sums.collect())) {
        assert!((found - expected).abs() < 1e-4);
    }
    let range = score(&blend(), &conference).scores.range();
    assert!(*range.start() > 0.0 && *range.end() < 1.0);
}

#[test]
fn a_late_paper_changes_no_other_score_and_is_not_clipped() {
    let early = conference(
        &["mesh one two three four five six seven eight nine ten", "video"],
        &[&["mesh routing"], &["mesh routing tables"], &["speech"]],
    );
    let trained = blend().train(&Corpus::new(&early).unwrap(), &Run::new()).unwrap();
    let before = cells(&score(&trained, &early).scores);
    assert_eq!(before, cells(&score(&blend(), &early).scores));

    let after = cells(&score(&trained, &with_papers(&early, &["mesh routing"])).scores);
    assert_eq!(after[..6], before);
    assert!(1.0 > after[6] && after[6] > after[7] && after[7] > 0.95, "{after:?}");
}

#[test]
fn a_blend_trains_before_there_are_submissions_or_reviewers() {
    let whole = three_fields();
    let no_papers = whole.clone().select(|_| false, |_| true).unwrap();
    let mut background_only = conference(&[], &[]);
    background_only.background = whole.clone().documents_mut().map(|it| it.clone()).collect();
    for early in [no_papers, background_only] {
        let trained = blend().train(&Corpus::new(&early).unwrap(), &Run::new()).unwrap();
        let scores = score(&trained, &whole).scores;
        for field in 0..3 {
            let (own, other) = (Pair::new(field, field), Pair::new(field, (field + 1) % 3));
            assert!(scores.get(own) > scores.get(other) + 0.05, "{:?}", cells(&scores));
        }
    }
}

#[test]
fn a_paper_is_blank_only_if_every_part_finds_it_so() {
    let conference = with_papers(&three_fields(), &["of the"]);
    let embeddings = Embeddings::new([("unused", vec![1.0])]).unwrap();
    let scored = score(&blend().with(1.0, embeddings), &conference);
    assert_eq!(scored.blank_papers, [PaperId(3)]);
    let scores = cells(&scored.scores);
    assert!((scores[9] - scores[..9].iter().sum::<f32>() / 9.0).abs() < 1e-5);
}

#[test]
fn equal_scores_and_empty_tables_blend_without_fault() {
    let same = cells(&score(&blend(), &conference(&["mesh"], &[&["mesh"], &["mesh"]])).scores);
    assert!(same[0] == same[1] && (0.0..1.0).contains(&same[0]));
    for conference in [conference(&[], &[&["mesh"]]), conference(&["mesh"], &[])] {
        assert!(cells(&score(&blend(), &conference).scores).is_empty());
    }
}

#[test]
fn a_blend_needs_parts_with_positive_weights() {
    let conference = three_fields();
    for faulty in [Blend::new(), blend().with(0.0, Words::MAX), blend().with(f32::NAN, Words::MAX)]
    {
        let result = faulty.fit(&Corpus::new(&conference).unwrap(), &Run::new());
        assert!(matches!(result, Err(ModelError::Setting { .. })));
    }
}
