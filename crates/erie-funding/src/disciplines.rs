//! Step 2: each proposal's discipline.
//!
//! A discipline is described by the sum of the vectors of the proposals that name it first. A proposal
//! with no code takes the discipline of the greatest cosine. One with a code is compared with its own
//! discipline less itself, so that it cannot vouch for its own code, and is pointed out if an unrelated
//! discipline fits far better. A stated code is never changed.

use std::collections::BTreeMap;

use erie_core::{Conference, PaperId};
use erie_text::SparseMatrix;
use rayon::prelude::*;

use crate::{Code, Codes, FundingError, Topics};

/// How many times better another discipline must fit before a code is doubted.
const DOUBT_RATIO: f32 = 2.0;
/// The least cosine that casts doubt.
const DOUBT_COSINE: f32 = 0.15;
/// A discipline of fewer proposals than this says too little to doubt any of them.
const DOUBT_MEMBERS: usize = 3;

/// What a manager should know about one proposal's code.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum Finding {
    #[error("has no code, and was classified as {0} from its text")]
    Classified(Code),
    #[error("has no code, and its text is like that of no discipline")]
    Unclassified,
    #[error("is filed under {stated}, but reads more like {likelier}")]
    Doubtful { stated: Code, likelier: Code },
}

/// Every proposal's codes, stated or inferred.
#[derive(Debug, Clone, PartialEq)]
pub struct Disciplines {
    codes: Vec<Codes>,
    findings: Vec<(PaperId, Finding)>,
}

impl Disciplines {
    /// Reads the proposals' codes, fills the gaps and checks the rest. If no proposal has a code, all are of
    /// one discipline.
    pub fn classify(conference: &Conference, topics: &Topics) -> Result<Self, FundingError> {
        let mut codes: Vec<_> = conference.submissions().iter().map(Codes::of).collect();
        FundingError::expect_length("topic vectors", codes.len(), topics.vectors().rows())?;
        let classifier = Classifier::new(&codes, topics);
        let judge = |(row, codes)| Some((PaperId::new(row), classifier.judge(row, codes)?));
        let findings: Vec<_> = codes.par_iter().enumerate().filter_map(judge).collect();
        for (proposal, finding) in &findings {
            if let Finding::Classified(code) = finding {
                codes[proposal.index()].0.push(code.clone());
            }
        }
        Ok(Self { codes, findings })
    }

    /// The codes, by row.
    pub fn codes(&self) -> &[Codes] {
        &self.codes
    }

    /// The proposals whose code was missing or is doubtful.
    pub fn findings(&self) -> &[(PaperId, Finding)] {
        &self.findings
    }
}

struct Classifier<'a> {
    topics: &'a Topics,
    /// Ascending.
    classes: Vec<Code>,
    members: Vec<Vec<usize>>,
    /// The classes' summed vectors, by term, and their squared lengths.
    by_term: SparseMatrix,
    squares: Vec<f32>,
}

impl<'a> Classifier<'a> {
    fn new(codes: &[Codes], topics: &'a Topics) -> Self {
        let mut classes = BTreeMap::<Code, Vec<usize>>::new();
        for (row, code) in
            codes.iter().enumerate().filter_map(|(row, codes)| Some((row, codes.first()?)))
        {
            classes.entry(code.clone()).or_default().push(row);
        }
        let (classes, members): (Vec<_>, Vec<_>) = classes.into_iter().unzip();
        let sums = topics.sums(&members);
        let square = |class| sums.row(class).1.iter().map(|weight| weight * weight).sum();
        let squares = (0..classes.len()).map(square).collect();
        Self { topics, classes, members, by_term: sums.transposed(), squares }
    }

    fn judge(&self, row: usize, codes: &Codes) -> Option<Finding> {
        let products = self.topics.products(row, &self.by_term);
        let cosine = |product: f32, square: f32| product / square.max(f32::EPSILON).sqrt();
        let cosines =
            products.iter().zip(&self.squares).map(|(&product, &square)| cosine(product, square));
        let unrelated =
            |(class, _): &(&Code, f32)| !codes.0.iter().any(|code| code.is_in_line_with(class));
        let (best, fit) = self
            .classes
            .iter()
            .zip(cosines)
            .filter(unrelated)
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        let Some(stated) = codes.first() else {
            let evident = fit > 0.0 || self.classes.len() == 1;
            return Some(if evident {
                Finding::Classified(best.clone())
            } else {
                Finding::Unclassified
            });
        };
        // The proposal's own vector has length 1, so it is easily taken out of the sum.
        let own = self.classes.binary_search(stated).ok()?;
        let own_fit = cosine(products[own] - 1.0, self.squares[own] - 2.0 * products[own] + 1.0);
        let doubtful = self.members[own].len() >= DOUBT_MEMBERS
            && fit >= DOUBT_COSINE.max(DOUBT_RATIO * own_fit);
        doubtful.then(|| Finding::Doubtful { stated: stated.clone(), likelier: best.clone() })
    }
}
