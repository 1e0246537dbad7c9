//! Optional content: layers that a viewer does not show when it opens the file (ISO 32000-1, 8.11).

use foldhash::HashSet;
use lopdf::{Dictionary, Object};

use crate::file::{Pdf, identity};

pub(super) struct Layers {
    switched_off: HashSet<usize>,
    /// How many marked-content sections are open.
    depth: usize,
    /// The depth of the outermost one that is hidden.
    hidden_from: Option<usize>,
}

impl Layers {
    pub(super) fn new(pdf: &Pdf) -> Self {
        Self { switched_off: switched_off(pdf).unwrap_or_default(), depth: 0, hidden_from: None }
    }

    /// Whether a layer, or a membership dictionary over several, is hidden.
    pub(super) fn is_off(&self, pdf: &Pdf, layer: Option<&Dictionary>) -> bool {
        let Some(layer) = layer else { return false };
        let mut are_off =
            groups(pdf, layer, b"OCGs").map(|group| self.switched_off.contains(&group)).peekable();
        match pdf.name(layer, b"P") {
            _ if are_off.peek().is_none() => self.switched_off.contains(&identity(layer)),
            Some(b"AllOn") => are_off.any(|is_off| is_off),
            Some(b"AllOff") => are_off.any(|is_off| !is_off),
            Some(b"AnyOff") => are_off.all(|is_off| !is_off),
            _ => are_off.all(|is_off| is_off),
        }
    }

    pub(super) fn begin_section(&mut self, is_off: bool) {
        self.depth += 1;
        self.hidden_from = self.hidden_from.or(is_off.then_some(self.depth));
    }

    pub(super) fn end_section(&mut self) {
        self.hidden_from.take_if(|depth| *depth == self.depth);
        self.depth = self.depth.saturating_sub(1);
    }

    pub(super) fn end_page(&mut self) {
        (self.depth, self.hidden_from) = (0, None);
    }

    pub(super) fn is_hiding(&self) -> bool {
        self.hidden_from.is_some()
    }
}

fn switched_off(pdf: &Pdf) -> Option<HashSet<usize>> {
    let properties = pdf.dict(pdf.catalog()?, b"OCProperties")?;
    let defaults = pdf.dict(properties, b"D")?;
    let mut off = HashSet::default();
    if pdf.name(defaults, b"BaseState") == Some(b"OFF") {
        off.extend(groups(pdf, properties, b"OCGs"));
        groups(pdf, defaults, b"ON").for_each(|group| _ = off.remove(&group));
    }
    off.extend(groups(pdf, defaults, b"OFF"));
    Some(off)
}

fn groups<'a>(pdf: &'a Pdf<'a>, dict: &'a Dictionary, key: &[u8]) -> impl Iterator<Item = usize> {
    pdf.list(dict, key)
        .iter()
        .filter_map(|group| pdf.resolve(group).map(Object::as_dict)?.ok())
        .map(identity)
}
