//! Sentences for people, in Japanese and English, and the [`Error`] that carries one.
//!
//! Code builds a [`Message`], which is a key and its values. It becomes text only where the
//! reader's language is known.

mod catalogue;
mod error;
mod text;

use std::fmt;

pub use catalogue::{Template, keys, template};
pub use error::{Error, ErrorKind};
use serde::{Deserialize, Serialize};
pub use text::Text;

/// A language that Kansosen speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Lang {
    /// `en`
    #[default]
    #[serde(rename = "en")]
    English,
    /// `ja`
    #[serde(rename = "ja")]
    Japanese,
}

impl std::str::FromStr for Lang {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self, Error> {
        match code {
            "en" => Ok(Self::English),
            "ja" => Ok(Self::Japanese),
            _ => Err(Error::no_choice("lang", code, ["en", "ja"])),
        }
    }
}

/// A sentence that has no language yet. Build one with [`message!`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    key: &'static str,
    values: Vec<(&'static str, Value)>,
}

/// What fills a `{placeholder}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Text(String),
    /// Another sentence, put into the same language.
    Message(Message),
    /// Text that data supplies in both languages, such as a castle's name.
    Bilingual(Text),
}

/// `message!("move.syntax", found = text)`: a key of the message files, and its values.
#[macro_export]
macro_rules! message {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($key, vec![$((stringify!($name), $crate::Value::from($value))),*])
    };
}

impl Message {
    #[doc(hidden)]
    pub fn new(key: &'static str, values: Vec<(&'static str, Value)>) -> Self {
        Self { key, values }
    }

    /// The sentence in `lang`. Braces inside a value stay as they are.
    pub fn text(&self, lang: Lang) -> String {
        let value = |name: &str| {
            self.values.iter().find(|(known, _)| *known == name).map(|(_, value)| value.text(lang))
        };
        let mut rest =
            template(lang, self.key).map_or(self.key, |template| template.form(lang, value));
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('{') {
            let Some((name, tail)) = after.split_once('}') else { break };
            text += before;
            text += &value(name).unwrap_or_else(|| format!("{{{name}}}"));
            rest = tail;
        }
        text + rest
    }
}

impl Value {
    pub fn text(&self, lang: Lang) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Bilingual(text) => text.get(lang).to_owned(),
            Self::Message(message) => message.text(lang),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Lang::English))
    }
}

impl From<Message> for Value {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl From<&std::path::Path> for Value {
    fn from(path: &std::path::Path) -> Self {
        Self::Text(path.display().to_string())
    }
}

macro_rules! values_from_display {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                Self::Text(value.to_string())
            }
        }
    )*};
}

values_from_display!(&str, String, &String, char, u8, u16, u32, u64, usize, i32, i64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nested_message_follows_the_language() {
        let message = message!("position.two_kings", side = message!("side.white"));
        assert_eq!(message.to_string(), "White has more than one king");
        assert_eq!(message.text(Lang::Japanese), "後手の玉が2枚以上あります");
    }

    #[test]
    fn a_value_is_never_read_as_a_placeholder() {
        let message = message!("error.in_file", path = "{cause}", cause = "gone");
        assert_eq!(message.to_string(), "{cause}: gone");
    }
}
