//! The languages that have stop words or stems.

use std::fmt;
use std::str::FromStr;

use rust_stemmers::Algorithm;

use crate::ModelError;

/// The language whose stop words and stems are used. Word boundaries follow each word's script instead.
///
/// It parses from an English name or an ISO 639-1 code, such as `German`, `de` or `de-CH`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)] // The names are the documentation.
pub enum Language {
    Arabic,
    Chinese,
    Danish,
    Dutch,
    #[default]
    English,
    Finnish,
    French,
    German,
    Greek,
    Hungarian,
    Italian,
    Japanese,
    Norwegian,
    Portuguese,
    Romanian,
    Russian,
    Spanish,
    Swedish,
    Tamil,
    Turkish,
    /// Any other language: no stop words and no stems.
    Other,
}

/// Name, code and stemmer, in the order of the variants.
const LANGUAGES: [(Language, &str, &str, Option<Algorithm>); 21] = [
    (Language::Arabic, "arabic", "ar", Some(Algorithm::Arabic)),
    (Language::Chinese, "chinese", "zh", None),
    (Language::Danish, "danish", "da", Some(Algorithm::Danish)),
    (Language::Dutch, "dutch", "nl", Some(Algorithm::Dutch)),
    (Language::English, "english", "en", Some(Algorithm::English)),
    (Language::Finnish, "finnish", "fi", Some(Algorithm::Finnish)),
    (Language::French, "french", "fr", Some(Algorithm::French)),
    (Language::German, "german", "de", Some(Algorithm::German)),
    (Language::Greek, "greek", "el", Some(Algorithm::Greek)),
    (Language::Hungarian, "hungarian", "hu", Some(Algorithm::Hungarian)),
    (Language::Italian, "italian", "it", Some(Algorithm::Italian)),
    (Language::Japanese, "japanese", "ja", None),
    (Language::Norwegian, "norwegian", "no", Some(Algorithm::Norwegian)),
    (Language::Portuguese, "portuguese", "pt", Some(Algorithm::Portuguese)),
    (Language::Romanian, "romanian", "ro", Some(Algorithm::Romanian)),
    (Language::Russian, "russian", "ru", Some(Algorithm::Russian)),
    (Language::Spanish, "spanish", "es", Some(Algorithm::Spanish)),
    (Language::Swedish, "swedish", "sv", Some(Algorithm::Swedish)),
    (Language::Tamil, "tamil", "ta", Some(Algorithm::Tamil)),
    (Language::Turkish, "turkish", "tr", Some(Algorithm::Turkish)),
    (Language::Other, "other", "none", None),
];

/// What NLTK has added to its English list, beside words with an apostrophe, since it had 127 words.
const LATER_ADDITIONS: &str = "ain aren couldn d didn doesn hadn hasn haven isn ll m ma mightn \
    mustn needn o re shan shouldn ve wasn weren won wouldn y";

/// Abbreviations that papers use whatever their subject and language.
const ABBREVIATIONS: &str = "al cf eg eq eqn eqs et etc fig figs ibid ie pp ref refs resp sec sect \
    tab viz vol vs";

/// NLTK's Chinese list holds subjects such as 安全 (security), so this one takes its place.
const CHINESE: [&str; 32] = [
    "我们", "本文", "他们", "它们", "这些", "那些", "这个", "这种", "一个", "一种", "一些", "以及",
    "并且", "而且", "但是", "然而", "因此", "所以", "因为", "由于", "如果", "虽然", "或者", "对于",
    "关于", "通过", "可以", "能够", "已经", "其中", "同时", "为了",
];

impl Language {
    /// The words that say nothing about a subject: NLTK's list, and abbreviations.
    pub(super) fn stop_words(self) -> impl Iterator<Item = &'static str> {
        self.function_words().chain(ABBREVIATIONS.split(' '))
    }

    fn function_words(self) -> impl Iterator<Item = &'static str> {
        let is_later =
            |word: &str| word.contains('\'') || LATER_ADDITIONS.split(' ').any(|it| it == word);
        let listed = match self {
            Self::Chinese => &CHINESE,
            _ => stop_words::lookup(LANGUAGES[self as usize].2).unwrap_or_default(),
        };
        listed.iter().copied().filter(move |word| self != Self::English || !is_later(word))
    }

    pub(super) fn snowball(self) -> Option<Algorithm> {
        LANGUAGES[self as usize].3
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(LANGUAGES[*self as usize].1)
    }
}

impl FromStr for Language {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        let lower = text.trim().to_lowercase();
        let wanted = lower.split(['-', '_']).next().unwrap_or_default();
        let found = LANGUAGES.iter().find(|(_, name, code, _)| [*name, *code].contains(&wanted));
        found.map(|entry| entry.0).ok_or_else(|| {
            let names = LANGUAGES.map(|entry| entry.1).join(", ");
            ModelError::setting("the language", format!("\"{text}\""), format!("one of {names}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_has_the_127_stop_words_of_the_published_recipe() {
        assert_eq!(Language::English.function_words().count(), 127);
    }

    #[test]
    fn every_language_parses_from_its_name_and_has_its_stop_words() {
        for (language, _, code, _) in LANGUAGES {
            assert_eq!(language.to_string().parse::<Language>().unwrap(), language);
            assert_eq!(code.parse::<Language>().unwrap(), language);
            let unlisted = matches!(language, Language::Japanese | Language::Other);
            assert_eq!(language.function_words().count() == 0, unlisted, "{language}");
        }
        assert_eq!(" zh-CN ".parse::<Language>().unwrap(), Language::Chinese);
        assert!("Klingon".parse::<Language>().unwrap_err().to_string().contains("german"));
    }
}
