//! Playing towards a formation, after the TACOS paper: the book while the opponent follows it, then
//! hill climbing on piece-square tables.

mod choice;
mod tables;

use shogi::{Color, File, History, Move, PieceType, Position};

use crate::army::{Army, Placement, Stride};
use crate::book::{Entry, Line};
use crate::recognise::Watcher;
use crate::route::route;
use crate::{Book, Catalogue, Formation, Kind};

pub use choice::Selection;
pub use tables::Guide;
use tables::Tables;

/// By `File::to_index`.
const CENTRE_FILE: usize = 4;
/// An opening that may be completed later than this move is an attack, and waits for the castle.
const BEFORE_CASTLE: usize = 40;
/// With `Plan::insistent`, a castle's optional pieces are left out if they would take past this move.
const TRIMMINGS_BY: usize = 32;

/// What a player is asked to build. What is left open is chosen from the opponent's formation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// An id of the catalogue.
    pub opening: Option<String>,
    pub castle: Option<String>,
    pub selection: Selection,
    /// Keep the building tables to the end of the game, as the paper did before it divided them.
    pub undivided: bool,
    /// Additions to the paper's method. So that a long castle is finished, a step's bonus grows as
    /// the game goes on and where no material is at stake, and optional pieces are left out. And the
    /// first step's bonus is kept so far above the others that the evaluation does not reorder the route.
    pub insistent: bool,
}

/// The position to move in, and how the game came to it.
struct Scene<'a> {
    catalogue: &'a Catalogue,
    /// Has seen the game for as long as formations were being built.
    watcher: Watcher<'a>,
    position: &'a Position,
    side: Color,
    army: Army,
}

impl Plan {
    /// The bonuses for the side to move.
    pub fn guide(&self, catalogue: &Catalogue, history: &History) -> Guide {
        let scene = Scene::new(catalogue, history);
        let (opening, castle) = scene.choose(self);
        let is_building = scene.watcher.is_building();
        let stands = castle.is_none_or(|castle| scene.has_built(castle));
        let mut tables = Tables::new(scene.position);
        if self.insistent {
            tables.insist();
        }
        if let Some(opening) = opening.filter(|_| scene.watcher.captures == 0)
            && scene.open(opening, stands, &mut tables)
        {
            castle.filter(|_| stands).inspect(|castle| tables.judge(castle));
            tables.respond(catalogue);
        } else if self.undivided || (is_building && !stands) {
            scene.build(opening, castle, self.insistent, &mut tables);
            tables.respond(catalogue);
        } else {
            let last_built = || scene.watcher.castles(scene.side).last().map(|one| one.formation);
            let castle = if stands { castle } else { last_built() };
            castle.inspect(|castle| tables.judge(castle));
            if is_building {
                tables.assault(opening.into_iter().flat_map(|one| catalogue.lineage(one)));
                tables.respond(catalogue);
            }
        }
        if let Some(file) = opening.filter(|_| is_building).and_then(|one| scene.rook_file(one)) {
            // Once it has ranged, it may shift along its wing.
            let has_ranged = scene.watcher.ranging(scene.side).is_some();
            tables.range(|other| other == file || (has_ranged && other.to_index() >= CENTRE_FILE));
        }
        tables.finish()
    }

    /// The book's moves that keep to this plan, each with how often to choose it.
    pub fn book_moves(
        &self,
        catalogue: &Catalogue,
        book: &Book,
        history: &History,
    ) -> Vec<(Move, u32)> {
        let is_free = self.opening.is_none() && self.castle.is_none();
        let has =
            |ids: &[String], id: &Option<String>| id.as_ref().is_none_or(|id| ids.contains(id));
        let follows =
            |line: &Line| has(&line.openings, &self.opening) && has(&line.castles, &self.castle);
        let weight = |mv: Move, entry: &Entry| {
            if is_free {
                entry.weight
            } else if entry.lines.is_empty() {
                // The book does not say who played the move, so it must be a step of the plan.
                entry.weight * u32::from(self.guide(catalogue, history).favours(mv))
            } else {
                let lines = entry.lines.iter().filter_map(|&at| book.lines.get(usize::from(at)));
                lines.filter(|line| follows(line)).count() as u32
            }
        };
        let known = book.lookup(history.position()).into_iter();
        known.map(|(mv, entry)| (mv, weight(mv, entry))).filter(|&(_, weight)| weight > 0).collect()
    }
}

