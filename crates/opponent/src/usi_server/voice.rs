//! The engine's output, shared between threads a whole line at a time.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

use messages::{Error, Lang};

#[derive(Clone)]
pub struct Voice {
    output: Arc<Mutex<dyn Write + Send>>,
    pub lang: Lang,
}

impl Voice {
    pub fn new(output: impl Write + Send + 'static, lang: Lang) -> Self {
        Self { output: Arc::new(Mutex::new(output)), lang }
    }

    /// Writes a line. A failure is ignored, since a GUI that has gone closes the input too.
    pub fn say(&self, line: impl Display) {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = output.write_all(format!("{line}\n").as_bytes()).and_then(|()| output.flush());
    }

    /// Reports an error as an `info string`. English is kept to ASCII, since GUIs disagree about
    /// the encoding of anything else.
    pub fn complain(&self, fault: &Error) {
        let text = fault.text(self.lang).replace(['“', '”'], "\"").replace(char::is_control, " ");
        self.say(format_args!("{}{text}", usi::ERROR_PREFIX));
    }
}
