//! Versioned, checksummed files, written whole or not at all.

mod drafts;
mod format;
mod lock;
mod whole;

use std::io;
use std::path::Path;

use messages::{Error, ErrorKind, error};

pub use drafts::discard_drafts;
pub use format::Format;
pub use lock::{lock_file, open_as_sole_writer};
pub use whole::{WholeFile, write_whole};

/// An operating system's error, with the file that it is about.
pub fn io_error(path: &Path, error: &io::Error) -> Error {
    let failure = error!(Io, "storage.io", cause = error.to_string()).in_file(path);
    match error.kind() {
        io::ErrorKind::NotFound => failure.with_kind(ErrorKind::NotFound),
        _ => failure,
    }
}

/// Reads a file and hands its bytes to `parse`. Either's error names the file.
pub fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
    let bytes = std::fs::read(path).map_err(|error| io_error(path, &error))?;
    parse(&bytes).map_err(|cause| cause.in_file(path))
}

/// Eight hexadecimal digits that tell one file from another.
pub fn fingerprint(bytes: &[u8]) -> String {
    // The checksum of a file that ends in its own checksum is always the same.
    format!("{:08x}", crc32fast::hash(&bytes[..bytes.len().saturating_sub(4)]))
}
