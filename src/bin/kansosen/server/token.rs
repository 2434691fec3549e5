//! The secret that other devices need. It is kept with the library, so that a phone's bookmark and a
//! stream's overlay still work after a restart.

use std::fs;
use std::path::Path;

use kansosen::Error;
use messages::error;

const FILE: &str = "lan.token";
const BYTES: usize = 16;

/// The token in the library's folder, or else a new one, which is put there.
pub fn of_library(folder: &Path) -> Result<String, Error> {
    let path = folder.join(FILE);
    let is_token =
        |text: &String| text.len() == 2 * BYTES && text.bytes().all(|c| c.is_ascii_hexdigit());
    if let Some(token) = fs::read_to_string(&path).ok().filter(is_token) {
        return Ok(token);
    }
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes)
        .map_err(|error| error!(Io, "web.no_randomness", cause = error.to_string()))?;
    let token: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();

    let mut options = fs::OpenOptions::new();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let written = options
        .open(&path)
        .and_then(|mut file| std::io::Write::write_all(&mut file, token.as_bytes()));
    written.map(|()| token).map_err(|error| storage::io_error(&path, &error))
}
