//! The library, as another program uses it.

mod agreement;
mod jobs;
mod packed;
mod released;
mod stored;

use kansosen::{Options, Record, Reviewer};

/// Black throws away the bishop on move 7.
const GIFT: &str = "position startpos moves 7g7f 3c3d 2g2f 8c8d 6i7h 4a3b 8h3c+ 2b3c 7i8h";

fn options() -> Options {
    let mut options = Options::default();
    options.nodes = 600;
    options
}

fn reviewer() -> Reviewer {
    Reviewer::new(&options()).unwrap()
}

fn record(text: &str) -> Record {
    text.parse().unwrap()
}
