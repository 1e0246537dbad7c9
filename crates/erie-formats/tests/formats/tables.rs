//! One table, saved in many ways.

use proptest::prelude::*;

use crate::{assert_fails, named, read_with, seeded};

fn conflicts(content: impl AsRef<[u8]>) -> Vec<String> {
    let read = read_with(&[("conflicts.csv", content)]).unwrap_or_else(|error| panic!("{error}"));
    named(&read.conference, &read.conference.conflicts)
}

const EXPECTED: [&str; 2] = ["1/ann", "3/zoë"];

#[test]
fn every_ordinary_form_reads_alike() {
    for text in [
        "paper,reviewer\n1,ann\n3,zoë\n",
        "\u{feff}Paper ID;Reviewer\r\n1;ann\r\n3;zoë",
        "REVIEWER\t# Paper\nann\t1\nzoë\t3\n",
        "```csv\npaper,reviewer\n1E+00,ann\n3.00E+00,zoë\n```\n",
        "paper,reviewer\r1,ann\r3,zoë\r",
        "sep=;\npaper;reviewer\n1,0;ann\n3,0;zoë\n;\n",
        "Conflicts, by paper\n\nExported,today\npaper,reviewer,note\n1,ann\n\n , \n3,zoë,\"a\nb\",\n",
        "paper, note, reviewer\n 1.0 , \"a, b\", ANN\u{a0}\n003, , zoe\u{308}\n",
        "paper,reviewer\n1,ann\npaper,reviewer\n3,zoë\n1,ann\n",
        "paper\treviewer\tnote\n1\tann\t\"open\n3\tzoë\t\n",
        "{\"paper\": 1, \"reviewer\": \"ann\"}\n\n{\"reviewer\": \"zo\\u00eb\", \"paper\": \"3\"}\n",
        "[\n {\"paper\": 1.0, \"reviewer\": \"ann\"},\n {\"paper\": 3, \"reviewer\": \"zoë\"}\n]",
    ] {
        assert_eq!(conflicts(text), EXPECTED, "{text:?}");
    }
}

#[test]
fn every_ordinary_encoding_reads_alike() {
    let units = || "\u{feff}paper\treviewer\r\n1\tann\r\n3\tzoë\r\n".encode_utf16();
    assert_eq!(conflicts(units().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()), EXPECTED);
    assert_eq!(conflicts(units().flat_map(u16::to_be_bytes).collect::<Vec<u8>>()), EXPECTED);
    assert_eq!(conflicts(b"paper,reviewer\n1,ann\n3,zo\xEB\n"), EXPECTED);
}

#[test]
fn what_would_lose_a_row_is_an_error_at_that_row() {
    for (text, words) in [
        ("1,ann\n3,zoë\n", ["no column \"paper\"", "paper, reviewer"]),
        ("1,ann\npaper,reviewer\n3,zoë\n", ["row 1", "above the header"]),
        ("paper,reviewer\n1,ann,zoë\n", ["row 2", "beyond the last column"]),
        ("paper,reviewer,note\n1,ann,\"open\n3,zoë,\n", ["row 2", "quote"]),
        ("paper,reviewer,note\n1,ann,\"a\n3,zoë,\"b\n", ["row 2", "quote"]),
        ("paper,reviewer\r\n\r\n1,ann\r\n\r\n2\r\n", ["row 5", "\"reviewer\" is empty"]),
        ("paper,reviewer,x\n1,ann,\"a\nb\"\n4,ann\n", ["row 3", "no paper \"4\""]),
        ("paper,reviewer,reviewer\n1,ann,zoë\n", ["two columns", "reviewer"]),
        ("paper,reviwer\n1,ann\n", ["reviwer", "\"reviewer\""]),
        ("{\"paper\": 1, \"reviewer\": \"ann\"}\n{\"paper\": 2,\n", ["row 2", "JSON"]),
    ] {
        assert_fails(read_with(&[("conflicts.csv", text)]), &words);
    }
}

