use std::fs;

use erie_core::Bid;
use erie_formats::Platform::HotCrp;
use erie_formats::{Export, Import};

use super::Chair;
use crate::{assert_fails, named, put, zipped};

const PAPERS: &str = r#"[
 {"pid": 1, "title": "=Fog", "abstract": "We study", "status": "submitted", "topics": ["Routing"],
  "authors": [{"first": "Ivo", "last": "Brandt", "email": "ivo@x.org"}], "contacts": [{"email": "aide@x.org"}],
  "collaborators": "Lena Voss (Hill)\nAll (Bay)", "pc_conflicts": {"Ann@x.org": "pinned advisor"}},
 {"pid": 2, "title": "Rain", "status": "submitted", "pc_conflicts": {}},
 {"pid": 3, "title": "Hail", "status": "withdrawn", "pc_conflicts": {"ann@x.org": true}},
 {"pid": 4, "error": "not yours"}
]"#;

fn chair() -> Chair {
    let zip = zipped(&[
        ("c27-paper1.pdf", "%PDF"),
        ("../../c27-paper2.pdf", "%PDF"),
        ("c27-data.json", PAPERS),
    ]);
    let chair = Chair::with(&[
        (
            "c27-pcinfo.csv",
            "given_name,family_name,email,roles,tags,collaborators,topic: Routing,topic: Radio\n\
             Ann,Oak,ann@x.org,chair pc,heavy maxload#4,None,2,-1\nBo,Elm,bo@x.org,pc\nCy,Ash,cy@x.org,pc\n\
             Di,Fir,di@x.org,pc\nAd,Min,admin@x.org,sysadmin\n",
        ),
        (
            "c27-allprefs.csv",
            "paper,email,conflict,preference,topic_score\n2,ann@x.org,,-100\n2,bo@x.org,,7,3\n2,cy@x.org,,,9\n",
        ),
        (
            "c27-pcassignments.csv",
            "paper,action,email,round\n1,clearreview,#pc,any\n1,primaryreview,bo@x.org,R1\n1,secondaryreview,cy@x.org\n\
             2,metareview,di@x.org\n3,primaryreview,bo@x.org\n3,primaryreview,cy@x.org\n",
        ),
        ("c27-reviews.csv", "paper,review,email\n1,1A,bo@x.org\n3,3A,cy@x.org\n"),
    ]);
    put(chair.download.path(), "c27-data.zip", zip);
    chair
}

#[test]
fn the_download_becomes_a_folder() {
    let chair = chair();
    let imported = chair.import(Import::new(HotCrp)).unwrap();
    assert_eq!((imported.papers, imported.reviewers, imported.pdfs), (2, 4, 1));
    let conference = chair.conference();
    assert_eq!(named(&conference, &conference.conflicts), ["1/ann@x.org", "2/ann@x.org"]);
    assert_eq!(named(&conference, &conference.fixed), ["1/cy@x.org"]);
    assert_eq!(named(&conference, &conference.done), ["1/bo@x.org"]);
    let bids: Vec<Bid> = conference.bids.iter().map(|&(_, bid)| bid).collect();
    assert_eq!(bids, [Bid::Number(7.0), Bid::Refusal]);
    let (fog, ann) = (&conference.submissions()[0], &conference.reviewers()[0]);
    assert_eq!(
        (&*fog.document.title, fog.document.authors.len(), fog.collaborators.len()),
        ("=Fog", 2, 2)
    );
    assert_eq!(
        (ann.max_load, ann.tags.join(""), ann.topics.join("")),
        (Some(4), "heavy".into(), "Routing".into())
    );
    assert_eq!(fs::read_dir(&chair.work).unwrap().count(), 1);
}

#[test]
fn a_lone_zip_finds_the_files_beside_it() {
    let chair = chair();
    let zip = chair.download.path().join("c27-data.zip");
    assert_eq!(Import::new(HotCrp).run(&zip, chair.folder()).unwrap().conflicts, 2);
    fs::remove_file(chair.download.path().join("c27-pcinfo.csv")).unwrap();
    assert_fails(Import::new(HotCrp).run(&zip, chair.folder()), &["PC info"]);
}

