//! Where the young of single parents are born.

use super::{
    prelude::*,
    senses::Rounded,
    steps::OpenDirections,
    tickets::{self, Ticket},
};

/// One of a litter. Its ticket sorts in the order in which the young get their ids.
#[derive(Debug, Clone, Copy)]
pub(super) struct Young {
    pub cell: Cell,
    pub parent: u64,
    /// Its parent's.
    pub row: usize,
    pub number: usize,
}

const LARGEST_LITTER: usize = 16;

impl From<Young> for Ticket {
    #[inline]
    fn from(young: Young) -> Self {
        Self::new(young.cell, young.parent, (young.row * LARGEST_LITTER + young.number) as u32)
    }
}

impl From<Ticket> for Young {
    #[inline]
    fn from(ticket: Ticket) -> Self {
        let holder = ticket.holder() as usize;
        let (row, number) = (holder / LARGEST_LITTER, holder % LARGEST_LITTER);
        Self { cell: ticket.cell(), parent: ticket.rank(), row, number }
    }
}

/// The litters that some animals of the acting species are about to have. None is empty.
pub(super) struct Litters<'a> {
    pub turn: &'a Turn<'a>,
    pub ids: &'a [Id],
    pub positions: &'a [Position],
    pub parents: Selection,
    pub sizes: &'a Rounded,
    /// The species of the young.
    pub kind: SpeciesId,
}

impl Litters<'_> {
    /// Whether each of the young needs a cell of its own, so that a litter may come out short.
    pub fn need_room(&self) -> bool {
        self.turn.species().one_per_cell || self.turn.rules.settings[self.kind].one_per_cell
    }

    /// Those that are born, in the order in which they get their ids. `None` if they would pass the
    /// limit on animals.
    pub fn place(self, surroundings: &Surroundings, births: &mut Births) -> Option<Vec<Ticket>> {
        let size = self.turn.rules.grid.size;
        let young = match self.need_room() {
            true => self.spread_out(surroundings, births),
            false => self.with_parents(births),
        };
        young.map(|young| tickets::sorted(size, young))
    }

    /// Whole litters on their parents' cells.
    fn with_parents(mut self, births: &mut Births) -> Option<Vec<Ticket>> {
        if let Some(closed) = self.turn.rules.closed_to(self.kind) {
            self.parents.remove(&Selection::standing_on(closed, self.positions));
        }
        let (young, sizes) = (self.young_of(), self.sizes);
        let count = match *sizes {
            Rounded::Alike(size) => self.parents.len() * usize::from(size),
            _ => self.parents.rows().map(|row| usize::from(sizes.of(row))).sum(),
        };
        births.admit(self.kind, count, Event::Born).then(|| {
            let mut all = self.parents.map(move |row| young(row, 0).into());
            for row in self.parents.rows().take_while(|_| !matches!(sizes, Rounded::Alike(1))) {
                all.extend(
                    (1..sizes.of(row).into()).map(|number| Ticket::from(young(row, number))),
                );
            }
            all
        })
    }

    /// One at most on each free cell that any picks.
    fn spread_out(&self, surroundings: &Surroundings, births: &mut Births) -> Option<Vec<Ticket>> {
        let (turn, kind, rules) = (self.turn, self.kind, &self.turn.rules);
        let (nest, crowd) = (turn.dice.key(Purpose::Nest), turn.dice.key(Purpose::Crowd));
        let open = OpenDirections::of(rules, turn.id(), surroundings);
        let own_kind = rules.settings[kind].one_per_cell.then(|| surroundings.cells_of(kind));
        let pick = |young: Young| {
            let choices = open.at(young.cell);
            let way = choices.nth(nest.varied(young.number).below(young.parent, choices.len()));
            (way.is_some() && !rules.squeezes(kind, young.cell).contains(way))
                .then(|| Young { cell: rules.grid.step(young.cell, way), ..young })
        };
        let young = self.young_of();
        let hopefuls = self
            .parents
            .rows()
            .flat_map(|row| (0..self.sizes.of(row).into()).map(move |number| young(row, number)))
            .filter_map(|young| if turn.species().one_per_cell { pick(young) } else { Some(young) })
            .filter(|it| {
                rules.is_open(it.cell, kind) && own_kind.is_none_or(|own| !own.get(it.cell))
            });

        let draw = |it: Young| crowd.varied(it.number).draw(it.parent);
        let born = luckiest(hopefuls.clone(), births.census.room(), draw).ok_or_else(|| {
            let mut cells = Plane::new(rules.grid.size);
            hopefuls.filter(|it| !cells.mark(it.cell, true)).count()
        });
        let count = born.as_ref().map_or_else(|&count| count, Vec::len);
        births.admit(kind, count, Event::Born).then_some(born.ok()).flatten()
    }

    /// Gives one of the young of the animal in a row, on that animal's cell.
    fn young_of(&self) -> impl Fn(usize, usize) -> Young + Copy + Sync {
        let Self { ids, positions, .. } = *self;
        move |row, number| Young { cell: positions[row].0, parent: ids[row].0, row, number }
    }
}

/// The one with the lowest draw on each cell that any wants, unless those are more than `room`. The
/// losers are dropped on the way, since there may be many times more of them than memory holds.
fn luckiest(
    hopefuls: impl Iterator<Item = Young>,
    room: usize,
    draw: impl Fn(Young) -> u64,
) -> Option<Vec<Ticket>> {
    let drop_losers = |all: &mut Vec<Ticket>| {
        let draw = |&ticket: &Ticket| draw(ticket.into());
        all.sort_unstable_by(|a, b| a.cell().cmp(&b.cell()).then_with(|| draw(a).cmp(&draw(b))));
        all.dedup_by_key(|it| it.cell());
        (all.len() <= room).then_some(all.len())
    };
    let (mut kept, mut most) = (Vec::new(), 1 << 20);
    for young in hopefuls {
        if kept.len() >= most {
            most = most.max(2 * drop_losers(&mut kept)?);
        }
        kept.push(young.into());
    }
    drop_losers(&mut kept).map(|_| kept)
}
