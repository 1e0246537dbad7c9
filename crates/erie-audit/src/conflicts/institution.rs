//! Whether two affiliations name one institution.

use super::plain_words;

/// Words that say nothing about which institution is meant.
const FILLERS: &str = "the of at for and de di do da du der des la fur zu";
/// Words that only say that it is a firm.
const FIRMS: &str =
    "inc ltd llc gmbh co corp corporation ag research lab labs laboratory laboratories ai";
const KINDS: &str = "university institute college school";
const DEPARTMENTS: &str =
    "department dept departement departamento dipartimento faculty division group chair";
/// Words that name a field or a unit, and no place.
const SUBJECTS: &str = "school college institute center centre science sciences engineering electrical computer \
    computing informatics mathematics physics statistics technology cs cse ece eecs";
const NO_INSTITUTION: &str = "none n a na nil null tbd tba unknown other independent unaffiliated not affiliated no \
    affiliation researcher scholar consultant freelance freelancer self employed retired student phd private \
    individual anonymous university institution industry";

/// One name in an affiliation.
#[derive(Debug, Clone)]
pub(super) struct Institution {
    /// At least one.
    words: Vec<String>,
    /// The sorted words of the name and the campus after it, as in "University of California, Davis".
    with_campus: Option<String>,
    /// The initials of a name of three or more words.
    initials: Vec<String>,
    is_firm: bool,
    /// Whether it stands beside the main name, and so may be a second employer or only a city.
    is_aside: bool,
}

impl Institution {
    /// Every institution in an affiliation such as "Dept. of Physics, Hill Univ., Peru; Bay Labs".
    pub(super) fn parse_all(affiliation: &str) -> Vec<Self> {
        let posts = affiliation.split([';', '/', '|', '\n']).flat_map(split_joint_posts);
        posts.flat_map(Self::parse_post).collect()
    }

    fn parse_post(post: &str) -> Vec<Self> {
        let texts = post.split([',', '(', ')']).flat_map(|part| part.split(" - "));
        let mut parts: Vec<_> =
            texts.filter(|part| !is_country(part)).filter_map(Self::named).collect();
        // "Fern Group" alone is a firm.
        let is_alone = parts.len() == 1;
        parts.retain(|part| !part.has_any(DEPARTMENTS) || is_alone && part.has_any("group"));
        // A school or an institute beside a university is a part of it, and its name is rarely unique.
        let main = ["university", "institute", "college"]
            .iter()
            .find_map(|kind| parts.iter().position(|part| part.has_any(kind)))
            .or_else(|| parts.iter().position(|part| !part.has_any("school")))
            .unwrap_or(0);
        if let [name, campus, ..] = parts.get_mut(main..).unwrap_or_default()
            && listed("university indian", &name.words[0])
            && !campus.has_any(SUBJECTS)
            // A state's code and an acronym in brackets are no campus.
            && campus.words.concat().len() > 2
            && !post.contains('(')
        {
            let full = [name.words.as_slice(), &campus.words].concat();
            name.initials.extend(initials(&full));
            name.with_campus = Some(sorted(&full));
        }
        parts
            .into_iter()
            .enumerate()
            .map(|(at, part)| Self { is_aside: at != main, ..part })
            .collect()
    }

    /// The name in one part of an affiliation, unless it is only a subject or a placeholder.
    fn named(part: &str) -> Option<Self> {
        let all = plain_words(part);
        let telling = all.iter().filter(|word| !listed(FILLERS, word) && !listed(FIRMS, word));
        let mut words: Vec<String> =
            telling.flat_map(|word| canonical(word).split(' ')).map(Into::into).collect();
        let is_generic = |word: &String| listed(SUBJECTS, word) || listed(DEPARTMENTS, word);
        if words.iter().all(|word| is_generic(word) || listed(NO_INSTITUTION, word)) {
            return None;
        }
        // "Department of Physics Hill University", with no comma.
        if listed(DEPARTMENTS, &words[0]) && words.iter().any(|word| word == "university") {
            words.drain(..words.iter().take_while(|word| is_generic(word)).count());
        }
        let initials = initials(&words).into_iter().collect();
        // "Hill Institute of Technology" is also "Hill Tech".
        if let Some(at) = words.windows(2).position(|two| two == ["institute", "technology"]) {
            words.remove(at);
        }
        let is_firm = all.iter().any(|word| listed(FIRMS, word));
        Some(Self { words, with_campus: None, initials, is_firm, is_aside: false })
    }

