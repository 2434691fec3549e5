//! Studies of policy.
