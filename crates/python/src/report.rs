//! Reports, as JSON and as text.

use kansosen::Lang;
use pyo3::prelude::*;
use serde::Serialize;

use crate::input::Record;
use crate::job::parse;

#[pyclass(frozen, subclass, module = "kansosen._native")]
pub struct Report {
    #[pyo3(get)]
    json: String,
    text: Box<dyn Fn(Lang) -> String + Send + Sync>,
}

/// A review, which has more forms than the other reports.
#[pyclass(frozen, extends = Report, module = "kansosen._native")]
pub struct GameReport(kansosen::GameReport);

impl Report {
    pub fn new<T: Serialize + Send + Sync + 'static>(
        report: T,
        text: impl Fn(&T, Lang) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { json: json(&report), text: Box::new(move |lang| text(&report, lang)) }
    }
}

#[pymethods]
impl Report {
    fn text(&self, lang: &str) -> PyResult<String> {
        Ok((self.text)(parse(lang)?))
    }
}

impl GameReport {
    pub fn create(py: Python<'_>, report: kansosen::GameReport) -> PyResult<Py<Self>> {
        let base = Report::new(report.clone(), kansosen::GameReport::text);
        Py::new(py, PyClassInitializer::from(base).add_subclass(Self(report)))
    }
}

#[pymethods]
impl GameReport {
    /// The rows, as JSON.
    fn rows(&self) -> String {
        json(&self.0.rows())
    }

    /// The key moments with their sentences, as JSON.
    fn moments(&self) -> String {
        json(&self.0.view().moments)
    }

    fn csv(&self) -> String {
        self.0.csv(true)
    }

    fn html(&self, lang: &str) -> PyResult<String> {
        Ok(self.0.html(parse(lang)?))
    }

    fn annotated(&self, lang: &str) -> PyResult<Record> {
        Ok(Record(self.0.annotated(parse(lang)?)))
    }
}

fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report has a JSON form")
}
