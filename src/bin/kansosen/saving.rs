//! Games written as records: to standard output, to one file, or one file a game into a folder.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use kansosen::convert::{ConvertReport, ConvertRequest, Converter, Format};
use kansosen::{Error, Note, Record, Text};
use messages::{error, message};

use crate::console::Console;
use crate::input;
use crate::output::{Output, Target};

/// Writes in `format`, or else in the one that the target's extension names; with `ply`, only the
/// position after so many moves. `inputs` are the command's `FILE` arguments.
pub fn save(
    records: impl Iterator<Item = Record>,
    (format, ply): (Option<Format>, Option<usize>),
    inputs: &[PathBuf],
    target: &Target,
    console: &Console,
) -> Result<(), Error> {
    let format = match (format, target.path().filter(|_| folder_of(target).is_none())) {
        (Some(format), Some(path)) => Some(format.for_path(path)),
        (format, path) => format.or(path.and_then(Format::from_path)),
    };
    let format = format.ok_or_else(|| error!(InvalidArgument, "convert.no_format"))?;
    let mut saving = Saving { format, ply, inputs, target, console, told: HashSet::new() };
    match Folder::of(target, inputs, console)? {
        Some(folder) => saving.fill_folder(records, folder),
        None => saving.fill_file(records),
    }
}

struct Saving<'a> {
    format: Format,
    ply: Option<usize>,
    inputs: &'a [PathBuf],
    target: &'a Target,
    console: &'a Console,
    /// Each kind of loss is told once, of the first game that has it.
    told: HashSet<Note>,
}

impl Saving<'_> {
    fn fill_file(&mut self, records: impl Iterator<Item = Record>) -> Result<(), Error> {
        let mut out = self.target.open(self.inputs, self.console)?;
        let mut converter = Converter::new(self.format);
        // A diagram on standard output is there to be read or pasted.
        if self.target.path().is_none()
            && (std::io::stdout().is_terminal() || self.format == Format::Bod)
        {
            converter = converter.in_utf8();
        }
        let console = self.console;
        let holds_many = self.format.holds_many();
        for (index, bytes) in
            records.filter_map(|record| self.convert(&mut converter, &record)).enumerate()
        {
            if index == 1 && !holds_many {
                console.note(&message!("convert.many"));
            }
            out.write(&bytes)?;
        }
        out.finish()
    }

    fn fill_folder(
        &mut self,
        records: impl Iterator<Item = Record>,
        mut folder: Folder,
    ) -> Result<(), Error> {
        for record in records {
            if let Some(bytes) = self.convert(&mut Converter::new(self.format), &record)
                && let Some(mut out) = folder.open(&record, self.format.id())?
            {
                out.write(&bytes)?;
                out.finish()?;
            }
        }
        Ok(())
    }

    /// A game's bytes, or nothing if the user has been told why it cannot be written.
    fn convert(&mut self, converter: &mut Converter, record: &Record) -> Option<Vec<u8>> {
        let mut request = ConvertRequest::new(record);
        request.ply = self.ply;
        let ConvertReport { bytes, losses, .. } =
            converter.convert(&request).map_err(|failure| self.console.fail(&failure)).ok()?;
        for loss in losses.into_iter().filter(|loss| self.told.insert(loss.clone())) {
            let loss = Text::from_fn(|lang| loss.text(lang));
            self.console.note(&message!("convert.loss", game = record.name(), loss = &loss));
        }
        Some(bytes)
    }
}

/// A folder that gets one file for each game.
pub struct Folder<'a> {
    path: &'a Path,
    inputs: HashSet<PathBuf>,
    names: HashSet<String>,
    overwrite: bool,
    console: &'a Console,
}

impl<'a> Folder<'a> {
    /// The folder that `target` names, if it names one.
    pub fn of(
        target: &'a Target,
        inputs: &[PathBuf],
        console: &'a Console,
    ) -> Result<Option<Self>, Error> {
        let Some(path) = folder_of(target) else { return Ok(None) };
        std::fs::create_dir_all(path).map_err(|error| storage::io_error(path, &error))?;
        let inputs = input::files(inputs).filter_map(|file| file.canonicalize().ok()).collect();
        Ok(Some(Self { path, inputs, names: HashSet::new(), overwrite: target.overwrite, console }))
    }

    /// A game's file, or nothing if the user has been told why it cannot be written.
    pub fn open(&mut self, record: &Record, extension: &str) -> Result<Option<Output<'a>>, Error> {
        let path = self.path.join(self.file_name(record, extension));
        // These names are not the user's choice, so any file that has one is protected.
        // An input is never replaced here: it may hold games that are still to be read.
        if path.canonicalize().is_ok_and(|path| self.inputs.contains(&path)) {
            self.console.fail(&error!(Conflict, "convert.input_in_folder", path = path.as_path()));
        } else if path.exists() && !self.overwrite {
            self.console.fail(&error!(Conflict, "convert.exists", path = path.as_path()));
        } else {
            return Output::file(&path, self.console).map(Some);
        }
        Ok(None)
    }

    /// The input's name, with the game's number if it is not the first, made unique.
    fn file_name(&mut self, record: &Record, extension: &str) -> String {
        let stem = record.file().filter(|file| file.is_file()).and_then(Path::file_stem);
        let mut stem = stem.map_or("game".into(), |stem| stem.to_string_lossy().into_owned());
        if record.number() > 1 {
            stem += &format!("-{}", record.number());
        }
        let mut name = stem.clone();
        for copy in 2.. {
            // Windows and macOS do not tell names apart by case.
            if self.names.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}_{copy}");
        }
        format!("{name}.{extension}")
    }
}

fn folder_of(target: &Target) -> Option<&Path> {
    let path = target.path();
    path.filter(|path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator))
}
