//! What fairness and unpredictability cost in total score.

use std::error::Error;
use std::path::Path;

use erie::assign::{Fair, Optimal, Random};
use erie::{InputError, Load, Problem, Run, Scores, Solver};

use crate::plot::{Curve, Plot};
use crate::uniform;

const PAPERS: usize = 300;
const REVIEWERS: usize = 100;

/// Papers and reviewers at random places in a cube of topics. Some papers are hard to place: every
/// reviewer suits them less, so the greatest total gives the experts to the others.
pub(crate) fn invented_problem() -> Result<Problem, InputError> {
    let score = |at: usize| {
        let (paper, reviewer) = (at / REVIEWERS, at % REVIEWERS);
        let apart = (1..=3).map(|axis| uniform(axis, paper).powi(2) - uniform(axis + 3, reviewer));
        (0.5 + 0.5 * uniform(0, paper)) / (1.0 + 12.0 * apart.map(|step| step * step).sum::<f32>())
    };
    let scores = Scores::dense(PAPERS, REVIEWERS, (0..PAPERS * REVIEWERS).map(score).collect())?;
    Problem::builder(scores).load(Load::at_most(11)).build()
}

/// Total against minimum, and the scores of the worst-served half of the papers.
pub(crate) fn fairness(problem: &Problem, file: &Path) -> Result<(), Box<dyn Error>> {
    let solvers: [(&str, &dyn Solver); 4] = [
        ("optimal", &Optimal::default()),
        ("fair, no budget", &Fair::default().budget(0.0)),
        ("fair", &Fair::default()),
        ("fair, 3% budget", &Fair::default().budget(0.03)),
    ];
    println!("| Solver | Total | Lowest paper | 5% paper |\n|---|---|---|---|");
    let mut curves = Vec::new();
    for (name, solver) in solvers {
        let solution = problem.solve(solver, &Run::new())?;
        let (total, mut papers) = (solution.total(), solution.paper_scores().to_vec());
        papers.sort_by(f64::total_cmp);
        println!("| {name} | {total:.1} | {:.3} | {:.3} |", papers[0], papers[PAPERS / 20]);
        let points = (1..).map(f64::from).zip(papers).take(PAPERS / 2).collect();
        curves.push(Curve { name: format!("{name}: total {total:.1}"), points });
    }
    let plot = Plot {
        title: "Total against minimum",
        x: "Papers, the worst served first",
        y: "Sum of the paper's scores",
    };
    plot.draw(&curves, file)
}

/// The expected total under each cap, as a share of the optimum.
pub(crate) fn lottery(problem: &Problem, file: &Path) -> Result<(), Box<dyn Error>> {
    let optimum = problem.solve(&Optimal::default(), &Run::new())?.total();
    let smoothings = [("random", 0.0), ("random, smoothing 0.5", 0.5)];
    let mut curves = smoothings.map(|(name, _)| Curve { name: name.into(), points: Vec::new() });
    println!(
        "| Cap | Of the optimum | Possible pairs | Smoothed | Possible pairs |\n|---|---|---|---|---|"
    );
    for cap in (1..=10).map(|tenths| f64::from(tenths) / 10.0) {
        let capped = problem.to_builder().max_probability(cap).build()?;
        print!("| {cap:.1} |");
        for ((_, smoothing), curve) in smoothings.into_iter().zip(&mut curves) {
            let solution = capped.solve(&Random::default().smoothing(smoothing), &Run::new())?;
            let lottery = solution.lottery().ok_or("no lottery")?;
            let share = 100.0 * lottery.expected_total / optimum;
            print!(" {share:.1}% | {} |", lottery.probabilities.len());
            curve.points.push((cap, share));
        }
        println!();
    }
    let plot = Plot {
        title: "Quality against probability cap",
        x: "Greatest probability of any pair",
        y: "Expected total, % of the optimum",
    };
    plot.draw(&curves, file)
}
