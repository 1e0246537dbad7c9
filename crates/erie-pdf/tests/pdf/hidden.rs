//! Text counts only if a reader sees it.

use erie_pdf::{Extraction, MANY_HIDDEN_WORDS, Verdict, extract};

use crate::build::Builder;
use crate::{line, read_page, read_with};

const BOX: &str = "60 390 300 30 re";
const BOX_IMAGE: &str = "300 0 0 30 60 390 cm";
const PAGE_IMAGE: &str = "612 0 0 792 0 0 cm";
const PLAIN: &str = "This line is there for everyone to read";

/// A file with the resources that the cases below name.
fn stocked() -> (Builder, String) {
    let mut file = Builder::default();
    let mut image = |entries: &str, data: &[u8]| {
        file.stream(
            &format!(
                "/Subtype/Image /BitsPerComponent 8 /ColorSpace/DeviceGray /Height 1 {entries}"
            ),
            data,
        )
    };
    let (white, black) = (image("/Width 1", &[255]), image("/Width 1", &[0]));
    let clear = image(&format!("/Width 1 /SMask {black}"), &[0]);
    let photo = image("/Width 900 /Filter/DCTDecode", &[7; 9000]);
    let mut form = |entries: &str| {
        file.stream(
            &format!("/Subtype/Form {entries}"),
            "/Solid gs ".to_owned() + &line(400, "test phrase"),
        )
    };
    let (group, cropped) = (form("/Group<</S/Transparency>>"), form("/BBox[0 0 50 50]"));
    let (on, off) = (file.object("<</Type/OCG>>"), file.object("<</Type/OCG>>"));
    file.catalog = format!("/OCProperties<</OCGs[{on} {off}] /D<</OFF[{off}]>>>>");
    let resources = format!(
        "/XObject<</White {white} /Black {black} /Clear {clear} /Photo {photo} /Group {group} /Cropped {cropped}>>
        /ExtGState<</None<</ca 0>> /Half<</ca 0.5>> /Solid<</ca 1>> /Multiply<</BM/Multiply>>>>
        /Properties<</On {on} /Off {off}>>
        /ColorSpace<</Spot[/Separation/Gold/DeviceRGB<</C0[1 1 1] /C1[0.8 0.6 0] /N 1>>]
            /Blank[/Separation/None/DeviceGray null] /Table[/Indexed/DeviceRGB 1<000000ffffff>]>>"
    );
    (file, resources)
}

/// Reads a page that has a plain line, and a test phrase wherever `case` has `@`.
fn read_case(case: &str) -> Extraction {
    let (file, resources) = stocked();
    let case = case.replace('@', &line(400, "test phrase")).replace('$', BOX);
    read_with(file, &resources, format!("q {case} Q {}", line(700, PLAIN)))
}

#[test]
fn text_that_nobody_sees_is_left_out_and_counted() {
    for case in [
        "3 Tr @",
        "7 Tr @",
        "1 g @",
        "0.97 0.98 1 rg @",
        "0 0 0 0 k @",
        "1 Tr 1 G @",
        "/DeviceRGB cs 1 1 1 sc @",
        "/Spot cs 0 scn @",
        "/Blank cs 1 scn @",
        "/Table cs 1 sc @",
        "/None gs @",
        "/None gs /Group Do",
        "/OC /Off BDC /Span BMC EMC @ EMC",
        "0 0 0.5 rg $ f @",
        "@ 1 g $ f",
        "@ 1 G 30 w 60 405 m 360 405 l S",
        "$ f 1 g $ f @",
        "1 g q /Multiply gs $ f Q @",
        "0 0 m 612 792 l 612 791 l f 1 g @",
        "0 300 612 200 re $ f* 1 g @",
        "0 0 9 9 re W n @",
        "0 0 9 9 re 600 780 9 9 re W n @",
        "/Cropped Do",
        "1 0 0 1 900 0 cm @",
        "1 0 0 1 0 -500 cm @",
        "0.1 0 0 0.1 0 0 cm @",
        "1 Tz @",
        &format!("@ {BOX_IMAGE} /Photo Do"),
        &format!("q {BOX_IMAGE} /White Do Q 1 g @"),
        &format!("q {BOX_IMAGE} /Black Do Q @"),
        &format!("q {BOX_IMAGE} /Clear Do Q 1 g @"),
        &format!("q {PAGE_IMAGE} /Photo Do Q 3 Tr @"),
        &format!("q {PAGE_IMAGE} /Photo Do Q 1 g @"),
    ] {
        let paper = read_case(case);
        assert_eq!(
            (paper.verdict, paper.text.trim_end(), paper.hidden_words),
            (Verdict::Read, PLAIN, 2),
            "{case}"
        );
    }
}

