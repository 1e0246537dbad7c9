//! EasyChair: the conference data download, which has headers, and the assignment download, which has none.
//!
//! A member has a number in each, and nothing shows that the two agree. The upload takes the assignment
//! download's, so where both are given, members are joined by address and take that number as their id.

use erie_core::{Pair, Reviewer, Submission};
use foldhash::HashMap;

use super::intake::{Intake, Links};
use super::matcher::report;
use super::register::{Register, merge};
use super::review::{Review, number};
use super::source::{Item, Source};
use crate::columns::*;
use crate::folder::people::{people, person};
use crate::ids::loose;
use crate::table::{Column, Row, Table, plain};
use crate::{Fault, FormatError};

const MEMBER: Column = Column::optional("member #").or("reviewer|reviewer id").required();
const PERSON: Column = Column::optional("person #");
const TOPIC: Column = Column::optional("topic").required();

struct Reader<'a> {
    source: &'a Source<'a>,
    papers: Register<Submission>,
    /// Only the assignment download was given, so the papers are whichever its files mention.
    open_list: bool,
    reviewers: Register<Reviewer>,
    /// Reviewers' positions by the data download's `#`, and by its `person #`.
    members: HashMap<String, usize>,
    persons: HashMap<String, Vec<usize>>,
    links: Links,
}

pub(super) fn import(source: &Source) -> Result<Intake, FormatError> {
    let (members, persons, links) = Default::default();
    let (papers, reviewers) = (Register::papers(), Register::reviewers());
    let mut reader = Reader { source, papers, open_list: true, reviewers, members, persons, links };
    reader.read_submissions()?;
    reader.read_committee()?;
    reader.read_authors()?;
    reader.read_topics()?;
    reader.read_pairs(&["bidding", "bid"], BID)?;
    let no_bid = Column::optional("");
    for pair in reader.read_pairs(&["conflict"], no_bid)? {
        reader.links.conflict(pair, "");
    }
    for pair in reader.read_pairs(&["assignment"], no_bid)? {
        reader.links.assign(pair, "");
    }
    let Reader { papers, reviewers, links, .. } = reader;
    Ok(Intake { links, ..Intake::new(papers.items, reviewers.items) })
}

/// Whether `key` is one of the `names`, or its plural.
fn is_named(key: &str, names: &[&str]) -> bool {
    names.contains(&key.strip_suffix('s').unwrap_or(key))
}

