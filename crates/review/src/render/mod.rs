//! Reviews and explanations as text and as annotated records.

mod chart;
mod coaching;
mod explanation;
mod players;
pub mod profile;
mod reasons;
mod record;
pub mod sentences;
mod story;
mod table;
mod text;

pub use explanation::explanation;
pub use record::annotate;
pub use table::{table, titles};
pub use text::text;
