//! JSON for assertions. `serde_json` gives `null` for a missing field, so that a comparison can pass
//! on output that lacks it. Indexing this type panics instead.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Index;

#[derive(Clone, PartialEq)]
pub struct Value {
    whole: serde_json::Value,
    fields: BTreeMap<String, Value>,
    items: Vec<Value>,
}

macro_rules! json {
    ($($json:tt)*) => {
        $crate::strict::Value::from(serde_json::json!($($json)*))
    };
}
pub(crate) use json;

impl Value {
    pub fn parse(text: &str) -> Self {
        serde_json::from_str::<serde_json::Value>(text).unwrap().into()
    }

    pub fn has(&self, field: &str) -> bool {
        assert!(self.whole.is_object(), "{self} is not an object");
        self.fields.contains_key(field)
    }

    pub fn is_null(&self) -> bool {
        self.whole.is_null()
    }

    pub fn number(&self) -> f64 {
        self.whole.as_f64().unwrap_or_else(|| panic!("{self} is not a number"))
    }

    pub fn flag(&self) -> bool {
        self.whole.as_bool().unwrap_or_else(|| panic!("{self} is not true or false"))
    }

    pub fn text(&self) -> &str {
        self.whole.as_str().unwrap_or_else(|| panic!("{self} is not a string"))
    }

    pub fn items(&self) -> &[Self] {
        assert!(self.whole.is_array(), "{self} is not an array");
        &self.items
    }
}

impl<T: Into<serde_json::Value>> From<T> for Value {
    fn from(value: T) -> Self {
        let whole = value.into();
        let fields = whole.as_object().into_iter().flatten();
        let fields = fields.map(|(name, field)| (name.clone(), field.clone().into())).collect();
        let items = whole.as_array().into_iter().flatten().cloned().map(Self::from).collect();
        Self { whole, fields, items }
    }
}

impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, field: &str) -> &Self {
        self.fields.get(field).unwrap_or_else(|| panic!("no field {field} in {self}"))
    }
}

impl Index<usize> for Value {
    type Output = Self;

    fn index(&self, index: usize) -> &Self {
        &self.items()[index]
    }
}

macro_rules! compares_with {
    ($($type:ty),*) => {$(
        impl PartialEq<$type> for Value {
            fn eq(&self, other: &$type) -> bool {
                self.whole == *other
            }
        }

        impl PartialEq<$type> for &Value {
            fn eq(&self, other: &$type) -> bool {
                self.whole == *other
            }
        }
    )*};
}

compares_with!(&str, bool, i32, f64);

impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.whole.serialize(serializer)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.whole.fmt(f)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[test]
#[should_panic(expected = "no field loss")]
fn a_missing_field_fails_an_assertion_that_null_would_pass() {
    assert!(json!({ "risk": 0.1 })["loss"] != 0.5);
}
