//! The edits that are refused outright. A conflict is the one rule that a chair cannot choose to break.

use erie_core::{Pair, Problem};

use super::{Edit, Session};
use crate::WebError;

fn unless(fine: bool, complaint: impl FnOnce() -> String) -> Result<(), WebError> {
    if fine { Ok(()) } else { Err(WebError::Refused(complaint())) }
}

impl Session {
    /// `rules` are the conference's own.
    pub(super) fn vet(&self, edit: &Edit, rules: &Problem) -> Result<(), WebError> {
        let (roster, matches) = (rules.roster(), &self.outcome().matches);
        let rescorable = || {
            let complaint =
                || "no model made these scores, so publications have no part in them".into();
            unless(matches.scorer.is_some(), complaint)
        };
        match edit {
            Edit::Pin { paper, reviewer } => {
                self.may_join(roster.find_pair(paper, reviewer)?, rules)
            }
            Edit::Forbid { paper, reviewer } => {
                self.may_leave(roster.find_pair(paper, reviewer)?, rules)
            }
            Edit::Swap { paper, from, reviewer } | Edit::SwapAndMend { paper, from, reviewer } => {
                let (leaving, joining) =
                    (roster.find_pair(paper, from)?, roster.find_pair(paper, reviewer)?);
                let held = &self.state.assignment;
                unless(held.contains(leaving), || format!("{from} does not have {paper}"))?;
                unless(!held.contains(joining), || format!("{reviewer} already has {paper}"))?;
                self.may_leave(leaving, rules)?;
                self.may_join(joining, rules)
            }
            Edit::AddPublication { title, .. } => {
                rescorable()?;
                unless(!title.trim().is_empty(), || "a publication needs a title".into())
            }
            Edit::RemovePublication { reviewer, publication } => {
                rescorable()?;
                let who =
                    &matches.round.conference.reviewers()[roster.find_reviewer(reviewer)?.index()];
                let mut counted = who.publications.iter().filter(|it| it.weight > 0.0);
                unless(counted.any(|it| it.document.id == *publication), || {
                    format!("the profile of {reviewer} has no publication \"{publication}\"")
                })
            }
            _ => Ok(()),
        }
    }

    fn may_join(&self, pair: Pair, rules: &Problem) -> Result<(), WebError> {
        let who = rules.roster().reviewer(pair.reviewer);
        unless(!self.is_dropped(pair.reviewer), || {
            format!("{who} was dropped; reinstate them first")
        })?;
        self.state.shared(pair).try_for_each(|pair| {
            unless(rules.allows(pair), || {
                let paper = rules.roster().paper(pair.paper);
                format!("{who} may not review {paper}: {}", self.why_barred(pair))
            })
        })
    }

    fn may_leave(&self, pair: Pair, rules: &Problem) -> Result<(), WebError> {
        self.state.shared(pair).try_for_each(|pair| {
            unless(!rules.fixed().contains(pair), || {
                let roster = rules.roster();
                let (paper, who) = (roster.paper(pair.paper), roster.reviewer(pair.reviewer));
                format!("the conference folder has {who} on {paper} as fixed or finished; change it there")
            })
        })
    }

    pub(crate) fn why_barred(&self, pair: Pair) -> String {
        let bar = self.outcome().matches.round.bar(pair);
        bar.map_or("the settings or the scores rule the pair out".into(), |bar| bar.to_string())
    }
}
