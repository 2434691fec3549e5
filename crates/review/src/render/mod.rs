//! Reviews and explanations as text and as annotated records.

mod chart;
mod coaching;
mod explanation;
mod profile;
mod record;
pub mod sentences;
mod table;
mod text;

pub use explanation::explanation;
pub use profile::profile;
pub use record::annotate;
pub use table::{table, titles};
pub use text::text;
