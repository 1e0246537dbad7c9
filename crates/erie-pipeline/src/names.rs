//! What the lists of models and of solvers share: choice by name, and optional settings.

/// Declares the enum with `ALL`, `as_str`, `Display`, `FromStr` and serde, so that each name is written once.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident, $setting:literal { $($(#[$about:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "String")]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$about])* #[serde(rename = $name)] $variant,)*
        }

        impl $kind {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that users type.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $kind {
            type Err = crate::Error;

            fn from_str(typed: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|it| crate::wording::same_label(it.as_str(), typed));
                let expected = || format!("one of {}", [$($name),*].join(", "));
                found.copied().ok_or_else(|| crate::Error::setting($setting, format!("\"{typed}\""), expected()))
            }
        }

        impl TryFrom<String> for $kind {
            type Error = crate::Error;

            fn try_from(typed: String) -> Result<Self, Self::Error> {
                typed.parse()
            }
        }
    };
}

/// Calls the setter of each option that is set.
macro_rules! tuned {
    ($model:expr, $($setter:ident: $option:expr),*) => {{
        let mut model = $model;
        $(if let Some(value) = $option { model = model.$setter(value); })*
        model
    }};
}

pub(crate) use {named, tuned};
