//! Games written as records: to standard output, to one file, or one file a game into a folder.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use messages::{Message, message};
use records::{Format, Writer, Written};

use crate::console::Console;
use crate::input::{self, Record};
use crate::output::{Output, Target};

/// Writes in `format`, or else in the one that the target's extension names. `inputs` are the
/// command's `FILE` arguments.
pub fn save(
    records: impl Iterator<Item = Record>,
    format: Option<Format>,
    inputs: &[PathBuf],
    target: &Target,
    console: &Console,
) -> Result<(), Message> {
    let path = target.path();
    let folder = path
        .filter(|path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator));
    let format = match (format, path.filter(|_| folder.is_none())) {
        (Some(format), Some(path)) => Some(format.for_path(path)),
        (format, path) => format.or(path.and_then(Format::from_path)),
    };
    let format = format.ok_or_else(|| message!("convert.no_format"))?;
    let mut saving = Saving { format, inputs, target, console, told: HashSet::new() };
    match folder {
        Some(folder) => saving.fill_folder(records, folder),
        None => saving.fill_file(records),
    }
}

struct Saving<'a> {
    format: Format,
    inputs: &'a [PathBuf],
    target: &'a Target,
    console: &'a Console,
    /// Each kind of loss is told once, of the first game that has it.
    told: HashSet<String>,
}

impl Saving<'_> {
    fn fill_file(&mut self, records: impl Iterator<Item = Record>) -> Result<(), Message> {
        let mut out = self.target.open(self.inputs, self.console)?;
        let mut writer = Writer::new(self.format);
        // A diagram on standard output is there to be read or pasted.
        if self.target.path().is_none()
            && (std::io::stdout().is_terminal() || self.format == Format::Bod)
        {
            writer = writer.in_utf8();
        }
        for (index, record) in records.enumerate() {
            if index == 1 && !self.format.holds_many() {
                self.console.note(&message!("convert.many"));
            }
            self.write(&mut writer, &record, &mut out)?;
        }
        out.finish()
    }

    fn fill_folder(
        &mut self,
        records: impl Iterator<Item = Record>,
        folder: &Path,
    ) -> Result<(), Message> {
        std::fs::create_dir_all(folder).map_err(|error| storage::io_error(folder, &error))?;
        let mut names = HashSet::new();
        let files = input::files(self.inputs);
        let inputs: HashSet<_> = files.filter_map(|file| file.canonicalize().ok()).collect();
        for record in records {
            let path = folder.join(self.file_name(&record, &mut names));
            // These names are not the user's choice, so any file that has one is protected.
            // An input is never replaced here: it may hold games that are still to be read.
            if path.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
                self.console.fail(&message!("convert.input_in_folder", path = path.as_path()));
            } else if path.exists() && !self.target.overwrite {
                self.console.fail(&message!("convert.exists", path = path.as_path()));
            } else {
                let mut out = Output::file(&path, self.console)?;
                self.write(&mut Writer::new(self.format), &record, &mut out)?;
                out.finish()?;
            }
        }
        Ok(())
    }

    /// The input's name, with the game's number if it is not the first, made unique.
    fn file_name(&self, record: &Record, taken: &mut HashSet<String>) -> String {
        let stem = record.path.file_stem().filter(|_| record.path.is_file());
        let mut stem = stem.map_or("game".into(), |stem| stem.to_string_lossy().into_owned());
        if record.number > 1 {
            stem += &format!("-{}", record.number);
        }
        let mut name = stem.clone();
        for copy in 2.. {
            // Windows and macOS do not tell names apart by case.
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}_{copy}");
        }
        format!("{name}.{}", self.format.extension())
    }

    fn write(
        &mut self,
        writer: &mut Writer,
        record: &Record,
        out: &mut Output,
    ) -> Result<(), Message> {
        let Written { bytes, losses } = writer.write(&record.game);
        for loss in losses {
            if self.told.insert(loss.to_string()) {
                self.console.note(&message!("convert.loss", game = record.name(), loss = loss));
            }
        }
        out.write(&bytes)
    }
}
