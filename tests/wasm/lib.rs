//! The least that lets `review.test.mjs` review a game in WebAssembly, with no generated glue.

#![allow(unsafe_code, reason = "exporting a function by its name counts as unsafe")]

use std::cell::RefCell;

use kansosen::{Options, Reviewer};

thread_local! {
    /// The record on the way in, and the answer on the way out.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Gives the buffer this length, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the record in the buffer with its first game's review as JSON, or with the error as a
/// JSON string, and returns the new length.
#[unsafe(no_mangle)]
pub extern "C" fn review(nodes: u32) -> usize {
    let mut options = Options::default();
    options.nodes = nodes.into();
    let (reviewer, record) = (Reviewer::new(&options).expect("it starts no thread"), BUFFER.take());
    let json = match reviewer.review(&record[..]).next().expect("a record yields something") {
        Ok(report) => serde_json::to_vec(&report),
        Err(error) => serde_json::to_vec(&error.to_string()),
    };
    BUFFER.set(json.expect("a report has a JSON form"));
    BUFFER.with_borrow(Vec::len)
}
