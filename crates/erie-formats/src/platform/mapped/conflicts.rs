//! Conflicts as a list of pairs, or as a matrix with papers on one side and reviewers on the other.

use erie_core::Pair;

use super::subject;
use crate::columns::{PAPER, REVIEWER};
use crate::ids::{Lookup, PairLookup};
use crate::input::Input;
use crate::platform::intake::Links;
use crate::platform::mapping::{Mapping, Side};
use crate::platform::matcher::Matcher;
use crate::platform::source::Source;
use crate::table::matrix::Matrix;
use crate::table::{Cell, Column};
use crate::{Fault, FormatError};

pub(super) fn read(
    source: &Source,
    mapping: &Mapping,
    matcher: &Matcher,
    links: &mut Links,
) -> Result<(), FormatError> {
    let section = &mapping.conflicts;
    let Some(item) = mapping.file(section, source, |key| subject(key) == Some("conflicts"))? else {
        let remedy =
            "name its `file` under [conflicts] in mapping.toml, or add an empty conflicts.csv";
        return Err(source.missing("list or matrix of conflicts", remedy));
    };
    let columns = mapping.columns(section, [PAPER, REVIEWER, Column::optional("conflict")])?;
    if section.rows.is_none() {
        match source.table(item, columns) {
            // Only a plain "no" clears a listed pair: any other word is the kind of conflict.
            Ok(table) => {
                return matcher.each(&table, |pair, [.., kind]| {
                    if kind.is_empty() || kind.flag() != Ok(false) {
                        links.conflict(pair, if kind.flag().is_ok() { "" } else { kind });
                    }
                });
            }
            Err(error)
                if section.names_columns()
                    || !matches!(error.fault(), Some(Fault::MissingColumn { .. })) =>
            {
                return Err(error);
            }
            Err(_) => {}
        }
    }
    read_matrix(source.read(item)?, section.rows, &matcher.lookup, links)
}

fn read_matrix(
    input: Input,
    rows: Option<Side>,
    lookup: &PairLookup,
    links: &mut Links,
) -> Result<(), FormatError> {
    let path = input.path.clone();
    let (papers, reviewers) = (&lookup.papers, &lookup.reviewers);
    let matrix = Matrix::parse(input, |id| {
        rows != Some(Side::Papers) && papers.get(id).is_some()
            || rows != Some(Side::Reviewers) && reviewers.get(id).is_some()
    })?;
    let known = |down: &Lookup, across: &Lookup| {
        matrix.rows().filter(|(_, id, _)| down.get(id).is_some()).count()
            + matrix.column_ids().filter(|id| across.get(id).is_some()).count()
    };
    let by_paper = match (rows, known(papers, reviewers), known(reviewers, papers)) {
        (Some(side), ..) => side == Side::Papers,
        (None, this, that) if this != that => this > that,
        _ => {
            let what = "sign of whether the matrix's rows are papers or reviewers";
            let remedy = "set `rows = \"papers\"` or `rows = \"reviewers\"` under [conflicts] in mapping.toml";
            return Err(Fault::Missing { what, remedy }.in_file(&path));
        }
    };
    let across = if by_paper { reviewers } else { papers };
    let pair = |row: &Cell, column: &str| -> Result<Pair, Fault> {
        if by_paper { lookup.find(row, column) } else { lookup.find(column, row) }
    };
    for (number, id, cells) in matrix.rows() {
        for cell in &cells {
            // Under an id, any word is a kind of conflict. Elsewhere it is a title or a name, but a tick is a slip.
            let (ticked, is_id) = (cell.flag(), across.get(cell.column).is_some());
            if ticked == Ok(true) || ticked.is_err() && is_id {
                let pair = pair(&id, cell.column).map_err(|fault| fault.in_row(&path, number))?;
                links.conflict(pair, if ticked.is_ok() { "" } else { cell });
            }
        }
    }
    Ok(())
}
