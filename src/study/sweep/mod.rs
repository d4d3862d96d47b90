//! Many runs over a grid of settings, in a folder that survives kills, shards and full disks.

mod axis;
mod folder;
mod journal;
mod manifest;
mod outcome;
mod shard;
mod study;
mod summary;
mod tables;

pub(crate) use axis::Axis;
pub(crate) use folder::Folder;
pub(crate) use manifest::read as read_manifest;
pub(crate) use shard::Shard;
pub(crate) use study::Study;
pub(crate) use summary::Summary;
pub(crate) use tables::Tables;
