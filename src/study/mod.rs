//! Many runs over combinations of settings, in a folder that survives kills, shards and full disks.

mod factor;
mod folder;
mod journal;
mod lock;
mod manifest;
mod origin;
mod outcome;
mod profile;
mod protocol;
mod range;
mod shard;
mod summary;
mod tables;

pub(crate) use factor::Factor;
pub(crate) use folder::Folder;
pub(crate) use manifest::read as read_manifest;
pub(crate) use origin::Origin;
pub(crate) use profile::{Profile, number_in};
pub(crate) use protocol::{Protocol, Study};
pub(crate) use shard::Shard;
pub(crate) use summary::{Spread, Summary};
pub(crate) use tables::Tables;
