//! Studies of risk.
