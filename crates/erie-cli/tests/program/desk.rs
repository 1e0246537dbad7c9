//! A scratch folder to run the program in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Desk(tempfile::TempDir);

impl Desk {
    /// A copy of a folder of `examples/`, as `conf`.
    pub(crate) fn with_example(name: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        copy(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name),
            &desk.path("conf"),
        );
        desk
    }

    pub(crate) fn with_sample() -> Self {
        Self::with_example("sample-conference")
    }

    /// Two papers and two reviewers with given scores, as `conf`. The best total, 1.5, is not the greedy one.
    pub(crate) fn with_scores() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("conf/submissions.csv", "id,reviews\np,1\nq,1\n");
        desk.write("conf/reviewers.csv", "id,min_load,max_load\na,0,1\nb,0,1\n");
        desk.write("conf/scores.csv", "paper,reviewer,score\np,a,1\np,b,0.75\nq,a,0.75\nq,b,-1\n");
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn summary(&self, out: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(&format!("{out}/summary.json"))).unwrap()
    }

    /// The first two cells of each row of a written table, as `paper/reviewer`.
    pub(crate) fn pairs(&self, name: &str) -> Vec<String> {
        let pair = |row: &str| row.split(',').take(2).collect::<Vec<_>>().join("/");
        self.read(name).lines().skip(1).map(pair).collect()
    }

    /// Runs the program, expects this exit status, and returns all that it printed.
    #[track_caller]
    pub(crate) fn erie(&self, status: i32, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_erie"));
        let output =
            command.args(arguments.split(' ')).current_dir(self.0.path()).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "erie {arguments}\n{printed}");
        printed
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[track_caller]
pub(crate) fn assert_mentions(printed: &str, words: &[&str]) {
    for word in words {
        assert!(printed.contains(word), "\"{word}\" is not in:\n{printed}");
    }
}
