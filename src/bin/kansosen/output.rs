//! Where results go: standard output, or a file that appears whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use messages::{Error, error};
pub use records::printable;
use same_file::Handle;
use serde::Serialize;
use storage::WholeFile;

use crate::console::Console;
use crate::input;

#[derive(clap::Args, Default)]
pub struct Target {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Allow the output to replace an input file
    #[arg(long, requires = "output")]
    pub overwrite: bool,
}

pub struct Output<'a> {
    sink: Sink,
    /// The file as the user named it, or `<stdout>`.
    path: PathBuf,
    replaces_input: bool,
    written: bool,
    console: &'a Console,
}

enum Sink {
    Stream(Box<dyn Write + Send>),
    File(WholeFile),
}

impl Target {
    /// Opens the output of a command whose `FILE` arguments are `inputs`.
    pub fn open<'a>(&self, inputs: &[PathBuf], console: &'a Console) -> Result<Output<'a>, Error> {
        let Some(path) = self.path() else {
            // Reading what is being written, as with `folder > folder/all.csa`, would never end.
            return match input_behind(Handle::stdout().ok(), inputs) {
                Some(path) => Err(error!(Conflict, "output.feeds_input", path = path.as_path())),
                None => Ok(Output::stdout(console)),
            };
        };
        let replaces_input = input_behind(handle(path), inputs).is_some();
        if replaces_input && !self.overwrite {
            return Err(error!(Conflict, "output.is_input", path = path));
        }
        Ok(Output { replaces_input, ..Output::file(path, console)? })
    }

    /// The path given, unless it is `-`.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }
}

/// The input that is the same regular file as `output`, by whatever name.
fn input_behind(output: Option<Handle>, inputs: &[PathBuf]) -> Option<PathBuf> {
    let output =
        output.filter(|output| output.as_file().metadata().is_ok_and(|found| found.is_file()))?;
    input::files(inputs).find(|input| handle(input).as_ref() == Some(&output))
}

fn handle(path: &Path) -> Option<Handle> {
    match path == Path::new("-") {
        true => Handle::stdin().ok(),
        // Opening a named pipe to compare it would disturb its writer.
        false => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
    }
}

impl<'a> Output<'a> {
    pub fn stdout(console: &'a Console) -> Self {
        Self::new(Sink::Stream(Box::new(io::stdout())), Path::new("<stdout>"), console)
    }

    pub fn file(path: &Path, console: &'a Console) -> Result<Self, Error> {
        // A device or a pipe cannot be replaced, only written to.
        let sink = match path.metadata() {
            Ok(found) if found.is_dir() => {
                return Err(error!(InvalidArgument, "output.is_folder", path = path));
            }
            Ok(found) if !found.is_file() => {
                std::fs::File::create(path).map(|file| Sink::Stream(Box::new(file)))
            }
            _ => WholeFile::create(path).map(Sink::File),
        };
        Ok(Self::new(sink.map_err(|error| failure(path, &error))?, path, console))
    }

    fn new(sink: Sink, path: &Path, console: &'a Console) -> Self {
        Self { sink, path: path.to_owned(), replaces_input: false, written: false, console }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.written = true;
        match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(bytes),
            Sink::File(file) => file.write_all(bytes),
        }
        .map_err(|error| failure(&self.path, &error))
    }

    /// Writes `text` as it is, and a newline. Pass names and comments through [`printable`] first.
    pub fn line(&mut self, text: &str) -> Result<(), Error> {
        self.write(format!("{text}\n").as_bytes())
    }

    /// The same, after a blank line unless it is the first thing written.
    pub fn paragraph(&mut self, text: &str) -> Result<(), Error> {
        self.line(&format!("{}{text}", if self.written { "\n" } else { "" }))
    }

    /// Writes one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> Result<(), Error> {
        let json =
            serde_json::to_string(value).map_err(|error| failure(&self.path, &error.into()))?;
        self.line(&records::printable_json(json))
    }

    /// Puts the file in place. After bad input it is left as it was, if there is nothing to put in
    /// it or if it is an input, whose unreadable games would be lost.
    pub fn finish(self) -> Result<(), Error> {
        let failed = self.console.exit_code() != ExitCode::SUCCESS;
        match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::File(_) if failed && (self.replaces_input || !self.written) => {
                return Err(error!(Io, "output.not_written", path = self.path.as_path()));
            }
            Sink::File(file) => file.finish(),
        }
        .map_err(|error| failure(&self.path, &error))
    }
}

fn failure(path: &Path, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => error!(BrokenPipe, "output.closed"),
        io::ErrorKind::StorageFull => error!(Io, "output.full", path = path),
        io::ErrorKind::NotFound => error!(NotFound, "output.no_folder", path = path),
        _ => storage::io_error(path, error),
    }
}
