//! Studies of matches.
