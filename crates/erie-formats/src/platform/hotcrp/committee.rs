//! HotCRP's `pcinfo.csv`.

use erie_core::Reviewer;

use crate::FormatError;
use crate::columns::*;
use crate::folder::people::person;
use crate::platform::register::Register;
use crate::platform::source::Source;
use crate::table::{Cell, Column, Row};

pub(super) fn read(source: &Source) -> Result<Vec<Reviewer>, FormatError> {
    let remedy = "download \"PC info\" from the Users page, and put it beside the papers";
    let item =
        super::download(source, "pcinfo")?.ok_or_else(|| source.missing("pcinfo.csv", remedy))?;
    let disabled = Column::optional("disabled");
    let columns = [
        ROLE,
        TAGS,
        COLLABORATORS,
        disabled,
        NAME,
        GIVEN_NAME,
        FAMILY_NAME,
        EMAIL.required(),
        AFFILIATION,
    ];
    let (mut committee, mut absent) = (Register::reviewers(), Vec::new());
    source.table(item, columns)?.for_each(|Row { cells, others, .. }| {
        let [roles, tags, collaborators, disabled, details @ ..] = cells;
        let person = person(details.each_ref().map(|cell| &**cell));
        let roles: Vec<String> = roles.split_whitespace().map(str::to_owned).collect();
        let serves = |role: &String| matches!(&**role, "pc" | "chair" | "unlistedpc");
        if disabled.flag().unwrap_or(true) || !roles.is_empty() && !roles.iter().any(serves) {
            absent.push(person.email);
            return Ok(());
        }
        let reviewer = committee.entry(&person.email);
        (reviewer.person, reviewer.roles) = (person, roles);
        reviewer.collaborators = collaborators.list();
        reviewer.collaborators.retain(|entry| !entry.eq_ignore_ascii_case("none"));
        for tag in tags.split_whitespace() {
            let (name, value) = tag.split_once('#').unwrap_or((tag, ""));
            let value = Cell::typed(name, value, false);
            match &*name.to_lowercase() {
                "maxload" => reviewer.max_load = value.count()?,
                "minload" => reviewer.min_load = value.count()?,
                _ => reviewer.tags.push(name.to_owned()),
            }
        }
        for interest in &others {
            if let Some((prefix, topic)) = interest.column.split_once(':')
                && prefix.eq_ignore_ascii_case("topic")
                && interest.optional_number()?.is_some_and(|interest| interest > 0.0)
            {
                reviewer.topics.push(topic.trim().to_owned());
            }
        }
        Ok(())
    })?;
    source.log.list(item.path(), "left out, being disabled or not on the committee", &absent);
    Ok(committee.items)
}
