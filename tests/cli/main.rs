//! Drives the real binaries, as a user would.

mod convert;
mod formations;
mod matches;
mod predict;
mod review;
mod run;
mod tsume;
mod usi;