#[test]
fn text_that_a_reader_sees_is_kept() {
    for case in [
        "0.7 g @",
        "1 1 0 rg @",
        "2 Tr 1 g @",
        "/Spot cs 1 scn @",
        "/Table cs 0 sc @",
        "/Pattern cs /Stripes scn @",
        "/Half gs /Group Do",
        "/OC /On BDC @ EMC",
        "/OC /Off BDC EMC @",
        "0 0 0.5 rg $ f 1 g @",
        "30 w 60 405 m 360 405 l S 1 g @",
        "q $ W n /Gradient sh Q 1 g @",
        "@ /Half gs 1 1 0 rg $ f",
        "@ /Multiply gs 1 1 0 rg $ f",
        "@ 60 403 300 1 re f",
        "@ 1 g 0 0 612 792 re $ f*",
        "@ 0 0 9 9 re W n $ f",
        "$ W n @",
        "0.3 0 0 0.3 0 0 cm @",
        &format!("@ {BOX_IMAGE} /Clear Do"),
        &format!("q {BOX_IMAGE} /Black Do Q 1 g @"),
        &format!("q {BOX_IMAGE} /Photo Do Q 1 g @"),
        &format!("q {PAGE_IMAGE} /Photo Do Q @"),
    ] {
        let paper = read_case(case);
        assert_eq!(
            (paper.text, paper.hidden_words),
            (format!("test phrase\n{PLAIN}\n"), 0),
            "{case}"
        );
    }
}

#[test]
fn much_hidden_text_is_reported() {
    let stuffed =
        |words| read_page("", line(700, PLAIN) + "1 g " + &line(400, &"no ".repeat(words)));
    assert!(stuffed(MANY_HIDDEN_WORDS).has_much_hidden_text());
    assert!(!stuffed(MANY_HIDDEN_WORDS - 1).has_much_hidden_text());
}

#[test]
fn the_invisible_layer_of_a_scan_is_its_text() {
    let (picture, layer) =
        (format!("q {PAGE_IMAGE} /Photo Do Q "), line(400, "found by the scanner"));
    let stamp = line(20, "Library copy");
    for (content, verdict, text) in [
        (format!("{picture} 3 Tr {layer}"), Verdict::Read, "found by the scanner\n"),
        (format!("{layer} {picture}"), Verdict::Read, "found by the scanner\n"),
        (
            format!("{picture} {stamp} 3 Tr {layer}"),
            Verdict::Read,
            "found by the scanner\nLibrary copy\n",
        ),
        (format!("{picture} {stamp}"), Verdict::Scanned, ""),
        (picture, Verdict::Scanned, ""),
    ] {
        let (file, resources) = stocked();
        let paper = read_with(file, &resources, &content);
        assert_eq!(
            (paper.verdict, &*paper.text, paper.hidden_words),
            (verdict, text, 0),
            "{content}"
        );
    }
}

#[test]
fn a_blank_picture_in_a_typeset_paper_is_no_scan() {
    let appended = |image: &str| {
        let (mut file, resources) = stocked();
        file.page("", line(700, PLAIN));
        file.page(
            &resources,
            format!("q {PAGE_IMAGE} /{image} Do Q 3 Tr {}", line(400, "test phrase")),
        );
        extract(&file.finish())
    };
    assert_eq!((appended("White").text.trim_end(), appended("White").hidden_words), (PLAIN, 2));
    assert_eq!(appended("Photo").text, format!("{PLAIN}\n\ntest phrase\n"));
}
