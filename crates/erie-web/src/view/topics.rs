//! The subjects for which to recruit.
//!
//! Where both sides declare topics, a topic is short if its reviewers cannot take all of its reviews. Otherwise
//! the papers speak: a word of their titles and topics marks a shortage if it is far more common among the
//! worst-served fifth than chance would have it.

use std::collections::BTreeMap;

use erie_core::PaperId;
use erie_text::Analyzer;
use foldhash::HashMap;

use super::{Figure, Link, View, mean};

const SHOWN: usize = 8;
const EXAMPLES: usize = 4;
/// The share of the papers that count as poorly served.
const POOR_SHARE: f64 = 0.2;
const LEAST_POOR_PAPERS: usize = 3;
/// How many standard deviations above chance a word's count must be.
const LEAST_SURPRISE: f64 = 2.5;

/// A declared topic, with its demand and supply.
pub(crate) struct Topic<'a> {
    pub name: &'a str,
    pub papers: usize,
    pub needed: u64,
    pub reviewers: usize,
    pub capacity: u64,
    pub mean: Figure,
}

/// A word that marks poorly served papers.
pub(crate) struct Word<'a> {
    pub word: String,
    pub papers: usize,
    pub poor: usize,
    pub mean: Figure,
    pub examples: Vec<Link<'a>>,
}

impl<'a> View<'a> {
    /// The tightest declared topics; none unless both papers and reviewers declare some.
    pub(crate) fn tight_topics(&self) -> Vec<Topic<'a>> {
        let demand = holders(self.conference.submissions().iter().map(|paper| &paper.topics));
        let supply = holders(self.conference.reviewers().iter().map(|reviewer| &reviewer.topics));
        if !demand.keys().any(|topic| supply.contains_key(topic)) {
            return Vec::new();
        }
        let topics = demand.iter().map(|(key, (name, rows))| {
            let columns = supply.get(key).map_or(&[][..], |(_, columns)| columns);
            let takes = |&column: &usize| self.problem.loads()[column].max.min(rows.len() as u32);
            Topic {
                name,
                papers: rows.len(),
                needed: rows.iter().map(|&row| u64::from(self.problem.demands()[row])).sum(),
                reviewers: columns.len(),
                capacity: columns.iter().map(takes).map(u64::from).sum(),
                mean: self.mean(mean(rows.iter().filter_map(|&row| self.means[row]))),
            }
        });
        let mut topics = Vec::from_iter(topics.filter(|topic| topic.needed > 0));
        let cover = |topic: &Topic| topic.capacity as f64 / topic.needed as f64;
        topics.sort_by(|a, b| cover(a).total_cmp(&cover(b)).then(b.needed.cmp(&a.needed)));
        topics.truncate(SHOWN);
        topics
    }

    pub(crate) fn telling_words(&self) -> Vec<Word<'a>> {
        let papers = self.worst_first();
        let score = |paper: &PaperId| self.means[paper.index()];
        // Papers that tie with better ones are not poorly served.
        let line = papers.get((POOR_SHARE * papers.len() as f64) as usize).and_then(score);
        let poor_ranks = papers.partition_point(|paper| score(paper) < line);
        let texts = Vec::from_iter(papers.iter().map(|&paper| self.subject(paper)));
        let mut ranks_by_word = HashMap::<&str, Vec<usize>>::default();
        for (rank, text) in texts.iter().enumerate() {
            for word in text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()) {
                let ranks = match rank < poor_ranks {
                    true => Some(ranks_by_word.entry(word).or_default()),
                    false => ranks_by_word.get_mut(word),
                };
                if let Some(ranks) = ranks.filter(|ranks| ranks.last() != Some(&rank)) {
                    ranks.push(rank);
                }
            }
        }
        let telling = ranks_by_word.into_iter().filter_map(|(word, ranks)| {
            let poor = ranks.partition_point(|&rank| rank < poor_ranks);
            let expected = POOR_SHARE * ranks.len() as f64;
            let surprise = (poor as f64 - expected) / (expected * (1.0 - POOR_SHARE)).sqrt();
            (poor >= LEAST_POOR_PAPERS && surprise >= LEAST_SURPRISE)
                .then_some((surprise, word, poor, ranks))
        });
        let mut telling = Vec::from_iter(telling);
        telling.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        let language = self.outcome.matches.round.settings.text.language.as_deref();
        let analyzer = Analyzer::new(language.and_then(|it| it.parse().ok()).unwrap_or_default());
        // Only the few that stand out are checked for being stop words.
        let meaningful = telling.into_iter().filter(|it| !analyzer.terms(it.1).is_empty());
        let shown = meaningful.take(SHOWN).map(|(_, word, poor, ranks)| Word {
            word: word.to_owned(),
            papers: ranks.len(),
            poor,
            mean: self.mean(mean(ranks.iter().filter_map(|&rank| score(&papers[rank])))),
            examples: ranks[..poor.min(EXAMPLES)]
                .iter()
                .map(|&at| self.paper(papers[at]))
                .collect(),
        });
        shown.collect()
    }

    /// A paper's title and topics, in lower case.
    fn subject(&self, paper: PaperId) -> String {
        let topics = &self.conference.submissions()[paper.index()].topics;
        format!("{} {}", self.title(paper), topics.join(" ")).to_lowercase()
    }
}

/// For each topic in lower case, its first spelling and the positions of the lists that hold it.
fn holders<'a>(
    lists: impl Iterator<Item = &'a Vec<String>>,
) -> BTreeMap<String, (&'a str, Vec<usize>)> {
    let mut found = BTreeMap::new();
    for (at, topics) in lists.enumerate() {
        for topic in topics {
            let entry = found.entry(topic.trim().to_lowercase());
            let (_, holders) = entry.or_insert((topic.trim(), Vec::new()));
            holders.extend((holders.last() != Some(&at)).then_some(at));
        }
    }
    found
}
