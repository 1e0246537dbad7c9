//! The few figures at the top of a page.

use super::{View, count, mean};

pub(crate) struct Tile {
    pub label: &'static str,
    pub value: String,
    pub remark: String,
}

impl View<'_> {
    pub(crate) fn tiles(&self) -> Vec<Tile> {
        let solution = &self.outcome.solution;
        let tile =
            |label, value: &dyn ToString, remark| Tile { label, value: value.to_string(), remark };
        let means = || self.means.iter().flatten().copied();
        let loads = || self.piles.iter().map(Vec::len);
        let [lightest, heaviest] = [loads().min(), loads().max()].map(Option::unwrap_or_default);
        let idle = loads().filter(|&load| load == 0).count();
        let (papers, reviewers) =
            (count(self.means.len(), self.noun()), count(self.piles.len(), "reviewer"));
        let proof = match self.funding {
            Some(_) => format!("{} a review", self.mean(mean(self.scores()))),
            None => standing(solution.is_optimal(), solution.total(), solution.bound())
                .unwrap_or_else(|| format!("{} a review", self.mean(mean(self.scores())))),
        };
        let mut tiles = vec![
            tile("Reviews", &self.assignment.len(), format!("{papers}, {reviewers}")),
            tile("Total score", &self.figure(solution.total()), proof),
            tile(
                "Lowest mean score",
                &self.mean(means().reduce(f64::min)),
                format!("the average {} has {}", self.noun(), self.mean(mean(means()))),
            ),
            tile(
                "Loads",
                &format!("{lightest} to {heaviest}"),
                match idle {
                    0 => "everyone has work".to_owned(),
                    _ => format!("{} with none", count(idle, "reviewer")),
                },
            ),
        ];
        tiles.extend(self.funding.map(|round| {
            let (panels, groups) = (round.panels(), count(round.groups().names().len(), "group"));
            let remark = match standing(panels.optimal, panels.degree, panels.bound) {
                Some(standing) => format!("{standing} for these {groups}"),
                None => groups,
            };
            tile("Matching degree", &self.figure(panels.degree), remark)
        }));
        tiles
    }

    fn scores(&self) -> impl Iterator<Item = f64> {
        self.ranked_scores.iter().copied().map(f64::from)
    }
}

/// What is proved about a total, if anything is.
fn standing(optimal: bool, total: f64, bound: Option<f64>) -> Option<String> {
    if optimal {
        return Some("proved optimal".to_owned());
    }
    let bound = bound.filter(|&bound| bound != 0.0)?;
    Some(format!("within {:.2}% of the bound", 100.0 * (bound - total) / bound.abs()))
}
