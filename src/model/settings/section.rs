//! Declares a group of settings once: as a struct for the rules, and as a list for all that reads,
//! writes or shows settings by their keys.

use crate::model::values::Value;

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
}

/// Each line is `Start` or `Live`, the name, the type, the default, the label and the meaning.
macro_rules! section {
    (@shapes_start Start) => { true };
    (@shapes_start Live) => { false };
    (
        $(#[$doc:meta])* struct $section:ident {
            $($when:ident $name:ident: $type:ty = $default:expr, $label:literal, $meaning:literal;)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        pub struct $section {
            $(#[doc = $meaning] pub(crate) $name: $type,)*
        }

        impl Default for $section {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl super::section::Section for $section {
            fn fields(&self) -> &'static [super::section::SettingInfo] {
                &[$(super::section::SettingInfo {
                    name: stringify!($name),
                    label: $label,
                    meaning: $meaning,
                    shapes_start: section!(@shapes_start $when),
                },)*]
            }

            fn value(&self, name: &str) -> &dyn crate::model::values::Value {
                match name {
                    $(stringify!($name) => &self.$name,)*
                    _ => unreachable!("{name} is not a field"),
                }
            }

            fn value_mut(&mut self, name: &str) -> &mut dyn crate::model::values::Value {
                match name {
                    $(stringify!($name) => &mut self.$name,)*
                    _ => unreachable!("{name} is not a field"),
                }
            }
        }
    };
}

pub(super) use section;
