//! Studies of formations.