    /// Two spellings of one institution share at least one key.
    pub(super) fn keys(&self) -> Vec<String> {
        let first = self.words.iter().find(|word| !listed(KINDS, word));
        let others = first.into_iter().chain(&self.with_campus).chain(&self.initials).cloned();
        others.chain([sorted(&self.words)]).collect()
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        match (&self.with_campus, &other.with_campus) {
            _ if self.is_aside && other.is_aside => false,
            (Some(campus), Some(other_campus)) => campus == other_campus,
            _ => self.spells(other) || other.spells(self),
        }
    }

    /// Whether this is the other's name, its initials or its beginning, as "Hill" is of "Hill University".
    fn spells(&self, other: &Self) -> bool {
        let name = sorted(&self.words);
        let only_adds_detail = |rest: &[String]| {
            let changes_kind = self.is_firm && rest.iter().any(|word| listed(KINDS, word));
            // "Hill University of Science" is not Hill University.
            let is_another = self.has_any(KINDS) && rest.iter().any(|word| listed(SUBJECTS, word));
            !(self.is_aside || other.is_aside || changes_kind || is_another)
        };
        name == sorted(&other.words)
            || other.with_campus.as_ref() == Some(&name)
            || other.initials.contains(&name)
            || other.words.strip_prefix(self.words.as_slice()).is_some_and(only_adds_detail)
    }

    fn has_any(&self, list: &str) -> bool {
        self.words.iter().any(|word| listed(list, word))
    }
}

/// Reads "Hill University and Bay Labs" as two posts, and as one too, for names such as "Science and Technology".
fn split_joint_posts(text: &str) -> Vec<&str> {
    let joint = [" & ", " and ", " + "].iter().find_map(|joiner| text.split_once(joiner));
    let ends_a_name = |half: &str| {
        let words = plain_words(half);
        words.last().is_some_and(|word| listed(KINDS, canonical(word)) || listed(FIRMS, word))
            || words.first().is_some_and(|word| canonical(word) == "university")
    };
    match joint {
        Some((first, second)) if ends_a_name(first) || first.contains(',') => {
            vec![text, first, second]
        }
        _ => vec![text],
    }
}

fn canonical(word: &str) -> &str {
    match word {
        "u" | "uni" | "univ" => "university",
        "uc" => "university california",
        "tu" => "technology university",
        "inst" | "institut" | "instituto" | "istituto" => "institute",
        "tech" | "technol" | "technical" | "technische" => "technology",
        "natl" => "national",
        _ if word.starts_with("universi") => "university",
        _ => word,
    }
}

fn initials(words: &[String]) -> Option<String> {
    (words.len() >= 3).then(|| words.iter().map(|word| &word[..1]).collect())
}

fn is_country(part: &str) -> bool {
    let name: String = part.chars().filter(|letter| letter.is_alphabetic()).collect();
    // Three-letter codes are left alone: ETH is a school more often than it is Ethiopia.
    (name.len() != 3 || name == "USA") && name.parse::<celes::Country>().is_ok()
}

fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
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
            ("Fern Group", "Fern Group"),
            ("Department of Computer Science Lakeside University", "Lakeside University"),
            ("Lakeside", "Lakeside University"),
            ("Lakeside University", "Lakeside University Oslo Norway"),
            ("Bay Research", "Bay Research Asia"),
            ("湖滨大学", "湖滨大学计算机系"),
            ("Fernlight", "Tarn University, Fernlight"),
            ("Fernlight", "Tarn University and Fernlight"),
            ("University of Tarn, Eastgate", "University of Tarn, WA, USA"),
            ("University of Tarn, Eastgate", "University of Tarn (UTarn)"),
            ("Hill Tech", "Hill Institute of Technology"),
            ("TU Brume", "Technical University of Brume"),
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
            ("Computer Science, HIT", "Computer Science, BUT"),
            ("College of Computing, Hill Tech", "College of Computing, Fernlight"),
            ("Tarn University", "Tarn University of Science and Technology"),
            ("Tarn Labs", "Tarn University"),
            ("Tarn Institute", "Tarn College"),
            ("Fernlight, Oslo", "Copperline, Oslo"),
            ("Anonymous Institution", "Anonymous Institution"),
            ("N/A", "N/A"),
            ("", ""),
        ] {
            assert!(!same(one, other), "{one} / {other}");
        }
    }
}
