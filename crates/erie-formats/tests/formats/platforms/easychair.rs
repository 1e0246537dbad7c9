use erie_formats::Platform::EasyChair;
use erie_formats::{Export, Import};

use super::Chair;
use crate::named;

const DATA: [(&str, &str); 5] = [
    (
        "submission.csv",
        "#,title,decision,abstract,deleted?\n1,Fog,,\"a\nb\",no\n2,Rain,,,no\n3,Hail,,,yes\n4,Snow,desk reject,,no\n",
    ),
    (
        "committee.csv",
        "#,person #,first name,last name,email,role\n1,20,Ann,Oak,ann@x.org,PC member\n2,1,Bo,Elm,bo@x.org,PC member\n",
    ),
    ("author.csv", "submission #,first name,last name,email,person #\n1,Bo,Elm,other@x.org,1\n"),
    ("bidding.csv", "member #,member name,submission #,bid\n1,Ann Oak,1,yes\n2,Bo Elm,3,maybe\n"),
    ("assignment.csv", "member #,member name,submission #\n2,Misspelt,2\n"),
];

const ASSIGNMENT: [(&str, &str); 3] = [
    (
        "b/reviewer.csv",
        "7,\"Bo Elm\",Bo@x.org,pc\n1,\"Cy Ash\",cy@x.org,pc\n9,\"Ann Oak\",ann@x.org,pc\n",
    ),
    ("b/conflict.csv", "1,2\n"),
    ("b/reviewer_topic.csv", "7,\"Radio, Mobile\"\n"),
];

#[test]
fn authors_join_on_the_person_number_and_bids_on_the_member_number() {
    let chair = Chair::with(&DATA);
    chair.import(Import::new(EasyChair)).unwrap();
    let conference = chair.conference();
    assert_eq!(conference.roster().papers(), ["1", "2"]);
    assert_eq!(named(&conference, &conference.conflicts), ["1/2"]);
    assert_eq!(
        named(&conference, &conference.bids.iter().map(|&(pair, _)| pair).collect()),
        ["1/1"]
    );
    assert_eq!(named(&conference, &conference.fixed), ["2/2"]);
}

#[test]
fn the_assignment_download_alone_is_enough() {
    let chair = Chair::with(&ASSIGNMENT);
    chair.import(Import::new(EasyChair)).unwrap();
    let conference = chair.conference();
    assert_eq!(named(&conference, &conference.conflicts), ["2/1"]);
    assert_eq!(conference.reviewers()[0].topics, ["Radio, Mobile"]);
}

#[test]
fn with_both_downloads_the_upload_has_the_assignment_numbers_first() {
    let chair = Chair::with(&[&DATA[..], &ASSIGNMENT].concat());
    chair.import(Import::new(EasyChair).reassign(true)).unwrap();
    let conference = chair.conference();
    assert_eq!(named(&conference, &conference.conflicts), ["1/7", "2/1"]);
    let (upload, exported) = chair.export(Export::new(EasyChair), "2,9\n").unwrap();
    assert_eq!((&*upload, exported.to_remove_by_hand), ("9,2\n", vec![("2".into(), "7".into())]));
}
