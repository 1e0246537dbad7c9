//! Times the reading of a folder of PDFs, and prints the seconds. `pdf_compare.py` runs it beside pdfium.
//!
//! Usage: `cargo bench --bench pdf_extract -- PDF_DIR [TEXT_DIR]`. The texts are saved in `TEXT_DIR` if it is given.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use erie::Run;
use erie::pdf::Reader;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments =
        std::env::args_os().skip(1).filter(|argument| argument != "--bench").map(PathBuf::from);
    let Some(folder) = arguments.next() else {
        eprintln!("usage: cargo bench --bench pdf_extract -- PDF_DIR [TEXT_DIR]");
        return Ok(());
    };
    let texts = arguments.next();
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pdf"));
    paths.sort();

    let start = Instant::now();
    Reader::new().read_each(&paths, &Run::new(), |index, paper| {
        if let Some((folder, name)) = texts.as_ref().zip(paths[index].file_name()) {
            fs::write(folder.join(name).with_extension("txt"), paper.text)?;
        }
        Ok::<_, Box<dyn Error>>(())
    })?;
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
