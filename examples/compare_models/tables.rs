//! Prints the study's findings.

use erie::lda::Lda;
use erie::lsi::Lsi;
use erie::text::Corpus;
use erie::{Conference, Pair, Run};

use crate::Result;
use crate::study::Trial;

const DISAGREEMENTS: usize = 2;
const TOPICS: usize = 5;
const TERMS: usize = 8;

pub(crate) fn scores(trials: &[Trial], pairs: usize) {
    println!("Scores of {pairs} pairs that are not conflicts");
    println!("  model  seconds   mean  deviation  correlation with {}", trials[0].name);
    for trial in trials {
        let Trial { name, seconds, mean, deviation, .. } = trial;
        let correlation = trial.correlation(&trials[0]);
        println!("  {name:<6} {seconds:>7.2} {mean:>6.3} {deviation:>10.3}  {correlation:.2}");
    }
}

pub(crate) fn overlap(trials: &[Trial]) {
    println!("\nReviews that two models' optimal assignments share");
    let names: String = trials.iter().map(|trial| format!("{:>7}", trial.name)).collect();
    println!("        {names}");
    for trial in trials {
        let share = |other| format!("{:>6.0}%", 100.0 * trial.overlap(other));
        println!("  {:<6}{}", trial.name, trials.iter().map(share).collect::<String>());
    }
}

/// The pairs that each of two models likes most beyond the other.
pub(crate) fn disagreements(
    first: &Trial,
    second: &Trial,
    pairs: &[Pair],
    conference: &Conference,
) {
    println!(
        "\nWhere {} and {} disagree most, by percentile of each model's scores",
        first.name, second.name
    );
    let mut rows: Vec<_> = first.percentiles().zip(second.percentiles()).zip(pairs).collect();
    rows.sort_by(|((a, b), _), ((c, d), _)| (c - d).total_cmp(&(a - b)));
    if rows.len() > 2 * DISAGREEMENTS {
        rows.drain(DISAGREEMENTS..rows.len() - DISAGREEMENTS);
    }
    println!("  {:>6} {:>6}", first.name, second.name);
    for ((own, other), pair) in rows {
        let paper = &conference.submissions()[pair.paper.index()].document;
        let reviewer = conference.roster().reviewer(pair.reviewer);
        println!("  {own:>6.0} {other:>6.0}  {reviewer} for {}: {:.60}", paper.id, paper.title);
    }
}

pub(crate) fn topics(corpus: &Corpus, run: &Run) -> Result<()> {
    let lsi = Lsi::default().learn(corpus, run)?;
    println!("\nThe first of lsi's {} topics; a minus sign counts against", lsi.topics());
    for topic in 0..lsi.topics().min(TOPICS) {
        print_terms(lsi.top_terms(topic, TERMS));
    }

    let lda = Lda::default().learn(corpus, run)?;
    println!("\nThe commonest of lda's {} topics", lda.topics());
    let mut shares: Vec<_> = lda.prevalence().into_iter().enumerate().collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    for &(topic, _) in shares.iter().take(TOPICS) {
        print_terms(lda.top_terms(topic, TERMS));
    }
    Ok(())
}

fn print_terms(terms: Vec<(&str, f32)>) {
    let signed = |&(term, weight)| format!("{}{term}", if weight < 0.0 { "-" } else { "" });
    println!("  {}", terms.iter().map(signed).collect::<Vec<_>>().join(", "));
}
