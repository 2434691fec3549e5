//! `kansosen matches`.
