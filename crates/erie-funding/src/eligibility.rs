//! Step 1: which proposals and reviewers take part.

use std::collections::{BTreeMap, BTreeSet};

use erie_core::{Conference, Reviewer, Submission};

use crate::cells::{self, Amount, Column, Moment, Record, key, yes_or_no};
use crate::{DateOrder, DecimalMark, FundingError};

/// The rules of validity. With none set, only the columns `sanctioned` and `available` exclude anyone.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Eligibility {
    /// The columns that every proposal must fill.
    pub required: Vec<String>,
    /// The columns that every reviewer must fill.
    pub required_of_reviewers: Vec<String>,
    /// The last day or instant at which a proposal is on time, such as `2027-03-31`.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "date_or_text"))]
    pub deadline: Option<String>,
    /// The largest budget.
    pub max_budget: Option<f64>,
    /// The most proposals from one applicant. Their earliest valid ones are kept.
    pub max_per_applicant: Option<usize>,
    /// The ids, names or addresses of people, and the institutions, that may neither apply nor review.
    pub sanctioned: Vec<String>,
    /// The ids of reviewers who cannot serve.
    pub unavailable: Vec<String>,
    /// How to read dates such as `01/02/2027`, which are otherwise refused.
    pub date_order: Option<DateOrder>,
    /// How to read amounts such as `250.000`, which are otherwise refused.
    pub decimal_mark: Option<DecimalMark>,
}

/// Why a proposal or reviewer takes no part.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum Reason {
    #[error("missing {0}")]
    Missing(String),
    #[error("late: submitted {date}, after the deadline of {deadline}")]
    Late { date: String, deadline: String },
    #[error("over budget: {budget} is above the limit of {max}")]
    OverBudget { budget: f64, max: f64 },
    #[error("too many from one applicant: {applicant} may submit {max}")]
    TooMany { applicant: String, max: usize },
    #[error("sanctioned")]
    Sanctioned,
    #[error("unavailable")]
    Unavailable,
    #[error("its status is \"{0}\"")]
    Status(String),
}

/// One proposal or reviewer that is set aside.
#[derive(Debug, Clone, PartialEq)]
pub struct Exclusion {
    /// The user's id.
    pub id: String,
    /// Every rule that it fails.
    pub reasons: Vec<Reason>,
}

impl Exclusion {
    /// The reasons in one line.
    pub fn reason(&self) -> String {
        self.reasons.iter().map(Reason::to_string).collect::<Vec<_>>().join("; ")
    }
}

/// Who is set aside, in the conference's order.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Screening {
    /// The invalid proposals.
    pub proposals: Vec<Exclusion>,
    /// The invalid reviewers.
    pub reviewers: Vec<Exclusion>,
}

impl Eligibility {
    /// Judges every proposal and reviewer. A cell that a rule needs but cannot read is an error, and so is
    /// a rule whose column nobody fills.
    pub fn screen(&self, conference: &Conference) -> Result<Screening, FundingError> {
        let (proposals, reviewers) = (conference.submissions(), conference.reviewers());
        for id in &self.unavailable {
            conference.roster().find_reviewer(id)?;
        }
        let sanctioned: BTreeSet<_> = self.sanctioned.iter().map(|name| key(name)).collect();

        let mut faults = missing(proposals, self.required_of_proposals())?;
        for (proposal, reasons) in proposals.iter().zip(&mut faults) {
            reasons.extend((!proposal.is_live()).then(|| Reason::Status(proposal.status.clone())));
            reasons.extend(
                is_sanctioned_proposal(proposal, &sanctioned)?.then_some(Reason::Sanctioned),
            );
        }
        self.check_dates(proposals, &mut faults)?;
        self.check_budgets(proposals, &mut faults)?;
        self.check_applicants(proposals, &mut faults)?;

        let required =
            self.required_of_reviewers.iter().map(|name| ("required_of_reviewers", name.as_str()));
        let mut unfit = missing(reviewers, required)?;
        for (reviewer, reasons) in reviewers.iter().zip(&mut unfit) {
            reasons.extend(
                is_sanctioned_reviewer(reviewer, &sanctioned)?.then_some(Reason::Sanctioned),
            );
            reasons.extend(self.is_unavailable(reviewer)?.then_some(Reason::Unavailable));
        }
        Ok(Screening {
            proposals: exclusions(proposals, faults),
            reviewers: exclusions(reviewers, unfit),
        })
    }

