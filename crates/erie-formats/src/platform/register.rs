//! Papers and reviewers that are pieced together from several files.

use erie_core::{Document, Reviewer, Submission};
use foldhash::HashMap;

use crate::ids::whole_number;

/// Items in the order in which their ids first appear.
pub(super) struct Register<T> {
    pub(super) items: Vec<T>,
    positions: HashMap<String, usize>,
    make: fn(&str) -> T,
}

impl Register<Submission> {
    pub(super) fn papers() -> Self {
        Self::new(|id| Document::new(id).into())
    }
}

impl Register<Reviewer> {
    pub(super) fn reviewers() -> Self {
        Self::new(|id| Reviewer::new(id))
    }
}

impl<T> Register<T> {
    fn new(make: fn(&str) -> T) -> Self {
        Self { items: Vec::new(), positions: HashMap::default(), make }
    }

    /// The position of an id that has appeared.
    pub(super) fn find(&self, id: &str) -> Option<usize> {
        self.positions.get(id).or_else(|| self.positions.get(&spelling(id))).copied()
    }

    /// The position of an id, which is added if it is new.
    pub(super) fn position(&mut self, id: &str) -> usize {
        self.find(id).unwrap_or_else(|| {
            let id = spelling(id);
            self.items.push((self.make)(&id));
            self.positions.insert(id, self.items.len() - 1);
            self.items.len() - 1
        })
    }

    pub(super) fn entry(&mut self, id: &str) -> &mut T {
        let at = self.position(id);
        &mut self.items[at]
    }

    pub(super) fn get(&mut self, id: &str) -> Option<&mut T> {
        self.find(id).map(|at| &mut self.items[at])
    }
}

/// An id as the platform spells it: an address in lower case, a number without a spreadsheet's `.0`.
fn spelling(id: &str) -> String {
    if id.contains('@') { id.to_lowercase() } else { whole_number(id).unwrap_or(id).into() }
}

/// Adds the `items` that `list` lacks.
pub(super) fn merge(list: &mut Vec<String>, items: impl IntoIterator<Item = impl Into<String>>) {
    for item in items.into_iter().map(Into::into) {
        if !item.is_empty() && !list.contains(&item) {
            list.push(item);
        }
    }
}
