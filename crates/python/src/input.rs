//! Reading shogi records.

use std::path::PathBuf;

use kansosen::{Error, Records, Side};
use pyo3::prelude::*;
use records::Listing;

use crate::job::{self, exception};

#[pyclass(frozen, from_py_object, module = "kansosen._native")]
#[derive(Clone)]
pub struct Record(pub kansosen::Record);

#[pymethods]
impl Record {
    #[getter]
    fn name(&self) -> String {
        self.0.name()
    }

    #[getter]
    fn players(&self) -> (Option<&str>, Option<&str>) {
        (self.0.player(Side::Black), self.0.player(Side::White))
    }

    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.notes().iter().map(ToString::to_string).collect()
    }

    fn sfen(&self, moves: usize) -> String {
        self.0.sfen(moves)
    }
}

/// Each game of a record, or its error.
#[pyfunction]
pub fn read_bytes(record: &[u8], watcher: &Bound<'_, PyAny>) -> PyResult<Vec<Py<PyAny>>> {
    let record = record.to_owned();
    read(watcher, move || Box::new(Records::new(std::io::Cursor::new(record))))
}

/// Each game of a file or a folder, or its error.
#[pyfunction]
pub fn read_path(path: PathBuf, watcher: &Bound<'_, PyAny>) -> PyResult<Vec<Py<PyAny>>> {
    let listing = watcher.py().detach(|| Listing::of(&[path]));
    if let Some(note) = listing.note() {
        watcher.call_method1("note", (note.to_string(),))?;
    }
    let games = |file: Result<PathBuf, Error>| -> Games {
        match file.and_then(Records::open) {
            Ok(records) => Box::new(records),
            Err(error) => Box::new([Err(error)].into_iter()),
        }
    };
    read(watcher, move || Box::new(listing.files.into_iter().flat_map(games)))
}

type Games = Box<dyn Iterator<Item = Result<kansosen::Record, Error>>>;

fn read(
    watcher: &Bound<'_, PyAny>,
    games: impl FnOnce() -> Games + Send + 'static,
) -> PyResult<Vec<Py<PyAny>>> {
    let games = job::run(watcher, move |monitor| {
        Ok(Vec::from_iter(games().take_while(|_| !monitor.is_cancelled())))
    })?;
    let py = watcher.py();
    let object = |game: Result<_, Error>| match game {
        Ok(record) => Ok(Py::new(py, Record(record))?.into_any()),
        Err(error) => exception(py, &error).map(Bound::unbind),
    };
    games.into_iter().map(object).collect()
}