impl<'a> Reader<'a> {
    fn one(&self, name: &str) -> Result<Option<&'a Item>, FormatError> {
        self.source.one(|key| is_named(key, &[name]))
    }

    fn read_submissions(&mut self) -> Result<(), FormatError> {
        let Some(item) = self.one("submission")? else { return Ok(()) };
        self.open_list = false;
        let [keywords, deleted] = ["keywords", "deleted"].map(Column::optional);
        let columns = [PAPER_ID, TITLE, ABSTRACT, AUTHORS, TRACK, STATUS, keywords, deleted];
        let mut decided = Vec::new();
        self.source.table(item, columns)?.for_each(|Row { cells, .. }| {
            let [id, title, summary, authors, track, decision, keywords, deleted] = cells;
            let paper = self.papers.entry(&id);
            paper.document.title = title.into();
            paper.document.summary = format!("{}\n{}", &*summary, &*keywords).trim().to_owned();
            paper.document.authors = people(&authors);
            paper.track = track.into();
            match &*plain(&decision) {
                _ if deleted.flag()? => paper.status = "deleted".into(),
                "deskreject" | "withdrawn" => paper.status = decision.into(),
                "reject" | "accept" => decided.push(id.to_string()),
                _ => {}
            }
            Ok(())
        })?;
        self.source.log.list(item.path(), "papers kept although they have a decision", &decided);
        Ok(())
    }

    fn read_committee(&mut self) -> Result<(), FormatError> {
        let (short, full) = (self.one("reviewer")?, self.one("committee")?);
        let mut by_address = HashMap::<String, Vec<usize>>::default();
        if let Some(item) = short {
            let table = self.source.bare_table(item, [MEMBER, NAME, EMAIL, ROLE])?;
            table.for_each(|Row { cells: [id, name, email, role], .. }| {
                by_address.entry(loose(&email)).or_default().push(self.reviewers.position(&id));
                let reviewer = self.reviewers.entry(&id);
                (reviewer.person, reviewer.roles) =
                    (person([&name, "", "", &email, ""]), role.list());
                Ok(())
            })?;
        }
        let Some(item) = full else {
            let remedy = "download the conference data, or the CSV files on the Assignment page";
            return short
                .map(drop)
                .ok_or_else(|| self.source.missing("committee.csv or reviewer.csv", remedy));
        };
        let id = Column::optional("#").required();
        let columns = [id, PERSON, ROLE, TRACK, NAME, GIVEN_NAME, FAMILY_NAME, EMAIL, AFFILIATION];
        let mut absent = Vec::new();
        self.source.table(item, columns)?.for_each(|Row { cells, .. }| {
            let [id, person_number, role, track, details @ ..] = cells;
            let person = person(details.each_ref().map(|cell| &**cell));
            let same_address = by_address.get(&loose(&person.email)).map_or(&[][..], Vec::as_slice);
            let position = match same_address {
                _ if short.is_none() => Some(self.reviewers.position(&id)),
                [only] => Some(*only),
                several => self.reviewers.find(&id).filter(|position| several.contains(position)),
            };
            let Some(position) = position else {
                absent.push(person.name);
                return Ok(());
            };
            self.members.insert(loose(&id), position);
            self.persons.entry(loose(&person_number)).or_default().push(position);
            let reviewer = &mut self.reviewers.items[position];
            reviewer.person = person;
            merge(&mut reviewer.roles, role.list());
            merge(&mut reviewer.tracks, track.list());
            Ok(())
        })?;
        self.source.log.list(item.path(), "left out, as reviewer.csv lacks their address", &absent);
        if short.is_none() {
            let note = "the upload will use this file's numbers; add reviewer.csv from the Assignment \
                        page to be sure that they are the ones that EasyChair expects";
            self.source.log.note(item.path(), note);
        }
        Ok(())
    }

    fn read_authors(&mut self) -> Result<(), FormatError> {
        let Some(item) = self.one("author")? else { return Ok(()) };
        let mut authors = HashMap::<usize, Vec<_>>::default();
        let columns = [PAPER, PERSON, NAME, GIVEN_NAME, FAMILY_NAME, EMAIL, AFFILIATION];
        self.source.table(item, columns)?.for_each(
            |Row { cells: [paper, number, details @ ..], .. }| {
                let Some(paper) = self.paper(&paper) else { return Ok(()) };
                authors
                    .entry(paper)
                    .or_default()
                    .push(person(details.each_ref().map(|cell| &**cell)));
                let members = self.persons.get(&loose(&number)).filter(|_| !number.is_empty());
                for &reviewer in members.into_iter().flatten() {
                    self.links.conflict(Pair::new(paper, reviewer), "author");
                }
                Ok(())
            },
        )?;
        for (paper, authors) in authors {
            self.papers.items[paper].document.authors = authors;
        }
        Ok(())
    }

    fn read_topics(&mut self) -> Result<(), FormatError> {
        self.source.all(|key| key == "topics").into_iter().for_each(Item::mark_used);
        for item in self.source.all(|key| is_named(key, &["submissiontopic"])) {
            self.source.bare_table(item, [PAPER, TOPIC])?.for_each(
                |Row { cells: [paper, topic], .. }| {
                    if let Some(paper) = self.paper(&paper) {
                        merge(&mut self.papers.items[paper].topics, [topic]);
                    }
                    Ok(())
                },
            )?;
        }
        for item in self.source.all(|key| is_named(key, &["committeetopic", "reviewertopic"])) {
            let table = self.source.bare_table(item, [MEMBER, TOPIC])?;
            table.for_each(|Row { cells: [member, topic], .. }| {
                if let Some(reviewer) = self.reviewer(&table, &member) {
                    merge(&mut self.reviewers.items[reviewer].topics, [topic]);
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Returns the pairs in the tables of these names, and records any bids on them.
    fn read_pairs(&mut self, names: &[&str], bid: Column) -> Result<Vec<Pair>, FormatError> {
        let mut pairs = Vec::new();
        for item in self.source.all(|key| is_named(key, names)) {
            let table = self.source.bare_table(item, [MEMBER, PAPER, bid])?;
            let (mut strays, before) = (Vec::new(), pairs.len());
            table.for_each(|Row { number, cells: [member, paper, bid], .. }| {
                let reviewer = self.reviewer(&table, &member);
                let pair =
                    reviewer.and_then(|reviewer| Some(Pair::new(self.paper(&paper)?, reviewer)));
                pairs.extend(pair);
                strays.extend(pair.is_none().then(|| format!("row {number}")));
                pair.map_or(Ok(()), |pair| self.links.bid(pair, &bid))
            })?;
            report(item.path(), &strays, pairs.len() - before, self.source.log)?;
        }
        Ok(pairs)
    }

    fn paper(&mut self, id: &str) -> Option<usize> {
        if self.open_list { Some(self.papers.position(id)) } else { self.papers.find(id) }
    }

    /// The reviewer whom a table calls `number`. A header shows that the data download's numbers are meant.
    fn reviewer<const N: usize>(&self, table: &Table<N>, number: &str) -> Option<usize> {
        if table.has_header() && !self.members.is_empty() {
            self.members.get(&loose(number)).copied()
        } else {
            self.reviewers.find(number)
        }
    }
}

/// The whole assignment, with no header and the reviewer first.
pub(super) fn upload(reviews: &[Review]) -> Result<String, Fault> {
    let line =
        |review: &Review| Ok(format!("{},{}\n", number(review.reviewer)?, number(review.paper)?));
    reviews.iter().map(line).collect()
}