impl<'a> Scene<'a> {
    fn new(catalogue: &'a Catalogue, history: &'a History) -> Self {
        let position = history.position();
        let start = Position::from_sfen(history.start_sfen()).expect("a history starts legally");
        let watcher = Watcher::after(catalogue, &start, history.moves());
        let side = position.turn();
        Self { catalogue, watcher, position, side, army: Army::of(position, side) }
    }

    fn has_built(&self, castle: &Formation) -> bool {
        self.watcher.all_castles(self.side).iter().any(|built| built.formation.id == castle.id)
    }

    /// Whether an opening is still to be reached, and there is time.
    fn is_ahead(&self, opening: &Formation) -> bool {
        usize::from(self.position.game_ply()) <= opening.by
            && !self.watcher.has_fitted(self.side, opening)
    }

    /// Lays the tables for the first stage of `opening` that has moves to make, if one has.
    fn open(&self, opening: &Formation, castle_stands: bool, tables: &mut Tables) -> bool {
        let mut stages: Vec<_> = self.catalogue.lineage(opening).collect();
        stages.reverse();
        stages.retain(|stage| self.is_ahead(stage) && (castle_stands || stage.by <= BEFORE_CASTLE));
        stages.iter().for_each(|stage| tables.seek_hand(stage));
        // A pawn cannot go back to where the last stage needs it.
        let goes_too_far = |(kind, square): Placement| {
            opening.diagrams[0].required().any(|(needed, at)| {
                (kind, needed) == (PieceType::PAWN, PieceType::PAWN)
                    && at.file() == square.file()
                    && at.rank().raw() > square.rank().raw()
            })
        };
        let is_invited =
            |stage: &&Formation| stage.diagrams[0].opponent_fits(self.position, self.side);
        for stage in stages.into_iter().filter(is_invited) {
            let strides = route(self.position, self.side, stage, |piece| !goes_too_far(piece));
            if let Some(strides) = strides.filter(|strides| !strides.is_empty()) {
                let king = self.army.pieces().filter(|&(kind, _)| kind == PieceType::KING);
                tables.climb(stage.diagrams[0].required().chain(king), &strides);
                return true;
            }
        }
        false
    }

    fn build(
        &self,
        opening: Option<&Formation>,
        castle: Option<&Formation>,
        insistent: bool,
        tables: &mut Tables,
    ) {
        // A silver that the opening has sent forward is not called back for an optional square of
        // the castle.
        let is_spare = |(kind, _): Placement| {
            let mut needed = opening.iter().flat_map(|opening| opening.diagrams[0].required());
            kind == PieceType::PAWN || needed.all(|piece| piece.0 != kind)
        };
        let is_in_time = |strides: &Vec<Stride>| {
            usize::from(self.position.game_ply()) + 2 * strides.len() <= TRIMMINGS_BY
        };
        let strides = castle.and_then(|castle| {
            let whole = route(self.position, self.side, castle, is_spare);
            let bare = || route(self.position, self.side, castle, |_| false);
            if insistent { whole.filter(is_in_time).or_else(bare) } else { whole }
        });
        let kept = opening.into_iter().chain(castle).flat_map(|one| one.diagrams[0].required());
        tables.climb(kept, &strides.unwrap_or_default());
    }

    /// The file that `opening` ranges the rook to, if it does.
    fn rook_file(&self, opening: &Formation) -> Option<File> {
        let ranges = |stage: &&Formation| stage.family.is_some_and(|family| family.is_ranging());
        let mut pieces = self.catalogue.lineage(opening).find(ranges)?.diagrams[0].required();
        pieces.find(|&(kind, _)| kind == PieceType::ROOK).map(|(_, square)| square.file())
    }

    fn get(&self, kind: Kind, id: &str) -> Option<&'a Formation> {
        self.catalogue.get(kind, id)
    }
}

#[cfg(test)]
pub fn identify<'a>(catalogue: &'a Catalogue, history: &'a History, by: Selection) -> &'a str {
    Scene::new(catalogue, history).identify(by)
}
