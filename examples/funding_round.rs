//! The six steps of a funding round, one call each, on the invented sample round.
//!
//! `cargo run --example funding_round`

use std::error::Error;

use erie::funding::{Adjustment, Disciplines, Eligibility, Funding, Round, Topics};
use erie::text::{Corpus, Language, SimilarityModel, score_table};
use erie::tfidf::TfIdf;
use erie::{Defaults, Run};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sample-round");
    let run = &Run::new();
    let eligibility = Eligibility {
        required: vec!["abstract".into()],
        deadline: Some("2027-03-31".into()),
        max_budget: Some(500_000.0),
        max_per_applicant: Some(1),
        ..Eligibility::default()
    };
    let funding = Funding { group_size: Some(5), eligibility, ..Funding::default() };

    println!("1. Validity");
    let everyone = erie::formats::read_conference(folder)?.conference;
    let call = funding.open(everyone, Defaults::reviews(2))?;
    for exclusion in call.screening.proposals.iter().chain(&call.screening.reviewers) {
        println!("   {}: {}", exclusion.id, exclusion.reason());
    }
    let (conference, roster) = (&call.conference, call.conference.roster());

    println!("2. Disciplines");
    let topics = Topics::from_text(conference, Language::default(), run)?;
    let disciplines = Disciplines::classify(conference, &topics)?;
    for (proposal, finding) in disciplines.findings() {
        println!("   {} {finding}", roster.paper(*proposal));
    }

    let corpus = Corpus::new(conference)?;
    let scores = score_table(&*TfIdf::default().fit(&corpus, run)?, run)?.scores;
    let problem = conference.problem(scores, &call.defaults).build()?;
    let groups = funding.grouping().group(conference, &problem, &disciplines, &topics, run)?;
    println!("3. Groups: {}", groups.names().len());

    let degrees = funding.matching.degrees(conference, &disciplines, problem.scores())?;
    println!("4. Matching degrees: {:.2?}", degrees.range());

    let round = Round::assign(problem, degrees, groups, None, run)?;
    println!("5. Panels, by the {} solver", round.panels().solver);
    for (name, members) in round.groups().names().iter().zip(round.groups().members()) {
        let panel = round.solution().assignment().reviewers_of(members[0]);
        let panel: Vec<_> = panel.map(|reviewer| roster.reviewer(reviewer)).collect();
        let members: Vec<_> = members.iter().map(|&member| roster.paper(member)).collect();
        println!("   {name}: {} review {}", panel.join(" and "), members.join(", "));
    }

    let (proposal, reviewer, _) = round.solution().reviews().next().ok_or("no reviews")?;
    let (_, cost) = round.adjust(&[Adjustment::forbid(proposal, reviewer)], None, run)?;
    println!(
        "6. Keeping {reviewer} from {proposal} changes {} reviews and costs {:.2} of {:.2}",
        cost.added.len(),
        cost.degree,
        round.panels().degree
    );
    Ok(())
}
