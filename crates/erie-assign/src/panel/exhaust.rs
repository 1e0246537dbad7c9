//! The last resort when fines leave breaches: find an assignment, or prove that there is none.
//!
//! Three proofs are tried, the most specific first: one rule fails by itself as a flow; one paper has no
//! lawful panel whatever the loads; or a search that forbids or pins one offending pair at a time, and
//! solves the flow again, runs out of branches. Only a small problem allows the last.

use erie_core::{Infeasibility, Load, Pair, PaperId, Quota, Run, Shortage, SolveError};

use super::rulebook::Rulebook;
use super::seating::Seating;
use crate::flow::{Failure, Flow, Network, Spread};

/// The flows to solve, times the pairs in each, that one search may cost.
const WORK: usize = 200_000_000;
/// The most flows that one search solves, however small.
const MOST_FLOWS: usize = 20_000;
/// How many of the papers at fault are searched alone, and how many breaches a message shows.
const SHOWN: usize = 3;

enum Outcome {
    Found(Flow),
    Impossible,
    GaveUp,
}

/// A flow that keeps every rule, after a search that ended at `stuck`.
pub(super) fn find(
    network: &Network<'_>,
    stuck: &Seating<'_>,
    run: &Run,
) -> Result<Flow, SolveError> {
    let network = &Network { spread: Spread::Ignore, ..network.clone() };
    let problem = network.problem;
    for rule in problem.rules() {
        let own = network.quotas.iter().filter(|quota| quota.name == rule.label());
        let quotas: Vec<Quota> = own.cloned().collect();
        let alone = Network { quotas: &quotas, ..network.clone() };
        super::relaxed(&alone, run)?;
    }

    let labels: Vec<_> =
        problem.rules().iter().map(|rule| format!("\"{}\"", rule.label())).collect();
    let rules = format!(
        "the {} {}",
        if labels.len() == 1 { "rule" } else { "rules" },
        labels.join(" and ")
    );
    let impossible = |message: String| Err(Infeasibility::new(Shortage::Rule, message).into());
    let pairs = (network.demands.len() * network.loads.len()).max(1);
    let at_fault = problem.papers().zip(stuck.breaches()).filter(|&(_, breaches)| breaches > 0);
    // Where reviews stay unfilled, a panel could be mended by filling one, which no branch tries.
    let proves = network.unfilled == 0;
    for (paper, _) in at_fault.take(if proves { SHOWN } else { 0 }) {
        let flows = WORK / (network.demands.len() + network.loads.len()) / 100;
        if let Outcome::Impossible = search(only(network, paper), flows, run)? {
            let (id, demand) = (problem.roster().paper(paper), network.demands[paper.index()]);
            return impossible(format!(
                "no {demand} reviewers who may take paper {id} keep {rules}; relax a rule, or give that paper more reviewers to choose from"
            ));
        }
    }

    match search(network.clone(), WORK / pairs, run)? {
        Outcome::Found(flow) => Ok(flow),
        Outcome::Impossible if proves => impossible(format!(
            "{rules} cannot hold on all papers at once; relax a rule or raise the maximum loads"
        )),
        Outcome::Impossible | Outcome::GaveUp => {
            let broken = problem.check(&stuck.assignment());
            let shown: Vec<_> = broken.iter().take(SHOWN).map(ToString::to_string).collect();
            let advice = format!(
                "relax {rules}, or raise the maximum loads. The nearest attempt left {} to mend: {}",
                broken.len(),
                shown.join("; ")
            );
            Err(SolveError::NotFound { advice })
        }
    }
}

/// The network in which only `paper` is reviewed.
fn only<'a>(network: &Network<'a>, paper: PaperId) -> Network<'a> {
    let mut alone = network.clone();
    alone.demands.fill(0);
    alone.demands[paper.index()] = network.demands[paper.index()];
    alone.loads.iter_mut().for_each(|load| *load = Load::at_most(load.max));
    alone.pinned.retain(|pair| pair.paper == paper);
    alone
}

/// Depth first, for at most `flows` flows.
fn search(root: Network<'_>, flows: usize, run: &Run) -> Result<Outcome, SolveError> {
    let rules = Rulebook::new(&root);
    let flows = flows.min(MOST_FLOWS);
    // Each branch is a list of pairs, and whether each is pinned or forbidden.
    let mut branches: Vec<Vec<(Pair, bool)>> = vec![Vec::new()];
    for solved in 0..flows {
        let Some(choices) = branches.pop() else { return Ok(Outcome::Impossible) };
        run.report("searching for lawful panels", solved, flows)?;
        let mut network = root.clone();
        network.pinned.extend(choices.iter().filter(|choice| choice.1).map(|choice| choice.0));
        network.forbidden.extend(choices.iter().filter(|choice| !choice.1).map(|choice| choice.0));
        let flow = match network.solve(&Run::new().with_seed(run.seed())) {
            Ok(flow) => flow,
            Err(Failure::Stuck(_)) => continue,
            Err(Failure::Cancelled(cancelled)) => return Err(cancelled.into()),
        };
        let Some(suspects) = suspects(&network, &rules, &flow) else {
            return Ok(Outcome::Found(flow));
        };
        // Every lawful assignment lacks a suspect: the first, or else the second, and so on.
        for (at, &suspect) in suspects.iter().enumerate().rev() {
            let held = suspects[..at].iter().map(|&pair| (pair, true));
            branches.push(choices.iter().copied().chain(held).chain([(suspect, false)]).collect());
        }
    }
    Ok(if branches.is_empty() { Outcome::Impossible } else { Outcome::GaveUp })
}

/// The pairs, not pinned, of the smallest set that is known to be unlawful; `None` if the flow is lawful.
fn suspects(network: &Network<'_>, rules: &Rulebook<'_>, flow: &Flow) -> Option<Vec<Pair>> {
    let assignment = flow.assignment();
    let (mut offences, judgements) = (Vec::new(), rules.judgements(assignment.iter()));
    for paper in network.problem.papers().filter(|paper| network.demands[paper.index()] > 0) {
        offences.extend(rules.offence(paper, &assignment, &judgements));
    }
    offences.iter_mut().for_each(|pairs| pairs.retain(|&pair| !network.pinned.contains(pair)));
    offences.into_iter().min_by_key(Vec::len)
}
