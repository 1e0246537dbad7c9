//! Garbage is kept out, and readable text in any language is kept in.

use erie_pdf::{Extraction, Verdict};

use crate::build::Builder;
use crate::{line, read_page, read_with, unicode_font, unicode_lines};

const ENGLISH: &str =
    "The scheduler gives each flow a fair share of the link, and keeps the queues short at night.";

fn read_repeated(sentence: &str) -> Extraction {
    let mut file = Builder::default();
    let fonts = format!("/Font<<{}>>", unicode_font(&mut file));
    read_with(file, &fonts, unicode_lines([sentence; 40]))
}

#[test]
fn readable_text_is_read_in_any_language() {
    for sentence in [
        ENGLISH,
        "THE SCHEDULER GIVES EACH FLOW A FAIR SHARE OF THE LINK.",
        "Die Geschwindigkeitsbeschränkung verhindert, dass sich die Warteschlangen übermäßig füllen.",
        "L'ordonnanceur répartit équitablement la capacité du lien entre les différents flux.",
        "Planista dzieli przepustowość łącza sprawiedliwie między wszystkie przepływy w sieci.",
        "Plánovač rozděluje kapacitu linky spravedlivě mezi všechny toky v síti.",
        "Az ütemező igazságosan osztja el a kapcsolat sávszélességét a folyamok között.",
        "Zamanlayıcı, bağlantının kapasitesini akışlar arasında adil biçimde böler.",
        "Bộ lập lịch chia đều băng thông của đường truyền cho các luồng dữ liệu.",
        "Планировщик делит пропускную способность канала между потоками поровну.",
        "Ο χρονοπρογραμματιστής μοιράζει δίκαια τη χωρητικότητα της ζεύξης.",
        "调度器在各个数据流之间公平地分配带宽（见图1），并使TCP队列保持较短。",
        "スケジューラは、リンクの帯域を各フローに公平に分けます。",
        "스케줄러는 링크의 대역폭을 각 흐름에 공평하게 나눕니다.",
        "12.5 (0.31) 14.25 (0.07) 98.6% 1,024 -3.5 0.001",
    ] {
        let paper = read_repeated(sentence);
        assert_eq!((paper.verdict, paper.text.lines().next()), (Verdict::Read, Some(sentence)));
    }
}

#[test]
fn garbage_gives_no_text() {
    let recoded = |map: &dyn Fn(u8) -> u8| -> String {
        ENGLISH
            .bytes()
            .map(|byte| char::from(if byte == b' ' { byte } else { map(byte) }))
            .collect()
    };
    let by_first_use = |byte| {
        let mut seen = Vec::new();
        ENGLISH.bytes().for_each(|used| seen.extend((!seen.contains(&used)).then_some(used)));
        seen.iter().position(|&used| used == byte).unwrap() as u8
    };
    for garbage in [
        recoded(&|byte| byte - 29),
        recoded(&|byte| byte + 1),
        recoded(&by_first_use),
        recoded(&|byte| by_first_use(byte) + 33),
        "Ïëàíèðîâùèê äåëèò êàíàë ìåæäó ïîòîêàìè".to_owned(),
        "✂✁☎✄✝✆✟✞ ✡✠☞☛✍✌✏✎".to_owned(),
    ] {
        let paper = read_repeated(&garbage);
        assert_eq!((paper.verdict, &*paper.text), (Verdict::Garbled, ""), "{garbage}");
    }
}

#[test]
fn a_font_that_names_no_letters_is_garbled() {
    let paper =
        read_page("/Font<</U<</Subtype/Type0 /Encoding/Identity-H>>>>", unicode_lines([ENGLISH]));
    assert_eq!(paper.verdict, Verdict::Garbled);
}

#[test]
fn one_garbled_font_costs_only_itself() {
    let mut file = Builder::default();
    let fonts = format!("/Font<</F<</BaseFont/Helvetica>> {}>>", unicode_font(&mut file));
    let content = line(700, ENGLISH) + &unicode_lines(["!\"#$%&'#*+!/$%<=>?@#!\"$&*+#"]);
    let paper = read_with(file, &fonts, content);
    assert_eq!((paper.verdict, paper.text.trim_end()), (Verdict::PartlyRead, ENGLISH));
}
