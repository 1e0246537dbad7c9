//! Words, lines and titles from positions.

use crate::build::{Builder, HELVETICA};
use crate::{line, read_page, read_with, unicode_font, unicode_lines};

fn text(operators: &str) -> String {
    read_page("", format!("BT /F 10 Tf 12 TL 100 700 Td {operators} ET")).text
}

#[test]
fn gaps_become_spaces_and_kerns_do_not() {
    assert_eq!(text("[(W) 80 (a) -20 (ter) -250 (flows)] TJ"), "Water flows\n");
    assert_eq!(text("(one) Tj (two) ' 0 0 (three) \" T* (four) Tj"), "one\ntwo\nthree\nfour\n");
    assert_eq!(text("(i) Tj 3 Tc (ti) Tj 0 Tc [300 (s)] TJ"), "it is\n");
    assert_eq!(text("2 Tc (SPREAD OUT) Tj"), "SPREAD OUT\n");
}

#[test]
fn standard_fonts_have_their_own_widths() {
    // In Helvetica, "ill" is 0.666 em wide and "mmm" 2.499.
    assert_eq!(text("(ill) Tj 10 0 Td (mmm) Tj 25 0 Td (x) Tj"), "ill mmmx\n");
}

#[test]
fn hyphenated_words_are_joined_and_lines_kept() {
    assert_eq!(
        text("(an algo-) Tj (rithm for non-) ' (Gaussian data 3-) ' (4) '"),
        "an algorithm\nfor non-Gaussian\ndata 3-\n4\n"
    );
}

#[test]
fn accents_join_the_letter_that_they_sit_on() {
    assert_eq!(
        text(r"[(caf) -110 (\302) 443 (e na) 28 (\310) 305 (\365ve c) 416 (\313)] TJ"),
        "café naïve ç\n"
    );
    assert_eq!(text(r"(a \302 b) Tj"), "a ´ b\n");
}

#[test]
fn overprinted_text_counts_once() {
    assert_eq!(text("(bold) Tj 0.3 0 Td (bold) Tj (next) ' -0.3 12 Td (bold) Tj"), "bold\nnext\n");
}

#[test]
fn rotated_text_reads_like_upright_text() {
    for turn in ["0 1 -1 0", "-1 0 0 -1", "0 -1 1 0", "0.6 0.8 -0.8 0.6"] {
        assert_eq!(
            text(&format!("{turn} 300 400 Tm [(two) -300 (words)] TJ (below) '")),
            "two words\nbelow\n"
        );
    }
}

#[test]
fn forms_are_placed_by_their_matrix_and_use_their_resources() {
    let mut file = Builder::default();
    let entries = format!(
        "/Subtype/Form /BBox[0 0 612 792] /Matrix[1 0 0 1 0 -50] /Resources<<{HELVETICA}>>"
    );
    let form = file.stream(&entries, line(700, "inner") + "1 g");
    let content = format!("/X Do {}", line(700, "outer"));
    assert_eq!(read_with(file, &format!("/XObject<</X {form}>>"), content).text, "inner\nouter\n");
}

#[test]
fn inline_images_are_skipped_whatever_their_data() {
    let raw = b"q BI /W 12 /H 1 /BPC 8 /CS/G ID ( EI (x) Tj  EI Q ";
    let filtered = b"q BI /W 9 /H 9 /F/CCF ID ( EI \xff\xfe( EI Q ";
    assert_eq!(
        read_page("", [raw, &filtered[..], line(700, "after").as_bytes()].concat()).text,
        "after\n"
    );
}

#[test]
fn hebrew_is_put_in_reading_order() {
    let mut file = Builder::default();
    let fonts = format!("/Font<<{}>>", unicode_font(&mut file));
    assert_eq!(read_with(file, &fonts, unicode_lines(["םלוע םולש 42"])).text, "שלום עולם 42\n");
}

#[test]
fn the_title_is_the_largest_heading_unless_the_page_confirms_the_stated_one() {
    let content = "BT /F 30 Tf 0 1 -1 0 40 300 Tm (arXiv stamp up the margin) Tj ET
        BT /F 16 Tf 20 TL 100 700 Td (Fair Queues for) Tj (Busy Kitchens*) ' /F 10 Tf 12 TL
        (A subtitle in much smaller type) ' (and then the body of the paper, at some length) ' ET";
    let title = |stated: &str| {
        let mut file = Builder::default();
        file.trailer = format!("/Info {}", file.object(format!("<</Title({stated})>>")));
        read_with(file, "", content).title.unwrap()
    };
    assert_eq!(title("Microsoft Word - final version 2.doc"), "Fair Queues for Busy Kitchens");
    assert_eq!(title("A Subtitle in Much Smaller Type"), "A Subtitle in Much Smaller Type");
}
