//! Files from TeX, Ghostscript, LibreOffice and qpdf; `fixtures/make.sh` makes them.

use erie_pdf::{Verdict, extract};

const PAPER: &str = "Efficient Traffic Shaping for Coffee Queues We define a fluid model of the office queue and find \
    that the first fit is difficult to beat. Following Erdős, Schrödinger and François, the naïve café owner serves xi \
    cups a minute. Our experimental characterization shows that waiting times fall when the grinder is shared fairly.";

pub(crate) fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}.pdf", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn assert_is_the_paper(bytes: &[u8], name: &str) {
    let paper = extract(bytes);
    assert_eq!(paper.text.split_whitespace().collect::<Vec<_>>().join(" "), PAPER, "{name}");
    assert_eq!(
        paper.title.as_deref(),
        Some("Efficient Traffic Shaping for Coffee Queues"),
        "{name}"
    );
    assert_eq!((paper.verdict, paper.hidden_words, paper.pages), (Verdict::Read, 0, 1), "{name}");
}

#[test]
fn tex_reads_the_same_by_every_route() {
    for name in ["dvips-bitmap", "dvips-outline", "dvips-times", "pdftex-bitmap"] {
        assert_is_the_paper(&fixture(name), name);
    }
}

#[test]
fn only_a_user_password_locks_a_file() {
    assert_is_the_paper(&fixture("owner-rc4"), "RC4");
    assert_is_the_paper(&fixture("owner-aes"), "AES");
    assert_eq!(extract(&fixture("locked")).verdict, Verdict::NeedsPassword);
}

#[test]
fn the_encryption_dictionary_may_be_direct() {
    use memchr::memmem::{find, rfind};
    let file = fixture("owner-rc4");
    let dictionary = &file[find(&file, b"<< /Filter /Standard").unwrap()..];
    let dictionary = &dictionary[..find(dictionary, b">>\nendobj").unwrap() + 2];
    let (head, reference) = file.split_at(rfind(&file, b"/Encrypt ").unwrap() + b"/Encrypt ".len());
    let tail = &reference[find(reference, b"R").unwrap() + 1..];
    assert_is_the_paper(&[head, dictionary, tail].concat(), "direct");
}

#[test]
fn a_word_processor_in_five_languages() {
    let paper = extract(&fixture("libreoffice"));
    let lines = [
        "Fair Sharing in Five Languages",
        "The scheduler offers each flow a fair share.",
        "White on navy is plain to see.",
        "Die Größe der Warteschlange bestimmt die Verzögerung.",
        "Планировщик делит канал между потоками поровну.",
        "调度器在各个数据流之间公平地分配带宽。",
        "スケジューラは帯域を公平に分けます。",
    ];
    assert_eq!(paper.text.lines().collect::<Vec<_>>(), lines);
    assert_eq!(
        (paper.verdict, paper.hidden_words, paper.title.as_deref()),
        (Verdict::Read, 3, Some(lines[0]))
    );
}
