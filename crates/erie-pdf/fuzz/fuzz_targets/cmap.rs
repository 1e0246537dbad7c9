//! The bytes are a font's encoding and its `ToUnicode` map, and their start is the text that it shows.
#![no_main]

mod common;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut file = common::Builder::default();
    let cmap = file.stream("", data);
    let fonts = format!(
        "/Font<</F<</ToUnicode {cmap}>> /C<</Subtype/Type0 /Encoding {cmap} /ToUnicode {cmap}>>>>"
    );
    let codes: String = data.iter().take(16).map(|byte| format!("{byte:02x}")).collect();
    let text = format!("<00010002004100420102ffff{codes}> Tj");
    common::check(file.page(&fonts, format!("BT 9 99 Td /F 9 Tf {text} /C 9 Tf {text} ET")));
});
