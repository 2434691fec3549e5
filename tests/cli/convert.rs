//! `kansosen convert`.
