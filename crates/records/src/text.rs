//! Keeping names and comments as mere text, wherever they are written.

/// Whether a character could steer a terminal, break a line, or reorder the text around it.
pub(crate) fn is_unsafe(c: char) -> bool {
    (c.is_control() && c != '\t') || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with a space for each character that is not just text.
pub fn printable(text: &str) -> String {
    text.replace(is_unsafe, " ")
}

/// Compact JSON with the same meaning, in which every such character is escaped. JSON itself asks
/// only for those below U+0020.
pub fn printable_json(json: String) -> String {
    if !json.contains(is_unsafe) {
        return json;
    }
    let escaped = |c: char| if is_unsafe(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    json.chars().map(escaped).collect()
}

/// The lines of a comment, whichever way they end.
pub(crate) fn comment_lines(comment: &str) -> impl Iterator<Item = &str> {
    comment.split("\r\n").flat_map(|part| part.split(['\r', '\n']))
}
