//! Noticing that another program has changed the run's file, or those of its scenario.

use std::time::Duration;

use super::prelude::*;

const LOOK_INTERVAL: Duration = Duration::from_secs(1);

/// A file as it was when it was read or written.
#[derive(Clone)]
pub(super) struct Seen {
    path: PathBuf,
    revision: Option<u64>,
    /// The latest that the person knows of.
    told: Option<u64>,
}

/// What saving the run in its own file would replace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overwrite {
    /// Only an earlier state of this run, all of whose edits it still has.
    Harmless,
    /// What has been written there since, so the person must be asked.
    ChangedOutside,
}

impl Session {
    /// The saved run that this one was opened from or saved to, and whether it is still that.
    pub fn own_file(&self) -> Option<(&Path, Overwrite)> {
        let Seen { path, revision, .. } = self.live.file.as_ref()?;
        let is_same = self.front_end.revision(path) == *revision;
        Some((path, if is_same { Overwrite::Harmless } else { Overwrite::ChangedOutside }))
    }

    /// Whether it has edits that no file of the person's holds.
    pub(super) fn is_unsaved(&self) -> bool {
        let has_lost_file = self.own_file().is_some_and(|it| it.1 == Overwrite::ChangedOutside);
        self.live.is_unsaved || has_lost_file && self.run().all_edits().any(|it| !it.is_empty())
    }

    pub(super) fn seen(&self, path: &Path) -> Seen {
        let revision = self.front_end.revision(path);
        Seen { path: path.to_owned(), revision, told: revision }
    }

    /// Names the files that a reload would read.
    pub(crate) fn set_sources(&mut self, files: &[PathBuf]) {
        self.live.sources = files.iter().map(|file| self.seen(file)).collect();
    }

    pub(super) fn time_to_look(&self) -> Option<Duration> {
        let can_tell = self.live.sources.iter().any(|it| it.revision.is_some());
        can_tell.then(|| self.next_look.saturating_sub(self.front_end.now()))
    }

    /// Tells of each change once. True if there was one.
    pub(super) fn look_at_sources(&mut self) -> bool {
        if self.time_to_look() != Some(Duration::ZERO) {
            return false;
        }
        self.next_look = self.front_end.now() + LOOK_INTERVAL;
        self.tell_of_change(|seen| seen.told, "has changed")
    }

    /// For a run that has begun again from what was read before.
    pub(super) fn remind_of_sources(&mut self) {
        self.tell_of_change(|seen| seen.revision, "has changed, but this run is of the old one");
    }

    /// A file that is gone is no news, since editors remove one for a moment as they save it.
    fn tell_of_change(&mut self, known: fn(&Seen) -> Option<u64>, words: &str) -> bool {
        let mut changed = None;
        for seen in &mut self.live.sources {
            let now = self.front_end.revision(&seen.path);
            if now.is_some() && now != known(seen) {
                seen.told = now;
                changed.get_or_insert_with(|| shown(&seen.path));
            }
        }
        changed.map(|name| self.advise(format!("{name} {words}."), Tip::ReloadChanged)).is_some()
    }
}
