//! Whether two affiliations name one institution.

use super::plain_words;

/// Words that say nothing about which institution is meant.
const FILLERS: &str = "the of at for and de di do da du der des la fur zu inc ltd llc gmbh co corp corporation ag \
    research lab labs laboratory laboratories ai";
const DEPARTMENTS: &str =
    "department dept departement departamento dipartimento faculty division group chair";
/// Words that mark what follows a university's name as a part of it, not a campus.
const NO_CAMPUS: &str = "school college institute center centre science sciences engineering computer computing \
    informatics mathematics physics statistics cs cse ece eecs";
const NO_INSTITUTION: &str = "none n a na nil null tbd tba unknown other independent unaffiliated not affiliated no \
    affiliation researcher scholar consultant freelance freelancer self employed retired student phd private \
    individual anonymous university institute college school technology";

#[derive(Debug, Clone)]
pub(super) struct Institution {
    name: String,
    /// The name with the campus that follows it, as in "University of California, Davis".
    campus: Option<String>,
    /// The initials of a name of three or more words.
    initials: Vec<String>,
}

impl Institution {
    /// Every institution in an affiliation such as "Dept. of Physics, Hill Univ., Peru; Bay Labs".
    pub(super) fn parse_all(affiliation: &str) -> Vec<Self> {
        let posts = affiliation.split([';', '/', '|', '\n']).flat_map(split_joint_posts);
        posts.filter_map(Self::parse_post).collect()
    }

    fn parse_post(post: &str) -> Option<Self> {
        let parts = post.split([',', '(', ')']).flat_map(|part| part.split(" - "));
        let parts: Vec<_> = parts
            .filter(|part| !is_country(part))
            .map(words)
            .filter(|words| !words.iter().all(|word| listed(NO_INSTITUTION, word)))
            .filter(|words| {
                has(words, "university") || !words.iter().any(|word| listed(DEPARTMENTS, word))
            })
            .collect();
        // A school or an institute beside a university is a part of it, and its name is rarely unique.
        let main = ["university", "institute", "college"]
            .iter()
            .find_map(|kind| parts.iter().position(|words| has(words, kind)))
            .or_else(|| parts.iter().position(|words| !has(words, "school")))
            .unwrap_or(0);
        let name = parts.get(main)?;
        let campus = parts.get(main + 1).filter(|words| {
            name[0] == "university" && !words.iter().any(|word| listed(NO_CAMPUS, word))
        });
        let full = campus.map(|campus| [name.as_slice(), campus].concat());
        let initials =
            [Some(name), full.as_ref()].into_iter().flatten().filter(|words| words.len() >= 3);
        Some(Self {
            name: sorted(name),
            campus: full.as_deref().map(sorted),
            initials: initials.map(|words| words.iter().map(|word| &word[..1]).collect()).collect(),
        })
    }

    /// Two spellings of one institution share at least one key.
    pub(super) fn keys(&self) -> Vec<String> {
        [&self.name].into_iter().chain(&self.campus).chain(&self.initials).cloned().collect()
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        let spelled_by = |one: &Self, other: &Self| {
            one.campus.as_ref() == Some(&other.name) || one.initials.contains(&other.name)
        };
        match (&self.campus, &other.campus) {
            (Some(campus), Some(other_campus)) => campus == other_campus,
            _ => self.name == other.name || spelled_by(self, other) || spelled_by(other, self),
        }
    }
}

/// Reads "Hill University & Bay Labs" as two posts, and keeps the whole too, for "Texas A&M" or "Science and Technology".
fn split_joint_posts(text: &str) -> Vec<&str> {
    let joint = [" & ", " and ", " + "].iter().find_map(|joiner| text.split_once(joiner));
    let names_one = |half: &str| {
        let words = plain_words(half);
        let last = words.last().map(|word| canonical(word));
        matches!(last, Some("university" | "institute" | "college" | "labs" | "research"))
            || words.first().is_some_and(|word| canonical(word) == "university")
    };
    match joint {
        Some((first, second)) if names_one(first) && names_one(second) => vec![first, second],
        Some((first, second))
            if text.contains(" & ") && (names_one(first) || first.contains(',')) =>
        {
            vec![text, first, second]
        }
        _ => vec![text],
    }
}

fn words(part: &str) -> Vec<String> {
    let words = plain_words(part);
    words
        .iter()
        .filter(|word| !listed(FILLERS, word))
        .map(|word| canonical(word).to_owned())
        .collect()
}

fn canonical(word: &str) -> &str {
    match word {
        "u" | "uni" | "univ" => "university",
        "inst" | "institut" | "instituto" | "istituto" => "institute",
        "tech" | "technol" | "technical" | "technische" => "technology",
        "natl" => "national",
        _ if word.starts_with("universi") => "university",
        _ => word,
    }
}

fn is_country(part: &str) -> bool {
    let name: String = part.chars().filter(|letter| letter.is_alphabetic()).collect();
    // Three-letter codes are left alone: ETH is a school more often than it is Ethiopia.
    (name.len() != 3 || name == "USA") && name.parse::<celes::Country>().is_ok()
}

fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

fn has(words: &[String], wanted: &str) -> bool {
    words.iter().any(|word| word == wanted)
}

fn sorted(words: &[String]) -> String {
    let mut words = words.to_vec();
    words.sort();
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(one: &str, other: &str) -> bool {
        let (ones, others) = (Institution::parse_all(one), Institution::parse_all(other));
        let found =
            |a: &Institution, b: &Institution| a.keys().iter().any(|key| b.keys().contains(key));
        ones.iter().any(|a| others.iter().any(|b| found(a, b) && a.is(b)))
    }

    #[test]
    fn spellings_of_one_institution_agree() {
        for (one, other) in [
            ("Lakeside University", "lakeside univ."),
            ("Dept. of Physics, The Lakeside University, Norway", "University of Lakeside"),
            ("School of Computing, Lakeside University", "Lakeside University, Oslo"),
            ("University of Tarn, UK", "University of Tarn, United Kingdom"),
            ("University of Tarn, Eastgate", "University of Tarn at Eastgate"),
            ("University of Tarn, Eastgate", "University of Tarn, Computer Science"),
            ("Université de Brume", "University of Brume"),
            ("Hill Institute of Technology (HIT)", "HIT"),
            ("Bay Labs, Inc.", "Bay Research"),
            ("Hill Institute, Chile & Bay College, Peru", "Bay College"),
            ("Lakeside University and Hill Institute", "Hill Institute"),
            ("Fernlight; Tarn University", "Fernlight"),
        ] {
            assert!(same(one, other), "{one} / {other}");
        }
    }

    #[test]
    fn different_institutions_stay_apart() {
        for (one, other) in [
            ("University of Tarn, Eastgate", "University of Tarn, Westgate"),
            ("Tarn University", "Tarn State University"),
            ("Dept. of Physics, Tarn University", "Dept. of Physics, Brume University"),
            ("Computer Science, Tarn University", "Computer Science, Brume University"),
            (
                "Tarn University of Science and Technology",
                "Brume University of Science and Technology",
            ),
            ("Hill Institute of Technology", "Heath Institute of Technology"),
            ("Fernlight, Norway", "Copperline, Norway"),
            ("Independent Researcher", "independent researcher"),
            ("N/A", "N/A"),
            ("", ""),
        ] {
            assert!(!same(one, other), "{one} / {other}");
        }
    }
}
