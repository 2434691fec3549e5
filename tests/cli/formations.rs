//! `kansosen formations`.
