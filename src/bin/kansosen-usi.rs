//! The engine alone, for GUIs that pass no arguments.

fn main() {}
