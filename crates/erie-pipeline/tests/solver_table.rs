//! The table of solver against rule in the manual says what the solvers say.

use erie_core::RuleKind;
use erie_pipeline::{Settings, SolverName};

#[test]
fn the_manual_agrees_with_what_each_solver_honours() {
    let mut table = String::from("| Rule |");
    SolverName::ALL.iter().for_each(|name| table += &format!(" `{name}` |"));
    table += &format!("\n|{}\n", "---|".repeat(SolverName::ALL.len() + 1));
    for kind in RuleKind::ALL {
        let words = kind.to_string();
        table += &format!("| {}{} |", words[..1].to_uppercase(), &words[1..]);
        for name in SolverName::ALL {
            let solver = name.build(&Settings::default()).unwrap();
            table += if solver.honours().contains(kind) { " yes |" } else { " no |" };
        }
        table += "\n";
    }
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/solvers.md");
    let manual = std::fs::read_to_string(manual).unwrap().replace('\r', "");
    assert!(manual.contains(&format!("{table}\n")), "docs/solvers.md should hold:\n{table}");
}
