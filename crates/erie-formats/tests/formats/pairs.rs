//! Tables of pairs that say more than a pair, or name someone who has left.

use erie_formats::{read_conference, read_conference_for_repair, read_known_pairs, read_pairs};

use crate::{assert_fails, folder_of, named, put, read_with};

#[test]
fn a_list_of_changes_is_no_assignment() {
    let conference = read_with(&[("notes.txt", "")]).unwrap().conference;
    for text in [
        "paper,reviewer,change\n1,ann,remove\n",
        "paper,action,email\n1,primaryreview,zoë\n1,clearreview,ann\n",
    ] {
        let folder = folder_of(&[("a.csv", text)]);
        let path = folder.path().join("a.csv");
        assert_fails(read_pairs(&path, conference.roster()), &["list of changes"]);
        assert_fails(read_known_pairs(&path, conference.roster()), &["list of changes"]);
        assert_fails(read_with(&[("fixed.csv", text)]), &["list of changes"]);
    }
    assert!(read_with(&[("fixed.csv", "paper,action,email\n1,primaryreview,ann\n")]).is_ok());
}

#[test]
fn no_column_of_conflicts_is_dropped() {
    let bids = "paper,reviewer,preference,conflict\n1,ann,,conflict\n2,ann,5,1\n3,ann,5,no\n";
    let conference = read_with(&[("bids.csv", bids)]).unwrap().conference;
    assert_eq!(named(&conference, &conference.conflicts), ["1/ann", "2/ann"]);
    for name in ["conflicts.csv", "fixed.csv"] {
        let wide = read_with(&[(name, "paper,reviewer,reviewer 2\n1,ann,zoë\n")]);
        assert_fails(wide, &["reviewer 2", "row of its own"]);
    }
}

#[test]
fn a_drop_out_has_no_minimum() {
    let read = read_with(&[("reviewers.csv", "id,min_load,max_load\nann,2,0\n")]).unwrap();
    assert_eq!(read.conference.reviewers()[0].min_load, Some(0));
}

#[test]
fn a_repair_skips_the_rows_of_those_who_left_and_no_others() {
    let folder = folder_of(&[
        ("submissions.csv", "id\n1\n"),
        ("reviewers.csv", "id\nann\nbo\n"),
        ("authors.csv", "paper,name\n2,Ivo Brandt\n"),
        ("conflicts.csv", "paper,reviewer\n2,ann\n1,bo\n"),
        ("bids.csv", "paper,reviewer,bid\n1,Tom,yes\n"),
        ("scores.csv", "paper,reviewer,score\n1,tom,1\n1,ann,1\n"),
        ("done.csv", "paper,reviewer\n1,tom\n"),
        ("earlier.csv", "paper,reviewer\n1,tom\n2,bo\n"),
    ]);
    let earlier = folder.path().join("earlier.csv");
    assert_fails(read_conference(&folder), &["no paper \"2\""]);
    let read = read_conference_for_repair(&folder, &earlier).unwrap();
    assert_eq!(named(&read.conference, &read.conference.conflicts), ["1/bo"]);
    let [note] = &read.notes[..] else { panic!("{:?}", read.notes) };
    assert!(["paper 2", "reviewer tom", "no longer count: 1"].iter().all(|it| note.contains(it)));
    put(folder.path(), "conflicts.csv", "paper,reviewer\n1,an\n");
    assert_fails(read_conference_for_repair(&folder, &earlier), &["no reviewer \"an\""]);
}
