//! A PDF's objects, streams and pages, as lopdf parses them, within the document's budget.

mod load;
mod packed;
mod pages;
mod streams;
mod survey;

use lopdf::{Dictionary, Document, Object, Stream};

use crate::limits::Budget;
pub(crate) use load::Index;
use packed::PackedObjects;

/// An open, decrypted file. Its getters follow references, and give `None` for what is absent or ill-typed.
pub(crate) struct Pdf<'a> {
    document: Document,
    packed: PackedObjects,
    pub budget: &'a Budget,
}

impl Pdf<'_> {
    pub(crate) fn resolve<'a>(&'a self, mut object: &'a Object) -> Option<&'a Object> {
        // References to references are legal but rare; the bound ends a cycle of them.
        for _ in 0..8 {
            let Object::Reference(id) = object else { return Some(object) };
            object =
                self.packed.get(id.0, self.budget).or_else(|| self.document.objects.get(id))?;
        }
        None
    }

    pub(crate) fn get<'a>(&'a self, dict: &'a Dictionary, key: &[u8]) -> Option<&'a Object> {
        // `Dictionary::get` allocates an error for each absent key.
        self.resolve(dict.as_hashmap().get(key)?)
    }

    pub(crate) fn dict<'a>(&'a self, dict: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
        self.get(dict, key)?.as_dict().ok()
    }

    pub(crate) fn stream<'a>(&'a self, dict: &'a Dictionary, key: &[u8]) -> Option<&'a Stream> {
        self.get(dict, key)?.as_stream().ok()
    }

    pub(crate) fn name<'a>(&'a self, dict: &'a Dictionary, key: &[u8]) -> Option<&'a [u8]> {
        self.get(dict, key)?.as_name().ok()
    }

    pub(crate) fn number(&self, dict: &Dictionary, key: &[u8]) -> Option<f32> {
        self.get(dict, key)?.as_float().ok()
    }

    /// The items of an array, unresolved. A lone value is a list of one, as PDF often allows.
    pub(crate) fn list<'a>(&'a self, dict: &'a Dictionary, key: &[u8]) -> &'a [Object] {
        match self.get(dict, key) {
            // One long array may be shared by any number of fonts or pages, so each use is paid for.
            Some(Object::Array(items)) if self.budget.spend_operators(items.len()).is_ok() => items,
            None | Some(Object::Null | Object::Array(_)) => &[],
            Some(lone) => std::slice::from_ref(lone),
        }
    }

    /// The numbers of an array, with 0 for anything else in it.
    pub(crate) fn numbers(&self, items: &[Object]) -> Vec<f32> {
        items
            .iter()
            .map(|item| self.resolve(item).and_then(|item| item.as_float().ok()).unwrap_or(0.0))
            .collect()
    }

    /// An array of exactly `N` numbers, such as a box or a matrix.
    pub(crate) fn array<const N: usize>(&self, dict: &Dictionary, key: &[u8]) -> Option<[f32; N]> {
        self.numbers(self.list(dict, key)).try_into().ok()
    }

    pub(crate) fn catalog(&self) -> Option<&Dictionary> {
        self.dict(&self.document.trailer, b"Root")
    }

    /// The title in the file's properties.
    pub(crate) fn stated_title(&self) -> Option<String> {
        lopdf::decode_text_string(self.get(self.dict(&self.document.trailer, b"Info")?, b"Title")?)
            .ok()
    }
}

/// Tells one object of an open file from all others, whether or not it has a number.
pub(crate) fn identity<T>(object: &T) -> usize {
    std::ptr::from_ref(object).addr()
}
