//! Whom to ask next for each paper.

use erie_core::{Assignment, Pair, PaperId, Problem, ReviewerId};

use crate::AssignError;
use crate::flow::Network;

/// A reviewer who could step in on a paper.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Alternate {
    /// Who.
    pub reviewer: ReviewerId,
    /// Their score for the paper.
    pub score: f32,
    /// Whether they can take it within their maximum load and their cap in its track.
    pub has_room: bool,
}

/// For each paper, up to `count` reviewers who may take it and do not have it: first those with room,
/// then the others, each by falling score. Someone with a maximum load of 0 is never suggested.
///
/// Whether a quota still holds depends on who leaves the panel; [`Problem::check`] tells.
pub fn alternates(
    problem: &Problem,
    assignment: &Assignment,
    count: usize,
) -> Result<Vec<Vec<Alternate>>, AssignError> {
    AssignError::expect_of(problem, assignment.iter())?;
    let rooms = Rooms::new(problem, assignment);
    let mut network = Network { pinned: assignment.clone(), ..Network::new(problem) };
    let declined: Vec<_> =
        problem.reviewers().filter(|r| problem.loads()[r.index()].max == 0).collect();
    let with_declined = |paper| declined.iter().map(move |&reviewer| Pair { paper, reviewer });
    network.forbidden.extend(problem.papers().flat_map(with_declined));

    let ranked = network.rank(count, |paper, full| {
        let size = problem.sizes()[paper.index()];
        full.iter_mut().zip(rooms.of(paper)).for_each(|(full, &room)| *full = room < size);
    });
    let describe = |(paper, reviewers): (PaperId, Vec<ReviewerId>)| {
        let alternate = |reviewer: ReviewerId| Alternate {
            reviewer,
            score: problem.scores().get(Pair { paper, reviewer }),
            has_room: rooms.of(paper)[reviewer.index()] >= problem.sizes()[paper.index()],
        };
        reviewers.into_iter().map(alternate).collect()
    };
    Ok(problem.papers().zip(ranked).map(describe).collect())
}

/// How much more each reviewer can take: outside any track, then in each.
struct Rooms {
    tables: Vec<Vec<u32>>,
    table_of: Vec<usize>,
}

impl Rooms {
    fn new(problem: &Problem, assignment: &Assignment) -> Self {
        let less = |mut limits: Vec<u32>, papers: &[PaperId]| {
            for pair in papers.iter().flat_map(|&paper| assignment.row(paper)) {
                let room = &mut limits[pair.reviewer.index()];
                *room = room.saturating_sub(problem.sizes()[pair.paper.index()]);
            }
            limits
        };
        let papers: Vec<_> = problem.papers().collect();
        let overall = less(problem.loads().iter().map(|load| load.max).collect(), &papers);
        let mut rooms = Self { tables: vec![overall], table_of: vec![0; papers.len()] };
        for track in problem.tracks() {
            track
                .papers
                .iter()
                .for_each(|paper| rooms.table_of[paper.index()] = rooms.tables.len());
            let in_track =
                less(track.caps.clone(), &track.papers).into_iter().zip(&rooms.tables[0]);
            rooms.tables.push(in_track.map(|(in_track, &overall)| in_track.min(overall)).collect());
        }
        rooms
    }

    fn of(&self, paper: PaperId) -> &[u32] {
        &self.tables[self.table_of[paper.index()]]
    }
}
