//! The figures and the report of a sweep.

mod axis;
mod chart;
mod effects;
mod heat_map;
mod over_time;
mod pens;
mod report;
mod sheet;
mod summary;

pub(crate) use report::study_report;

use super::Drawing;
use crate::{
    error::Result,
    study::{Overview, Study},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Figure {
    Effects,
    Summary,
    Series,
    Extinction,
}

impl Figure {
    pub const ALL: [Self; 4] = [Self::Effects, Self::Summary, Self::Series, Self::Extinction];

    pub fn file_name(self, ending: &str) -> String {
        format!("{}.{ending}", ["effects", "summary", "series", "extinction"][self as usize])
    }

    /// `None` if the study has no control, no series, or no extinction.
    pub fn draw(self, study: &Study, overview: &Overview) -> Result<Option<Drawing>> {
        self.sheet(study, overview).map(|sheet| sheet.draw(&sheet::title(study))).transpose()
    }

    fn sheet(self, study: &Study, overview: &Overview) -> Option<sheet::Sheet> {
        match self {
            Self::Effects => study.has_control().then(|| effects::sheet(study, overview)),
            Self::Summary => Some(summary::sheet(study, overview)),
            Self::Series => study.protocol.keeps_series.then(|| over_time::series(study, overview)),
            Self::Extinction => over_time::extinction(study, overview),
        }
    }
}
