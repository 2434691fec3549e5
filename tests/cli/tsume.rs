//! `kansosen tsume`.
