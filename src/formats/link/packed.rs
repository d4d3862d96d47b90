//! The packed part of a link: JSON, compressed with zlib, and then in Base64. The tick is inside,
//! so that zlib's checksum notices a cut at any place.

use std::{io::Read, sync::Arc};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use serde::{Deserialize, Serialize};

use super::{Link, Pairs, check_tick};
use crate::{
    error::Cause,
    formats::{
        Recipe,
        prelude::*,
        save::{
            check_edits,
            v3::{StoredEdit, StoredScenario},
        },
    },
    model::Lesson,
};

/// That of the saved runs whose types and rules version 1 of a link has.
const SAVE_VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pack {
    start: Start,
    edits: Vec<StoredEdit>,
    tick: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Start {
    /// As a link that is not packed would give it.
    Bundled(String),
    Own(Box<Own>),
}

/// A scenario of one's own, with what its file says besides.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Own {
    scenario: StoredScenario,
    description: Option<String>,
    about: String,
    questions: Vec<String>,
    ticks: Option<u64>,
    speed: Option<String>,
}

impl Own {
    fn of(start: &Scenario, recipe: &Recipe) -> Self {
        Self {
            scenario: StoredScenario::of(start),
            description: recipe.base.description.clone(),
            about: start.about().to_owned(),
            questions: start.questions().to_vec(),
            ticks: recipe.base.ticks,
            speed: recipe.base.speed.map(|speed| speed.to_string()),
        }
    }

    fn recipe(self) -> Result<Recipe> {
        let lesson = Arc::new(Lesson::checked(&self.about, &self.questions)?);
        let start = Scenario { lesson, ..self.scenario.unpack(SAVE_VERSION)? };
        let mut recipe = start.check().map(|()| Recipe::of(&start))?;
        recipe.base.speed = self.speed.map(|speed| speed.parse()).transpose()?;
        (recipe.base.description, recipe.base.ticks) = (self.description, self.ticks);
        Ok(recipe)
    }
}

pub(super) fn write(plain: Option<String>, link: &Link) -> String {
    let own = || Start::Own(Own::of(link.start, link.recipe).into());
    let edits = link.edits.iter().map(|it| StoredEdit::of(it, link.start)).collect();
    let pack = Pack { start: plain.map_or_else(own, Start::Bundled), edits, tick: link.tick };
    let (json, mut bytes) = (serde_json::to_vec(&pack).expect("all keys are text"), Vec::new());
    // What is that long will not fit, however well it is packed.
    let effort = if json.len() < 1 << 20 { Compression::best() } else { Compression::none() };
    let mut encoder = ZlibEncoder::new(json.as_slice(), effort);
    encoder.read_to_end(&mut bytes).expect("memory takes any write");
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(super) fn read(text: &str) -> Result<Recipe> {
    let unreadable = || damaged("its packed part cannot be read");
    let (bytes, mut json) = (URL_SAFE_NO_PAD.decode(text).map_err(|_| unreadable())?, Vec::new());
    ZlibDecoder::new(bytes.as_slice()).read_to_end(&mut json).map_err(|_| unreadable())?;
    let pack: Pack = serde_json::from_slice(&json).map_err(|_| unreadable())?;
    pack.recipe().map_err(|error| match error.cause() {
        Cause::Memory => error,
        _ => damaged(&error.headline()),
    })
}

impl Pack {
    fn recipe(self) -> Result<Recipe> {
        let mut recipe = match self.start {
            Start::Bundled(plain) => Pairs::of(&plain)?.recipe(false)?,
            Start::Own(own) => own.recipe()?,
        };
        let start = recipe.assemble(&mut Vec::new())?;
        let edits = self.edits.into_iter().map(|it| it.unpack(start.size()));
        recipe.planned = edits.collect::<Result<_>>()?;
        check_edits(&recipe.planned, &start)?;
        recipe.planned.last().map(|it| check_tick(it.tick)).transpose()?;
        recipe.options.ticks = self.tick.map(check_tick).transpose()?;
        Ok(recipe)
    }
}

pub(super) fn damaged(cause: &str) -> Error {
    Error::new(format!("it is cut short or damaged ({cause})"))
        .help("copy the whole link again, or ask for the saved run")
}
