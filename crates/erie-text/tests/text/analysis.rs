use std::collections::BTreeMap;

use erie_core::{Document, Run};
use erie_text::{Analyzer, Corpus, Language, ModelError};
use proptest::prelude::*;

use crate::support::{conference, counted, seeded};

fn terms(language: Language, text: &str) -> String {
    Analyzer::new(language).terms(text).join(" ")
}

#[test]
fn spellings_of_one_word_become_one_term() {
    let spellings = "Efﬁcient EFFICIENT ｅｆｆｉｃｉｅｎｔ effi\u{ad}cient “efficient” efficient™";
    assert_eq!(terms(Language::English, spellings), ["efficient"; 6].join(" "));
    assert_eq!(terms(Language::French, "Re\u{301}seau RÉSEAU l’énergie"), "réseau réseau énergie");
    assert_eq!(terms(Language::Turkish, "IŞIK İletişim"), "ışık iletişim");
}

#[test]
fn stop_words_numbers_and_lone_letters_are_dropped() {
    let text = "We don't use Fig. 3, Eq. (12) or x, as Lee et al. do in word2vec";
    assert_eq!(terms(Language::English, text), "use lee word2vec");
    assert_eq!(terms(Language::German, "Die Netze für die Stadt"), "netze stadt");
    assert_eq!(terms(Language::Other, "the net"), "the net");
}

#[test]
fn stems_follow_the_language() {
    let german = Analyzer::new(Language::German).stems(true);
    assert_eq!(german.terms("Netzwerke Netzwerken"), ["netzwerk", "netzwerk"]);
}

#[test]
fn scripts_without_spaces_still_give_words() {
    assert_eq!(terms(Language::Chinese, "无线的5G网络，安全"), "无线 5g 网络 安全");
    assert_eq!(terms(Language::Japanese, "ﾈｯﾄﾜｰｸの機械学習"), "ネットワーク 機械 械学 学習");
    assert_eq!(terms(Language::Other, "संगणक विज्ञान"), "संगणक विज्ञान");
}

#[test]
fn the_title_counts_twice() {
    let document = Document::new("p").title("Routing").summary("routing tables");
    assert_eq!(counted(document), [("routing".into(), 3), ("tables".into(), 1)]);
}

#[test]
fn publications_are_the_same_by_text_and_not_by_id() {
    // Both reviewers number their publications d0 and d1.
    let mut conference = conference(&["mesh"], &[&["mesh", "video"], &["speech", "mesh", "mesh"]]);
    conference.background =
        vec![Document::new("b").summary("video"), Document::new("c").title("new")];
    let corpus = Corpus::new(&conference).unwrap();
    assert_eq!((corpus.publications(), corpus.documents().len()), (1..4, 5));
    let rows =
        corpus.profiles().iter().map(|members| members.iter().map(|it| it.document).collect());
    assert_eq!(rows.collect::<Vec<Vec<_>>>(), [[1, 2], [3, 1]]);
}

#[test]
fn a_weight_that_means_nothing_is_refused() {
    for weight in [-1.0, f32::NAN, f32::INFINITY] {
        let mut conference = conference(&[], &[&["mesh"]]);
        conference.reviewers_mut()[0].publications[0].weight = weight;
        assert!(matches!(Corpus::new(&conference), Err(ModelError::Weight { .. })));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn counts_agree_with_the_plain_analyser(
        texts in prop::collection::vec("([a-cA1é网络’ .\n]{1,20}|networks? |the ){0,40}", 1..5),
        stems: bool,
    ) {
        let conference = conference(&texts.iter().map(String::as_str).collect::<Vec<_>>(), &[]);
        let corpus = Corpus::new(&conference).unwrap();
        let analyzer = corpus.analyzer().stems(stems);
        let counts = corpus.counts(analyzer, &Run::new()).unwrap();
        for (row, text) in texts.iter().enumerate() {
            let mut expected = BTreeMap::new();
            for term in analyzer.terms(text) {
                *expected.entry(term).or_insert(0.0) += 1.0;
            }
            let named = |(term, count)| (counts.vocabulary().terms()[term as usize].clone(), count);
            prop_assert_eq!(expected, counts.matrix().row_entries(row).map(named).collect());
        }
    }
}
