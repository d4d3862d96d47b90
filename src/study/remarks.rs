//! Notes on the settings that cannot act in any run of a sweep.

use super::{Origin, Study};
use crate::{
    error::{Result, Warning},
    model::{Settings, remarks, remarks_on, too_late},
};

/// On what is varied, and what differs from `base`.
pub(super) fn lasting_remarks(study: &Study, base: &Settings) -> Result<Vec<Warning>> {
    let (protocol, first) = (&study.protocol, study.settings_of(0)?);
    let start = protocol.origin.tick();
    let next = start + u64::from(matches!(protocol.origin, Origin::Saved(..)));
    let mut wanted: Vec<_> = first.differences(base).map(|(setting, _)| setting).collect();
    for varied in protocol.keys().filter_map(|key| first.find(key).ok()) {
        wanted.extend((!wanted.contains(&varied)).then_some(varied));
    }
    let notes_on = |settings: &Settings| {
        let late = too_late(settings, start..=start.saturating_add(protocol.plan.ticks));
        [remarks_on(settings, &wanted, next), late, remarks(settings, settings, next)].concat()
    };
    let mut notes = notes_on(&first);
    for combination in 1..study.combinations() {
        if notes.is_empty() {
            break;
        }
        let here = notes_on(&*study.settings_of(combination)?);
        notes.retain(|note| here.contains(note));
    }
    Ok(notes)
}