#[test]
fn rows_keep_their_numbers_in_a_table_that_is_read_in_parts() {
    let text = format!("paper,reviewer\r\n{}9,ann\r\n", "1,ann\r\n\r\n".repeat(150_000));
    assert_fails(read_with(&[("conflicts.csv", text)]), &["row 300002", "\"9\""]);
}

#[test]
fn an_id_that_a_spreadsheet_rounded_matches_nothing() {
    let conflicts = ("conflicts.csv", "paper,reviewer\n1.57E+09,ann\n");
    assert_fails(read_with(&[("submissions.csv", "id\n1570000000\n"), conflicts]), &["1.57E+09"]);
}

#[test]
fn labels_that_look_equal_are_equal() {
    let table = "id,topics\n1,Café\u{a0}talk;Cafe\u{301} talk\n";
    let read = read_with(&[("submissions.csv", table)]).unwrap();
    assert_eq!(read.conference.submissions()[0].topics, ["Café talk"; 2]);
}

#[test]
fn half_a_letter_does_not_cost_the_text() {
    let line = r#"{"id": "1", "title": "a\ud835 \ud835\udc00 \\ud835"}"#;
    let read = read_with(&[("submissions.jsonl", line)]).unwrap();
    assert_eq!(read.conference.submissions()[0].document.title, "a\u{fffd} 𝐀 \\ud835");
}

#[cfg(feature = "workbooks")]
mod workbooks {
    use super::*;

    /// The least that makes an `.xlsx`, with a sheet for each run of rows.
    fn xlsx(sheets: &[&str]) -> Vec<u8> {
        const RELATIONS: &str =
            "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let each = |item: &dyn Fn(usize) -> String| (0..sheets.len()).map(item).collect::<String>();
        let link = |id: &str, kind: &str, target: &str| {
            format!(r#"<Relationship Id="{id}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
        };
        let listed = each(&|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="s{n}"/>"#));
        let links = each(&|n| link(&format!("s{n}"), "worksheet", &format!("worksheets/{n}.xml")));
        let root = link("w", "officeDocument", "xl/workbook.xml");
        let names: Vec<String> =
            (0..sheets.len()).map(|n| format!("xl/worksheets/{n}.xml")).collect();
        let mut files = vec![
            ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
            (
                "xl/workbook.xml",
                format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#),
            ),
            ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ];
        let sheet = |rows| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        files.extend(names.iter().map(String::as_str).zip(sheets.iter().map(sheet)));
        crate::zipped(&files)
    }

    const ROWS: &str = r#"
        <row r="3"><c r="B3" t="str"><v>Paper</v></c><c r="D3" t="str"><v>Reviewer</v></c></row>
        <row r="4"><c r="B4"><v>1.0</v></c><c r="D4" t="str"><v>ann</v></c></row>
        <row r="900000"><c r="B900000"><v>3</v></c><c r="D900000" t="str"><v>zoë</v></c></row>"#;

    #[test]
    fn the_sheet_with_the_columns_is_read() {
        let notes = r#"<row r="1"><c r="A1" t="str"><v>Read me</v></c></row>"#;
        assert_eq!(conflicts(xlsx(&[notes, ROWS])), EXPECTED);
        assert_fails(read_with(&[("conflicts.xlsx", xlsx(&[ROWS, ROWS]))]), &["S0", "S1"]);
        assert_fails(read_with(&[("conflicts.xlsx", &xlsx(&[ROWS])[..200])]), &["damaged"]);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_table_causes_a_panic(text in r#"(paper,reviewer\n)?([,;\t"'\r\n {}\[\]:\\é]|1|ann|paper|reviewer){0,30}"#) {
        if let Ok(read) = read_with(&[("conflicts.csv", &text)]) {
            prop_assert!(read.conference.conflicts.len() <= text.matches("ann").count());
        }
    }
}
