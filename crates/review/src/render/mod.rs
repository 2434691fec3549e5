//! Reviews and explanations as text, JSON and annotated records.

mod chart;
mod explanation;
pub mod json;
mod record;
mod sentences;
mod table;
mod text;

pub use explanation::explanation;
pub use record::annotate;
pub use table::table;
pub use text::text;
