//! Holds both models to their formulas, written out over plain maps.

use std::collections::BTreeMap;

use erie_core::{Conference, Document, Pair, PaperId, Publication, Reviewer, ReviewerId, Run, mix};
use erie_text::{Corpus, ModelError, SimilarityModel, load_model, save_model, score_table};
use erie_tfidf::{LanguageModel, TfIdf, TfIdfModel, TrainedLanguageModel};

const PAPERS: usize = 40;
const REVIEWERS: usize = 30;
/// Each reviewer has two publications, of these weights.
const WEIGHTS: [f32; 2] = [1.0, 0.5];

type Bag = BTreeMap<u64, f64>;

/// The words of each paper, then of each publication. Low numbers are common. The first is a full text.
fn bags() -> Vec<Bag> {
    let bag = |document: usize| {
        let mut bag = Bag::new();
        for draw in 0..if document == 0 { 5000 } else { 25 } {
            let bits = mix(document as u64, draw);
            *bag.entry(bits % (1 + (bits >> 32) % 400)).or_default() += 1.0;
        }
        bag
    };
    (0..PAPERS + 2 * REVIEWERS).map(bag).collect()
}

fn conference(bags: &[Bag]) -> Conference {
    let document = |row: usize| {
        let words =
            bags[row].iter().map(|(word, &count)| format!("w{word} ").repeat(count as usize));
        Document::new(row.to_string()).summary(words.collect::<String>())
    };
    let reviewer = |column: usize| {
        let own = |at: usize| Publication {
            document: document(PAPERS + 2 * column + at),
            weight: WEIGHTS[at],
        };
        Reviewer::new(column.to_string()).publication(own(0)).publication(own(1))
    };
    Conference::new((0..PAPERS).map(document), (0..REVIEWERS).map(reviewer)).unwrap()
}

/// Checks `model`, and its trained form after a trip through a file, against `formula`.
fn check(model: &dyn SimilarityModel, formula: impl Fn(&Bag, &[Bag]) -> f64) {
    let (bags, run) = (bags(), Run::new());
    let conference = conference(&bags);
    let corpus = Corpus::new(&conference).unwrap();
    let mut file = Vec::new();
    save_model(&*model.train(&corpus, &run).unwrap(), &mut file).unwrap();
    let loaded = load_model(&file[..], &[TfIdfModel::KIND, TrainedLanguageModel::KIND]).unwrap();

    for model in [model, &loaded] {
        let scores = score_table(&*model.fit(&corpus, &run).unwrap(), &run).unwrap().scores;
        for (row, paper) in bags[..PAPERS].iter().enumerate() {
            for (column, archive) in bags[PAPERS..].chunks(2).enumerate() {
                let found = f64::from(scores.get(Pair::new(row, column)));
                assert!((found - formula(paper, archive)).abs() < 1e-5, "{row}, {column}");
            }
        }
    }
}

#[test]
fn tfidf_is_the_cosine_with_the_nearest_publication() {
    let all = bags();
    let weighted = |bag: &Bag| -> Bag {
        let users = |word| all.iter().filter(|bag| bag.contains_key(word)).count() as f64;
        let rarity = |word| ((1.0 + all.len() as f64) / users(word)).ln();
        bag.iter().map(|(word, count)| (*word, (1.0 + count.ln()) * rarity(word))).collect()
    };
    let dot =
        |a: &Bag, b: &Bag| a.iter().map(|(word, it)| it * b.get(word).unwrap_or(&0.0)).sum::<f64>();
    check(&TfIdf::default(), |paper, archive| {
        let paper = weighted(paper);
        let cosine =
            |other: Bag| dot(&paper, &other) / (dot(&paper, &paper) * dot(&other, &other)).sqrt();
        let cosines = archive.iter().map(weighted).map(cosine).zip(WEIGHTS);
        cosines.map(|(cosine, weight)| cosine * f64::from(weight)).fold(0.0, f64::max)
    });
}

#[test]
fn the_language_model_is_the_mean_lift_of_the_papers_words() {
    let mut corpus = Bag::new();
    bags().iter().flatten().for_each(|(word, count)| *corpus.entry(*word).or_default() += count);
    let share = |bag: &Bag, word: &u64| bag.get(word).unwrap_or(&0.0) / bag.values().sum::<f64>();
    check(&LanguageModel::default(), |paper, archive| {
        let own = |word| (share(&archive[0], word) + 0.5 * share(&archive[1], word)) / 1.5;
        let power = if paper.len() > 300 { 1.0 } else { 0.5 };
        let damped: Bag = paper.iter().map(|(word, count)| (*word, count.powf(power))).collect();
        let lift = |word| (own(word) / share(&corpus, word)).ln_1p();
        paper.keys().map(|word| share(&damped, word) * lift(word)).sum()
    });
}

#[test]
fn the_language_model_gives_evidence() {
    let reviewer = Reviewer::new("ada")
        .publication(Document::new("a").title("Video codecs"))
        .publication(Document::new("b").title("Secure routing"));
    let conference =
        Conference::new([Document::new("p").title("Mesh routing")], [reviewer]).unwrap();
    let scorer = LanguageModel::default().fit(&Corpus::new(&conference).unwrap(), &Run::new());
    let evidence = scorer.unwrap().evidence(PaperId(0), ReviewerId(0));
    assert_eq!(evidence.publications.iter().map(|it| it.position).collect::<Vec<_>>(), [1]);
    assert_eq!(evidence.terms, ["routing"]);
}

#[test]
fn without_any_text_everyone_is_blank_and_training_is_refused() {
    let conference = Conference::new([Document::new("p")], [Reviewer::new("r")]).unwrap();
    let (corpus, run) = (Corpus::new(&conference).unwrap(), Run::new());
    for model in [&TfIdf::default() as &dyn SimilarityModel, &LanguageModel::default()] {
        let scored = score_table(&*model.fit(&corpus, &run).unwrap(), &run).unwrap();
        assert_eq!((scored.blank_papers.len(), scored.blank_reviewers.len()), (1, 1));
        assert!(matches!(model.train(&corpus, &run), Err(ModelError::NothingToLearn)));
    }
}