#[test]
fn the_upload_holds_only_changes_and_spares_finished_reviews() {
    let chair = chair();
    chair.import(Import::new(HotCrp).reassign(true)).unwrap();
    let (upload, exported) =
        chair.export(Export::new(HotCrp), "1,di@x.org\n2,bo@x.org\n2,di@x.org\n").unwrap();
    assert_eq!(
        upload,
        "paper,action,email,round\n1,clearreview,cy@x.org,any\n3,clearreview,bo@x.org,any\n\
         1,primaryreview,di@x.org,\n2,primaryreview,bo@x.org,\n"
    );
    assert_eq!((exported.added, exported.kept, exported.removed), (2, 1, 2));

    let previous = chair.work.path().join("previous.csv");
    fs::rename(chair.work.path().join("assignment.csv"), &previous).unwrap();
    let again = Export::new(HotCrp).previous(Some(previous)).round(Some("R2".into()));
    assert_eq!(
        chair.export(again, "1,cy@x.org\n2,bo@x.org\n").unwrap().0,
        "paper,action,email,round\n1,clearreview,di@x.org,any\n3,clearreview,bo@x.org,any\n\
         1,primaryreview,cy@x.org,R2\n"
    );
}

#[test]
fn meta_reviews_are_a_stage_of_their_own() {
    let chair = chair();
    chair.import(Import::new(HotCrp).meta(true).reassign(true)).unwrap();
    assert!(chair.conference().done.is_empty());
    let (upload, _) =
        chair.export(Export::new(HotCrp).kind(Some("meta".into())), "2,cy@x.org\n").unwrap();
    assert!(upload.ends_with(
        "round\n2,clearreview,di@x.org,any\n3,clearreview,bo@x.org,any\n2,metareview,cy@x.org,\n"
    ));
}

#[test]
fn the_upload_refuses_what_hotcrp_would_misread() {
    let chair = chair();
    chair.import(Import::new(HotCrp)).unwrap();
    assert_fails(chair.export(Export::new(HotCrp), "2,ann@x.org\n"), &["row 2", "in conflict"]);
    let roster = chair.conference().roster().clone();
    let audited = Export::new(HotCrp).barring(roster.find_pair("2", "cy@x.org"), &roster);
    assert_fails(chair.export(audited, "2,cy@x.org\n"), &["row 2", "in conflict"]);
    put(&chair.folder(), "submissions/10-11.txt", "A range of papers, to HotCRP");
    assert_fails(chair.export(Export::new(HotCrp), "10-11,ann@x.org\n"), &["10-11", "number"]);
    assert!(!chair.work.path().join("upload").exists());
}

#[test]
fn a_second_import_keeps_the_chairs_edits() {
    let chair = chair();
    let text = |name| fs::read_to_string(chair.folder().join(name)).unwrap();
    chair.import(Import::new(HotCrp)).unwrap();
    let edited = text("conflicts.csv") + "2,cy@x.org,told me\n";
    put(&chair.folder(), "conflicts.csv", &edited);

    put(
        chair.download.path(),
        "c27-allprefs.csv",
        "paper,email,preference\n2,ann@x.org,-100\n2,bo@x.org,8\n",
    );
    chair.import(Import::new(HotCrp)).unwrap();
    assert!(text("conflicts.csv") == edited && text("bids.csv").contains(",8"));

    put(chair.download.path(), "c27-allprefs.csv", "paper,email,preference\n2,bo@x.org,9\n");
    assert_fails(chair.import(Import::new(HotCrp)), &["conflicts.csv", "edited"]);
    assert!(text("conflicts.csv") == edited && text("bids.csv").contains(",8"));

    chair.import(Import::new(HotCrp).overwrite(true)).unwrap();
    assert_eq!(chair.conference().conflicts.len(), 1);
}

#[test]
fn a_zip_that_unpacks_out_of_all_proportion_is_refused() {
    let mut zip = zipped(&[("c27-data.json", "[]")]);
    let directory = zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    zip[directory + 24..][..4].copy_from_slice(&2_000_000_000u32.to_le_bytes());
    assert_fails(Chair::with(&[("a.zip", zip)]).import(Import::new(HotCrp)), &["a.zip", "limit"]);
}
