//! Telling one installed engine from another of the same name.

use std::path::{Path, PathBuf};

/// What engines read from their own folder unless they are told otherwise.
const DEFAULT_FOLDERS: [&str; 2] = ["eval", "model"];
const EXTENSIONS: [&str; 4] = ["bin", "nnue", "onnx", "model"];
const OPTION_FILES: [&str; 2] = ["engine_options.txt", "eval_options.txt"];

/// Changes when the program changes, or an option, or a network that it is likely to read: a file or
/// a folder that an option names, or one in the usual places beside the program.
pub fn fingerprint(program: &Path, options: &[(String, String)]) -> String {
    let on_path = || {
        let folders = std::env::var_os("PATH")?;
        std::env::split_paths(&folders).map(|it| it.join(program)).find(|it| it.is_file())
    };
    let found = if program.is_file() { None } else { on_path() };
    let program = found.as_deref().unwrap_or(program);
    let program = std::path::absolute(program).unwrap_or_else(|_| program.to_owned());
    let home = program.parent().unwrap_or(&program);

    let is_network = |path: &PathBuf| {
        path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found == *known))
    };
    let values = options.iter().map(|(_, value)| value.as_str()).filter(|value| !value.is_empty());
    let named = values.chain(DEFAULT_FOLDERS).chain(OPTION_FILES).map(|name| home.join(name));
    let mut files = vec![program.clone()];
    files.extend(files_at(home).into_iter().filter(is_network));
    files.extend(named.flat_map(|path| files_at(&path)));

    let stamp = |path: &PathBuf| {
        let facts = path.metadata().ok().filter(|facts| facts.is_file())?;
        let written = facts.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?;
        Some(format!("{} {} {}", path.display(), facts.len(), written.as_nanos()))
    };
    let settings = options.iter().map(|(name, value)| format!("{name}={value}"));
    files.iter().filter_map(stamp).chain(settings).collect::<Vec<_>>().join(" ")
}

/// A folder's files in order, or else the path itself.
fn files_at(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.to_owned()] };
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.sort();
    files
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn another_program_or_network_changes_it_and_a_log_does_not() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, content: &str| {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| fs::write(path, content))
                .unwrap();
        };
        let options = [("EvalDir".to_owned(), "own".to_owned())];
        let of = |program: &str| fingerprint(&folder.path().join(program), &options);
        write("one", "same");
        write("two", "same");
        assert_ne!(of("one"), of("two"));
        for (file, matters) in [("eval/nn.bin", true), ("own/nn.bin", true), ("usi.log", false)] {
            write(file, "old");
            let before = of("one");
            write(file, "newer");
            assert_eq!(of("one") != before, matters, "{file}");
        }
    }
}
