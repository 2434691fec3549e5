//! Games from files, folders and standard input.
