//! From the bytes of one file to its text and verdict.

use std::panic::catch_unwind;

use crate::file::{Index, Pdf};
use crate::layout::{self, is_unspaced};
use crate::limits::{Budget, Limit, MAX_FILE_BYTES};
use crate::page::{Interpreter, Page};
use crate::verdict::{Extraction, Fault, Verdict};
use crate::{garble, title};

/// A file is partly read once this share of its text is garbled.
const SOME_GARBLED: f32 = 0.05;
/// And garbled past this share.
const MOSTLY_GARBLED: f32 = 0.5;
/// A file is partly read once this share of its pages are bare pictures; fewer are full-page figures.
const SOME_PICTURES: f32 = 0.25;
/// And scanned from this share on; the rest is a library's cover sheet.
const MOSTLY_PICTURES: f32 = 0.8;

/// Reads one PDF. It never fails or panics: whatever goes wrong is in the [`Verdict`].
pub fn extract(bytes: &[u8]) -> Extraction {
    if bytes.len() > MAX_FILE_BYTES {
        return Fault::from(Limit::FileBytes).into();
    }
    let attempt = |index| {
        // A bug in a parser must cost only this file.
        let outcome = catch_unwind(|| read(bytes, index)).unwrap_or(Err(Fault::Corrupt));
        outcome.unwrap_or_else(|fault| (matches!(fault, Fault::Corrupt), fault.into()))
    };
    let (is_damaged, first) = attempt(Index::AsWritten);
    if !is_damaged {
        return first;
    }
    // The objects may all be there, only not where the file's index says.
    let (is_still_damaged, second) = attempt(Index::Rebuilt);
    let is_better =
        second.text.len() > first.text.len() || !is_still_damaged && second.verdict.is_usable();
    if is_better { second } else { first }
}

/// Whether the file seems damaged, and the result.
fn read(bytes: &[u8], index: Index) -> Result<(bool, Extraction), Fault> {
    let budget = Budget::new();
    let pdf = Pdf::open(bytes, index, &budget)?;
    let listed = pdf.pages()?;
    let is_tree_lost = listed.iter().all(Option::is_none);
    let dicts = if is_tree_lost { pdf.loose_pages() } else { listed };
    budget.check()?;
    if dicts.is_empty() {
        return Err(Fault::Corrupt);
    }
    let mut interpreter = Interpreter::new(&pdf);
    let pages = dicts
        .into_iter()
        .map(|dict| dict.map_or(Ok(Page::default()), |dict| interpreter.read_page(dict)));
    let mut pages = pages.collect::<Result<Vec<_>, _>>()?;
    let letters = &interpreter.letters;

    let pictures = adopt_scanned_text(&mut pages);
    let garbled = garble::remove(&mut pages, letters);
    let damaged = pages.iter().filter(|page| !page.is_whole).count();
    let (mut text, mut hidden) = (String::with_capacity(letters.len() * 5 / 4), String::new());
    for page in &pages {
        if !text.is_empty() && !text.ends_with("\n\n") {
            text.push('\n');
        }
        layout::write(&page.seen, letters, &mut text);
        layout::write(&page.unseen, letters, &mut hidden);
        layout::write(&page.absent, letters, &mut hidden);
    }

    let losses = Losses { pages: pages.len(), damaged, pictures, garbled, is_tree_lost };
    let extraction = match losses.fatal(text.is_empty()) {
        Some(fault) => fault.into(),
        None => {
            let stated = pdf.stated_title();
            let title = pages
                .iter()
                .take(2)
                .find_map(|page| title::find(&page.seen, letters, stated.as_deref()));
            let (verdict, detail) = match losses.partial() {
                Some(fault) => (Verdict::PartlyRead, fault.to_string()),
                None => (Verdict::Read, String::new()),
            };
            Extraction { verdict, text, title, detail, hidden_words: 0, pages: 0 }
        }
    };
    Ok((
        damaged > 0 || is_tree_lost,
        Extraction { hidden_words: count_words(&hidden), pages: pages.len(), ..extraction },
    ))
}

/// Makes the invisible layer of each scanned page its text, and counts the pages left as bare pictures.
///
/// A blank picture slipped into a typeset paper is no scan. So the picture must be detailed enough to show the
/// text, unless the page has nothing else on it and most of the document is like it.
fn adopt_scanned_text(pages: &mut [Page]) -> usize {
    let is_mostly_scanned =
        2 * pages.iter().filter(|page| page.scan.is_some()).count() > pages.len();
    let mut bare = 0;
    for page in pages {
        let Some(scan) = page.scan else { continue };
        if !page.unseen.is_empty() && (scan.is_detailed || is_mostly_scanned && !scan.has_stamp) {
            page.seen.splice(..0, page.unseen.drain(..));
        } else if scan.is_detailed || !scan.has_stamp {
            bare += 1;
        }
    }
    bare
}

struct Losses {
    pages: usize,
    damaged: usize,
    pictures: usize,
    /// A share of the text.
    garbled: f32,
    is_tree_lost: bool,
}

impl Losses {
    /// Why the file is of no use, if it is not.
    fn fatal(&self, has_no_text: bool) -> Option<Fault> {
        let is_garbled = self.garbled > MOSTLY_GARBLED;
        if self.damaged > 0 && has_no_text || is_garbled && 2 * self.damaged > self.pages {
            Some(Fault::DamagedPages(self.damaged, self.pages))
        } else if self.is_tree_lost && (has_no_text || is_garbled) {
            Some(Fault::Corrupt)
        } else if is_garbled {
            Some(self.undecodable())
        } else {
            self.pictures_from(MOSTLY_PICTURES).or(has_no_text.then_some(Fault::NoText))
        }
    }

    /// What the file lacks, if anything that matters.
    fn partial(&self) -> Option<Fault> {
        let damaged = (self.damaged > 0).then_some(Fault::DamagedPages(self.damaged, self.pages));
        let damaged = self.is_tree_lost.then_some(Fault::TreeLost).or(damaged);
        damaged
            .or((self.garbled >= SOME_GARBLED).then(|| self.undecodable()))
            .or(self.pictures_from(SOME_PICTURES))
    }

    fn pictures_from(&self, share: f32) -> Option<Fault> {
        (self.pictures as f32 >= share * self.pages as f32)
            .then_some(Fault::Pictures(self.pictures, self.pages))
    }

    fn undecodable(&self) -> Fault {
        Fault::Undecodable((100.0 * self.garbled).round() as usize)
    }
}

/// Runs of two letters or more. Chinese and Japanese words average two characters.
fn count_words(text: &str) -> usize {
    let spaced = text
        .split(|c: char| !c.is_alphabetic() || is_unspaced(c))
        .filter(|word| word.chars().nth(1).is_some());
    spaced.count() + text.matches(is_unspaced).count() / 2
}
