//! What the report adds to a run: `cargo bench --bench report -- DIR...`

use std::error::Error;
use std::time::Instant;

use erie::web::Report;
use erie::{Pipeline, Run};

const REPEATS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let out = std::env::temp_dir().join(format!("erie-report-{}", std::process::id()));
    println!("| Conference | Run without the report | The report adds | Share | Size |");
    println!("|---|--:|--:|--:|--:|");
    for folder in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        // The quickest assignment, plain save, and save with the report.
        let mut best = [f64::INFINITY; 3];
        for _ in 0..REPEATS {
            let start = Instant::now();
            let outcome = Pipeline::open(&folder)?.assign(&Run::new())?;
            let assigned = Instant::now();
            outcome.save(&out)?;
            let saved = Instant::now();
            Report::new(&outcome).save_with_results(&out)?;
            let times = [assigned - start, saved - assigned, saved.elapsed()];
            best = std::array::from_fn(|at| best[at].min(times[at].as_secs_f64()));
        }
        let (run, added) = (best[0] + best[1], best[2] - best[1]);
        let megabytes = out.join(Report::FILE).metadata()?.len() as f64 / 1e6;
        let share = 100.0 * added / run;
        println!("| {folder} | {run:.3} s | {added:.3} s | {share:.1}% | {megabytes:.1} MB |");
        std::fs::remove_dir_all(&out)?;
    }
    Ok(())
}
