//! Which openings and castles each side has reached, move by move.

use std::cmp::Reverse;

use shogi::{Color, HandPiece, Move, PieceType, Position};

use crate::diagram::Diagram;
use crate::{Catalogue, Family, Formation, Kind};

/// Shapes that arise after more captures than this are accidents of the fight, not castles.
const CAPTURES_WHILE_BUILDING: u32 = 2;

const GAMBIT_MOVES: usize = 8;

/// A formation, and the number of the move that completed it: 0 if it stood at the start.
#[derive(Clone, Copy, Debug)]
pub struct Reached<'a> {
    pub formation: &'a Formation,
    pub ply: usize,
    diagram: &'a Diagram,
}

/// Follows a game from its start.
pub struct Watcher<'a> {
    catalogue: &'a Catalogue,
    pub position: Position,
    pub ply: usize,
    /// The captures so far, not counting pawns and bishops, which change hands in many quiet
    /// openings.
    pub captures: u32,
    /// The last move before any such capture, unless the game began in the fight.
    pub last_quiet: Option<usize>,
    /// Every opening whose diagram has fitted, whatever the opponent went on to do.
    fitted: [Vec<Reached<'a>>; 2],
    castles: [Vec<Reached<'a>>; 2],
}

fn is_serious_capture(position: &Position, mv: Move) -> bool {
    let taken = position.piece_on(mv.to_sq()).base_piece_type();
    !matches!(taken, PieceType::NONE | PieceType::PAWN | PieceType::BISHOP)
}

/// How many pieces other than pawns and bishops are in the two hands.
fn captures_shown(position: &Position) -> u32 {
    let serious =
        |piece: &HandPiece| !matches!(piece.to_piece_type(), PieceType::PAWN | PieceType::BISHOP);
    let held = |piece| Color::iter().map(|side| position.hand(side).count(piece)).sum::<u32>();
    HandPiece::iter().filter(serious).map(held).sum()
}

impl Formation {
    /// The diagram that `side` now stands in, if any.
    pub(crate) fn fitting(&self, position: &Position, side: Color) -> Option<&Diagram> {
        let diagram = self.diagrams.iter().find(|diagram| diagram.fits(position, side))?;
        let owner = |color| if color == Color::Black { side } else { side.flip() };
        let mut hand = self.hand.iter();
        hand.all(|piece| position.hand(owner(piece.color())).has(piece.piece_type()))
            .then_some(diagram)
    }

    /// Whether this opening is played against a rook that has ranged so, or not at all.
    pub(crate) fn meets(&self, ranging: Option<Family>) -> bool {
        self.against.is_empty() || self.against.contains(&ranging)
    }
}

impl<'a> Watcher<'a> {
    pub fn new(catalogue: &'a Catalogue, start: &Position) -> Self {
        let (fitted, castles) = Default::default();
        let (position, captures) = (start.clone(), captures_shown(start));
        let last_quiet = (captures == 0).then_some(0);
        let mut watcher =
            Self { catalogue, position, ply: 0, captures, last_quiet, fitted, castles };
        for side in Color::iter() {
            watcher.look_for_openings(side);
            watcher.look_for_castles(side);
        }
        watcher
    }

    /// Follows the legal `moves` for as long as formations are being built.
    pub fn after(catalogue: &'a Catalogue, start: &Position, moves: &[Move]) -> Self {
        let mut watcher = Self::new(catalogue, start);
        for &mv in moves {
            if !watcher.is_building() {
                break;
            }
            watcher.play(mv);
        }
        watcher
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        let mover = self.position.turn();
        self.captures += u32::from(is_serious_capture(&self.position, mv));
        self.position.play(mv);
        self.ply += 1;
        if self.captures == 0 {
            self.last_quiet = Some(self.ply);
        }
        Color::iter().for_each(|side| self.look_for_openings(side));
        self.look_for_castles(mover);
    }

    pub fn is_building(&self) -> bool {
        self.captures <= CAPTURES_WHILE_BUILDING
    }

    fn look_for_openings(&mut self, side: Color) {
        if self.captures > 0 {
            return;
        }
        let number = usize::from(self.position.game_ply()) - 1;
        let fitted = &mut self.fitted[side.to_index()];
        for formation in self.catalogue.all(Kind::Opening).filter(|opening| number <= opening.by) {
            let has = |id: &String| fitted.iter().any(|known| known.formation.id == *id);
            if let Some(diagram) = formation.fitting(&self.position, side)
                && !has(&formation.id)
                && formation.after.as_ref().is_none_or(has)
            {
                fitted.push(Reached { formation, ply: self.ply, diagram });
            }
        }
    }

    fn look_for_castles(&mut self, side: Color) {
        if !self.is_building() {
            return;
        }
        let castles = &mut self.castles[side.to_index()];
        for formation in self.catalogue.all(Kind::Castle) {
            if let Some(diagram) = formation.fitting(&self.position, side)
                && castles.iter().all(|known| known.formation.id != formation.id)
            {
                castles.push(Reached { formation, ply: self.ply, diagram });
            }
        }
    }

    pub fn has_fitted(&self, side: Color, opening: &Formation) -> bool {
        self.fitted[side.to_index()].iter().any(|known| known.formation.id == opening.id)
    }

    /// Every castle that has stood, even as a part of another.
    pub fn all_castles(&self, side: Color) -> &[Reached<'a>] {
        &self.castles[side.to_index()]
    }

    /// The castles in the order built, less those that were only a part of one already standing.
    pub fn castles(&self, side: Color) -> impl Iterator<Item = Reached<'a>> + '_ {
        let all = self.all_castles(side);
        all.iter().copied().filter(|part| {
            !all.iter().any(|whole| whole.ply <= part.ply && whole.diagram.extends(part.diagram))
        })
    }

    /// The file that `side` first ranged its rook to.
    pub fn ranging(&self, side: Color) -> Option<Family> {
        let families = self.fitted[side.to_index()].iter().filter_map(|o| o.formation.family);
        // In Side Pawn the rook crosses the board in the fight, which is not ranging.
        families.take_while(|&family| family != Family::SidePawn).find(|family| family.is_ranging())
    }

    pub fn family(&self) -> Family {
        match (self.ranging(Color::Black), self.ranging(Color::White)) {
            (Some(_), Some(_)) => Family::DoubleRanging,
            (Some(family), None) | (None, Some(family)) => family,
            (None, None) => {
                let openings = self.fitted.iter().flatten();
                let families = openings.filter_map(|o| Some((o.ply, o.formation.family?)));
                // Other families turn into Side Pawn by transposition, never the other way.
                let first = families.min_by_key(|&(ply, family)| (family != Family::SidePawn, ply));
                first.map_or(Family::Other, |(_, family)| family)
            }
        }
    }

    /// The openings that agree with where both rooks went, in the order reached.
    pub fn openings(&self, side: Color) -> impl Iterator<Item = Reached<'a>> + '_ {
        let (ours, theirs, game) = (self.ranging(side), self.ranging(side.flip()), self.family());
        self.fitted[side.to_index()].iter().copied().filter(move |opening| {
            let family = self.family_of(opening.formation);
            let agrees = match ours {
                Some(_) => family == ours || self.stands_alone(opening.formation),
                None => family.is_none_or(|family| family == game),
            };
            agrees && self.catalogue.lineage(opening.formation).all(|step| step.meets(theirs))
        })
    }

    /// The gambits that `side` opened with before it ranged its rook, such as 筋違い角. Players name
    /// both. An opening counts as one if it must be complete within the first few moves.
    pub fn gambits(&self, side: Color) -> impl Iterator<Item = Reached<'a>> + '_ {
        self.fitted[side.to_index()].iter().copied().filter(move |early| {
            early.formation.by <= GAMBIT_MOVES
                && (self.ranging(side).is_some() || early.formation.after.is_some())
                && self.family_of(early.formation).is_some_and(|family| !family.is_ranging())
                && self.openings(side).all(|kept| kept.formation.id != early.formation.id)
        })
    }

    /// The most particular of them: the longest line, then one of a family, then the first.
    pub fn opening(&self, side: Color) -> Option<Reached<'a>> {
        self.openings(side).min_by_key(|&Reached { formation, ply, .. }| {
            let depth = self.catalogue.lineage(formation).count();
            let is_general = self.family_of(formation).is_none();
            (Reverse(depth), is_general, Reverse(self.stands_alone(formation)), ply)
        })
    }

    fn family_of(&self, opening: &Formation) -> Option<Family> {
        self.catalogue.lineage(opening).find_map(|step| step.family)
    }

    /// Whether an opening is tied to neither wing, as a user's own may well be.
    fn stands_alone(&self, opening: &Formation) -> bool {
        self.catalogue.lineage(opening).all(|step| step.family.is_none() && step.id != STATIC_ROOK)
    }
}

/// The opening that all others with the rook at home continue.
pub const STATIC_ROOK: &str = "static-rook";
