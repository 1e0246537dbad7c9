use erie_core::{Conference, Document, Person, Reviewer, Run, Scores, Submission};
use erie_pipeline::Pipeline;
use erie_web::Report;

use crate::Desk;

fn report(conference: Conference) -> String {
    let outcome = Pipeline::new(conference).reviews(1).assign(&Run::new()).unwrap();
    let mut html = Vec::new();
    Report::new(&outcome).write(&mut html).unwrap();
    String::from_utf8(html).unwrap()
}

#[test]
fn the_sample_has_its_undeclared_conflict_and_the_hashes_of_its_files() {
    let desk = Desk::with_example("sample-conference").assigned();
    let html = desk.read("out/report.html");
    let hash = blake3::hash(&std::fs::read(desk.conference.join("bids.csv")).unwrap());
    for expected in
        ["Undeclared conflicts <b>", "No broken rules", "Ada Fenwright", &hash.to_string()]
    {
        assert!(html.contains(expected), "{expected}");
    }
    assert!(!html.contains("http://") && !html.contains("https://"), "it needs no network");
    assert!(desk.path("out/assignment.csv").is_file());
}

#[test]
fn users_text_stays_text() {
    let markup = "\"'><b x=y>";
    let text = format!("{markup} routing of packets in slow and lossy networks ").repeat(3);
    let document = |id: &str| Document::new(format!("{id}{markup}")).title(&text);
    let paper =
        Submission { topics: vec![markup.into()], track: markup.into(), ..document("p").into() };
    let reviewer = Reviewer {
        person: Person { name: markup.into(), affiliation: markup.into(), ..Person::default() },
        topics: vec![markup.into()],
        ..Reviewer::new(format!("r{markup}")).publication(document("a"))
    };
    let html = report(Conference::new([paper], [reviewer, Reviewer::new(markup)]).unwrap());
    assert!(html.contains("&#60;b x=y&#62;") && !html.contains("<b x"));
    assert!(html.contains("Reviewers with no profile <b>1"));
}

#[test]
fn a_near_copy_is_a_lead() {
    let words = Vec::from_iter((0..200).map(|n| format!("word{n}"))).join(" ");
    let papers = ["p", "q"].map(|id| Document::new(id).title(id).summary(&words));
    let ada = Reviewer::new("ada").publication(Document::new("a").title("word1 word7"));
    assert!(report(Conference::new(papers, [ada]).unwrap()).contains("Near copies <b>1"));
}

#[test]
fn shortages_show_by_declared_topic_or_else_by_word() {
    let conference = |topics: bool| {
        let subject = |row| if row < 4 { "Origami" } else { "Routing" };
        let topics_of = |name: &str| Vec::from_iter(topics.then(|| name.to_owned()));
        let papers = (0..20).map(|row| Submission {
            topics: topics_of(subject(row)),
            ..Document::new(format!("p{row}")).title(format!("{} networks", subject(row))).into()
        });
        let ada = Reviewer { topics: topics_of("routing"), ..Reviewer::new("ada") };
        let mut conference = Conference::new(papers, [ada]).unwrap();
        conference.scores = Scores::dense(20, 1, (0..20u8).map(f32::from).collect()).ok();
        conference
    };
    let by_topic = report(conference(true));
    assert!(by_topic.contains("short by 4") && by_topic.matches("short by").count() == 1);
    let by_word = report(conference(false));
    assert!(by_word.contains("<td>origami</td>") && !by_word.contains("<td>networks</td>"));
}
