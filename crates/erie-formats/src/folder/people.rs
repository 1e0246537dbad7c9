//! People, from the ways in which lists of authors are written.

use erie_core::Person;
use serde::Deserialize;

use crate::table::tidy;

/// A person as JSON has them: HotCRP's authors, Semantic Scholar's, or Erie's own.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct JsonPerson {
    #[serde(alias = "fullname")]
    name: Option<String>,
    #[serde(alias = "first", alias = "given")]
    given_name: Option<String>,
    #[serde(alias = "last", alias = "family")]
    family_name: Option<String>,
    email: Option<String>,
    #[serde(alias = "institution", alias = "institute", alias = "company")]
    affiliation: Option<String>,
}

impl From<JsonPerson> for Person {
    fn from(JsonPerson { name, given_name, family_name, email, affiliation }: JsonPerson) -> Self {
        let parts =
            [name, given_name, family_name, email, affiliation].map(Option::unwrap_or_default);
        person(parts.each_ref().map(String::as_str))
    }
}

/// A person from the cells for full name, given name, family name, address and institution.
pub(crate) fn person([name, given, family, email, affiliation]: [&str; 5]) -> Person {
    let name = if name.is_empty() { format!("{given} {family}") } else { name.to_owned() };
    let affiliation = if affiliation.eq_ignore_ascii_case("none") { "" } else { affiliation };
    Person { name: tidy(name.trim()), email: email.trim().into(), affiliation: tidy(affiliation) }
}

/// Reads `A; B`, `A|B`, `A, B and C`, `Family, Given, Family, Given` or a JSON list.
///
/// Each entry may be an address, or a name with `(Institution)` or `<address>` after it.
pub(crate) fn people(list: &str) -> Vec<Person> {
    if let Ok(people) = serde_json::from_str::<Vec<JsonPerson>>(list) {
        return people.into_iter().map(Person::from).collect();
    }
    let entries = split(list, &[";", "\n", "|"]).into_iter().flat_map(|group| {
        // In `A and B (Institution)`, as EDAS writes it, the institution is of both.
        let mut people: Vec<Person> = split(group, &[" and ", " AND ", " & "])
            .into_iter()
            .flat_map(names)
            .map(|name| entry(&name))
            .collect();
        if let [others @ .., last] = &mut people[..]
            && others.iter().all(|other| other.affiliation.is_empty())
        {
            others.iter_mut().for_each(|other| other.affiliation.clone_from(&last.affiliation));
        }
        people
    });
    entries.filter(|person| *person != Person::default()).collect()
}

/// The people of a list of names and a list of addresses, paired if they are equally long.
pub(crate) fn with_addresses(names: &str, addresses: &str) -> Vec<Person> {
    let mut named = people(names);
    add_addresses(&mut named, addresses);
    named
}

/// Gives each author an address if the list has one for each. Otherwise new addresses are further people.
pub(super) fn add_addresses(authors: &mut Vec<Person>, addresses: &str) {
    let mut addressed = people(addresses);
    if authors.len() == addressed.len() && authors.iter().all(|author| author.email.is_empty()) {
        authors.iter_mut().zip(addressed).for_each(|(author, other)| author.email = other.email);
    } else {
        addressed.retain(|other| authors.iter().all(|author| author.email != other.email));
        authors.extend(addressed);
    }
}

/// Gives the authors one institution each, or one for all. Any other is that of an unnamed author.
pub(super) fn add_affiliations(authors: &mut Vec<Person>, list: &str) {
    let places = split(list, &[";", "\n", "|"]);
    let places: Vec<Person> =
        places.into_iter().map(|place| person(["", "", "", "", place])).collect();
    if places.len() == 1 || places.len() == authors.len() {
        let pairs = authors.iter_mut().zip(places.iter().cycle());
        for (author, place) in pairs.filter(|(author, _)| author.affiliation.is_empty()) {
            author.affiliation.clone_from(&place.affiliation);
        }
    }
    for place in places.into_iter().filter(|place| !place.affiliation.is_empty()) {
        if authors.iter().all(|author| author.affiliation != place.affiliation) {
            authors.push(place);
        }
    }
}

