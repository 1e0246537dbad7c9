use std::io::{Read, Write};
use std::net::TcpStream;

use erie_web::Server;

use crate::Desk;

/// A client of a server that this test has started.
struct Client {
    host: String,
    token: String,
}

impl Client {
    fn of(desk: &Desk) -> Self {
        let server = Server::bind(desk.open(), desk.conference.clone(), 0).unwrap();
        let address = server.address();
        std::thread::spawn(|| server.run());
        let parts = Vec::from_iter(address.split('/'));
        Self { host: parts[2].into(), token: parts[3].into() }
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let form = "Content-Type: application/x-www-form-urlencoded\r\nConnection: close";
        let head =
            format!("{request} HTTP/1.1\r\n{headers}\r\n{form}\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn get(&self, page: &str) -> String {
        self.send(&format!("GET /{}/{page}", self.token), &format!("Host: {}", self.host), "")
    }

    /// Posts a form, and returns the page that it leads to.
    fn post(&self, page: &str, form: &str) -> String {
        let headers = format!("Host: {0}\r\nOrigin: http://{0}", self.host);
        let answer = self.send(&format!("POST /{}/{page}", self.token), &headers, form);
        let next = answer.lines().find_map(|line| line.strip_prefix("location: ")).expect(&answer);
        self.get(next.trim_start_matches("./"))
    }
}

#[test]
fn only_the_printed_address_is_answered() {
    let desk = Desk::with_scores();
    let client = Client::of(&desk);
    let Client { host, token } = &client;
    assert!(host.starts_with("127.0.0.1:") && client.get("").starts_with("HTTP/1.1 200"));
    let own = format!("Host: {host}");
    for (request, headers) in [
        ("GET /".to_owned(), own.clone()),
        (format!("GET /{}/", "0".repeat(token.len())), own.clone()),
        (format!("GET /{token}/"), own.replace("127.0.0.1", "other.example")),
        (format!("POST /{token}/save"), format!("{own}\r\nOrigin: http://other.example")),
        (format!("POST /{token}/save"), format!("{own}\r\nOrigin: null")),
    ] {
        assert!(
            client.send(&request, &headers, "").starts_with("HTTP/1.1 403"),
            "{request} {headers}"
        );
    }
    assert!(!desk.path("out/edits.csv").exists());
}

#[test]
fn a_swap_is_previewed_accepted_once_saved_and_undone() {
    let desk = Desk::with_scores();
    let client = Client::of(&desk);
    assert!(client.post("preview", "edit=pin&paper=p&reviewer=d").contains("a declared conflict"));
    assert!(client.post("preview", "edit=swap&paper=p&from=b&reviewer=c").contains("-0.5"));
    assert!(client.post("accept", "turn=1").contains("Done: Replace b with c on p."));
    assert!(client.post("accept", "turn=1").contains("Not done"));
    assert!(client.post("save", "").contains("Saved as"));
    assert!(desk.read("out/assignment.csv").contains("p,c,0.25"));
    assert!(client.post("undo", "turn=2").contains("Undone"));
    assert!(client.get("assignment.csv").contains("p,b,0.75"));
    assert!(client.get("paper?id=nobody").starts_with("HTTP/1.1 404"));
}

#[test]
fn users_text_stays_text_on_every_page() {
    let desk = Desk::with_scores();
    let (cell, id) = ("\"\"\"><b x>\"", "%22%3E%3Cb%20x%3E");
    desk.write(
        "conf/submissions.csv",
        &format!("id,title,abstract,reviews\n{cell},{cell},{cell},1\n"),
    );
    desk.write("conf/reviewers.csv", &format!("id,name,affiliation\n{cell},{cell},{cell}\nb,,\n"));
    desk.write("conf/scores.csv", &format!("paper,reviewer,score\n{cell},{cell},1\n"));
    desk.write("conf/conflicts.csv", "paper,reviewer\n");
    let desk = desk.assigned();
    let client = Client::of(&desk);
    let pages = [
        client.get(""),
        client.get(&format!("papers?search={id}")),
        client.get(&format!("reviewers?sort={id}")),
        client.get(&format!("paper?id={id}")),
        client.get(&format!("reviewer?id={id}")),
        client.post("preview", &format!("edit=drop&reviewer={id}")),
        client.post("accept", "turn=1"),
        client.get("edits"),
    ];
    for page in pages {
        assert!(page.contains("&#60;b x&#62;") && !page.contains("<b x"), "{page}");
    }
}
