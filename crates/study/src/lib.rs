//! Training, fitting, matches and experiments.
