//! The GRASP solver and its parts on conference folders with scores. A `size` column makes the rows groups.
//!
//! `cargo bench --bench grasp -- [--parts] FOLDER...`

use std::error::Error;
use std::time::{Duration, Instant};

use erie::grasp::Grasp;
use erie::{Defaults, Problem, Run, Submission};

const LIMIT: Duration = Duration::from_secs(10);

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, folders): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let mut searches = vec![("default", Grasp::default())];
    if flags.iter().any(|flag| flag == "--parts") {
        let published = || Grasp::published().generations(usize::MAX);
        searches.extend([
            ("default without prices", Grasp::default().prices(false)),
            ("published hybrid", published()),
            ("GRASP alone", published().newcomers(1.0)),
            ("genetic search alone", published().randomness(1.0).neighbourhood(0)),
        ]);
    }
    println!("| Folder | Search | Total | Below the bound | Seconds |\n|---|---|---|---|---|");
    for folder in folders {
        let problem = read(&folder)?;
        for (name, search) in &searches {
            let start = Instant::now();
            let cells = match problem.solve(search, &Run::new().with_time_limit(LIMIT)) {
                Ok(solution) => {
                    let (total, bound) = (solution.total(), solution.bound().ok_or("no bound")?);
                    format!("{total:.3} | {:.3}%", 100.0 * (bound - total) / bound.abs())
                }
                Err(erie::SolveError::NotFound { .. }) => "none | none".to_owned(),
                Err(error) => return Err(error.into()),
            };
            println!("| {folder} | {name} | {cells} | {:.1} |", start.elapsed().as_secs_f64());
        }
    }
    Ok(())
}

fn read(folder: &str) -> Result<Problem, Box<dyn Error>> {
    let conference = erie::formats::read_conference(folder)?.conference;
    let scores = conference.scores.clone().ok_or("the folder has no scores")?;
    let size = |row: &Submission| row.fields.get("size").map_or(Ok(1), |size| size.parse::<u32>());
    let sizes = conference.submissions().iter().map(size).collect::<Result<Vec<_>, _>>()?;
    Ok(conference.problem(scores, &Defaults::default()).sizes(sizes).build()?)
}
