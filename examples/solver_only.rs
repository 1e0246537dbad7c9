//! Assigns from scores that you already have. It needs only `erie-core` and `erie-assign`.
//!
//! `cargo run --example solver_only`

use erie::assign::Optimal;
use erie::{Load, Problem, Roster, Run, Scores};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let roster = Roster::new(["fog", "mesh", "relay"], ["ada", "bo", "cy"])?;
    #[rustfmt::skip]
    let scores = Scores::dense(3, 3, vec![
        0.9, 0.4, 0.1,
        0.8, 0.7, 0.3,
        0.7, 0.2, 0.6,
    ])?;
    let problem = Problem::builder(scores)
        .reviews(2)
        .load(Load::between(1, 2))
        .conflicts([roster.find_pair("mesh", "ada")?])
        .roster(roster)
        .build()?;

    let solution = problem.solve(&Optimal::default(), &Run::new())?;
    for (paper, reviewer, score) in solution.reviews() {
        println!("{paper} -> {reviewer} ({score})");
    }
    println!("total {:.1}, proved optimal: {}", solution.total(), solution.is_optimal());

    // A changed problem shares its scores. One with no solution says why.
    let too_tight = problem.to_builder().load(Load::at_most(1)).build()?;
    if let Err(impossible) = too_tight.solve(&Optimal::default(), &Run::new()) {
        println!("With one paper each, {impossible}");
    }
    Ok(())
}
