//! How likely a person is to go wrong.
