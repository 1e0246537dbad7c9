//! Excel 2003's XML workbooks, which CMT exports under the extension `.xls`.

use roxmltree::{Document, Node};

use super::Sheet;
use super::workbook::Grid;
use crate::Fault;

const FORMAT: &str = "an XML workbook";

pub(super) fn sheets(text: &str) -> Result<Vec<Sheet>, Fault> {
    let document = Document::parse(text).map_err(|cause| Fault::malformed(FORMAT, cause))?;
    let workbook = document.root_element();
    if workbook.tag_name().name() != "Workbook" {
        return Err(Fault::malformed(FORMAT, "it is another kind of XML"));
    }
    children(workbook, "Worksheet").map(sheet).collect()
}

fn sheet(worksheet: Node) -> Result<Sheet, Fault> {
    let mut grid = Grid::default();
    for (row, cells) in children(worksheet, "Table").flat_map(|table| placed(table, "Row")) {
        for (column, cell) in placed(cells, "Cell") {
            let parts = children(cell, "Data").flat_map(|data| data.descendants());
            let text = parts.filter(Node::is_text).filter_map(|part| part.text()).collect();
            grid.set(row, column, text)?;
        }
    }
    grid.into_sheet(attribute(worksheet, "Name").unwrap_or_default().to_owned())
}

/// Rows or cells with their places from 0: `Index` jumps ahead, and a merged cell covers more columns.
fn placed<'a>(parent: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = (usize, Node<'a, 'a>)> {
    children(parent, name).scan(0, |next: &mut usize, node| {
        let number = |name| attribute(node, name)?.parse::<usize>().ok();
        let place = number("Index").map_or(*next, |index| index.saturating_sub(1));
        *next = place.saturating_add(number("MergeAcross").unwrap_or(0)).saturating_add(1);
        Some((place, node))
    })
}

fn children<'a>(parent: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |node| node.tag_name().name() == name)
}

fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|found| found.value())
}
