//! Arguments as games: OGN files, folders of them, `-`, move strings and positions.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use kansosen::Error;
use kansosen::ayo::{Game, Rules};
use messages::error;
use storage::io_error;

/// Each game that `argument` stands for, or why it cannot be read.
pub fn read(argument: &Path, rules: Option<Rules>) -> Vec<Result<Game, Error>> {
    if argument.is_dir() {
        return match ogn_files(argument) {
            Ok(files) => files.iter().flat_map(|file| read(file, rules)).collect(),
            Err(failure) => vec![Err(failure)],
        };
    }
    let mut bytes = Vec::new();
    let opened = match argument == Path::new("-") {
        true => io::stdin().read_to_end(&mut bytes),
        false => std::fs::File::open(argument).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    let text = argument.to_string_lossy();
    match opened {
        Ok(_) => Game::read(&bytes, Some(argument), rules),
        // A long move string is too long for a file's name, so the kind of error says nothing.
        Err(_) if !argument.exists() && Game::is_literal(&text) => {
            vec![Game::parse(&text, rules.unwrap_or(Rules::Ayo))]
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            vec![Err(error!(NotFound, "input.missing", path = argument))]
        }
        Err(error) => vec![Err(io_error(argument, &error))],
    }
}

fn ogn_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = folder.read_dir().map_err(|error| io_error(folder, &error))?;
    let visible =
        entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let is_ogn = |path: &PathBuf| {
        path.is_file() && path.extension().is_some_and(|found| found.eq_ignore_ascii_case("ogn"))
    };
    let mut files: Vec<_> = visible.map(|entry| entry.path()).filter(is_ogn).collect();
    files.sort();
    match files.is_empty() {
        true => Err(error!(Empty, "input.empty_folder", path = folder, known = "ogn")),
        false => Ok(files),
    }
}
