//! The public enums whose variants each have an id in JSON and on the command line.

/// Defines such an enum. With `mirrors`, it stands for a lower crate's enum that has the same
/// variants, so that the lower crate stays free to change.
macro_rules! id_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $id:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $id)] $variant,)*
        }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name in JSON and on the command line, which `parse` reads.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id,)*
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = messages::Error;

            fn from_str(id: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().copied().find(|known| known.id() == id);
                found.ok_or_else(|| Self::Err::no_choice(&stringify!($name).to_lowercase(), id, [$($id),*]))
            }
        }
    };
    ($(#[$meta:meta])* $name:ident mirrors $inner:ty { $($(#[$doc:meta])* $variant:ident = $id:literal,)* }) => {
        id_enum! { $(#[$meta])* $name { $($(#[$doc])* $variant = $id,)* } }

        #[allow(dead_code, reason = "most enums are converted in one direction only")]
        impl $name {
            pub(crate) fn of(inner: $inner) -> Self {
                match inner {
                    $(<$inner>::$variant => Self::$variant,)*
                }
            }

            pub(crate) fn inner(self) -> $inner {
                match self {
                    $(Self::$variant => <$inner>::$variant,)*
                }
            }
        }
    };
}
