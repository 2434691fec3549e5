//! The options that an engine declares, and the values that they take.

use std::fmt;

use messages::{Error, error};

use crate::command::split_at_word;

/// How the protocol writes an empty string.
const EMPTY: &str = "<empty>";

/// An `option` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    pub name: String,
    pub kind: Kind,
    pub default: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Check,
    Spin { min: i64, max: i64 },
    Combo(Vec<String>),
    Button,
    String,
    Filename,
}

impl OptionSpec {
    /// Reads what follows `option`.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, rest) = split_at_word(split_at_word(text, "name")?.1, "type")?;
        let words: Vec<_> = rest.split_whitespace().collect();
        let after = |key| words.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
        let limit = |key| after(key).and_then(|word| word.parse().ok());
        let kind = match *words.first()? {
            "check" => Kind::Check,
            "spin" => Kind::Spin {
                min: limit("min").unwrap_or(i64::MIN),
                max: limit("max").unwrap_or(i64::MAX),
            },
            "combo" => {
                let choices = words.split(|&word| word == "var").skip(1);
                Kind::Combo(choices.map(|choice| choice.join(" ")).collect())
            }
            "button" => Kind::Button,
            "filename" => Kind::Filename,
            _ => Kind::String,
        };
        Some(Self {
            name: name.to_owned(),
            kind,
            default: after("default").unwrap_or("").to_owned(),
        })
    }

    /// The option called `name`, in any case. `Hash` and `USI_Hash` stand for each other, as do
    /// other such pairs, since engines disagree about the prefix.
    pub fn find<'a>(specs: &'a [Self], name: &str) -> Result<&'a Self, Error> {
        let bare = |name: &str| name.to_ascii_lowercase().trim_start_matches("usi_").to_owned();
        let exact = specs.iter().find(|spec| spec.name.eq_ignore_ascii_case(name));
        exact.or_else(|| specs.iter().find(|spec| bare(&spec.name) == bare(name))).ok_or_else(
            || {
                let known: Vec<_> = specs.iter().map(|spec| spec.name.as_str()).collect();
                error!(
                    InvalidArgument,
                    "usi.unknown_option",
                    found = name,
                    known = known.join(", ")
                )
            },
        )
    }

    /// `value` as the option spells it, if the option takes it.
    pub fn check(&self, value: &str) -> Result<String, Error> {
        let (name, found) = (&self.name, value);
        let choose = |choices: &[String]| {
            let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
            let choices = choices.join(", ");
            let wrong = error!(
                InvalidArgument,
                "usi.option_choice",
                name = name,
                found = found,
                choices = choices
            );
            choice.cloned().ok_or(wrong)
        };
        match self.kind {
            Kind::Check => choose(&["true".to_owned(), "false".to_owned()]),
            Kind::Combo(ref choices) => choose(choices),
            Kind::Spin { min, max } => {
                let number = value.parse().ok().filter(|number| (min..=max).contains(number));
                number.map(|number: i64| number.to_string()).ok_or_else(|| {
                    error!(
                        InvalidArgument,
                        "usi.option_range",
                        name = name,
                        found = found,
                        min = min,
                        max = max
                    )
                })
            }
            _ if value == EMPTY => Ok(String::new()),
            // A line break would start another command.
            _ => Ok(value.replace(['\r', '\n'], " ")),
        }
    }

    /// The command that sets a checked value.
    pub(crate) fn command(&self, value: &str) -> String {
        match self.kind {
            Kind::Button => format!("setoption name {}", self.name),
            _ => format!("setoption name {} value {}", self.name, or_empty(value)),
        }
    }
}

fn or_empty(value: &str) -> &str {
    if value.is_empty() { EMPTY } else { value }
}

impl fmt::Display for OptionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let default = or_empty(&self.default);
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            Kind::Check => write!(f, "check default {default}"),
            Kind::Spin { min, max } => write!(f, "spin default {default} min {min} max {max}"),
            Kind::Combo(choices) => {
                write!(f, "combo default {default} var {}", choices.join(" var "))
            }
            Kind::Button => f.write_str("button"),
            Kind::String => write!(f, "string default {default}"),
            Kind::Filename => write!(f, "filename default {default}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINES: [&str; 5] = [
        "option name Hash type spin default 16 min 1 max 1024",
        "option name USI_Ponder type check default false",
        "option name Style type combo default Solid var Solid var All out",
        "option name Clear Hash type button",
        "option name EvalFile type filename default <empty>",
    ];

    #[test]
    fn what_is_read_is_written_back() {
        for line in LINES {
            assert_eq!(OptionSpec::parse(line).unwrap().to_string(), line);
        }
    }

    #[test]
    fn names_and_values_are_checked_leniently() {
        let specs = LINES.map(|line| OptionSpec::parse(line).unwrap());
        let set = |name, value| {
            let spec = OptionSpec::find(&specs, name)?;
            spec.check(value).map(|value| spec.command(&value))
        };
        assert_eq!(set("usi_hash", "64").unwrap(), "setoption name Hash value 64");
        assert_eq!(set("Ponder", "True").unwrap(), "setoption name USI_Ponder value true");
        assert_eq!(set("Clear Hash", "").unwrap(), "setoption name Clear Hash");
        for (name, value, advice) in [
            ("Hash", "0", "whole number"),
            ("Style", "All", "one of"),
            ("Hush", "1", "The options are"),
        ] {
            let error = set(name, value).unwrap_err();
            assert_eq!(error.kind(), messages::ErrorKind::InvalidArgument);
            assert!(error.to_string().contains(advice), "{error}");
        }
    }
}
