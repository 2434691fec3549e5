//! A game in, a review out.
