//! Whether two spellings name one person.

use super::plain_words;

const TITLES: [&str; 9] = ["dr", "prof", "professor", "mr", "mrs", "phd", "jr", "sr", "iii"];
const PARTICLES: [&str; 10] = ["van", "von", "der", "den", "de", "del", "la", "da", "di", "al"];
/// No real name has more; the limit bounds the cost of a paragraph pasted into a name's cell.
const MOST_WORDS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    /// They differ at most in accents, order, spacing and middle names.
    Same,
    /// One has an initial, a short form or a slip of one letter.
    Probable,
}

#[derive(Debug, Clone)]
pub(super) struct Name {
    /// The given name first; at least two.
    words: Vec<String>,
}

impl Name {
    /// Reads `Given Family` or `Family, Given`. One word alone identifies nobody.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (family, given) = text.split_once(',').unwrap_or((text, ""));
        let mut words = plain_words(&format!("{given} {family}"));
        // DBLP numbers its namesakes.
        words.retain(|word| !TITLES.contains(&word.as_str()) && word.parse::<u32>().is_err());
        // "Reed A. B." has its initials last.
        if words.first().is_some_and(|word| word.len() > 1) {
            let initials = words.iter().rev().take_while(|word| word.len() == 1).count();
            words.rotate_right(initials);
        }
        (2..=MOST_WORDS).contains(&words.len()).then_some(Self { words })
    }

    /// Two names that are alike share at least one key.
    pub(super) fn keys(&self) -> Vec<String> {
        let initial = &self.words[0][..1];
        let short =
            self.family_names().map(|word| format!("{initial} {}", &word[..word.len().min(3)]));
        short.chain(self.run_together()).collect()
    }

    pub(super) fn likeness(&self, other: &Self) -> Option<Likeness> {
        if self.run_together().contains(&other.words.concat())
            || other.run_together().contains(&self.words.concat())
        {
            return Some(Likeness::Same);
        }
        let (short, long) =
            if self.words.len() <= other.words.len() { (self, other) } else { (other, self) };
        let (given, other_given) = (&short.words[0], &long.words[0]);
        let family = short.family_names().next_back()?;
        let middle_names_fit = short.words[1..short.words.len() - 1]
            .iter()
            .all(|middle| long.words[1..].iter().any(|word| shortens(middle, word)));
        let same_family = long.family_names().any(|word| word == family);
        if !middle_names_fit {
            None
        } else if same_family && given == other_given && given.len() > 1 {
            Some(Likeness::Same)
        } else if same_family && (shortens(given, other_given) || slips(given, other_given))
            || given == other_given && long.family_names().any(|word| slips(word, family))
        {
            Some(Likeness::Probable)
        } else {
            None
        }
    }

    fn family_names(&self) -> impl DoubleEndedIterator<Item = &str> {
        let last = self.words.len() - 1;
        let later = self.words.iter().map(String::as_str).enumerate().skip(1);
        later
            .filter(move |(at, word)| word.len() > 1 && (*at == last || !PARTICLES.contains(word)))
            .map(|(_, word)| word)
    }

    /// The words without spaces, with the family name at either end.
    fn run_together(&self) -> [String; 3] {
        [0, 1, self.words.len() - 1]
            .map(|cut| self.words[cut..].concat() + &self.words[..cut].concat())
    }
}

/// Whether one word is the other, its initial, or a short form such as Alex.
fn shortens(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    long.starts_with(short) && (short.len() == 1 || short.len() >= 3 || short == long)
}

/// Whether two long words differ by one typing slip. Short names that do are different names.
fn slips(one: &str, other: &str) -> bool {
    one.len().min(other.len()) >= 6 && strsim::osa_distance(one, other) <= 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(one: &str, other: &str) -> Option<Likeness> {
        let (one, other) = (Name::parse(one)?, Name::parse(other)?);
        assert_eq!(one.likeness(&other), other.likeness(&one));
        let found = one.keys().iter().any(|key| other.keys().contains(key));
        one.likeness(&other).filter(|_| found)
    }

    #[test]
    fn spellings_of_one_name_agree() {
        for (one, other) in [
            ("Zoë Möller-Ekdal", "Zoe Moeller Ekdal"),
            ("Zoë Möller-Ekdal", "Zoe Moller"),
            ("Brask, Ivo", "Dr. Ivo T. Brask"),
            ("Ivo Brask 0002", "BRASK Ivo"),
            ("林明华", "Minghua Lin"),
            ("Ming-Hua Lin", "Lin Minghua"),
            ("Inge van der Veld", "Inge Veld"),
            ("Niamh O'Dare", "Niamh ODare"),
        ] {
            assert_eq!(likeness(one, other), Some(Likeness::Same), "{one} / {other}");
        }
        for other in ["A. Castellan", "Castellan A.", "Alex Castellan", "Alexander Castelan"] {
            assert_eq!(likeness("Alexander Castellan", other), Some(Likeness::Probable), "{other}");
        }
    }

    #[test]
    fn different_people_stay_apart() {
        for (one, other) in [
            ("Ivo Brask", "Ida Brask"),
            ("Wei Wang", "Wei Wong"),
            ("José María Ruiz", "José María Soto"),
            ("Ann B. Reed", "Ann C. Reed"),
            ("Inge van Dam", "Inge van Loo"),
            ("Anonymous", "Anonymous"),
        ] {
            assert_eq!(likeness(one, other), None, "{one} / {other}");
        }
    }
}
