//! An encoder's files from the Hugging Face hub, through the cache that `huggingface_hub` keeps.
//!
//! A model's folder there has `refs/main` with a commit's hash, `snapshots/COMMIT/` with that commit's files,
//! and `.no_exist/COMMIT/` with an empty file for each that it lacks. The network is used only for a file
//! that is in neither, so a model stays at one commit and, once fetched, works offline.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use erie_core::Run;
use tempfile::NamedTempFile;
use ureq::{Agent, AgentBuilder, Request};

use crate::NeuralError;
use crate::error::Cause;
use crate::files::{CONFIG, read_if_present};

const ENDPOINT: &str = "https://huggingface.co";
/// How long the hub may stay silent.
const PATIENCE: Duration = Duration::from_secs(120);
/// The bytes between two reports of progress.
const BLOCK: u64 = 1 << 20;

/// One public model on the hub.
pub(crate) struct Hub<'a> {
    name: &'a str,
    folder: PathBuf,
    /// `None` if the user has forbidden downloads.
    endpoint: Option<String>,
    agent: Agent,
    run: &'a Run,
}

impl<'a> Hub<'a> {
    pub(crate) fn from_env(name: &'a str, run: &'a Run) -> Result<Self, NeuralError> {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let below = |name, path| Some(Path::new(&variable(name)?).join(path));
        let cache = below("HF_HUB_CACHE", "")
            .or_else(|| below("HF_HOME", "hub"))
            .or_else(|| below("XDG_CACHE_HOME", "huggingface/hub"))
            .or_else(|| Some(env::home_dir()?.join(".cache/huggingface/hub")))
            .ok_or_else(|| download_error(name, CONFIG, "there is no home folder; set HF_HOME"))?;
        let offline = variable("HF_HUB_OFFLINE")
            .is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()));
        let endpoint = variable("HF_ENDPOINT").unwrap_or_else(|| ENDPOINT.to_owned());
        Self::new(name, &cache, (!offline).then_some(endpoint), run)
    }

    fn new(
        name: &'a str,
        cache: &Path,
        endpoint: Option<String>,
        run: &'a Run,
    ) -> Result<Self, NeuralError> {
        if !is_model_name(name) {
            return Err(NeuralError::Name { name: name.to_owned() });
        }
        let folder = cache.join(format!("models--{}", name.replace('/', "--")));
        let agent = AgentBuilder::new().try_proxy_from_env(true).timeout_read(PATIENCE).build();
        Ok(Self { name, folder, endpoint, agent, run })
    }

    pub(crate) fn read(&self, file: &str) -> Result<Option<Vec<u8>>, NeuralError> {
        let path = self.fetch(file).map_err(|cause| match cause.downcast() {
            Ok(cancelled) => NeuralError::Cancelled(*cancelled),
            Err(cause) => download_error(self.name, file, cause),
        });
        read_if_present(&path?)
    }

    /// Where the file now is, if the model has it.
    fn fetch(&self, file: &str) -> Result<PathBuf, Cause> {
        let commit = self.commit()?;
        let [present, absent] =
            ["snapshots", ".no_exist"].map(|kind| self.folder.join(kind).join(&commit).join(file));
        if !present.exists() && !absent.exists() {
            match self.request("GET", &commit, file)?.call() {
                Ok(response) => write_whole(&present, &self.receive(response)?)?,
                Err(ureq::Error::Status(404, _)) => write_whole(&absent, &[])?,
                Err(other) => return Err(other.into()),
            }
        }
        Ok(present)
    }

    fn commit(&self) -> Result<String, Cause> {
        let record = self.folder.join("refs/main");
        if let Ok(commit) = fs::read_to_string(&record) {
            return Ok(commit.trim().to_owned());
        }
        let response = self.request("HEAD", "main", CONFIG)?.call()?;
        let is_hash = |text: &&str| !text.is_empty() && text.chars().all(|c| c.is_ascii_hexdigit());
        let commit =
            response.header("x-repo-commit").filter(is_hash).ok_or("no commit is named")?;
        write_whole(&record, commit.as_bytes())?;
        Ok(commit.to_owned())
    }

    fn request(&self, method: &str, revision: &str, file: &str) -> Result<Request, Cause> {
        let endpoint =
            self.endpoint.as_deref().ok_or("HF_HUB_OFFLINE is set")?.trim_end_matches('/');
        Ok(self
            .agent
            .request(method, &format!("{endpoint}/{}/resolve/{revision}/{file}", self.name)))
    }

    /// The client fails on a body that is shorter than announced.
    fn receive(&self, response: ureq::Response) -> Result<Vec<u8>, Cause> {
        let total =
            response.header("content-length").and_then(|text| text.parse().ok()).unwrap_or(0);
        let (mut body, mut bytes) = (response.into_reader(), Vec::new());
        while body.by_ref().take(BLOCK).read_to_end(&mut bytes)? > 0 {
            self.run.report("downloading the encoder", bytes.len(), bytes.len().max(total))?;
        }
        Ok(bytes)
    }
}

/// Another process sees the whole file or none.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// Whether this is `model` or `owner/model`. The path of a mistyped folder should not go to the hub.
fn is_model_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    name.splitn(2, '/').all(is_part)
}

fn download_error(name: &str, file: &str, cause: impl Into<Cause>) -> NeuralError {
    NeuralError::Download { name: name.to_owned(), file: file.to_owned(), cause: cause.into() }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    /// A hub on loopback that has only `config.json`, and stops after so many requests.
    fn serve(requests: usize) -> (String, thread::JoinHandle<()>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}", listener.local_addr().unwrap());
        let server = thread::spawn(move || {
            for stream in listener.incoming().take(requests) {
                let mut stream = stream.unwrap();
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let found = head[0].ends_with("/config.json HTTP/1.1");
                let status = if found { "200 OK" } else { "404 Not Found" };
                let headers = "x-repo-commit: c1\r\ncontent-length: 2\r\nconnection: close";
                let body = if head[0].starts_with("GET") { "{}" } else { "" };
                let response = format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{body}");
                stream.write_all(response.as_bytes()).unwrap();
            }
        });
        (endpoint, server)
    }

    #[test]
    fn the_cache_remembers_both_present_and_absent_files() {
        let (cache, run) = (tempfile::tempdir().unwrap(), Run::new());
        let (endpoint, server) = serve(3);
        let hub = |endpoint| Hub::new("owner/model", cache.path(), endpoint, &run).unwrap();
        for endpoint in [Some(endpoint.clone()), Some(endpoint), None] {
            let hub = hub(endpoint);
            assert_eq!(hub.read(CONFIG).unwrap().unwrap(), b"{}");
            assert_eq!(hub.read("modules.json").unwrap(), None);
        }
        server.join().unwrap();
        assert!(cache.path().join("models--owner--model/snapshots/c1/config.json").exists());

        // A file that was never asked for may exist, so it must not pass for absent.
        let error = hub(None).read("tokenizer.json").unwrap_err().to_string();
        assert!(error.contains("tokenizer.json") && error.contains("HF_HUB_OFFLINE"), "{error}");
    }

    #[test]
    fn paths_are_not_names() {
        for name in [crate::DEFAULT_ENCODER, "bert-base-uncased", "intfloat/e5-small-v2"] {
            assert!(is_model_name(name), "{name}");
        }
        for path in ["", "/models/bert", "./bert", "../bert", "a/b/c", "bert/", r"C:\bert", "a b"] {
            assert!(!is_model_name(path), "{path}");
        }
    }
}
