//! What may change with every tick, but for the field and the charts.

use super::{
    looks::{self, Scale},
    prelude::*,
};
use crate::session::{self, Follower};

/// A timeline has no room for more.
const MOST_MARKS: u64 = 200;

#[derive(Serialize, Tsify)]
pub struct Status {
    pub tick: f64,
    /// The last tick that has been reached, or at which an edit waits.
    pub furthest: f64,
    /// The tick that it is on its way to, or else the present one.
    pub destination: f64,
    /// Whether that is taking long.
    pub is_far: bool,
    pub is_paused: bool,
    pub speed: String,
    /// Ticks a second, while running flat out.
    pub rate: Option<f64>,
    /// Such as `wolves extinct at t=130`.
    pub finding: Option<String>,
    pub counts: Vec<Count>,
    pub scales: Vec<Scale>,
    /// The ticks of edits and of interventions.
    pub marks: Vec<f64>,
    pub selection: Option<[Cell; 2]>,
    pub followed: Option<Followed>,
}

#[derive(Serialize, Tsify)]
pub struct Count {
    pub name: String,
    pub count: f64,
    pub colour: String,
    pub shape: Option<u8>,
    /// The one that adds more.
    pub tool: Tool,
}

#[derive(Serialize, Tsify)]
pub struct Followed {
    pub title: String,
    pub fate: String,
    pub facts: Vec<(String, String)>,
    pub is_alive: bool,
    /// Where it has lately been, the oldest first.
    pub trail: Vec<Cell>,
}

impl Status {
    pub(super) fn of(session: &Session) -> Self {
        let (live, view, pace) = (session.live(), session.run().view(), session.pace());
        let counted = session.charts().counted();
        let all = view.settings().names.populations().zip(Ink::all(view));
        let count = |(population, (name, ink)): (Population, (String, Ink))| Count {
            name,
            count: view.count(population) as f64,
            colour: ink.on_dark,
            shape: looks::shape(population, view.settings()),
            tool: Tool::adding(population),
        };
        Self {
            tick: view.tick() as f64,
            furthest: live.furthest() as f64,
            destination: live.destination() as f64,
            is_far: live.is_travelling() && live.is_late,
            is_paused: pace.is_paused(),
            speed: pace.speed.to_string(),
            rate: pace.measured_rate().filter(|_| !pace.is_paused()),
            finding: live.finding(),
            counts: all.filter(|it| counted.contains(&it.0)).map(count).collect(),
            scales: session.colouring().scales(view).iter().map(Scale::of).collect(),
            marks: marks(session).into_iter().map(|tick| tick as f64).collect(),
            selection: session.tools().selected(),
            followed: live.follower.as_ref().map(|it| Followed::of(it, view.settings())),
        }
    }
}

impl Followed {
    fn of(follower: &Follower, settings: &Settings) -> Self {
        Self {
            title: follower.title(settings),
            fate: follower.fate(settings),
            facts: follower.facts(settings),
            is_alive: follower.status == session::Status::Alive,
            trail: follower.trail.iter().map(|it| it.1).collect(),
        }
    }
}

fn marks(session: &Session) -> Vec<u64> {
    let (run, furthest) = (session.run(), session.live().furthest());
    let gap = furthest / MOST_MARKS + 1;
    let mut marks: Vec<u64> =
        run.edits_made().iter().chain(run.edits_due()).map(|it| it.tick).collect();
    marks.dedup_by_key(|tick| *tick / gap);
    let act_from = |tick| session.charts().act_from(tick).filter(|&it| it <= furthest);
    marks.extend(std::iter::successors(act_from(0), |tick| act_from(tick + gap)));
    marks
}
