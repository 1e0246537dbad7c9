//! Each way that a font can say what its codes mean.

use crate::build::Builder;
use crate::read_with;

fn shown(file: Builder, font: &str, string: &str) -> String {
    let content = format!("BT /F 12 Tf 72 700 Td {string} Tj ET");
    read_with(file, &format!("/Font<</F<<{font}>>>>"), content).text.trim_end().to_owned()
}

fn shown_in(font: &str, string: &str) -> String {
    shown(Builder::default(), font, string)
}

#[test]
fn named_encodings() {
    assert_eq!(shown_in("/Encoding/WinAnsiEncoding", r"(\223caf\351\224)"), "“café”");
    assert_eq!(shown_in("/Encoding/MacRomanEncoding", r"(\336n\216)"), "finé");
    assert_eq!(shown_in("/Encoding/MacExpertEncoding", "(aVb)"), "affb");
    assert_eq!(shown_in("/BaseFont/Times-Roman", r"(\257ow-\373)"), "flow-ß");
    assert_eq!(shown_in("/BaseFont/Symbol", "(ab)"), "αβ");
}

#[test]
fn differences_by_name_and_by_number() {
    let font =
        "/Encoding<</Differences[1 /f_f_i /uni0416 /a.sc /68 /C101 /G6C /a116 /summationtext]>>";
    assert_eq!(shown_in(font, "<01020304050607 08 41>"), "ffiЖaDelt A");
}

#[test]
fn a_partial_or_broken_map_falls_back_on_the_encoding() {
    let mut file = Builder::default();
    let map = file
        .stream("", "beginbfchar <61> <0078> <62> <0000> <63> <E000> endbfchar beginbfrange <64");
    assert_eq!(shown(file, &format!("/ToUnicode {map}"), "(abcd)"), "xbcd");
    assert_eq!(shown_in("/ToUnicode 99 0 R /Widths 7 /Encoding 3", "(abcd)"), "abcd");
}

#[test]
fn one_glyph_cannot_stand_for_a_phrase() {
    let mut file = Builder::default();
    let map = file.stream("", format!("beginbfchar <2e> <{}> endbfchar", "0061".repeat(20)));
    assert_eq!(shown(file, &format!("/ToUnicode {map}"), "(end.)"), "end.");
}

#[test]
fn the_built_in_encoding_of_a_type_1_program() {
    let mut file = Builder::default();
    let program = "/Encoding 256 array 0 1 255 {1 index exch /.notdef put} for
        dup 12 /fi put dup 8#101 /t put readonly def currentfile eexec";
    let font = format!("/Subtype/Type1 /FontDescriptor<</FontFile {}>>", file.stream("", program));
    assert_eq!(shown(file, &font, "<0c41>"), "fit");
}

#[test]
fn the_built_in_encoding_of_a_cff_program() {
    let header_and_name = [1, 0, 4, 1, 0, 1, 1, 1, 2, b'A'];
    // The offsets of the charset (25), the encoding (30) and the outlines (34), each plus 139.
    let top_dict = [0, 1, 1, 1, 7, 164, 15, 169, 16, 173, 17];
    let no_strings_or_subroutines = [0; 4];
    // Standard strings 109 and 85 are `fi` and `t`; their codes are 1 and 2.
    let charset_and_encoding = [0, 0, 109, 0, 85, 0, 2, 1, 2];
    let outlines = [0, 3, 1, 1, 2, 3, 4, 14, 14, 14];
    let program = [
        &header_and_name[..],
        &top_dict,
        &no_strings_or_subroutines,
        &charset_and_encoding,
        &outlines,
    ];
    let mut file = Builder::default();
    let font = format!(
        "/Subtype/Type1 /FontDescriptor<</FontFile3 {}>>",
        file.stream("", program.concat())
    );
    assert_eq!(shown(file, &font, "<0102>"), "fit");
}

#[test]
fn the_unicode_table_of_a_true_type_program() {
    let directory = [1, 0, 1, 16, 0, 0, 0x636d, 0x6170, 0, 0, 0, 28, 0, 26];
    // One Unicode subtable of format 6, which sends `n` and `o` to glyphs 5 and 9.
    let cmap = [0, 1, 3, 1, 0, 12, 6, 14, 0, u16::from(b'n'), 2, 5, 9];
    let mut file = Builder::default();
    let program = file.stream(
        "",
        directory.iter().chain(&cmap).flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>(),
    );
    let glyphs = file.stream("", [0, 0, 0, 9, 0, 5]);
    let descendant = format!("/CIDToGIDMap {glyphs} /FontDescriptor<</FontFile2 {program}>>");
    assert_eq!(
        shown(file, &format!("/Subtype/Type0 /DescendantFonts[<<{descendant}>>]"), "<00010002>"),
        "on"
    );
}

#[test]
fn type_3_fonts_in_any_units_and_with_made_up_names() {
    let font = "/Subtype/Type3 /FontMatrix[0.01 0 0 -0.01 0 0] /FirstChar 12 /Widths[50 50 50]
        /Encoding<</Differences[12 /AC /AD /AE]>>";
    assert_eq!(shown_in(font, "<0c0d0e>"), "fiflffi");

    let mut file = Builder::default();
    let map = file.stream("", "beginbfchar <0e> <00c6> <63> <000d> endbfchar");
    let font = format!("/Subtype/Type3 /ToUnicode {map} /Encoding<</Differences[14 /AE 99 /CR]>>");
    assert_eq!(shown(file, &font, "<6f0e6365>"), "office");
}

#[test]
fn predefined_cjk_cmaps() {
    for (encoding, ordering, string, text) in [
        ("GBK-EUC-H", "GB1", "<d6d0 41 cec4>", "中A文"),
        ("UniGB-UCS2-H", "GB1", "<4e2d6587>", "中文"),
        ("90ms-RKSJ-H", "Japan1", "<93fa967b82cc>", "日本の"),
        ("UniJIS-UTF16-V", "Japan1", "<65e5672c>", "日本"),
        ("ETen-B5-H", "CNS1", "<a4a4a4e5>", "中文"),
        ("KSC-EUC-H", "Korea1", "<c7d1b1db>", "한글"),
        ("Identity-H", "Japan1", "<034b034d>", "あい"),
    ] {
        let descendant = format!("<</CIDSystemInfo<</Registry(Adobe) /Ordering({ordering})>>>>");
        let font = format!("/Subtype/Type0 /Encoding/{encoding} /DescendantFonts[{descendant}]");
        assert_eq!(shown_in(&font, string), text, "{encoding}");
    }
}

#[test]
fn an_embedded_cmap_with_codes_of_two_lengths() {
    let mut file = Builder::default();
    let cmap = "begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange
        begincidrange <01> <02> 68 endcidrange begincidchar <8001> 70 endcidchar";
    let font = format!(
        "/Subtype/Type0 /Encoding {} /DescendantFonts[<</BaseFont/ArialMT>>]",
        file.stream("", cmap)
    );
    assert_eq!(shown(file, &font, "<01 8001 02>"), "acb");
}
