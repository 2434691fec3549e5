//! Studies of patterns.
