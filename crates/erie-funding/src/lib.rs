//! A funding round in the six steps of Xu et al. (Expert Systems with Applications 37, 2010).
//!
//! | Step | Call |
//! |---|---|
//! | 1. Set aside invalid proposals and reviewers | [`Eligibility::screen`] |
//! | 2. Find each proposal's discipline | [`Disciplines::classify`] |
//! | 3. Group the proposals of each discipline | [`Grouping::group`] |
//! | 4. Compute matching degrees | [`Matching::degrees`], [`Groups::problem`] |
//! | 5. Give each group a panel | [`Round::assign`] |
//! | 6. Apply a manager's changes | [`Round::adjust`] |
//!
//! [`Funding`] holds the settings of all six and runs them in order. The steps are the paper's; the rules
//! within steps 1 to 4 are Erie's own.
//!
//! ```
//! use erie_core::{Conference, Defaults, Document, Reviewer, Run, Scores};
//! use erie_funding::{Adjustment, Funding};
//!
//! let titles = ["Coral reef heat", "Quantum error codes", "Coral reef noise", "Quantum error rates"];
//! let proposals = (1..).zip(titles).map(|(n, title)| Document::new(format!("p{n}")).title(title));
//! let conference = Conference::new(proposals, ["ana", "ben", "cy"].map(Reviewer::new))?;
//! let (marine, quantum) = ([0.9, 0.1, 0.5], [0.1, 0.9, 0.2]);
//! let scores = Scores::dense(4, 3, [marine, quantum, marine, quantum].concat())?;
//!
//! let funding = Funding { group_size: Some(2), ..Funding::default() };
//! let call = funding.open(conference, Defaults::reviews(1))?;
//! let problem = call.conference.problem(scores, &call.defaults).build()?;
//! let round = funding.run(&call.conference, &problem, &Run::new())?.round;
//! let reviewers: Vec<_> = round.solution().reviews().map(|(_, reviewer, _)| reviewer).collect();
//! assert_eq!(reviewers, ["ana", "ben", "ana", "ben"]);
//!
//! let (_, cost) = round.adjust(&[Adjustment::forbid("p1", "ana")], None, &Run::new())?;
//! assert!((cost.degree - 0.8).abs() < 1e-6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjust;
mod call;
mod cells;
mod code;
mod disciplines;
mod eligibility;
mod error;
mod funding;
mod grouping;
mod groups;
mod matching;
mod panels;
mod round;
mod table;
mod topics;

pub use adjust::{Adjustment, Cost};
pub use call::{Call, Tie};
pub use cells::{DateOrder, DecimalMark};
pub use code::{Code, Codes};
pub use disciplines::{Disciplines, Finding};
pub use eligibility::{Eligibility, Exclusion, Reason, Screening};
pub use error::FundingError;
pub use funding::{Funding, Outcome};
pub use grouping::{GroupBy, Grouping};
pub use groups::Groups;
pub use matching::Matching;
pub use panels::Panels;
pub use round::Round;
pub use topics::Topics;
