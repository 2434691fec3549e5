//! Drives the real binaries, as a user would.

mod ayo;
mod bench;
mod convert;
mod formations;
mod matches;
mod predict;
mod review;
mod risk;
mod run;
mod serve;
mod served;
mod strict;
mod tsume;
mod usi;
