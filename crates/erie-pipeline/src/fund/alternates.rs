//! Alternates in a funding round, where whoever joins a panel takes the whole group.

use erie_core::Pair;

use super::Funded;
use crate::Error;
use crate::round::ids;

/// How many alternates each proposal gets.
const ALTERNATES: usize = 5;

impl Funded {
    /// The rows of `alternates.csv`: reviewers who may take every member of the group, and whether they
    /// have room for all of them.
    pub(super) fn alternates(&self) -> Result<Vec<[String; 4]>, Error> {
        let (problem, groups) = (&self.outcome.problem, self.round.groups());
        let assignment = self.outcome.solution.assignment();
        let mut barred = groups.share(problem.conflicts());
        barred.retain(|pair| !assignment.contains(pair) && !problem.fixed().contains(pair));
        let narrowed = problem.to_builder().conflicts(barred.iter()).build()?;
        let alternates = erie_assign::alternates(&narrowed, assignment, ALTERNATES)?;
        let (loads, mut rows) = (problem.workloads(assignment), Vec::new());
        for (paper, alternates) in problem.papers().zip(alternates) {
            let members = groups.fellows(paper);
            for erie_assign::Alternate { reviewer, score, .. } in alternates {
                // A pair with no score is barred too, though it is no conflict.
                if members.iter().all(|&paper| problem.allows(Pair { paper, reviewer })) {
                    let load = loads[reviewer.index()] + members.len() as u64;
                    let has_room = load <= problem.loads()[reviewer.index()].max.into();
                    let (paper, reviewer) = ids(Pair { paper, reviewer }, problem.roster());
                    let has_room = if has_room { "yes" } else { "no" };
                    rows.push([paper, reviewer, score.to_string(), has_room.to_owned()]);
                }
            }
        }
        Ok(rows)
    }
}
