//! What a chair should look at first.

use std::collections::HashMap;

use erie_audit::{NearCopy, Original, Ring};
use erie_core::{Document, Pair, PaperId, ReviewerId};

use super::text::Sentence;
use super::{PaperRow, View};

/// The most worst-served papers that are named.
const WORST_SHOWN: usize = 7;
/// The most items that one concern lists.
const ITEMS_SHOWN: usize = 1000;

/// One kind of trouble, and every case of it.
pub(crate) struct Concern<'a> {
    pub title: String,
    pub advice: &'static str,
    /// Whether it makes the assignment unsound or a score meaningless.
    pub grave: bool,
    pub cases: usize,
    pub items: Vec<Sentence<'a>>,
}

impl<'a> Concern<'a> {
    fn new(
        title: impl Into<String>,
        advice: &'static str,
        items: impl ExactSizeIterator<Item = Sentence<'a>>,
    ) -> Self {
        let (title, cases) = (title.into(), items.len());
        Self { title, advice, grave: false, cases, items: items.take(ITEMS_SHOWN).collect() }
    }

    fn grave(self) -> Self {
        Self { grave: true, ..self }
    }
}

fn say<'a>(text: impl ToString) -> Sentence<'a> {
    Sentence::default().text(text)
}

impl<'a> View<'a> {
    pub(crate) fn worst_served(&self) -> Vec<PaperRow<'a>> {
        let papers = self.worst_first();
        let shown = papers.len().div_ceil(2).min(WORST_SHOWN);
        papers.into_iter().take(shown).map(|paper| self.paper_row(paper)).collect()
    }

    /// Every check, the gravest first, whether or not it found anything.
    pub(crate) fn concerns(&self) -> Vec<Concern<'a>> {
        let (matches, noun) = (&self.outcome.matches, self.noun());
        let round = &matches.round;
        let mut concerns = vec![
            Concern::new(
                "Broken rules",
                "The assignment does not keep these.",
                self.problem
                    .check(self.assignment)
                    .iter()
                    .map(|broken| say(round.describe(broken))),
            )
            .grave(),
            Concern::new(
                "Unreadable or suspect files",
                "Ask for another copy, or put the text in a .txt file of the same name.",
                round.exceptions.iter().map(say),
            )
            .grave(),
        ];
        if matches.scorer.is_some() {
            let papers = matches.blank_papers.iter().map(|&paper| self.titled(paper));
            let reviewers =
                matches.blank_reviewers.iter().map(|&it| say("").link(self.reviewer(it)));
            let advice =
                "Their text scores are neutral, so expertise had no part in their matches.";
            concerns.push(Concern::new(format!("Unscored {noun}s"), advice, papers).grave());
            concerns.push(Concern::new("Reviewers with no profile", advice, reviewers).grave());
        }
        let inferred = Vec::from_iter(round.inferred.chunk_by(|a, b| a.pair == b.pair));
        concerns.push(Concern::new(
            "Undeclared conflicts",
            "These pairs are barred. If one is no conflict, list it in waivers.csv.",
            inferred.into_iter().map(|reasons| {
                let evidence = Vec::from_iter(reasons.iter().map(|it| it.evidence.as_str()));
                self.pair(say(""), reasons[0].pair).text(format!(": {}", evidence.join("; ")))
            }),
        ));
        concerns.push(Concern::new(
            "Near copies",
            "Leads, not verdicts: these texts share much of their wording.",
            self.leads().iter().map(|copies| self.copy(copies)),
        ));
        if !self.conference.bids.is_empty() {
            concerns.push(Concern::new(
                "Bidding rings",
                "Leads, not verdicts: experts in a small field also bid for each other's papers.",
                self.findings.rings.iter().map(|ring| self.ring(ring)),
            ));
        }
        if self.funding.is_some() {
            let screening = &round.screening;
            let kinds = [("proposals", &screening.proposals), ("reviewers", &screening.reviewers)];
            concerns.extend(kinds.map(|(kind, excluded)| {
                let items = excluded.iter().map(|it| say(format!("{}: {}", it.id, it.reason())));
                Concern::new(
                    format!("Ineligible {kind}"),
                    "They take no part in this round.",
                    items,
                )
            }));
        }
        concerns
    }

    fn titled(&self, paper: PaperId) -> Sentence<'a> {
        say("").link(self.paper(paper)).text(format!(" {}", self.title(paper)))
    }

    fn pair(&self, start: Sentence<'a>, pair: Pair) -> Sentence<'a> {
        let sentence =
            start.link(self.reviewer(pair.reviewer)).text(format!(" on {} ", self.noun()));
        sentence.link(self.paper(pair.paper))
    }

    /// The near copies, with those of a publication that several reviewers share as one lead.
    fn leads(&self) -> Vec<Vec<NearCopy>> {
        let (mut leads, mut positions) = (Vec::new(), HashMap::new());
        for &copy in &self.findings.copies {
            let original = self.original(copy);
            let is_submission = matches!(copy.original, Original::Submission(_));
            let key = (copy.paper, is_submission, &original.id, &original.title);
            let at = *positions.entry(key).or_insert(leads.len());
            leads.resize_with(positions.len(), Vec::new);
            leads[at].push(copy);
        }
        leads
    }

    fn original(&self, copy: NearCopy) -> &'a Document {
        match copy.original {
            Original::Submission(other) => &self.conference.submissions()[other.index()].document,
            Original::Publication(reviewer, at) => {
                &self.conference.reviewers()[reviewer.index()].publications[at].document
            }
        }
    }

    fn copy(&self, copies: &[NearCopy]) -> Sentence<'a> {
        let NearCopy { paper, overlap, .. } = copies[0];
        let share = format!(" shares {:.0}% of its phrases with ", 100.0 * overlap);
        let Document { id, title, .. } = self.original(copies[0]);
        let mut sentence = self.titled(paper).text(share);
        let mut lead_in = format!("“{}” by ", if title.is_empty() { id } else { title });
        for copy in copies {
            sentence = match copy.original {
                Original::Submission(other) => {
                    sentence.link(self.paper(other)).text(format!(" {}", self.title(other)))
                }
                Original::Publication(reviewer, _) => {
                    let sentence = sentence.text(std::mem::replace(&mut lead_in, ", ".into()));
                    sentence.link(self.reviewer(reviewer)).text(self.relation(paper, reviewer))
                }
            };
        }
        sentence
    }

    fn relation(&self, paper: PaperId, reviewer: ReviewerId) -> &'static str {
        match (Pair { paper, reviewer }) {
            pair if self.assignment.contains(pair) => " (assigned to it)",
            pair if self.conference.conflicts.contains(pair) => " (barred)",
            _ => "",
        }
    }

    fn ring(&self, ring: &Ring) -> Sentence<'a> {
        let focus = format!("{:.0}% of their eager bids stay among them", 100.0 * ring.focus);
        ring.bids.iter().enumerate().fold(say(focus), |sentence, (at, &bid)| {
            let sentence = self.pair(sentence.text(if at == 0 { ": " } else { ", " }), bid);
            sentence.text(if self.assignment.contains(bid) { " (assigned)" } else { "" })
        })
    }
}
