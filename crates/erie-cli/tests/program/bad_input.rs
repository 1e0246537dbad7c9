use crate::desk::{Desk, assert_mentions};

#[test]
fn bad_input_names_its_place_and_leaves_earlier_output_whole() {
    let cases = [
        ("conflicts.csv", "paper,reviewer\np,a\np,zed\n", ["row 3", "zed"]),
        ("submissions.csv", "id\np\nq\np\n", ["row 4", "\"p\""]),
        ("scores.csv", "paper,reviewer,score\np,a,NaN\n", ["row 2", "NaN"]),
        ("fixed.csv", "paper,reviewer\nq,b\n", ["row 2", "conflict"]),
        ("reviewers.csv", "id,min_load,max_load\na,0,1\nb,2,1\n", ["row 3", "minimum"]),
        ("erie.toml", "seed = 1\nreveiws = 2\n", ["line 2", "did you mean `reviews`"]),
        ("erie.toml", "model = \"lsa\"\n", ["line 1", "lsi"]),
        ("erie.toml", "[weights]\nbids = -1\n", ["weights.bids", "-1"]),
        ("conflict.csv", "paper,reviewer\np,b\n", ["rename", "conflicts"]),
    ];
    for (file, content, words) in cases {
        let desk = Desk::with_scores();
        desk.write("conf/conflicts.csv", "paper,reviewer\nq,b\n");
        desk.erie(0, "assign conf --out out");
        let before = desk.read("out/assignment.csv");
        desk.write(&format!("conf/{file}"), content);
        let printed = desk.erie(2, "assign conf --out out");
        assert_mentions(&printed, &[file, words[0], words[1]]);
        assert_eq!(desk.read("out/assignment.csv"), before);
    }
}

#[test]
fn a_conference_with_nothing_to_match_by_is_refused() {
    let desk = Desk::with_scores();
    std::fs::remove_file(desk.path("conf/scores.csv")).unwrap();
    assert_mentions(&desk.erie(2, "assign conf --out out"), &["nothing to match by"]);
    assert_mentions(&desk.erie(2, "assign nowhere --out out"), &["nowhere"]);
}

#[test]
fn an_id_cannot_steer_the_terminal() {
    let desk = Desk::with_scores();
    desk.write("conf/conflicts.csv", "paper,reviewer\np,\u{1b}[2J\n");
    assert!(!desk.erie(2, "assign conf --out out").contains('\u{1b}'));
}

#[test]
fn scores_do_not_replace_another_input() {
    let desk = Desk::with_scores();
    let before = desk.read("conf/reviewers.csv");
    desk.erie(2, "score conf --out conf/reviewers.csv");
    assert_eq!(desk.read("conf/reviewers.csv"), before);
}
