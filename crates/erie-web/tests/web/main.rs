//! The report, the session and the server, on small invented conferences.

mod funding;
mod report;
#[cfg(feature = "serve")]
mod server;
mod session;

use std::fs;
use std::path::{Path, PathBuf};

use erie_core::Run;
use erie_pipeline::Pipeline;
use erie_web::{Edit, Places, Preview, Report, Session, WebError};

/// A scratch folder for results, and the conference that they are of.
struct Desk {
    scratch: tempfile::TempDir,
    conference: PathBuf,
}

impl Desk {
    fn with_example(name: &str) -> Self {
        let conference = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name);
        Self { scratch: tempfile::tempdir().unwrap(), conference }
    }

    /// Papers p and q with one review each; a, b and c take one each, and d has a conflict with p.
    /// The best assignment is p/b and q/a, with a total of 1.5.
    fn with_scores() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let desk = Self { conference: scratch.path().join("conf"), scratch };
        desk.write("conf/submissions.csv", "id,reviews\np,1\nq,1\n");
        desk.write("conf/reviewers.csv", "id,max_load\na,1\nb,1\nc,1\nd,1\n");
        desk.write("conf/conflicts.csv", "paper,reviewer\np,d\n");
        let scores = "p,a,1\np,b,0.75\np,c,0.25\np,d,9\nq,a,0.75\nq,b,-1\nq,c,0.125\nq,d,-2\n";
        desk.write("conf/scores.csv", &format!("paper,reviewer,score\n{scores}"));
        desk.assigned()
    }

    fn assigned(self) -> Self {
        let outcome = self.pipeline().assign(&Run::new()).unwrap();
        Report::new(&outcome).save_with_results(self.path("out")).unwrap();
        self
    }

    fn pipeline(&self) -> Pipeline {
        Pipeline::open(&self.conference).unwrap()
    }

    fn try_open(&self) -> Result<Session, WebError> {
        Session::open(self.pipeline(), Places::beside(self.path("out/assignment.csv")), &Run::new())
    }

    fn open(&self) -> Session {
        self.try_open().unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

/// Previews and accepts.
#[track_caller]
fn make(session: &mut Session, edit: Edit) -> Preview {
    let preview = session.preview(edit, &Run::new()).unwrap();
    session.accept(preview.clone(), &Run::new()).unwrap();
    preview
}

fn pairs(session: &Session) -> Vec<String> {
    session.outcome().solution.reviews().map(|(paper, who, _)| format!("{paper}/{who}")).collect()
}
