//! A funding round's own files, and its lines for the manager.

use std::fmt;
use std::path::Path;

use erie_core::{PaperId, Roster};
use erie_formats::{Staged, write_csv};
use erie_funding::{Disciplines, Exclusion, Finding};
use serde::Serialize;

use super::Funded;
use crate::Error;
use crate::wording::{count, some_of};

pub(super) const GROUPS: &str = "groups.csv";

/// The content of `funding.json`.
#[derive(Serialize)]
struct Record {
    /// The version of this format.
    format: u32,
    matching_degree: f64,
    bound: Option<f64>,
    optimal_for_these_groups: bool,
    adjustment_cost: Option<f64>,
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    name: String,
    proposals: Vec<String>,
    reviewers: Vec<String>,
}

impl Funded {
    /// Writes the files of [`Outcome::save`](crate::Outcome::save), and `groups.csv`, `ineligible.csv`,
    /// `ineligible_reviewers.csv`, `disciplines.csv` and `funding.json`, all or none.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        Ok(self.stage(folder.as_ref())?.commit()?)
    }

    /// Prepares the files of [`Funded::save`], so that a caller can add their own before committing.
    pub fn stage(&self, folder: &Path) -> Result<Staged, Error> {
        let mut files = self.outcome.stage(folder)?;
        let (roster, screening) =
            (self.round.problem().roster(), &self.outcome.matches.round.screening);
        let homes = roster.papers().iter().zip(self.round.groups().names_by_proposal());
        let rows = homes.map(|(paper, group)| [paper.clone(), group.to_owned()]);
        files.write(folder.join(GROUPS), |out| write_csv(out, ["paper", "group"], rows))?;

        // Staged later than the outcome's own, so it takes that one's place.
        let alternates = self.alternates()?;
        files.write(folder.join("alternates.csv"), |out| {
            write_csv(out, ["paper", "reviewer", "score", "has_room"], alternates)
        })?;

        let excluded = [
            ("ineligible.csv", "paper", &screening.proposals),
            ("ineligible_reviewers.csv", "reviewer", &screening.reviewers),
        ];
        for (file, column, exclusions) in excluded {
            let rows = exclusions.iter().map(|it: &Exclusion| [it.id.clone(), it.reason()]);
            files.write(folder.join(file), |out| write_csv(out, [column, "reason"], rows))?;
        }

        let rows = self.round.problem().papers().map(|proposal| self.discipline(proposal));
        files.write(folder.join("disciplines.csv"), |out| {
            write_csv(out, ["paper", "discipline", "note"], rows)
        })?;
        files.write(folder.join("funding.json"), |out| {
            serde_json::to_writer_pretty(&mut *out, &self.record())?;
            writeln!(out)
        })?;
        Ok(files)
    }

    fn discipline(&self, proposal: PaperId) -> [String; 3] {
        let findings = self.disciplines.findings();
        let finding = findings.binary_search_by_key(&proposal, |(row, _)| *row).ok();
        let code = self.disciplines.codes()[proposal.index()].first();
        [
            self.round.problem().roster().paper(proposal).to_owned(),
            code.map(ToString::to_string).unwrap_or_default(),
            finding.map(|at| findings[at].1.to_string()).unwrap_or_default(),
        ]
    }

    fn record(&self) -> Record {
        let (roster, groups, panels) =
            (self.round.problem().roster(), self.round.groups(), self.round.panels());
        let group = |(row, (name, members)): (usize, (&String, &Vec<PaperId>))| Group {
            name: name.clone(),
            proposals: members.iter().map(|&member| roster.paper(member).to_owned()).collect(),
            reviewers: panels
                .assignment
                .reviewers_of(PaperId::new(row))
                .map(|it| roster.reviewer(it).to_owned())
                .collect(),
        };
        Record {
            format: 1,
            matching_degree: panels.degree,
            bound: panels.bound,
            optimal_for_these_groups: panels.optimal,
            adjustment_cost: self.cost.as_ref().map(|cost| cost.degree),
            groups: groups.names().iter().zip(groups.members()).enumerate().map(group).collect(),
        }
    }
}

/// The summary of any round, and then the groups, the matching degree and the adjustments.
impl fmt::Display for Funded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.outcome.summary())?;
        let (sizes, panels) =
            (self.round.groups().members().iter().map(Vec::len), self.round.panels());
        let [smallest, largest] =
            [sizes.clone().min(), sizes.clone().max()].map(Option::unwrap_or_default);
        let range = if smallest < largest { format!("{smallest} to ") } else { String::new() };
        writeln!(f, "  Groups       {} of {range}{}", sizes.len(), count(largest, "proposal"))?;
        write!(f, "  Matching     {:.3}", panels.degree)?;
        match panels.bound.filter(|&bound| bound != 0.0) {
            _ if panels.optimal => writeln!(f, ", proved optimal for these groups")?,
            Some(bound) => {
                let gap = 100.0 * (bound - panels.degree) / bound.abs();
                writeln!(f, ", within {gap:.2}% of the bound for these groups")?;
            }
            None => writeln!(f)?,
        }
        self.cost.iter().try_for_each(|cost| {
            let reviews = count(cost.added.len(), "review");
            writeln!(f, "  Adjustments  changed {reviews}, at a cost of {:.3}", cost.degree)
        })
    }
}

/// A sentence for each way in which the groups fall short of what was asked.
pub(super) fn compromises(outcome: &erie_funding::Outcome) -> impl Iterator<Item = String> {
    let smaller = outcome.reduced_size.map(|size| {
        let most = count(size, "proposal");
        format!("Larger groups could not all be given panels, so each has at most {most}.")
    });
    let lacking = Some(&outcome.without_expert).filter(|groups| !groups.is_empty()).map(|groups| {
        format!("Groups with nobody of their discipline on the panel: {}.", some_of(groups))
    });
    smaller.into_iter().chain(lacking)
}

/// A sentence for each kind of finding about codes.
pub(super) fn findings(disciplines: &Disciplines, roster: &Roster) -> Vec<String> {
    let (mut inferred, mut doubtful, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
    for (proposal, finding) in disciplines.findings() {
        let id = roster.paper(*proposal);
        match finding {
            Finding::Classified(code) => inferred.push(format!("{id} ({code})")),
            Finding::Doubtful { stated, likelier } => {
                doubtful.push(format!("{id} ({stated}, but like {likelier})"))
            }
            _ => unknown.push(id.to_owned()),
        }
    }
    let kinds = [
        ("Classified by their text", inferred),
        ("Doubtful codes, which are kept", doubtful),
        ("With no code and no likeness to any discipline", unknown),
    ];
    let found = kinds.into_iter().filter(|(_, named)| !named.is_empty());
    found.map(|(kind, named)| format!("{kind}: {}.", some_of(&named))).collect()
}
