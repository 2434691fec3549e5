//! Where a library keeps its files.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

pub(super) const LOCK_KEY: &str = "library.lock";

/// A place for a library's files: a folder, memory, or a browser's own storage. A key is a relative
/// path with `/` between its parts, such as `games/0123456789abcdef.game`.
pub trait Storage: Send + Sync {
    /// A file's content, or `None` if there is no such file.
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces a file whole. If it fails, the old content must remain.
    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()>;

    /// Removes a file. It is no error if there is none.
    fn remove(&self, key: &str) -> io::Result<()>;

    /// The keys of the files in `folder`, in any order.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// Waits until no other program is changing the files, and keeps them out until the result is
    /// dropped. A storage that one program has to itself need not do anything.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    /// What an error calls the file.
    fn path(&self, key: &str) -> PathBuf {
        key.into()
    }
}

/// Files in a folder, as `kansosen serve` keeps them.
#[derive(Debug)]
pub(super) struct Folder(pub PathBuf);

/// Files that last only as long as this value.
#[derive(Debug, Default)]
pub struct MemoryStorage(Mutex<BTreeMap<String, Vec<u8>>>);

impl Storage for Folder {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        unless_missing(fs::read(self.path(key)))
    }

    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        storage::write_whole(&self.path(key), bytes)
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        unless_missing(fs::remove_file(self.path(key))).map(drop)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let key = |entry: fs::DirEntry| format!("{folder}/{}", entry.file_name().display());
        fs::read_dir(self.path(folder))?.map(|entry| entry.map(key)).collect()
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        let file = storage::lock_file(&self.path(LOCK_KEY))?;
        match file.lock() {
            Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
            _ => Ok(Box::new(file)),
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        key.split('/').fold(self.0.clone(), |path, part| path.join(part))
    }
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl MemoryStorage {
    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files().get(key).cloned())
    }

    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        self.files().insert(key.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        self.files().remove(key);
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let is_inside =
            |key: &&String| key.rsplit_once('/').is_some_and(|(parent, _)| parent == folder);
        Ok(self.files().keys().filter(is_inside).cloned().collect())
    }
}
