//! A paper or proposal to be reviewed.

use std::collections::BTreeMap;

use super::Document;

/// A paper or proposal to be reviewed.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Submission {
    /// Its id, text and authors.
    pub document: Document,
    /// How many reviewers it needs, if not the conference's default.
    pub reviews: Option<u32>,
    /// The topics that its authors chose.
    pub topics: Vec<String>,
    /// Its track; empty for none.
    pub track: String,
    /// Its status, in the platform's words; see [`Submission::is_live`].
    pub status: String,
    /// The collaborators and institutions that its authors listed, as in `Name (Institution)`.
    pub collaborators: Vec<String>,
    /// Any other columns, such as a proposal's budget, under lower-case names.
    pub fields: BTreeMap<String, String>,
}

impl Submission {
    /// The user's id.
    pub fn id(&self) -> &str {
        &self.document.id
    }

    /// Whether it is still to be reviewed: its status does not call it withdrawn, rejected, deleted or a draft.
    pub fn is_live(&self) -> bool {
        const ENDED: [&str; 10] = [
            "withdrawn",
            "withdraw",
            "withdrew",
            "rejected",
            "reject",
            "deskreject",
            "deskrejected",
            "deleted",
            "draft",
            "retracted",
        ];
        let status = self.status.to_lowercase();
        let words = status.split(|letter: char| !letter.is_alphabetic());
        !words.take_while(|&word| word != "not").any(|word| ENDED.contains(&word))
    }
}

impl From<Document> for Submission {
    fn from(document: Document) -> Self {
        Self { document, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn status_decides_whether_a_paper_is_live() {
        let live =
            |status: &str| Submission { status: status.into(), ..Default::default() }.is_live();
        assert!(["", "active", "Awaiting Decision", "not rejected"].into_iter().all(live));
        assert!(
            !["Withdrawn", "desk-reject", "Rejected (not in scope)", "DRAFT"].into_iter().any(live)
        );
    }
}
