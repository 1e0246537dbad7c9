//! The hashes by which to tell that two runs had the same input.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use erie_pipeline::Round;
use rayon::prelude::*;

use super::count;

pub(crate) struct Inputs {
    /// The name of the conference folder; empty for a conference in memory.
    pub name: String,
    pub entries: Vec<Input>,
}

/// A file or a subfolder of the conference folder.
pub(crate) struct Input {
    pub name: String,
    pub hash: String,
}

impl Inputs {
    pub(crate) fn of(round: &Round) -> Self {
        let root = common_folder(&round.files);
        let text = &round.settings.text;
        let files = Vec::from_iter(round.files.iter().chain(&text.trained).chain(&text.embeddings));
        let mut hashed: Vec<_> =
            files.par_iter().map(|file| (name_within(root, file), hash_of(file))).collect();
        hashed.sort();
        hashed.dedup();

        let mut entries = Vec::new();
        let mut listings = BTreeMap::<_, (blake3::Hasher, usize)>::new();
        for (name, hash) in hashed {
            if let Some((folder, _)) = name.split_once('/') {
                // A folder's hash is that of the listing that `b3sum` prints for its files.
                let (listing, files) = listings.entry(folder.to_owned()).or_default();
                listing.update(format!("{hash}  {name}\n").as_bytes());
                *files += 1;
            } else {
                entries.push(Input { name, hash });
            }
        }
        entries.extend(listings.into_iter().map(|(folder, (listing, files))| Input {
            name: format!("{folder}/ ({})", count(files, "file")),
            hash: listing.finalize().to_string(),
        }));
        let folder = Path::new(".").join(root).canonicalize().unwrap_or_default();
        let name = folder.file_name().filter(|_| !round.files.is_empty()).unwrap_or_default();
        Self { name: name.display().to_string(), entries }
    }
}

fn common_folder(files: &[PathBuf]) -> &Path {
    let mut folders = files.iter().take(1).flat_map(|file| file.ancestors().skip(1));
    let common = folders.find(|folder| files.iter().all(|file| file.starts_with(folder)));
    common.unwrap_or(Path::new(""))
}

/// The path from `root`, or the bare name of a file that lies elsewhere.
fn name_within(root: &Path, file: &Path) -> String {
    let within = file.strip_prefix(root).unwrap_or(file.file_name().unwrap_or_default().as_ref());
    Vec::from_iter(within.iter().map(|part| part.to_string_lossy())).join("/")
}

/// The hash, or why there is none: an unreadable PDF must not cost the report.
fn hash_of(file: &Path) -> String {
    let hash =
        || io::Result::Ok(blake3::Hasher::new().update_reader(File::open(file)?)?.finalize());
    hash().map_or_else(|error| format!("not read: {error}"), |hash| hash.to_string())
}
