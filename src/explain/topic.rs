//! One thing that is said of an ecosystem, in a form that can be compared with another's.

/// The same part of an ecosystem always gives the same topics, in the same order.
pub(super) struct Topic {
    pub text: String,
    /// One that is not worth saying is said only where it used to be otherwise.
    pub is_worth_saying: bool,
    /// How a run starts is no rule, so it cannot differ from the classic rules.
    pub is_rule: bool,
}

impl Topic {
    pub fn rule(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_worth_saying: true, is_rule: true }
    }

    pub fn start(text: impl Into<String>) -> Self {
        Self { is_rule: false, ..Self::rule(text) }
    }

    /// `otherwise` denies it.
    pub fn optional(text: Option<String>, otherwise: &str) -> Self {
        let denial = || Self { is_worth_saying: false, ..Self::rule(otherwise) };
        text.map_or_else(denial, Self::rule)
    }

    /// What follows from other topics, and is never compared.
    pub fn remark(text: Option<String>) -> Self {
        Self { is_rule: false, ..Self::optional(text, "") }
    }
}
