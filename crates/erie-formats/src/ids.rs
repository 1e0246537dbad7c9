//! Ids as they come back from spreadsheets and file systems.

use std::borrow::Cow;
use std::sync::OnceLock;

use erie_core::{InputError, Pair, Roster};
use foldhash::{HashMap, HashSet};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

use crate::Fault;
use crate::error::excerpt;
use crate::leavers::Leavers;

/// Finds an id's position: by its exact spelling or, if that leaves no doubt, by its [`loose`] one.
pub(crate) struct Lookup<'a> {
    kind: &'static str,
    ids: &'a [String],
    exact: HashMap<&'a str, usize>,
    loose: OnceLock<HashMap<String, Option<usize>>>,
}

impl<'a> Lookup<'a> {
    pub(crate) fn new(kind: &'static str, ids: &'a [String]) -> Self {
        let exact = ids.iter().map(String::as_str).zip(0..).collect();
        Self { kind, ids, exact, loose: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn get(&self, id: &str) -> Option<usize> {
        self.exact.get(id).copied().or_else(|| self.get_loosely(id))
    }

    /// The position of the only id that is loosely `id`.
    pub(crate) fn get_loosely(&self, id: &str) -> Option<usize> {
        let positions = self.loose.get_or_init(|| {
            let mut positions = HashMap::default();
            for (at, id) in self.ids.iter().enumerate() {
                positions.entry(loose(id)).and_modify(|shared| *shared = None).or_insert(Some(at));
            }
            positions
        });
        *positions.get(&loose(id))?
    }

    #[cfg(feature = "platforms")]
    #[inline]
    pub(crate) fn find(&self, id: &str) -> Result<usize, Fault> {
        self.get(id).ok_or_else(|| self.unknown(id))
    }

    /// The position of an id that must be known, or nothing for one of the `leavers`.
    #[inline]
    pub(crate) fn find_remaining(
        &self,
        id: &str,
        leavers: Option<&Leavers>,
    ) -> Result<Option<usize>, Fault> {
        let is_ambiguous = || self.loose.get().is_some_and(|known| known.contains_key(&loose(id)));
        match self.get(id) {
            Some(at) => Ok(Some(at)),
            None if !is_ambiguous() && leavers.is_some_and(|them| them.excuse(self.kind, id)) => {
                Ok(None)
            }
            None => Err(self.unknown(id)),
        }
    }

    #[cold]
    fn unknown(&self, id: &str) -> Fault {
        let (kind, id) = (self.kind, excerpt(id));
        // Among short or numbered ids, everything is one slip from something else.
        let mut near = self.ids.iter().filter(|known| strsim::osa_distance(known, &id) <= 1);
        match (near.next(), near.next()) {
            (Some(nearest), None) if id.len() > 4 => {
                Fault::MisspeltId { kind, id, nearest: nearest.clone() }
            }
            _ => InputError::UnknownId { kind, id }.into(),
        }
    }

    /// The position of the id that a file is named for.
    pub(crate) fn get_file(&self, stem: &str) -> Option<usize> {
        self.get(&id_of_file(stem)).or_else(|| self.get(stem))
    }
}

/// The lookups for both sides of a roster.
pub(crate) struct PairLookup<'a> {
    pub(crate) roster: &'a Roster,
    pub(crate) papers: Lookup<'a>,
    pub(crate) reviewers: Lookup<'a>,
    pub(crate) leavers: Option<&'a Leavers>,
}

impl<'a> PairLookup<'a> {
    pub(crate) fn new(roster: &'a Roster) -> Self {
        let papers = Lookup::new("paper", roster.papers());
        Self {
            roster,
            papers,
            reviewers: Lookup::new("reviewer", roster.reviewers()),
            leavers: None,
        }
    }

    pub(crate) fn get(&self, paper: &str, reviewer: &str) -> Option<Pair> {
        Some(Pair::new(self.papers.get(paper)?, self.reviewers.get(reviewer)?))
    }

