//! The columns of Erie's own tables, with their usual other names.

use crate::table::Column;

const fn column(name: &'static str, synonyms: &'static str) -> Column<'static> {
    Column::optional(name).or(synonyms)
}

/// A paper that another table defines.
pub(crate) const PAPER: Column = column(
    "paper",
    "paper id|submission|submission id|submission #|paper #|paper number|paper no|submission number|\
     pid|proposal|proposal id|manuscript|manuscript id|id|#",
)
.required();

/// A reviewer whom another table defines.
pub(crate) const REVIEWER: Column = column(
    "reviewer",
    "reviewer id|edas id|person id|member #|member|member id|pc member|user|user id|profile id|referee|expert|\
     reviewer email|email|email address|reviewer name",
)
.required();

pub(crate) const PAPER_ID: Column = column(
    "id",
    "paper id|submission id|proposal id|manuscript id|pid|#|paper #|submission #|paper number|\
     paper no|submission number|paper|submission|proposal|number",
)
.required();

pub(crate) const REVIEWER_ID: Column = column(
    "id",
    "reviewer id|reviewer|edas id|person id|member id|member #|user id|profile id|#|expert id|email|email address|name",
)
.required();

pub(crate) const PUBLICATION_ID: Column = column("id", "publication id|paper id|key|doi");
pub(crate) const TITLE: Column = column("title", "paper title|submission title|proposal title");
pub(crate) const ABSTRACT: Column = column("abstract", "summary|paper abstract");
pub(crate) const TEXT: Column = column("text", "full text|body|content");
pub(crate) const YEAR: Column = column("year", "publication year|pdate");
pub(crate) const AUTHORS: Column =
    column("authors", "author names|author|authors with affiliation and country");
pub(crate) const AUTHOR_EMAILS: Column = column("author emails", "author email");
pub(crate) const WEIGHT: Column = Column::optional("weight");
pub(crate) const REVIEWS: Column = column(
    "reviews",
    "reviews needed|reviews required|required reviews|number of reviews|num reviews|n reviews|\
     review count|reviewers needed|number of reviewers|num reviewers|demand",
);
pub(crate) const TOPICS: Column =
    column("topics", "topic|subject areas|subject area|areas|keywords");
pub(crate) const TRACK: Column = column("track", "tracks|track name");
pub(crate) const STATUS: Column = column("status", "paper status|submission status|decision");

pub(crate) const NAME: Column = column("name", "full name|reviewer name|author name|author");
pub(crate) const GIVEN_NAME: Column = column("first name", "given name|first|given|forename");
pub(crate) const FAMILY_NAME: Column = column("last name", "family name|last|surname");
pub(crate) const EMAIL: Column = column("email", "email address|mail|reviewer email|author email");
pub(crate) const AFFILIATION: Column = column(
    "affiliation",
    "affiliations|institution|institute|organization|organisation|university|company|employer|\
     author affiliation",
);
pub(crate) const ROLE: Column = column("role", "roles");
pub(crate) const TAGS: Column = column("tags", "tag");
pub(crate) const COLLABORATORS: Column = column("collaborators", "collaborator|coauthors");
pub(crate) const MIN_LOAD: Column = column(
    "min_load",
    "minimum load|min papers|minimum papers|min reviews|minimum reviews|load min|min|minimum",
);
pub(crate) const MAX_LOAD: Column = column(
    "max_load",
    "maximum load|max papers|maximum papers|max reviews|maximum reviews|load max|max|maximum|\
     custom max papers|quota|capacity|load limit|limit|load",
);

pub(crate) const BID: Column = column("bid", "bids|preference|pref|label|value").expected();
pub(crate) const SCORE: Column =
    column("score", "scores|affinity|affinity score|similarity|weight|value").required();
pub(crate) const EXPERTISE: Column = column("expertise", "rating|label|relevance|score").required();
