//! The hidden files in which a [`WholeFile`](crate::WholeFile) is written, and clearing them away.
//!
//! A draft is locked for as long as its process lives, so one that is not locked has been abandoned.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

const PREFIX: &str = ".kansosen-";
const RANDOM_CHARACTERS: usize = 6;

static DRAFTS: Mutex<Drafts> =
    Mutex::new(Drafts { open: BTreeSet::new(), swept_folders: BTreeSet::new() });

struct Drafts {
    open: BTreeSet<PathBuf>,
    swept_folders: BTreeSet<PathBuf>,
}

/// Lists a draft as open until it is dropped.
pub struct Listed(PathBuf);

/// Starts a draft. This process's first in a folder also removes those that were abandoned there.
pub fn create(folder: &Path) -> io::Result<(NamedTempFile, Listed)> {
    let mut drafts = drafts();
    if drafts.swept_folders.insert(folder.to_owned()) {
        remove_abandoned(folder);
    }
    loop {
        // `make_in` keeps the usual permissions, where a temporary file would be private.
        let draft = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_CHARACTERS)
            .make_in(folder, |path| File::create_new(path))?;
        // Where files cannot be locked, no draft is ever taken for abandoned.
        let _ = draft.as_file().lock();
        // Another process may have swept it away before it was locked.
        if draft.path().exists() {
            let path = draft.path().to_owned();
            drafts.open.insert(path.clone());
            return Ok((draft, Listed(path)));
        }
    }
}

/// Removes this process's drafts, and lets no other begin until `exit` has returned. For Ctrl-C.
pub fn discard_drafts(exit: impl FnOnce()) {
    let drafts = drafts();
    drafts.open.iter().for_each(|path| drop(fs::remove_file(path)));
    exit();
}

fn remove_abandoned(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_draft = entry.file_name().to_str().is_some_and(|name| {
            name.strip_prefix(PREFIX).is_some_and(|random| random.len() == RANDOM_CHARACTERS)
        });
        if is_draft
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn drafts() -> MutexGuard<'static, Drafts> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Listed {
    fn drop(&mut self) {
        drafts().open.remove(&self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_drafts_that_nobody_holds_are_swept_away() {
        let folder = tempfile::tempdir().unwrap();
        let [abandoned, own] =
            [".kansosen-a1B2c3", ".kansosen-settings"].map(|name| folder.path().join(name));
        fs::write(&abandoned, "half").and(fs::write(&own, "half")).unwrap();
        let (draft, _listed) = create(folder.path()).unwrap();
        remove_abandoned(folder.path());
        assert!(!abandoned.exists() && own.exists() && draft.path().exists());
    }
}
