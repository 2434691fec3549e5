//! The human move policy.
