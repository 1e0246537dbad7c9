//! The first byte picks a kind of font. The rest is its embedded program, or else its dictionary.
#![no_main]

mod common;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((kind, data)) = data.split_first() else { return };
    let mut file = common::Builder::default();
    let program = file.stream("", data);
    let font = file.object(match kind % 5 {
        0 => format!("<</Subtype/Type1 /FontDescriptor<</FontFile {program}>>>>").into_bytes(),
        1 => format!("<</Subtype/Type1 /FontDescriptor<</FontFile3 {program}>>>>").into_bytes(),
        2 => format!("<</Subtype/TrueType /FontDescriptor<</FontFile2 {program}>>>>").into_bytes(),
        3 => format!("<</Subtype/Type0 /FontDescriptor<</FontFile2 {program}>>>>").into_bytes(),
        _ => data.to_vec(),
    });
    let content = "BT 9 99 Td /F 9 Tf <0001 0002 0003 0c1c 2041 0044 7f80 c2ff> Tj ET";
    common::check(file.page(&format!("/Font<</F {font}>>"), content));
});
