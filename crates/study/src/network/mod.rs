//! Studies of network.
