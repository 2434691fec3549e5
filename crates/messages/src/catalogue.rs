//! The message files, embedded and read on first use.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use serde::{Deserialize, Serialize};

use crate::Lang;

static ENGLISH: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::parse("en", include_str!("../text/en.toml")));
static JAPANESE: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::parse("ja", include_str!("../text/ja.toml")));

/// A sentence with its `{placeholders}` unfilled.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Template {
    Plain(String),
    /// A sentence that depends on the number in the placeholder that `count` names. The language's
    /// CLDR plural rule picks `one` or `other`.
    Plural {
        count: String,
        one: String,
        other: String,
    },
}

struct Catalogue {
    templates: HashMap<String, Template>,
    plurals: PluralRules,
}

pub fn template(lang: Lang, key: &str) -> Option<&'static Template> {
    Catalogue::of(lang).templates.get(key)
}

/// Every message's key, in no order.
pub fn keys() -> impl Iterator<Item = &'static str> {
    ENGLISH.templates.keys().map(String::as_str)
}

impl Template {
    /// The form to fill in. `value` gives a placeholder's text.
    pub(crate) fn form(&self, lang: Lang, value: impl Fn(&str) -> Option<String>) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Plural { count, one, other } => {
                let category =
                    value(count).map(|number| Catalogue::of(lang).plurals.select(&*number));
                if category == Some(Ok(PluralCategory::ONE)) { one } else { other }
            }
        }
    }
}

impl Catalogue {
    fn of(lang: Lang) -> &'static Self {
        match lang {
            Lang::English => &ENGLISH,
            Lang::Japanese => &JAPANESE,
        }
    }

    fn parse(language: &str, text: &str) -> Self {
        let sections: BTreeMap<String, BTreeMap<String, Template>> =
            toml::from_str(text).expect("the embedded message files are sections of templates");
        let mut templates = HashMap::new();
        for (section, entries) in sections {
            templates
                .extend(entries.into_iter().map(|(key, text)| (format!("{section}.{key}"), text)));
        }
        let language: unic_langid::LanguageIdentifier =
            language.parse().expect("it is a language tag");
        let plurals =
            PluralRules::create(language, PluralRuleType::CARDINAL).expect("CLDR knows it");
        Self { templates, plurals }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;

    fn placeholders(text: &str) -> BTreeSet<&str> {
        text.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0)).collect()
    }

    /// The first string of each call that takes a key.
    fn keys_used(folder: &Path, keys: &mut BTreeSet<String>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let calls: &[&str] = match path.extension().and_then(|extension| extension.to_str()) {
                Some("rs") => &[concat!("message", "!("), concat!("error", "!(")],
                Some("js") => &["say("],
                _ if path.is_dir()
                    && !path.ends_with("node_modules")
                    && !path.ends_with("dist") =>
                {
                    keys_used(&path, keys);
                    continue;
                }
                _ => continue,
            };
            let source = std::fs::read_to_string(&path).unwrap();
            for rest in calls.iter().flat_map(|call| source.split(call).skip(1)) {
                let arguments = rest.split([')', '$']).next().unwrap();
                keys.extend(
                    arguments.split('"').nth(1).filter(|key| key.contains('.')).map(String::from),
                );
            }
        }
    }

    #[test]
    fn both_languages_have_the_same_keys_and_placeholders() {
        for key in ENGLISH.templates.keys().chain(JAPANESE.templates.keys()) {
            let names =
                |lang| match template(lang, key).unwrap_or_else(|| panic!("{key} in {lang:?}")) {
                    Template::Plain(text) => placeholders(text),
                    Template::Plural { count, one, other } => {
                        let all = placeholders(other);
                        assert!(
                            all.contains(count.as_str()) && placeholders(one).is_subset(&all),
                            "{key}"
                        );
                        all
                    }
                };
            assert_eq!(names(Lang::English), names(Lang::Japanese), "{key}");
        }
    }

    #[test]
    fn the_code_uses_exactly_the_keys_that_are_written() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let mut used = BTreeSet::new();
        keys_used(&root.join("crates"), &mut used);
        keys_used(&root.join("src"), &mut used);
        keys_used(&root.join("site"), &mut used);
        let written = keys().map(String::from).collect();
        let unmatched: Vec<_> = used.symmetric_difference(&written).collect();
        assert!(unmatched.is_empty(), "unwritten or unused: {unmatched:?}");
    }
}
