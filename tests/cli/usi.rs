//! `kansosen usi`.