    /// Each column that a proposal must fill, after the setting that needs it.
    fn required_of_proposals(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let implied = [
            self.deadline.as_ref().map(|_| ("deadline", cells::DATE[0])),
            self.max_budget.map(|_| ("max_budget", cells::BUDGET[0])),
            self.max_per_applicant.map(|_| ("max_per_applicant", cells::APPLICANT[0])),
        ];
        let listed = self.required.iter().map(|name| ("required", name.as_str()));
        listed.chain(implied.into_iter().flatten())
    }

    fn date(&self, proposal: &Submission) -> Result<Option<Moment>, FundingError> {
        proposal.read(cells::DATE, |text| Moment::parse(text, self.date_order))
    }

    fn check_dates(
        &self,
        proposals: &[Submission],
        faults: &mut [Vec<Reason>],
    ) -> Result<(), FundingError> {
        let Some(deadline) = &self.deadline else { return Ok(()) };
        let last = Moment::parse(deadline, self.date_order).map_err(|_| {
            FundingError::setting("deadline", deadline, "a date such as 2027-03-31")
        })?;
        for (proposal, reasons) in proposals.iter().zip(faults) {
            if self.date(proposal)?.is_some_and(|date| date.is_after(last)) {
                let date = proposal.cell(cells::DATE).unwrap_or_default().to_owned();
                reasons.push(Reason::Late { date, deadline: deadline.clone() });
            }
        }
        Ok(())
    }

    fn check_budgets(
        &self,
        proposals: &[Submission],
        faults: &mut [Vec<Reason>],
    ) -> Result<(), FundingError> {
        let Some(max) = self.max_budget else { return Ok(()) };
        if !(0.0..).contains(&max) {
            return Err(FundingError::setting("max_budget", max, "0 or more"));
        }
        let mut usual_currency = None;
        for (proposal, reasons) in proposals.iter().zip(faults) {
            let budget =
                proposal.read(cells::BUDGET, |text| Amount::parse(text, self.decimal_mark))?;
            let Some(Amount { value: budget, currency }) = budget else { continue };
            if !currency.is_empty() && *usual_currency.get_or_insert(currency.clone()) != currency {
                return Err(FundingError::Currencies(usual_currency.unwrap_or_default(), currency));
            }
            // To the cent, since `1.1M` is not exactly 1,100,000 in binary.
            let budget = (budget * 100.0).round() / 100.0;
            reasons.extend((budget > max).then_some(Reason::OverBudget { budget, max }));
        }
        Ok(())
    }

    /// Counts only proposals that pass the other rules, by date and then in the order given.
    fn check_applicants(
        &self,
        proposals: &[Submission],
        faults: &mut [Vec<Reason>],
    ) -> Result<(), FundingError> {
        let Some(max) = self.max_per_applicant else { return Ok(()) };
        let mut by_applicant = BTreeMap::<_, Vec<_>>::new();
        for (row, proposal) in
            proposals.iter().enumerate().filter(|&(row, _)| faults[row].is_empty())
        {
            by_applicant.entry(proposal.applicant().map(key)).or_default().push(row);
        }
        for rows in by_applicant.into_values().filter(|rows| rows.len() > max) {
            let dated = rows
                .into_iter()
                .map(|row| Ok((self.date(&proposals[row])?.map(Moment::instant), row)));
            let mut dated = dated.collect::<Result<Vec<_>, FundingError>>()?;
            dated.sort_by_key(|&(date, _)| (date.is_none(), date));
            for &(_, row) in &dated[max..] {
                let applicant = proposals[row].applicant().unwrap_or_default().to_owned();
                faults[row].push(Reason::TooMany { applicant, max });
            }
        }
        Ok(())
    }

