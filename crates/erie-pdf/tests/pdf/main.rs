//! Tests of the public API, on files that are written here and on a few from real producers.

mod build;
mod damage;
mod fonts;
mod garble;
mod hidden;
mod layout;
mod producers;
mod reader;

use build::Builder;
use erie_pdf::{Extraction, extract};

/// Content that shows one line in font `/F`.
fn line(y: u32, text: &str) -> String {
    format!("BT /F 12 Tf 72 {y} Td ({text}) Tj ET\n")
}

/// Adds a last page to a file, and reads it.
fn read_with(mut file: Builder, resources: &str, content: impl AsRef<[u8]>) -> Extraction {
    extract(&file.page(resources, content).finish())
}

fn read_page(resources: &str, content: impl AsRef<[u8]>) -> Extraction {
    read_with(Builder::default(), resources, content)
}

/// A font `/U` whose two-byte codes are UTF-16, as an entry of a `/Font` dictionary.
fn unicode_font(file: &mut Builder) -> String {
    let map = file.stream("", "beginbfrange <0000> <FFFF> <0000> endbfrange");
    format!(
        "/U<</Subtype/Type0 /Encoding/Identity-H /ToUnicode {map} /DescendantFonts[<</DW 500>>]>>"
    )
}

/// Content that shows lines in font `/U`.
fn unicode_lines<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let hex =
        |line: &str| line.encode_utf16().map(|unit| format!("{unit:04x}")).collect::<String>();
    let shown: String = lines.into_iter().map(|line| format!("<{}> '\n", hex(line))).collect();
    format!("BT /U 6 Tf 8 TL 20 600 Td {shown} ET\n")
}
