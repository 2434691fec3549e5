//! Castles, openings, their tables and the opening book.