/// Splits at commas, except at those that part a family name from a given name.
fn names(text: &str) -> Vec<String> {
    let parts = split(text, &[","]);
    let is_whole = |part: &str| part.contains('@') || part.contains(' ') && !part.ends_with('.');
    let (pairs, odd) = parts.as_chunks::<2>();
    let may_be_one = |&[family, given]: &[&str; 2]| !is_whole(family) || !is_whole(given);
    let looks_like_one = |&[family, given]: &[&str; 2]| {
        !family.ends_with('.') && (!family.contains(' ') || given.ends_with('.'))
    };
    let is_inverted = odd.is_empty()
        && pairs.iter().all(may_be_one)
        && (pairs.len() == 1 || !text.contains('@') && pairs.iter().any(looks_like_one));
    if is_inverted {
        pairs.iter().map(|pair| pair.join(", ")).collect()
    } else {
        parts.into_iter().map(str::to_owned).collect()
    }
}

fn entry(text: &str) -> Person {
    // CMT stars the contact author.
    let text = text.trim().trim_end_matches('*');
    let (text, email) = match text.split_once('<').and_then(|(a, b)| Some((a, b.split_once('>')?)))
    {
        Some((before, (email, after))) => (format!("{before}{after}"), email),
        None => (text.to_owned(), ""),
    };
    let bracketed = text.trim().strip_suffix(')').and_then(|text| text.split_once('('));
    let (name, affiliation) = bracketed.unwrap_or((&text, ""));
    let name = name.trim().trim_end_matches('*');
    match name.split_once(',') {
        _ if name.contains('@') => person(["", "", "", name, affiliation]),
        Some((family, given)) => person(["", given.trim(), family.trim(), email, affiliation]),
        None => person([name, "", "", email, affiliation]),
    }
}

/// The filled parts between those `separators` that are outside brackets.
fn split<'a>(text: &'a str, separators: &[&str]) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0usize);
    // One unclosed bracket must not hide all the people after it.
    let balanced = text.matches('(').count() == text.matches(')').count();
    for (at, letter) in text.char_indices() {
        match letter {
            '(' if balanced => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if depth > 0 || at < start => {}
            _ => {
                if let Some(found) = separators.iter().find(|&mark| text[at..].starts_with(mark)) {
                    parts.push(text[start..at].trim());
                    start = at + found.len();
                }
            }
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(list: &str) -> Vec<String> {
        let show = |p: Person| format!("{}|{}|{}", p.name, p.email, p.affiliation);
        people(list).into_iter().map(show).collect()
    }

    #[test]
    fn lists_of_names_are_read_in_each_style() {
        for list in [
            "Ivo Brandt; Lena Voss; Tom Adler",
            "Ivo Brandt, Lena Voss and Tom Adler",
            "Ivo Brandt, Lena Voss, and Tom Adler",
            "Ivo Brandt|Lena Voss|Tom Adler",
            "Brandt, Ivo, Voss, Lena, Adler, Tom",
            "Brandt, Ivo, Voss, Lena, & Adler, Tom",
            "Brandt, Ivo and Voss, Lena and Adler, Tom",
            r#"[{"name": "Ivo Brandt"}, {"first": "Lena", "last": "Voss"}, {"name": "Tom Adler"}]"#,
        ] {
            assert_eq!(read(list), ["Ivo Brandt||", "Lena Voss||", "Tom Adler||"], "{list}");
        }
        assert_eq!(
            read("Zo, Z., de Wit, A. B., & Li, B."),
            ["Z. Zo||", "A. B. de Wit||", "B. Li||"]
        );
        assert_eq!(read("Ann Reed, Sari, Zed Zo, Budi").len(), 4);
    }

    #[test]
    fn institutions_and_addresses_stay_with_their_people() {
        assert_eq!(
            read(
                "Ivo Brandt and Lena Voss (Lakeside, Norway); Tom <t@example.org> (Hill (HI); Bay)*"
            ),
            [
                "Ivo Brandt||Lakeside, Norway",
                "Lena Voss||Lakeside, Norway",
                "Tom|t@example.org|Hill (HI); Bay"
            ]
        );
    }
}