    #[cfg(feature = "platforms")]
    #[inline]
    pub(crate) fn find(&self, paper: &str, reviewer: &str) -> Result<Pair, Fault> {
        Ok(Pair::new(self.papers.find(paper)?, self.reviewers.find(reviewer)?))
    }

    /// The pair, or nothing if its paper or reviewer is among the leavers.
    #[inline]
    pub(crate) fn find_remaining(
        &self,
        paper: &str,
        reviewer: &str,
    ) -> Result<Option<Pair>, Fault> {
        let paper = self.papers.find_remaining(paper, self.leavers)?;
        let reviewer = self.reviewers.find_remaining(reviewer, self.leavers)?;
        Ok(paper.zip(reviewer).map(|(paper, reviewer)| Pair::new(paper, reviewer)))
    }

    /// The paper's and the reviewer's id, for a message.
    pub(crate) fn ids(&self, pair: Pair) -> (String, String) {
        (self.roster.paper(pair.paper).to_owned(), self.roster.reviewer(pair.reviewer).to_owned())
    }
}

/// What survives of an id when people and spreadsheets retype it: not case, accents' form or padding zeros.
pub(crate) fn loose(id: &str) -> String {
    let id = id.trim().nfkc().collect::<String>().to_lowercase();
    let id = without_exponent(&id).unwrap_or(id);
    match whole_number(&id) {
        Some(digits) => format!("0{}", digits.trim_start_matches('0')),
        None => id,
    }
}

/// The digits of `1.2e+01`. A spreadsheet's `1.57e+09` has lost some, and must not match anything.
fn without_exponent(id: &str) -> Option<String> {
    let (mantissa, exponent) = id.split_once("e+")?;
    let (first, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (whole, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
    rest.bytes().all(|digit| digit == b'0').then(|| format!("{first}{whole}"))
}

/// The digits of `12`, `12.0` or `12,00`.
pub(crate) fn whole_number(id: &str) -> Option<&str> {
    let (digits, fraction) = id.split_once(['.', ',']).unwrap_or((id, "0"));
    let whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (whole && matches!(fraction, "0" | "00")).then_some(digits)
}

/// Turns `12.0` back into `12`, unless the ids are of a series such as `1.0`, `1.1`, or would then collide.
pub(crate) fn mend_numbers(mut ids: Vec<&mut String>) {
    let is_decimal = |id: &str| id.contains('.') && id.parse::<f64>().is_ok();
    if ids.iter().any(|id| is_decimal(id) && whole_number(id).is_none()) {
        return;
    }
    let mended: HashSet<&str> = ids.iter().map(|id| whole_number(id).unwrap_or(id)).collect();
    if mended.len() == ids.len() {
        for id in &mut ids {
            id.truncate(whole_number(id).map_or(id.len(), str::len));
        }
    }
}

/// A file name for an id, to which an extension may be added. [`id_of_file`] undoes it.
///
/// Whatever could leave the folder, hide the file or upset Windows is percent-encoded:
///
/// ```
/// assert_eq!(erie_formats::file_name("~Mira_Okafor1"), "~Mira_Okafor1");
/// assert_eq!(erie_formats::file_name("../a"), "%2E.%2Fa");
/// ```
pub fn file_name(id: &str) -> String {
    const UNSAFE: &AsciiSet = &CONTROLS
        .add(b'%')
        .add(b'/')
        .add(b'\\')
        .add(b':')
        .add(b'*')
        .add(b'?')
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'|')
        .add(b'$');
    let mut name = utf8_percent_encode(id, UNSAFE).to_string();
    if name.ends_with(['.', ' ']) {
        let last = name.len() - 1;
        name.replace_range(last.., &format!("%{:02X}", name.as_bytes()[last]));
    }
    if name.starts_with(['.', ' ']) || is_windows_device(&name) {
        name.replace_range(..1, &format!("%{:02X}", name.as_bytes()[0]));
    }
    name
}

/// The id that [`file_name`] turned into `stem`, a file's name without its extension.
pub fn id_of_file(stem: &str) -> Cow<'_, str> {
    percent_decode_str(stem).decode_utf8().unwrap_or(Cow::Borrowed(stem))
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}
