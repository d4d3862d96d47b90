//! What is bundled, with pictures.

use super::{Sketch, Viewport, prelude::*};
use crate::{formats::bundled::Category, render::Colouring, session::preview};

#[derive(Serialize, Tsify)]
pub struct Exhibit {
    #[tsify(type = r#""scenario" | "world" | "rules" | "agents""#)]
    pub kind: String,
    pub name: &'static str,
    /// Such as `oscillator`, or a rule's string. It may be empty.
    pub class: &'static str,
    pub description: String,
}

#[derive(Serialize, Tsify)]
pub struct Picture {
    pub sketch: Sketch,
    /// The top left and the bottom right of a pattern.
    pub bounds: Option<[[usize; 2]; 2]>,
}

pub fn gallery() -> Vec<Exhibit> {
    let of_kind = |kind: Category| {
        kind.items().map(move |it| Exhibit {
            kind: kind.to_string(),
            name: it.name,
            class: it.class,
            description: it.description,
        })
    };
    Category::ALL.into_iter().flat_map(of_kind).collect()
}

/// Of a bundled scenario or world.
pub fn picture(name: &str) -> Result<Picture> {
    let run = preview(name)?;
    let (view, size) = (run.view(), run.view().grid().size);
    let sides = [size.width(), size.height()];
    let whole = Viewport { corner: [0.0; 2], extent: sides.map(|it| it as f64), cell_size: 8.0 };
    let pattern = view.grass().bounds().filter(|_| run.tick() == 0);
    let bounds = pattern.map(|(x, y)| [[x.start, y.start], [x.end, y.end]]);
    Ok(Picture { sketch: Sketch::of(view, &Colouring::default(), whole), bounds })
}
