//! Replacing a file in one step, so that no failure leaves it half written.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::drafts::{self, Listed};

/// A file that appears at its path only on [`WholeFile::finish`]. Dropped before, it leaves nothing.
pub struct WholeFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
    _listed: Listed,
}

impl WholeFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Follow a link, so that the file behind it is replaced and the link stays.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let (draft, _listed) = drafts::create(folder.unwrap_or(Path::new(".")))?;
        if let Ok(existing) = fs::metadata(&path) {
            if !existing.is_file() {
                return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a regular file"));
            }
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { draft: BufWriter::new(draft), path, _listed })
    }

    pub fn finish(self) -> io::Result<()> {
        let mut draft = self.draft.into_inner().map_err(io::IntoInnerError::into_error)?;
        draft.as_file().sync_all()?;
        // A lock on Windows keeps readers out too, so it must not reach the real file.
        if cfg!(windows) {
            let _ = draft.as_file().unlock();
        }
        // Unlike `persist`, this can replace a file that is open on Windows.
        fs::rename(draft.path(), &self.path)?;
        draft.disable_cleanup(true);
        Ok(())
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = WholeFile::create(path)?;
    file.write_all(bytes)?;
    file.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_file_leaves_the_old_one_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.kif");
        write_whole(&path, b"old").unwrap();
        let mut file = WholeFile::create(&path).unwrap();
        file.write_all(b"half").unwrap();
        file.flush().unwrap();
        drop(file);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        write_whole(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn a_file_that_is_open_is_replaced_and_its_reader_keeps_the_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.kif");
        write_whole(&path, b"old").unwrap();
        let reader = fs::File::open(&path).unwrap();
        write_whole(&path, b"new").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
}
