//! People, indexed so that a look-up does not visit them all.

use erie_core::Person;
use foldhash::HashMap;

use super::institution::Institution;
use super::mail;
use super::name::{Likeness, Name};

/// Someone who was found, and the paper or reviewer that they belong to.
#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    pub owner: usize,
    pub person: &'a Person,
}

type Index<T> = HashMap<String, Vec<T>>;

#[derive(Default)]
pub(super) struct Directory<'a> {
    by_address: Index<Hit<'a>>,
    by_domain: Index<Hit<'a>>,
    by_name: Index<(Name, Hit<'a>)>,
    by_institution: Index<(Institution, Hit<'a>)>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(people: impl Iterator<Item = (usize, &'a Person)>) -> Self {
        let mut all = Self::default();
        for (owner, person) in people {
            let hit = Hit { owner, person };
            file(&mut all.by_address, mail::each(&person.email).filter_map(mail::address), hit);
            file(&mut all.by_domain, mail::each(&person.email).filter_map(mail::organisation), hit);
            if let Some(name) = Name::parse(&person.name) {
                file(&mut all.by_name, name.keys(), (name, hit));
            }
            for institution in Institution::parse_all(&person.affiliation) {
                file(&mut all.by_institution, institution.keys(), (institution, hit));
            }
        }
        all
    }

    /// Everybody who may be `person`.
    pub(super) fn same_person(&self, person: &Person) -> Vec<Hit<'a>> {
        let namesakes = self.namesakes(&person.name).into_iter().map(|(_, _, hit)| hit);
        self.with_address(&person.email).chain(namesakes).collect()
    }

    /// Those whom a list of collaborators or co-authors means by `person`.
    pub(super) fn known_as(&self, person: &Person) -> Vec<Hit<'a>> {
        let namesakes = self.namesakes(&person.name);
        // "Y. Wang" in a bibliography would bar a reviewer from a tenth of a large conference.
        let one_candidate =
            namesakes.iter().all(|(name, ..)| name.likeness(namesakes[0].0).is_some());
        let meant = namesakes
            .iter()
            .filter(|(_, likeness, _)| one_candidate || *likeness == Likeness::Same);
        self.with_address(&person.email).chain(meant.map(|&(.., hit)| hit)).collect()
    }

    pub(super) fn at_institution(&self, affiliation: &str) -> Vec<Hit<'a>> {
        let mut hits = Vec::new();
        for wanted in Institution::parse_all(affiliation) {
            let candidates = look_up(&self.by_institution, wanted.keys());
            hits.extend(candidates.filter(|(other, _)| wanted.is(other)).map(|&(_, hit)| hit));
        }
        hits
    }

    pub(super) fn at_domain(&self, address: &str) -> Vec<Hit<'a>> {
        look_up(&self.by_domain, mail::each(address).filter_map(mail::organisation))
            .copied()
            .collect()
    }

    /// Those meant by `Name (Institution)`, `All (Institution)`, an address, a domain, or a bare name of either kind.
    pub(super) fn listed_as(&self, entry: &str) -> Vec<Hit<'a>> {
        // Several may share a line.
        let entries = entry.split_inclusive("),").map(|one| one.trim_end_matches(','));
        entries.flat_map(|one| self.listed_as_one(one)).collect()
    }

    fn listed_as_one(&self, entry: &str) -> Vec<Hit<'a>> {
        let (who, place) = entry.split_once(['(', '<']).unwrap_or((entry, ""));
        let (who, place) = (who.trim(), place.trim().trim_end_matches([')', '>']));
        if who.is_empty() || who.eq_ignore_ascii_case("all") {
            return self.at_institution(place);
        }
        let address = [who, place].into_iter().find(|part| part.contains('@')).unwrap_or_default();
        let person = Person { name: who.into(), email: address.into(), ..Person::default() };
        let mut hits = self.known_as(&person);
        if address.is_empty() && place.is_empty() {
            // "Name, Institution" and "Name, Name" are lists too.
            let names =
                who.split(',').map(|name| Person { name: name.into(), ..Person::default() });
            hits.extend(names.flat_map(|person| self.known_as(&person)));
            hits.extend(self.at_institution(who));
            hits.extend(self.at_domain(&format!("@{who}")));
        }
        hits
    }

    fn with_address(&self, address: &str) -> impl Iterator<Item = Hit<'a>> {
        look_up(&self.by_address, mail::each(address).filter_map(mail::address)).copied()
    }

    fn namesakes(&self, name: &str) -> Vec<(&Name, Likeness, Hit<'a>)> {
        let Some(wanted) = Name::parse(name) else { return Vec::new() };
        let candidates = look_up(&self.by_name, wanted.keys());
        candidates.filter_map(|(other, hit)| Some((other, wanted.likeness(other)?, *hit))).collect()
    }
}

fn file<T: Clone>(index: &mut Index<T>, keys: impl IntoIterator<Item = String>, entry: T) {
    for key in keys {
        index.entry(key).or_default().push(entry.clone());
    }
}

fn look_up<T>(
    index: &Index<T>,
    keys: impl IntoIterator<Item = String>,
) -> impl Iterator<Item = &T> {
    keys.into_iter().filter_map(|key| index.get(&key)).flatten()
}
