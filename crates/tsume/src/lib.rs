//! Mating patterns and mate solvers.
