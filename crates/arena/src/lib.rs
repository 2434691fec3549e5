//! Engine processes, paired matches and their statistics.
