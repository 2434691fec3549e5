//! `kansosen predict`.
