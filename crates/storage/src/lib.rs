//! Versioned, checksummed files, written whole or not at all.

mod format;
mod whole;

use std::io;
use std::path::Path;

use messages::{Message, message};

pub use format::Format;
pub use whole::{WholeFile, write_whole};

/// Names the file that an operating-system error is about.
pub fn io_error(path: &Path, error: &io::Error) -> Message {
    message!("storage.io", path = path, cause = error.to_string())
}

/// Names the file that a problem was found in.
pub fn in_file(path: &Path, cause: Message) -> Message {
    message!("storage.in_file", path = path, cause = cause)
}

/// Eight hexadecimal digits that tell one file from another.
pub fn fingerprint(bytes: &[u8]) -> String {
    // The checksum of a file that ends in its own checksum is always the same.
    format!("{:08x}", crc32fast::hash(&bytes[..bytes.len().saturating_sub(4)]))
}
