//! Drives the real binaries, as a user would.

mod ayo;
mod ayo_library;
mod bench;
mod composer;
mod convert;
mod figures;
mod formations;
mod keeping;
mod load;
mod matches;
mod odd_files;
mod players;
mod predict;
mod review;
mod risk;
mod run;
mod serve;
mod served;
mod strict;
mod tsume;
mod usi;
