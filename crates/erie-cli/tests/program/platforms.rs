//! From a platform's download to its upload.

use crate::desk::{Desk, assert_mentions};

#[test]
fn three_commands_lead_from_download_to_upload() {
    let desk = Desk::with_scores();
    desk.write(
        "down/c-data.json",
        r#"{"pid": 7, "title": "Fog", "status": "submitted", "topics": ["Radio"],
            "authors": [{"given_name": "Ann", "family_name": "Oakley", "email": "ann@example.org"}]}"#,
    );
    desk.write("down/c-pcinfo.csv", "email,topic: Radio\nann@example.org,2\nbo@example.net,1\n");
    assert_mentions(&desk.erie(0, "import HotCRP down --out made"), &["Papers", "erie assign"]);
    desk.erie(0, "assign made --reviews 1 --out out");
    desk.erie(0, "export hotcrp made out/assignment.csv --out up.csv");
    assert_eq!(desk.read("up.csv"), "paper,action,email,round\n7,primaryreview,bo@example.net,\n");

    // Nobody declared that Ann wrote the paper.
    desk.write("by-hand.csv", "paper,reviewer\n7,ann@example.org\n");
    let refusal = desk.erie(2, "export hotcrp made by-hand.csv --out up.csv");
    assert_mentions(&refusal, &["row 2", "in conflict"]);

    desk.write("undo.csv", "paper,action,email\n7,clearreview,bo@example.net\n");
    for files in ["undo.csv", "out/assignment.csv --previous undo.csv"] {
        let refusal = desk.erie(2, &format!("export hotcrp made {files} --out up.csv"));
        assert_mentions(&refusal, &["undo.csv", "list of changes"]);
    }
}

#[test]
fn a_repair_accepts_a_reviewer_whose_row_was_deleted() {
    let desk = Desk::with_scores();
    desk.write("left/reviewers.csv", "id\nann\n");
    desk.write("left/submissions.csv", "id\n1\n");
    desk.write("left/scores.csv", "paper,reviewer,score\n1,ann,0.5\n1,tom,1\n");
    desk.write("earlier.csv", "paper,reviewer\n1,tom\n");
    desk.erie(0, "repair left earlier.csv --reviews 1 --out mended");
    assert_mentions(&desk.read("mended/changes.csv"), &["1,tom,remove", "1,ann,add"]);
}
