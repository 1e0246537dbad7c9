use erie_core::Bid;
use erie_formats::Platform::Cmt;
use erie_formats::{Export, Import};

use super::Chair;
use crate::{assert_fails, named};

fn workbook() -> String {
    let cells = |cells: &str| -> String {
        cells
            .split('|')
            .map(|cell| format!("<Cell><Data><![CDATA[{cell}]]></Data></Cell>"))
            .collect()
    };
    let header =
        cells("Paper ID|Paper Title|Author Names|Author Emails|Track Name|Status|Reviewer Emails");
    let sheet = |track: &str, rows: &str| {
        let title = cells(track);
        format!(
            r#"<Worksheet ss:Name="{track}"><Table><Row>{title}</Row><Row ss:Index="3">{header}</Row>{rows}</Table></Worksheet>"#
        )
    };
    let fog = cells(
        "1|Fog & <Mist>|Ivo Brandt (Lakeside)*; Lena Voss (Hill)|ivo@x.org*;lena@x.org|Main|Awaiting Decision|Bo@x.org",
    );
    let hail = format!(r#"{}<Cell ss:Index="6"><Data>Desk Reject</Data></Cell>"#, cells("3|Hail"));
    format!(
        r#"<?xml version="1.0"?><Workbook xmlns="urn:ss" xmlns:ss="urn:ss">{}{}</Workbook>"#,
        sheet("Main", &format!("<Row>{fog}</Row>")),
        sheet("Demo", &format!("<Row>{}</Row><Row>{hail}</Row>", cells("2|Rain|||Demo"))),
    )
}

#[test]
fn the_exports_become_a_folder_and_the_assignment_xml() {
    let papers = workbook();
    let files = [
        ("ReviewerConflicts.txt", "# Paper ID\tReviewer Email\r\n1\tann&co@x.org\r\n"),
        ("Papers.xls", &papers),
        (
            "Reviewers-1.txt",
            "First Name\tMiddle Initial (optional)\tLast Name\tE-mail\tOrganization\tPrimary Subject Area\r\n\
             Ann\t\tOak\tann&co@x.org\t\"Bay\" College\tNetworks -> Radio\r\nBo\t\tElm\tbo@x.org\r\n",
        ),
        (
            "Users.txt",
            "# First Name\tE-mail\tDomain Conflicts\r\nBo\tbo@x.org\thill.edu; bay.edu\r\n",
        ),
        (
            "Bids.txt",
            "Paper ID\tReviewer Email\tBid\r\n2\tbo@x.org\tNot Willing\r\n1\tbo@x.org\tNot Entered\r\n",
        ),
        ("files/2/Submission/draft.pdf", "%PDF"),
    ];
    assert_fails(Chair::with(&files[1..]).import(Import::new(Cmt)), &["no conflicts"]);
    let chair = Chair::with(&files);
    chair.import(Import::new(Cmt)).unwrap();
    let conference = chair.conference();
    let ([fog, rain], [ann, bo]) = (conference.submissions(), conference.reviewers()) else {
        panic!()
    };
    let ivo = &fog.document.authors[0];
    assert_eq!([&ivo.name, &ivo.email, &ivo.affiliation], ["Ivo Brandt", "ivo@x.org", "Lakeside"]);
    assert_eq!(
        (&*fog.document.title, &*rain.track, rain.document.pdf.is_some()),
        ("Fog & <Mist>", "Demo", true)
    );
    assert_eq!((&*ann.person.affiliation, bo.collaborators.len()), ("\"Bay\" College", 2));
    assert_eq!(named(&conference, &conference.conflicts), ["1/ann&co@x.org"]);
    assert_eq!(named(&conference, &conference.fixed), ["1/bo@x.org"]);
    assert!(matches!(conference.bids[..], [(_, Bid::Refusal)]));

    assert_eq!(
        chair.export(Export::new(Cmt), "1,bo@x.org\n2,ann&co@x.org\n").unwrap().0,
        "<assignments>\n  <submission submissionId=\"2\">\n    <user email=\"ann&amp;co@x.org\" />\n  \
         </submission>\n</assignments>\n"
    );
}
