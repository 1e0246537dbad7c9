//! The page tree (ISO 32000-1, 7.7.3).

use std::collections::BTreeMap;

use foldhash::HashSet;
use lopdf::{Dictionary, Object};

use super::streams::Decoded;
use super::{Pdf, identity};
use crate::geometry::Rect;
use crate::limits::{Limit, MAX_NESTING};

const LETTER: [f32; 4] = [0.0, 0.0, 612.0, 792.0];

impl Pdf<'_> {
    /// The pages in order, with `None` for each that the tree names and the file lacks.
    pub(crate) fn pages(&self) -> Result<Vec<Option<&Dictionary>>, Limit> {
        let root = self.catalog().and_then(|catalog| self.dict(catalog, b"Pages"));
        let mut pending = vec![(root, 0)];
        let mut seen = HashSet::default();
        let mut pages = Vec::new();
        while let Some((node, depth)) = pending.pop() {
            match node {
                _ if depth > MAX_NESTING => return Err(Limit::Nesting),
                Some(node) if !seen.insert(identity(node)) => {}
                Some(node) if node.has(b"Kids") => {
                    let kids = self.list(node, b"Kids");
                    self.budget.spend_values(kids.len())?;
                    pending.extend(
                        kids.iter().rev().map(|kid| (self.resolve(kid).and_then(dict), depth + 1)),
                    );
                }
                page => pages.push(page),
            }
        }
        Ok(pages)
    }

    /// Every object that calls itself a page, in the order of their numbers, for when the tree is lost.
    pub(crate) fn loose_pages(&self) -> Vec<Option<&Dictionary>> {
        let unpacked = self.document.objects.iter().map(|(id, object)| (id.0, object));
        let packed = self
            .packed
            .numbers()
            .filter_map(|number| Some((number, self.packed.get(number, self.budget)?)));
        let objects: BTreeMap<_, _> = unpacked.chain(packed).collect();
        objects
            .into_values()
            .filter_map(dict)
            .filter(|dict| dict.has_type(b"Page"))
            .map(Some)
            .collect()
    }

    /// The nearest of a page and its ancestors that has `key`.
    pub(crate) fn owner_of<'a>(
        &'a self,
        page: &'a Dictionary,
        key: &[u8],
    ) -> Option<&'a Dictionary> {
        let ancestors = std::iter::successors(Some(page), |node| self.dict(node, b"Parent"));
        ancestors.take(MAX_NESTING + 1).find(|node| self.get(node, key).is_some())
    }

    /// The part of a page that a viewer shows.
    pub(crate) fn visible_box(&self, page: &Dictionary) -> Rect {
        let boxed = |key| {
            Some(Rect::from_corners(self.array(self.owner_of(page, key)?, key)?))
                .filter(|rect| rect.area() > 0.0)
        };
        let media = boxed(b"MediaBox").unwrap_or(Rect::from_corners(LETTER));
        boxed(b"CropBox")
            .map(|crop| crop.intersect(media))
            .filter(|rect| rect.area() > 0.0)
            .unwrap_or(media)
    }

    /// A page's content streams, joined.
    pub(crate) fn content(&self, page: &Dictionary) -> Decoded {
        let is_dangling = page.has(b"Contents") && self.get(page, b"Contents").is_none();
        let mut content = Decoded { bytes: Vec::new(), is_whole: !is_dangling };
        for part in self.list(page, b"Contents") {
            let part = self.resolve(part).and_then(|part| self.decode(part.as_stream().ok()?));
            content.is_whole &= part.as_ref().is_some_and(|part| part.is_whole);
            match part {
                Some(part) if content.bytes.is_empty() => content.bytes = part.bytes,
                Some(part) => {
                    content.bytes.push(b'\n');
                    content.bytes.extend(part.bytes);
                }
                None => {}
            }
        }
        content
    }
}

fn dict(object: &Object) -> Option<&Dictionary> {
    object.as_dict().ok()
}
