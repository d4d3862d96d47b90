//! Keeping a user's folders out of tables and manifests, which get shared.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::{Origin, Protocol, factor::names_files};

impl Protocol {
    /// Calls each varied file that has an absolute path by its name, with no more of its folders than it
    /// takes to tell them all apart. The files must have been read.
    pub(super) fn without_folders(mut self) -> Self {
        let settings = self.origin.settings();
        let mut files = Vec::new();
        for factor in &mut self.factors {
            let is_file = Vec::from_iter(factor.keys.iter().map(|key| names_files(key, settings)));
            let values = factor.values.iter_mut().zip(is_file.into_iter().cycle());
            files.extend(values.filter_map(|(value, is_file)| is_file.then_some(value)));
        }
        let names = short_names(&files.iter().map(|path| path.as_str()).collect());
        let shorten = |value: &mut String| {
            if let Some(name) = names.get(value) {
                value.clone_from(name);
            }
        };
        files.into_iter().for_each(shorten);
        if let Origin::Fresh(starts) = &mut self.origin {
            let renamed = std::mem::take(starts).into_iter().map(|(mut shape, start)| {
                shape.iter_mut().for_each(shorten);
                (shape, start)
            });
            *starts = renamed.collect();
        }
        self
    }
}

fn short_names(paths: &BTreeSet<&str>) -> BTreeMap<String, String> {
    let with_parts = |count: usize| -> BTreeMap<_, _> {
        paths.iter().map(|&path| (path.to_owned(), last_parts(path, count))).collect()
    };
    let deepest = paths.iter().map(|path| Path::new(path).iter().count()).max().unwrap_or(0);
    let are_distinct =
        |names: &BTreeMap<_, _>| BTreeSet::from_iter(names.values()).len() == paths.len();
    (1..deepest).map(with_parts).find(are_distinct).unwrap_or_default()
}

/// A relative path stays as it was typed.
fn last_parts(path: &str, count: usize) -> String {
    if !Path::new(path).has_root() {
        return path.to_owned();
    }
    let parts: Vec<_> = Path::new(path).iter().skip(1).map(|it| it.to_string_lossy()).collect();
    parts[parts.len().saturating_sub(count)..].join("/")
}
