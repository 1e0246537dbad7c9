//! Scores as tables and as matrices.

use erie_core::{Pair, Roster, Scores};
use erie_formats::{read_conference, read_scores, write_scores};
use proptest::prelude::*;

use crate::{assert_fails, folder_of, read_with, seeded};

fn values(scores: &Scores) -> Vec<f32> {
    let row =
        |paper| (0..scores.reviewers()).map(move |reviewer| scores.get(Pair::new(paper, reviewer)));
    (0..scores.papers()).flat_map(row).collect()
}

fn npy(kind: &str, by_column: &str, shape: &str, numbers: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let header =
        format!("{{'descr': '{kind}', 'fortran_order': {by_column}, 'shape': {shape}, }}\n");
    let mut bytes = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    bytes.extend(numbers);
    bytes
}

#[test]
fn an_absent_pair_scores_nothing() {
    for (rows, expected) in [
        ("3;ann;-0,5\n3;ann;-0,5\n", [0.0, 0.0, 0.0, 0.0, -0.5, 0.0]),
        ("3;ann;1\n1;zoë;2\n2;ann;3\n2;zoë;4\n", [0.0, 2.0, 3.0, 4.0, 1.0, 0.0]),
    ] {
        let read = read_with(&[("scores.csv", format!("paper;reviewer;score\n{rows}"))]).unwrap();
        assert_eq!(values(&read.conference.scores.unwrap()), expected);
    }
}

#[test]
fn a_bad_score_is_located() {
    for (rows, words) in [
        ("1,ann,1\n1,ann,2\n", ["row 3", "in row 2"]),
        ("1,ann,1\n2,ann,1\n3,ann,1\n2,ann,2\n", ["row 5", "in row 3"]),
        ("1,ann,NaN\n", ["row 2", "finite"]),
        ("1,ann,0,5\n", ["row 2", "beyond the last column"]),
        ("", ["scores.csv", "no scores"]),
    ] {
        assert_fails(read_with(&[("scores.csv", format!("paper,reviewer,score\n{rows}"))]), &words);
    }
}

#[test]
fn scores_alone_name_the_papers_and_reviewers() {
    let folder = folder_of(&[("scores.csv", "paper,reviewer,score\nb,y,1\na,y,2\nb,x,3\n")]);
    let conference = read_conference(&folder).unwrap().conference;
    assert_eq!(conference.roster().papers(), ["b", "a"]);
    assert_eq!(values(&conference.scores.unwrap()), [1.0, 3.0, 2.0, 0.0]);
}

#[test]
fn matrices_of_any_type_and_order_read_alike() {
    let (by_row, by_column) = ([1i8, -2, 3, 4, 5, 6], [1i8, 3, 5, -2, 4, 6]);
    for matrix in [
        npy("<f4", "False", "(3, 2)", by_row.map(f32::from).map(f32::to_le_bytes).concat()),
        npy(">f8", "False", "(3, 2)", by_row.map(f64::from).map(f64::to_be_bytes).concat()),
        npy("<i8", "True", "(3, 2)", by_column.map(i64::from).map(i64::to_le_bytes).concat()),
        npy("|i1", "True", "(3, 2)", by_column.map(i8::cast_unsigned)),
    ] {
        let scores = read_with(&[("scores.npy", matrix)]).unwrap().conference.scores.unwrap();
        assert_eq!(values(&scores), by_row.map(f32::from));
    }
}

#[test]
fn a_large_matrix_by_column_is_transposed_across_bands() {
    let (papers, reviewers) = (2100, 131);
    let number = |paper: usize, reviewer: usize| (paper * 7 + reviewer * 3) as u8;
    let numbers =
        (0..reviewers).flat_map(|reviewer| (0..papers).map(move |paper| number(paper, reviewer)));
    let folder = folder_of(&[("m.npy", npy("|u1", "True", "(2100, 131)", numbers))]);
    let scores =
        read_scores(folder.path().join("m.npy"), &Roster::numbered(papers, reviewers)).unwrap();
    let expected =
        (0..papers * reviewers).map(|at| f32::from(number(at / reviewers, at % reviewers)));
    assert!(values(&scores).into_iter().eq(expected));
}

#[test]
fn a_bad_matrix_is_refused() {
    let nan = [0.0, 0.0, 0.0, f32::NAN, 0.0, 0.0].map(f32::to_le_bytes).concat();
    for (matrix, words) in [
        (npy("|u1", "False", "(2, 3)", [0; 6]), ["[2, 3]", "3 papers"]),
        (npy("|u1", "False", "(3, 2)", [0; 5]), ["scores.npy", "cut short"]),
        (npy("|O", "False", "(3, 2)", []), ["|O", "float32"]),
        (npy("<f4", "False", "(3, 2)", nan), ["row 2", "zoë"]),
        (b"paper,reviewer".to_vec(), ["scores.npy", "numpy.save"]),
    ] {
        assert_fails(read_with(&[("scores.npy", matrix)]), &words);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn written_scores_read_back_exactly(numbers in prop::collection::vec(-1e30f32..1e30, 6)) {
        let roster = Roster::new(["=a", "b,\"c\"", "-1"], ["'@x", "y;z"]).unwrap();
        let folder = tempfile::tempdir().unwrap();
        for name in ["new/scores.csv", "scores.NPY"] {
            let path = folder.path().join(name);
            write_scores(&path, &roster, &Scores::dense(3, 2, numbers.clone()).unwrap()).unwrap();
            prop_assert_eq!(&values(&read_scores(&path, &roster).unwrap()), &numbers);
        }
    }
}
