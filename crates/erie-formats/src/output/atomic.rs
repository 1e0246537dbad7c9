//! Each file is written under a hidden name beside its target and then renamed, which is atomic.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use crate::FormatError;

/// Writes a file so that it appears whole or not at all. Missing folders are made.
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FormatError> {
    let mut staged = Staged::default();
    staged.write(path, write)?;
    staged.commit()
}

/// Files that replace their earlier versions only once all are written. Dropping it discards them.
#[derive(Debug, Default)]
#[must_use = "nothing appears until it is committed"]
pub struct Staged {
    files: Vec<(TempPath, PathBuf)>,
    removals: Vec<PathBuf>,
}

impl Staged {
    /// Writes the next version of `path`. Missing folders are made.
    ///
    /// A device or pipe, such as `/dev/stdout`, cannot be replaced, and is written at once.
    pub fn write(
        &mut self,
        path: impl AsRef<Path>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FormatError> {
        let path = path.as_ref();
        self.stage(path, write).map_err(FormatError::writing(path))
    }

    /// Removes `path` on commit, if it exists: for an earlier run's file that this run does not write.
    pub fn remove(&mut self, path: impl Into<PathBuf>) {
        self.removals.push(path.into());
    }

    /// Puts every file in its place.
    pub fn commit(self) -> Result<(), FormatError> {
        for (draft, path) in self.files {
            draft.persist(&path).map_err(|failure| FormatError::writing(&path)(failure.error))?;
        }
        self.removals.iter().try_for_each(|path| match fs::remove_file(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result.map_err(FormatError::writing(path)),
        })
    }

    fn stage(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let fill = |file: &fs::File| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            write(&mut out).and_then(|()| out.flush())
        };
        let earlier = fs::metadata(path).ok();
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            // A folder fails here, before any other file is replaced.
            return fill(&fs::File::create(path)?);
        }
        // A link stays, and what it leads to is replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Unlike tempfile's own, `create_new` gives the permissions of any other new file.
        let create = |draft: &Path| fs::File::create_new(draft);
        let draft = Builder::new().prefix(".erie-").make_in(folder, create)?;
        if let Some(earlier) = earlier {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        fill(draft.as_file())?;
        self.files.push((draft.into_temp_path(), path));
        Ok(())
    }
}
