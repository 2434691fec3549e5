//! The engine alone, for GUIs that pass no arguments.

use std::io;

use messages::Lang;

/// It starts in English whatever the system's language, because some GUIs read only Shift_JIS and
/// others only UTF-8.
fn main() {
    opponent::usi_server::serve(io::stdin().lock(), io::stdout(), Lang::English);
}
