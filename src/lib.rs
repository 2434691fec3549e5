//! Reviews shogi games as a person sees them.
