//! The rules that versions 1 and 2 had without saying so. Their readers say them as ordinary
//! settings, so nothing else has to know of versions.

use crate::model::{Amount, Settings};

struct FormerRule {
    key: &'static str,
    value: &'static str,
    /// Whether it can make a difference under these settings.
    matters: fn(&Settings) -> bool,
}

const fn rule(
    key: &'static str,
    value: &'static str,
    matters: fn(&Settings) -> bool,
) -> FormerRule {
    FormerRule { key, value, matters }
}

const FORMER_RULES: &[FormerRule] = &[
    rule("turn_order", "listed", |all| !all.groups_by_food().is_empty()),
    rule("stacked_start", "true", |all| all.any_species(|it| it.one_per_cell)),
    rule("cuts_corners", "true", |all| all.zones.iter().any(|it| !it.closed_to.0.is_empty())),
    rule("infects_once", "true", |all| all.any_species(|it| !it.infects.0.is_empty())),
    rule("becomes_in_order", "true", |all| all.any_species(|it| it.becomes.0.len() > 1)),
    rule("rounded_shares", "true", |all| {
        all.interventions.iter().any(|it| matches!(it.amount.plain(), Some(Amount::Percent(_))))
    }),
];

/// Gives settings the rules of the `version` of a stored format.
pub(crate) fn apply(settings: &mut Settings, version: u64) {
    for rule in FORMER_RULES.iter().filter(|_| version < 3) {
        settings.set(rule.key, rule.value).expect("each is a setting of every scenario");
    }
}

/// The same settings, without the former rules that cannot make a difference to a run which begins
/// with them. Users need not hear of those.
pub(crate) fn without_idle(settings: &Settings) -> Settings {
    let (mut idle, mut later): (Vec<_>, _) = (FORMER_RULES.iter().collect(), settings.clone());
    idle.retain(|rule| settings.get(rule.key).as_deref() == Ok(rule.value));
    idle.retain(|rule| !(rule.matters)(settings));
    for (key, value) in settings.interventions.iter().flat_map(|it| &it.set.0) {
        idle.retain(|rule| later.set(key, value).is_ok() && !(rule.matters)(&later));
    }
    let (mut plain, usual) = (settings.clone(), settings.defaults());
    for rule in idle {
        drop(usual.get(rule.key).and_then(|value| plain.set(rule.key, &value)));
    }
    plain
}