    fn is_unavailable(&self, reviewer: &Reviewer) -> Result<bool, FundingError> {
        let available = reviewer.read(cells::AVAILABLE, |text| match key(text).as_str() {
            "available" => Ok(true),
            "unavailable" | "notavailable" => Ok(false),
            _ => yes_or_no(text),
        })?;
        Ok(available == Some(false)
            || reviewer.read(cells::UNAVAILABLE, yes_or_no)? == Some(true)
            || has_status(
                reviewer,
                &["unavailable", "notavailable", "declined", "inactive", "onleave"],
            )
            || self.unavailable.contains(&reviewer.id))
    }
}

/// For each record, the required columns that it leaves empty.
fn missing<'a, R: Record>(
    records: &[R],
    required: impl Iterator<Item = (&'static str, &'a str)>,
) -> Result<Vec<Vec<Reason>>, FundingError> {
    let mut faults = vec![Vec::new(); records.len()];
    for (setting, column) in required {
        if !records.is_empty() && !records.iter().any(|record| record.has(column)) {
            return Err(FundingError::NoColumn {
                setting,
                kind: R::KIND,
                column: column.to_owned(),
            });
        }
        let reason = Reason::Missing(column.to_lowercase());
        for (record, reasons) in records.iter().zip(&mut faults) {
            if !record.has(column) && !reasons.contains(&reason) {
                reasons.push(reason.clone());
            }
        }
    }
    Ok(faults)
}

fn is_sanctioned_proposal(
    proposal: &Submission,
    listed: &BTreeSet<String>,
) -> Result<bool, FundingError> {
    let authors = proposal.document.authors.iter();
    let people = authors.flat_map(|author| [&author.name, &author.email, &author.affiliation]);
    let names = people.map(String::as_str).chain(proposal.applicant());
    Ok(key(&proposal.status) == "sanctioned" || is_sanctioned(proposal, names, listed)?)
}

fn is_sanctioned_reviewer(
    reviewer: &Reviewer,
    listed: &BTreeSet<String>,
) -> Result<bool, FundingError> {
    let names = [&reviewer.id, &reviewer.person.name, &reviewer.person.email].map(String::as_str);
    Ok(has_status(reviewer, cells::SANCTIONED)
        || is_sanctioned(reviewer, names.into_iter(), listed)?)
}

fn is_sanctioned<'a>(
    record: &'a impl Record,
    names: impl Iterator<Item = &'a str>,
    listed: &BTreeSet<String>,
) -> Result<bool, FundingError> {
    let mut names = names.chain(record.institution()).map(key).filter(|name| !name.is_empty());
    Ok(record.read(cells::SANCTIONED, yes_or_no)? == Some(true)
        || names.any(|name| listed.contains(&name)))
}

fn has_status(reviewer: &Reviewer, words: Column) -> bool {
    reviewer.cell(cells::STATUS).is_some_and(|status| words.contains(&key(status).as_str()))
}

fn exclusions(records: &[impl Record], faults: Vec<Vec<Reason>>) -> Vec<Exclusion> {
    let excluded = records.iter().zip(faults).filter(|(_, reasons)| !reasons.is_empty());
    excluded.map(|(record, reasons)| Exclusion { id: record.id().to_owned(), reasons }).collect()
}

/// TOML has dates of its own, so a deadline may come with or without quotes.
#[cfg(feature = "serde")]
fn date_or_text<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    #[derive(serde::Deserialize)]
    #[serde(untagged, expecting = "a date such as 2027-03-31")]
    enum Written {
        Text(String),
        Date(toml_datetime::Datetime),
    }
    let written: Option<Written> = serde::Deserialize::deserialize(input)?;
    Ok(written.map(|written| match written {
        Written::Text(text) => text,
        Written::Date(date) => date.to_string(),
    }))
}
