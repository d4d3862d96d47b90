//! Declares a group of settings once: as a struct for the rules, and as a list for all that reads,
//! writes or shows settings by their keys.

use crate::{formula::Formula, model::values::Value};

/// What is known of a setting, whoever has it.
#[derive(Debug, PartialEq)]
pub(crate) struct SettingInfo {
    pub name: &'static str,
    /// The name in words, short enough to stand beside a slider.
    pub label: &'static str,
    pub meaning: &'static str,
    /// Whether it is fixed once a run has begun.
    pub shapes_start: bool,
}

pub(super) trait Section {
    fn fields(&self) -> &'static [SettingInfo];

    /// `name` must be that of one of its fields.
    fn value(&self, name: &str) -> &dyn Value;

    fn value_mut(&mut self, name: &str) -> &mut dyn Value;

    /// Visits each formula, with the place of its field.
    fn each_formula<'a>(&'a self, visit: &mut dyn FnMut(usize, &'a Formula));
}

/// A field whose name is a keyword of Rust is written as `r#where`.
pub(super) const fn key_of(field: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = field.as_bytes() { field.split_at(2).1 } else { field }
}

/// Each line is `Start` or `Live`, the name, the type, the default, the label and the meaning.
macro_rules! section {
    (@shapes_start Start) => { true };
    (@shapes_start Live) => { false };
    (
        $(#[$doc:meta])* struct $section:ident {
            $($when:ident $name:ident: $type:ty = $default:expr, $label:literal, $meaning:literal;)*
        }
        $(with $other:ident: $other_type:ty;)?
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        pub struct $section {
            $(#[doc = $meaning] pub(crate) $name: $type,)*
            $(pub(crate) $other: $other_type,)?
        }

        impl Default for $section {
            fn default() -> Self {
                Self { $($name: $default,)* $($other: Default::default(),)? }
            }
        }

        impl super::section::Section for $section {
            fn fields(&self) -> &'static [super::section::SettingInfo] {
                const { &[$(super::section::SettingInfo {
                    name: super::section::key_of(stringify!($name)),
                    label: $label,
                    meaning: $meaning,
                    shapes_start: section!(@shapes_start $when),
                },)*] }
            }

            fn value(&self, name: &str) -> &dyn crate::model::values::Value {
                match name {
                    $(_ if name == super::section::key_of(stringify!($name)) => &self.$name,)*
                    _ => unreachable!("{name} is not a field"),
                }
            }

            fn value_mut(&mut self, name: &str) -> &mut dyn crate::model::values::Value {
                match name {
                    $(_ if name == super::section::key_of(stringify!($name)) => &mut self.$name,)*
                    _ => unreachable!("{name} is not a field"),
                }
            }

            fn each_formula<'a>(&'a self, visit: &mut dyn FnMut(usize, &'a crate::formula::Formula)) {
                let mut places = 0..;
                $(
                    let place = places.next().unwrap_or_default();
                    crate::model::values::Value::each_formula(&self.$name, &mut |it| visit(place, it));
                )*
            }
        }
    };
}

pub(super) use section;
