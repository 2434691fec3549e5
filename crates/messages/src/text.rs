//! Text that exists in every language at once.

use serde::{Deserialize, Serialize};

use crate::{Lang, Message, Value};

/// The same name or sentence in English and in Japanese, so that a report serves either reader.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Text {
    /// In English.
    pub en: String,
    /// In Japanese.
    pub ja: String,
}

impl Text {
    /// The text in `lang`.
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::English => &self.en,
            Lang::Japanese => &self.ja,
        }
    }
}

// The root library exports `Text`. These are for Kansosen's own crates, and no part of that API.
#[doc(hidden)]
impl Text {
    pub fn new(en: impl Into<String>, ja: impl Into<String>) -> Self {
        Self { en: en.into(), ja: ja.into() }
    }

    pub fn from_fn(text: impl Fn(Lang) -> String) -> Self {
        Self { en: text(Lang::English), ja: text(Lang::Japanese) }
    }

    pub fn all(sentences: impl IntoIterator<Item = Message>) -> Vec<Self> {
        sentences.into_iter().map(Self::from).collect()
    }

    /// For sentences that are built anew in each language, as those that name moves must be.
    pub fn all_from_fn(sentences: impl Fn(Lang) -> Vec<Message>) -> Vec<Self> {
        let pairs = sentences(Lang::English).into_iter().zip(sentences(Lang::Japanese));
        pairs.map(|(en, ja)| Self::new(en.text(Lang::English), ja.text(Lang::Japanese))).collect()
    }
}

impl From<Message> for Text {
    fn from(message: Message) -> Self {
        Self::from_fn(|lang| message.text(lang))
    }
}

impl From<&crate::Error> for Text {
    fn from(error: &crate::Error) -> Self {
        Self::from_fn(|lang| error.text(lang))
    }
}

impl From<&Text> for Value {
    fn from(text: &Text) -> Self {
        Self::Bilingual(text.clone())
    }
}
