//! Broken and oversized files get their verdict, and what is sound in them is kept.

use std::io::Write;

use erie_pdf::limits::*;
use erie_pdf::{Verdict, extract};
use flate2::{Compression, write::ZlibEncoder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::build::{Builder, HELVETICA};
use crate::producers::fixture;
use crate::{line, read_page, read_with};

fn deflate(data: &[u8], times: usize) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    (0..times).for_each(|_| encoder.write_all(data).unwrap());
    encoder.finish().unwrap()
}

fn assert_over_limit(file: &[u8], cause: &str) {
    let paper = extract(file);
    assert_eq!(paper.verdict, Verdict::OverLimit);
    assert!(paper.detail.contains(cause), "{}", paper.detail);
}

/// Forms that each draw the next, `fan` times over. The last draws `content`.
fn nested_forms(depth: usize, fan: usize, content: &str) -> Vec<u8> {
    let mut file = Builder::default();
    let mut form = file.stream("/Subtype/Form", content);
    for _ in 1..depth {
        form = file.stream(
            &format!("/Subtype/Form /Resources<<{HELVETICA}/XObject<</X {form}>>>>"),
            "/X Do ".repeat(fan),
        );
    }
    file.page(&format!("/XObject<</X {form}>>"), "/X Do").finish()
}

#[test]
fn files_that_are_no_pdf_or_cut_short() {
    assert_eq!(extract(b"").verdict, Verdict::NotPdf);
    assert_eq!(extract(b"<!DOCTYPE html><title>Sign in</title>").verdict, Verdict::NotPdf);
    assert_eq!(extract(b"%PDF-1.4\n").verdict, Verdict::Damaged);
    for name in ["pdftex-bitmap", "libreoffice", "dvips-outline"] {
        let whole = fixture(name);
        assert_eq!(extract(&whole[..whole.len() / 10]).verdict, Verdict::Damaged, "{name}");
    }
}

#[test]
fn a_wrong_index_or_length_loses_nothing() {
    let file = Builder::default().page("", line(700, "one")).page("", line(700, "two")).finish();
    let file = String::from_utf8(file).unwrap();
    for broken in [
        format!("HTTP/1.1 200 OK\n\n{file}"),
        file.replace("5 0 obj", "% a few more bytes, which move the second page\n5 0 obj"),
        file.replace("/Length 34", "/Length 12"),
        file.replace("/Length 34", "/Lost   34"),
        file[..file.find("xref").unwrap()].to_owned(),
    ] {
        assert_ne!(broken, file);
        let paper = extract(broken.as_bytes());
        assert_eq!((paper.verdict, &*paper.text), (Verdict::Read, "one\n\ntwo\n"), "{broken}");
    }
}

#[test]
fn a_bad_page_or_stream_costs_only_itself() {
    let mut file = Builder::default();
    let corrupt = file.stream("/Filter/FlateDecode", "not deflated");
    file.bare_page(&format!("/Contents {corrupt}")).bare_page("/Contents 99 0 R");
    let paper = read_with(file, "", line(700, "sound"));
    assert_eq!((paper.verdict, &*paper.text), (Verdict::PartlyRead, "sound\n"));
    assert!(paper.detail.starts_with("2 of 3 pages"), "{}", paper.detail);
}

#[test]
fn pages_are_found_without_their_tree() {
    let file = String::from_utf8(Builder::default().page("", line(700, "sound")).finish()).unwrap();
    let paper = extract(file.replace("/Pages 2", "/Pages 9").as_bytes());
    assert_eq!((paper.verdict, &*paper.text), (Verdict::PartlyRead, "sound\n"));
}

#[test]
fn cycles_are_followed_once() {
    let mut file = Builder::default();
    let form = file.stream("/Subtype/Form", line(700, "once") + "0.5 0 0 0.5 0 0 cm /X Do");
    let looped = file.object("4 0 R");
    file.bare_page("/Kids[2 0 R]");
    let paper =
        read_with(file, &format!("/XObject<</X {form}>> /ExtGState<</G {looped}>>"), "/G gs /X Do");
    assert_eq!((paper.verdict, &*paper.text), (Verdict::Read, "once\n"));
}

