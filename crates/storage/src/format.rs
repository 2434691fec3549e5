//! The envelope of Kansosen's own files: the line `kansosen KIND VERSION`, the payload, and the
//! CRC-32 of both as four little-endian bytes.

use std::path::Path;

use messages::{Error, error};

use crate::{io_error, read, write_whole};

/// A kind of file, and the newest version of it that this program knows.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub kind: &'static str,
    pub version: u32,
}

impl Format {
    pub fn seal(self, payload: &[u8]) -> Vec<u8> {
        let mut bytes = format!("kansosen {} {}\n", self.kind, self.version).into_bytes();
        bytes.extend(payload);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Whether `bytes` claim to be this kind of file, sound or not.
    pub fn claims(self, bytes: &[u8]) -> bool {
        bytes.starts_with(self.prefix().as_bytes())
    }

    /// The payload of a sound file.
    pub fn open(self, bytes: &[u8]) -> Result<&[u8], Error> {
        if !self.claims(bytes) {
            return Err(error!(UnknownFormat, "storage.wrong_kind", kind = self.kind));
        }
        let (body, checksum) = bytes.split_last_chunk::<4>().ok_or_else(|| self.damaged())?;
        let (version, payload) = self.split_version(body).ok_or_else(|| self.damaged())?;
        if version > self.version {
            let known = self.version;
            return Err(error!(
                NewerVersion,
                "storage.newer",
                kind = self.kind,
                found = version,
                known = known
            ));
        }
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(self.damaged());
        }
        Ok(payload)
    }

    /// The version that a file of this kind claims to have.
    pub fn version_of(self, bytes: &[u8]) -> Option<u32> {
        self.split_version(bytes).map(|(version, _)| version)
    }

    /// The complaint about a payload that makes no sense.
    pub fn damaged(self) -> Error {
        error!(Damaged, "storage.damaged", kind = self.kind)
    }

    pub fn save(self, path: &Path, payload: &[u8]) -> Result<(), Error> {
        write_whole(path, &self.seal(payload)).map_err(|error| io_error(path, &error))
    }

    pub fn load(self, path: &Path) -> Result<Vec<u8>, Error> {
        read(path, |bytes| self.open(bytes).map(<[u8]>::to_vec))
    }

    fn prefix(self) -> String {
        format!("kansosen {} ", self.kind)
    }

    fn split_version(self, body: &[u8]) -> Option<(u32, &[u8])> {
        let rest = body.get(self.prefix().len()..)?;
        let end = rest.iter().position(|&byte| byte == b'\n')?;
        Some((str::from_utf8(&rest[..end]).ok()?.parse().ok()?, &rest[end + 1..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use messages::ErrorKind;

    const POLICY: Format = Format { kind: "policy", version: 1 };

    #[test]
    fn every_cut_and_every_flipped_byte_is_refused() {
        let bytes = POLICY.seal(b"weights");
        assert_eq!(POLICY.open(&bytes).unwrap(), b"weights");
        for index in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[index] ^= 1;
            assert!(POLICY.open(&flipped).is_err() && POLICY.open(&bytes[..index]).is_err());
        }
    }

    #[test]
    fn another_kind_and_a_newer_version_are_told_apart() {
        let kind = |format: Format| POLICY.open(&format.seal(b"")).unwrap_err().kind();
        assert_eq!(kind(Format { kind: "book", version: 1 }), ErrorKind::UnknownFormat);
        assert_eq!(kind(Format { version: 2, ..POLICY }), ErrorKind::NewerVersion);
    }
}
