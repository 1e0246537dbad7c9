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
}
