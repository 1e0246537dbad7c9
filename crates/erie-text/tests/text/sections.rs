use erie_core::Document;
use erie_text::Sections;
use proptest::prelude::*;

use crate::support::{counted, seeded};

const HEADER: &str = "Bayesian Routing in Mesh Networks\nIda Quennell and Omar Zabriskie\n\
    Thistledown University\nida@thistledown.example\n";
const BODY: &str = "We give a Bayesian account of routing in mesh networks. It is fast.\n";
const LIST: &str = "[1] Pia Oyelaran. Old results. 2019.\n[2] Pia Oyelaran. More results. 2020.\n\
    [3] Tom Vandersloot. Other results. 2021.\n";

fn terms(text: &str) -> Vec<String> {
    counted(Document::new("p").text(text)).into_iter().map(|(term, _)| term).collect()
}

#[test]
fn names_in_the_header_and_the_references_are_not_terms() {
    let subject = ["account", "bayesian", "fast", "give", "mesh", "networks", "routing"];
    for (opening, closing) in [
        ("Abstract\n", "References\n"),
        ("ABSTRACT\n", "7. REFERENCES\n"),
        ("Abstract—", "Bibliography\n"),
    ] {
        let text = format!("{HEADER}{opening}{BODY}{closing}{LIST}");
        assert_eq!(terms(&text), subject, "{opening}");
        assert_eq!(terms(&text.replace('\n', " ")), subject, "{opening} on one line");
    }
    assert_eq!(terms(&format!("{HEADER}{BODY}References\nPia Oyelaran. Undated.")), subject);
}

#[test]
fn cited_titles_add_weight_to_the_subject() {
    let text = "We study routing.\nReferences\nPia Oyelaran. Secure Routing. 2019.";
    assert_eq!(
        counted(Document::new("p").text(text)),
        [("routing".into(), 2), ("study".into(), 1)]
    );
}

#[test]
fn a_running_head_is_struck_with_the_header() {
    let text = format!("{HEADER}Abstract\n{}Quennell Zabriskie\n{BODY}", BODY.repeat(30));
    assert!(!terms(&text).contains(&"quennell".to_owned()));
}

#[test]
fn an_appendix_after_the_references_is_kept() {
    let appendix = "We prove the lemma by induction.\n".repeat(40);
    let terms = terms(&format!("{HEADER}Abstract\n{BODY}References\n{LIST}{appendix}"));
    assert!(terms.contains(&"lemma".to_owned()) && !terms.contains(&"oyelaran".to_owned()));
}

#[test]
fn headings_used_as_ordinary_words_cut_nothing() {
    for text in [
        "We study static analysis of programs. Abstract Interpretation is our tool.",
        "Abstract-level features help. References to objects were counted in 2019, 2020 and 2021.",
        "Weak References In Java\nWe collect garbage with them and it is fast.",
        "Abstract Interpretation of mobile programs finds leaks of private data.",
        "无线网络的安全\n我们研究路由协议。\n",
    ] {
        assert_eq!(Sections::of(text), Sections { body: vec![text], ..Sections::default() });
    }
}

#[test]
fn a_title_survives_even_if_the_body_never_repeats_it() {
    let text = "Quantum Annealing\nIda Quennell\nAbstract\nWe cool things down slowly.";
    assert_eq!(terms(text), ["annealing", "cool", "quantum", "slowly", "things"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn sections_are_ordered_pieces_of_the_text(
        text in "(Abstract|References|参考文献|摘要|2019|é|\n| |\\. |we do it so ){0,600}",
    ) {
        let Sections { header, body, .. } = Sections::of(&text);
        let mut rest = text.strip_prefix(header).unwrap();
        for piece in body {
            rest = rest.split_once(piece).unwrap().1;
        }
    }
}
