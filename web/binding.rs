//! Binds `pasture::browser` for JavaScript. An error is thrown as a `Problem`.

use pasture::{
    Cell,
    browser::{
        self, Action, Device, Download, Entry, Exhibit, Kept, Mark, Page, Picture, Problem,
        Progress, Stored, Suggestion, SweepFile, SweepPlan, SweepProgress, Update, Viewport,
    },
};
use serde::{Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn date() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log(text: &str);
}

fn give<T: Tsify + Serialize>(value: T) -> Ts<T> {
    value.into_ts().expect("it is plain data")
}

fn give_all<T: Tsify + Serialize>(values: Vec<T>) -> Vec<Ts<T>> {
    values.into_iter().map(give).collect()
}

fn take<T: Tsify<JsType: Clone> + DeserializeOwned>(value: Ts<T>) -> Result<T, JsValue> {
    value.to_rust().map_err(|cause| thrown(Problem { text: cause.to_string(), lacks_file: false }))
}

fn thrown(error: impl Into<Problem>) -> JsValue {
    give(error.into()).into()
}

#[wasm_bindgen]
pub struct Engine(Page);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(memory: f64) -> Result<Self, JsValue> {
        std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
        Page::new(Device { now, date, random, memory: memory as u64 }).map(Self).map_err(thrown)
    }

    pub fn act(&mut self, action: Ts<Action>) -> Result<(), JsValue> {
        self.0.act(take(action)?).map_err(thrown)
    }

    pub fn advance(&mut self) -> Option<f64> {
        self.0.advance()
    }

    pub fn has_news(&self) -> bool {
        self.0.has_news()
    }

    pub fn update(&mut self, viewport: Ts<Viewport>) -> Result<Ts<Update>, JsValue> {
        Ok(give(self.0.update(take(viewport)?)))
    }

    pub fn describe(&self, cell: Ts<Cell>) -> Result<String, JsValue> {
        Ok(self.0.describe(take(cell)?))
    }

    pub fn address(&self) -> String {
        self.0.address()
    }

    pub fn link(&self, tick: Option<f64>) -> Result<String, JsValue> {
        self.0.link(tick.map(|tick| tick as u64)).map_err(thrown)
    }

    pub fn gallery(&self) -> Vec<Ts<Exhibit>> {
        give_all(browser::gallery())
    }

    pub fn picture(&self, name: &str) -> Result<Ts<Picture>, JsValue> {
        browser::picture(name).map(give).map_err(thrown)
    }

    pub fn check_file(&self, name: &str, length: f64) -> Result<(), JsValue> {
        self.0.check_file(name, length).map_err(thrown)
    }

    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.add_file(name, bytes);
    }

    pub fn shelve(&mut self, entry: Ts<Entry>) -> Result<(), JsValue> {
        take(entry).map(|entry| self.0.shelve(entry))
    }

    pub fn earlier_work(&self) -> Vec<Ts<Kept>> {
        give_all(self.0.earlier_work())
    }

    pub fn take_stored(&mut self) -> Vec<Ts<Stored>> {
        give_all(self.0.take_stored())
    }

    pub fn work_id(&self) -> String {
        self.0.work_id()
    }

    pub fn downloads(&self) -> Vec<Ts<Download>> {
        give_all(self.0.downloads())
    }

    pub fn begin_download(&mut self, name: &str) -> Result<(), JsValue> {
        self.0.begin_download(name).map_err(thrown)
    }

    pub fn continue_download(&mut self) -> Result<Ts<Progress>, JsValue> {
        self.0.continue_download().map(give).map_err(thrown)
    }

    pub fn text(&self, as_written: bool) -> Result<String, JsValue> {
        self.0.text(as_written).map_err(thrown)
    }

    pub fn draft(&self) -> Option<String> {
        self.0.draft()
    }

    pub fn marks(&self, text: &str) -> Vec<Ts<Mark>> {
        give_all(self.0.marks(text))
    }

    pub fn suggestions(&self, before: &str, after: &str) -> Vec<Ts<Suggestion>> {
        give_all(self.0.suggestions(before, after))
    }

    pub fn sweep_file(&self, name: &str) -> Option<Ts<SweepFile>> {
        self.0.sweep_file(name).map(give)
    }

    pub fn begin_sweep(&mut self, plan: Ts<SweepPlan>) -> Result<(), JsValue> {
        self.0.begin_sweep(take(plan)?).map_err(thrown)
    }

    pub fn continue_sweep(&mut self) -> Result<Ts<SweepProgress>, JsValue> {
        self.0.continue_sweep().map(give).map_err(thrown)
    }

    pub fn run_text(&mut self, name: String, text: String) -> Option<Ts<Mark>> {
        self.0.run_text(name, text).map(give)
    }
}
