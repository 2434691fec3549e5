//! Keeping other processes from writing at the same time.
//!
//! A lock on Windows is mandatory: nobody else can read the file, or cut it short.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

fn options() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options
}

/// Opens or creates a file that exists only to be locked.
pub fn lock_file(path: &Path) -> io::Result<File> {
    options().open(path)
}

/// Opens or creates a file that others may read, but not open in this way. Gives `None` if another
/// has it.
pub fn open_as_sole_writer(path: &Path) -> io::Result<Option<File>> {
    cfg_select! {
        windows => {
            use std::os::windows::fs::OpenOptionsExt;
            const FILE_SHARE_READ: u32 = 1;
            const ERROR_SHARING_VIOLATION: i32 = 32;
            match options().share_mode(FILE_SHARE_READ).open(path) {
                Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
                opened => opened.map(Some),
            }
        }
        _ => {
            let file = options().open(path)?;
            // A file system that has no locks is no reason to refuse.
            let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
            Ok((!is_taken).then_some(file))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_sole_writer_keeps_out_another_but_no_reader() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("match.jsonl");
        let mut writer = open_as_sole_writer(&path).unwrap().unwrap();
        writer.write_all(b"game").unwrap();
        assert!(open_as_sole_writer(&path).unwrap().is_none());
        assert_eq!(std::fs::read(&path).unwrap(), b"game");
    }
}