#[test]
fn a_chain_of_lengths_does_not_overflow_the_stack() {
    let mut file = Builder::default();
    for next in 4..20_000 {
        file.object(format!("<</Length {next} 0 R>>\nstream\nx\nendstream"));
    }
    assert_eq!(read_with(file, "", line(700, "sound")).text, "sound\n");
}

#[test]
fn deep_brackets_do_not_overflow_the_stack() {
    let mut file = Builder::default();
    file.object("[".repeat(100_000));
    assert_eq!(read_with(file, "", line(700, "sound") + &"[<<q ".repeat(100_000)).text, "sound\n");
}

#[test]
fn streams_share_one_budget_wherever_they_are() {
    let third = deflate(&[b' '; 1 << 20], (MAX_INFLATED_BYTES >> 20) / 3 + 1);
    let mut file = Builder::default();
    let parts = [(); 3].map(|()| file.stream("/Filter/FlateDecode", &third)).join(" ");
    assert_over_limit(&file.bare_page(&format!("/Contents[{parts}]")).finish(), "streams inflate");

    let mut file = Builder::default();
    (0..3).for_each(|_| _ = file.stream("/Type/ObjStm /N 0 /First 0 /Filter/FlateDecode", &third));
    assert_over_limit(&file.page("", "").finish(), "streams inflate");

    let head = format!(
        "%PDF-1.5\n1 0 obj<</Type/XRef /W[1 2 1] /Size 9 /Filter/FlateDecode /Length {}>>stream\n",
        third.len()
    );
    assert_over_limit(
        &[head.as_bytes(), &third, b"\nendstream endobj\nstartxref\n9\n%%EOF"].concat(),
        "index",
    );
}

#[test]
fn values_are_counted_before_they_are_parsed() {
    let array = format!("[{}]", "0 ".repeat(MAX_VALUES));
    let mut file = Builder::default();
    file.object(array.clone());
    assert_over_limit(&file.finish(), "values");

    let mut file = Builder::default();
    file.stream("/Type/ObjStm /N 1 /First 5", format!("99 0 {array}"));
    assert_over_limit(&file.bare_page("/Contents 99 0 R").finish(), "values");
}

#[test]
fn forms_cannot_nest_or_multiply_without_end() {
    assert_eq!(extract(&nested_forms(MAX_NESTING, 1, &line(700, "deep"))).text, "deep\n");
    assert_over_limit(&nested_forms(MAX_NESTING + 1, 1, ""), "nests");
    assert_over_limit(&nested_forms(30, 10, "0 0 9 9 re f"), "operators");
    assert_over_limit(&nested_forms(30, 10, &line(700, &"a".repeat(1000))), "characters");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    /// `extract` turns a panic into this verdict, and nothing else in a content stream earns it.
    #[test]
    fn no_content_is_called_damaged(words in prop::collection::vec(prop::sample::select(WORDS), 0..80)) {
        let paper = read_page("", format!("BT /F 9 Tf {}", words.join(" ").replace(" Tf", " /F 9 Tf")));
        prop_assert_ne!(paper.verdict, Verdict::Damaged);
    }

    #[test]
    fn only_a_usable_file_has_text(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..20)) {
        let mut file = fixture("dvips-times");
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut file) = *byte);
        let paper = extract(&file);
        prop_assert_eq!(paper.verdict.is_usable(), !paper.text.is_empty());
        prop_assert_eq!(paper.verdict == Verdict::Read, paper.detail.is_empty());
    }
}

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "0", "1", "-1", "300", "0 0", "99 99", "9999999999999999999999", "1 0 0 1", "(ab-)", "(\\302)", "<ff", ">", "[", "]",
    "Tj", "TJ", "'", "\"", "Td", "Tm", "Tf", "Tz", "Tc", "Tr", "cm", "q", "Q", "m", "l", "c", "h", "re", "f", "B*", "S", "w",
    "W", "n", "g", "scn", "sh", "BI", "ID", "EI", "EMC",
];
