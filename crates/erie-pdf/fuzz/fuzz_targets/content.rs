//! The bytes are a page's content, and that of a form which it can draw.
#![no_main]

mod common;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut file = common::Builder::default();
    let form = file.stream("/Subtype/Form /BBox[0 0 500 500] /Group<<>>", data);
    let image = file.stream(
        "/Subtype/Image /Width 4 /Height 4 /BitsPerComponent 2 /ColorSpace/DeviceRGB",
        data,
    );
    let resources = format!(
        "/XObject<</X {form} /I {image}>> /ExtGState<</G<</ca 0.5>>>> /ColorSpace<</C[/Indexed/DeviceRGB 9 {image}]>>
        /Font<</F<</BaseFont/Times-Roman>> /V<</Subtype/Type0 /Encoding/Identity-V /BaseFont/Arial>>>>"
    );
    common::check(file.page(&resources, data));
});
