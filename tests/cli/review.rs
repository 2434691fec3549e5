//! `kansosen review`.
