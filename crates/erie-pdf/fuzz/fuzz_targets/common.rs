//! Each target puts the fuzzer's bytes where one parser will meet them in an otherwise sound file.
//! libFuzzer stops at a panic before `extract` can catch it.

#[path = "../../tests/pdf/build.rs"]
mod build;

pub(crate) use build::Builder;

pub(crate) fn check(file: &Builder) {
    let paper = erie_pdf::extract(&file.finish());
    assert_eq!(paper.verdict.is_usable(), !paper.text.is_empty());
    assert!(!paper.text.contains(|c: char| c.is_control() && c != '\n'), "{:?}", paper.text);
}
