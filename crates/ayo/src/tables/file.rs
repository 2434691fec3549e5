//! One table as a file. The payload is a byte for the grand slam rule (1 for Abapa's, else 0), a
//! byte for the count of seeds, and a signed byte for each board in the order of [`Index`].

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};

use messages::{Error, error, message};
use storage::{Format, io_error};

use super::index::Index;
use crate::Rules;

const FORMAT: Format = Format { kind: "ayo-table", version: 1 };
const CHECKSUM_BYTES: usize = 4;

/// The table for one count of seeds.
pub struct Layer {
    pub index: Index,
    bytes: memory::Bytes,
    values: Range<usize>,
}

impl Layer {
    pub fn in_memory(seeds: u8, values: &[i8]) -> Self {
        let bytes = memory::copy(bytemuck::cast_slice(values));
        Self { index: Index::new(seeds), bytes, values: 0..values.len() }
    }

    pub fn open(path: &Path, rules: Rules, seeds: u8) -> Result<Self, Error> {
        let bytes = memory::open(path).map_err(|error| io_error(path, &error))?;
        let index = Index::new(seeds);
        check(&bytes, header(rules, seeds), &index).map_err(|cause| {
            cause.context(|cause| message!("ayo.bad_table", cause = cause)).in_file(path)
        })?;
        let end = bytes.len() - CHECKSUM_BYTES;
        Ok(Self { values: end - index.len()..end, index, bytes })
    }

    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.bytes[self.values.clone()]
    }
}

/// A table's bytes are mapped, so that a large one costs only the pages that are read.
#[cfg(not(target_family = "wasm"))]
mod memory {
    pub use memmap2::Mmap as Bytes;

    #[allow(unsafe_code)]
    pub fn open(path: &std::path::Path) -> std::io::Result<Bytes> {
        // SAFETY: the file must not change while it is mapped. Kansosen never writes into a table:
        // it renames a finished file into place.
        unsafe { Bytes::map(&std::fs::File::open(path)?) }
    }

    pub fn copy(values: &[u8]) -> Bytes {
        let mut bytes =
            memmap2::MmapMut::map_anon(values.len()).expect("there is memory for the table");
        bytes.copy_from_slice(values);
        bytes.make_read_only().expect("our own memory can be protected")
    }
}

/// WebAssembly has no memory maps.
#[cfg(target_family = "wasm")]
mod memory {
    pub use std::fs::read as open;

    pub type Bytes = Vec<u8>;

    pub fn copy(values: &[u8]) -> Bytes {
        values.to_vec()
    }
}

fn check(bytes: &[u8], header: [u8; 2], index: &Index) -> Result<(), Error> {
    let values = FORMAT.open(bytes)?.strip_prefix(&header);
    let values = values.ok_or_else(|| error!(Damaged, "ayo.other_table"))?;
    let largest = values.iter().fold(0, |most, &value| (value as i8).unsigned_abs().max(most));
    if values.len() == index.len() && largest <= header[1] { Ok(()) } else { Err(FORMAT.damaged()) }
}

pub fn save(path: &Path, rules: Rules, seeds: u8, values: Vec<i8>) -> Result<(), Error> {
    let payload = [&header(rules, seeds), bytemuck::cast_slice(&values)].concat();
    drop(values);
    FORMAT.save(path, &payload)
}

/// Waits for any other process that is building these tables, rather than doing its work again.
pub fn lock(folder: &Path, rules: Rules) -> Result<File, Error> {
    let path = folder.join(format!(".{}.lock", family(rules)));
    let file = fs::create_dir_all(folder).and_then(|()| storage::lock_file(&path));
    let file = file.map_err(|error| {
        error!(Io, "ayo.cannot_keep_tables", path = folder, cause = error.to_string())
            .with_file(folder)
    })?;
    // A file system that has no locks is no reason to refuse.
    let _ = file.lock();
    Ok(file)
}

pub fn path(folder: &Path, rules: Rules, seeds: u8) -> PathBuf {
    folder.join(format!("{}-{seeds:02}.table", family(rules)))
}

fn family(rules: Rules) -> &'static str {
    if rules == Rules::Abapa { "abapa" } else { "awari" }
}

fn header(rules: Rules, seeds: u8) -> [u8; 2] {
    [u8::from(rules == Rules::Abapa), seeds]
}
