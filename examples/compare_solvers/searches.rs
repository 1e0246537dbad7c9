//! The hybrid search beside its two halves, on groups of unequal size.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use erie::grasp::{Generation, Grasp};
use erie::{Load, Problem, Run, Scores, mix};

use crate::plot::{Curve, Plot};
use crate::uniform;

const GROUPS: usize = 200;
const REVIEWERS: usize = 500;

/// Runs each search for `limit`, and plots its best total over time.
pub(crate) fn convergence(limit: Duration, file: &Path) -> Result<(), Box<dyn Error>> {
    let run = Run::new().with_time_limit(limit);
    let problem = invented_problem()?;

    let searches = [
        ("Erie's default operators", Grasp::default()),
        ("Published hybrid", Grasp::published()),
        ("GRASP alone", Grasp::published().newcomers(1.0)),
        ("Genetic search alone", Grasp::published().randomness(1.0).neighbourhood(0)),
    ];
    println!("| Search | Generations | Total | Of the bound |\n|---|---|---|---|");
    let mut curves = Vec::new();
    for (name, search) in searches {
        // Each runs until the time is up.
        let (solution, history) = search.generations(usize::MAX).trace(&problem, &run)?;
        let bound = solution.bound().ok_or("no bound")?;
        let (total, generations) = (solution.total(), history.len() - 1);
        println!("| {name} | {generations} | {total:.1} | {:.2}% |", 100.0 * total / bound);
        let point = |at: &Generation| Some((at.elapsed.as_secs_f64(), 100.0 * at.best? / bound));
        curves
            .push(Curve { name: name.into(), points: history.iter().filter_map(point).collect() });
    }
    let title = format!("{GROUPS} groups of 4 to 12, {REVIEWERS} reviewers");
    Plot { title: &title, x: "Seconds", y: "Best total, % of the bound" }.draw(&curves, file)
}

/// Groups of 4 to 12 and reviewers who take 12 proposals, at random places in a cube of topics.
fn invented_problem() -> Result<Problem, erie::InputError> {
    let size = |group: usize| 4 + (mix(0, group as u64) % 9) as u32;
    let degree = |at: usize| {
        let (group, reviewer) = (at / REVIEWERS, at % REVIEWERS);
        let apart = (1..=4).map(|axis| uniform(axis, group) - uniform(axis + 4, reviewer));
        size(group) as f32 / (1.0 + 8.0 * apart.map(|step| step * step).sum::<f32>())
    };
    let scores = Scores::dense(GROUPS, REVIEWERS, (0..GROUPS * REVIEWERS).map(degree).collect())?;
    Problem::builder(scores).sizes((0..GROUPS).map(size)).load(Load::at_most(12)).build()
}
