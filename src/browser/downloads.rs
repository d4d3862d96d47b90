//! Making files to download, a slice at a time.

use std::{path::Path, time::Duration};

use super::{Page, prelude::*};
use crate::{
    run::Export,
    session::{Job, Offer, Product},
};

const SLICE: Duration = Duration::from_millis(15);

/// A row in the list of what can be downloaded.
#[derive(Serialize, Tsify)]
pub struct Download {
    pub about: String,
    /// A file for each of its formats.
    pub names: Vec<String>,
    pub remark: Option<String>,
}

#[derive(Serialize, Tsify)]
pub enum Progress {
    Percent(f64),
    Done(
        #[serde(with = "serde_bytes")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        Vec<u8>,
    ),
}

/// What has been written, and the job if there is more.
pub(super) struct Saving(Vec<u8>, Option<Job>);

enum Contents {
    Product(Product),
    Layer(String),
}

impl Page {
    fn offers(&self) -> Vec<(Contents, Download)> {
        let (session, settings) = (&self.session, self.session.live().settings());
        let stem = session.file_stem();
        let download = |about: &str, word: &str, endings: &[&str], remark| {
            let stem = format!("{stem}-{word}");
            let names = endings.iter().map(|it| format!("{}.{it}", stem.trim_end_matches('-')));
            Download { about: about.to_owned(), names: names.collect(), remark }
        };
        let products = Offer::all(session.charts().pair(0).map(|_| 0), settings).into_iter();
        let products = products.map(|Offer { product, endings, word, about }| {
            (Contents::Product(product), download(about, word, endings, session.early_end(product)))
        });
        let layers = settings.layers().iter().map(|name| {
            let (about, word) = (format!("The layer {name}, as a map"), format!("layer-{name}"));
            (Contents::Layer(name.clone()), download(&about, &word, &["tif", "asc", "csv"], None))
        });
        products.chain(layers).collect()
    }

    pub fn downloads(&self) -> Vec<Download> {
        self.offers().into_iter().map(|offer| offer.1).collect()
    }

    /// Begins one of the [`downloads`](Self::downloads), in place of any that is under way.
    pub fn begin_download(&mut self, name: &str) -> Result<()> {
        let offer = self.offers().into_iter().find(|it| it.1.names.iter().any(|it| it == name));
        let (contents, _) = offer.ok_or_else(|| Error::new("the run has changed meanwhile"))?;
        let (path, run, mut bytes) = (Path::new(name), self.session.run(), Vec::new());
        let job = match &contents {
            Contents::Product(product) => Job::new(&self.session, *product, path),
            Contents::Layer(_) => None,
        };
        match contents {
            _ if job.is_some() => {}
            Contents::Product(product) => self.session.write(product, path, &mut bytes)?,
            Contents::Layer(layer) => {
                let export = Export::layer(&layer, path)?;
                export.least_length(path, run.view().grid(), run.view().settings())?;
                export.write(run, &mut bytes).map_err(|cause| Error::writing(path, &cause))?;
            }
        }
        self.saving = Some(Saving(bytes, job));
        Ok(())
    }

    pub fn continue_download(&mut self) -> Result<Progress> {
        let saving = self.saving.take().ok_or_else(|| Error::new("no download is under way"));
        let (Saving(mut bytes, job), device) = (saving?, self.device);
        let (end, done) = (device.now() + SLICE, std::cell::Cell::new(0));
        let go_on = |percent| {
            done.set(percent);
            device.now() < end
        };
        match job.map(|job| job.advance(&mut bytes, go_on)).transpose()?.flatten() {
            None => Ok(Progress::Done(bytes)),
            job => {
                self.saving = Some(Saving(bytes, job));
                Ok(Progress::Percent(done.get() as f64))
            }
        }
    }
}
