//! The tactic by which a line wins a piece.
//!
//! A shape on the board is not enough: it is named only if the line then takes the piece by it.

use shogi::{Bitboard, PieceType, Position, Square, attacks, exchange};

use super::line::Line;
use super::material::LEAST_GAIN;

/// `at` is the index of the move that makes it, and squares are those of the position after that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motif {
    /// The line's first move takes the piece.
    Capture,
    /// The more valuable target comes first.
    Fork {
        at: usize,
        name: Fork,
        targets: [Square; 2],
    },
    /// The front piece is lost, since it cannot move.
    Pin {
        at: usize,
        slider: Square,
        front: Square,
        behind: Square,
    },
    /// The front piece moves, and the one behind is lost.
    Skewer {
        at: usize,
        front: Square,
        behind: Square,
    },
    Discovery {
        at: usize,
        slider: Square,
        target: Square,
    },
    Trap {
        at: usize,
        victim: Square,
    },
}

/// The forks that have names of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fork {
    Plain,
    /// 王手飛車
    KingAndRook,
    /// 割り打ちの銀: a silver dropped behind two pieces.
    Silver,
    /// ふんどしの桂
    Knight,
}

impl Motif {
    /// The number of moves after which it can be seen, and its squares: the attacker's first.
    pub(super) fn picture(self, line: &Line, capture: usize) -> (usize, Vec<Square>) {
        let moved = |at: usize| line.moves[at].to_sq();
        match self {
            Self::Capture => (capture, vec![line.moves[capture].from_sq(), moved(capture)]),
            Self::Fork { at, targets: [one, other], .. } => (at + 1, vec![moved(at), one, other]),
            Self::Pin { at, slider, front, behind } => (at + 1, vec![slider, front, behind]),
            Self::Skewer { at, front, behind } => (at + 1, vec![moved(at), front, behind]),
            Self::Discovery { at, slider, target } => (at + 1, vec![slider, target]),
            Self::Trap { at, victim } => (at + 1, vec![victim]),
        }
    }
}

/// The position after one of the attacker's moves, with the two pieces of the capture to come.
struct Scene<'a> {
    line: &'a Line,
    at: usize,
    position: &'a Position,
    capturer: Option<Square>,
    victim: Square,
    /// Whether the victim is taken where it now stands.
    stays: bool,
}

/// `capture` is the index of the move that takes the piece.
pub(super) fn find(line: &Line, capture: usize) -> Option<Motif> {
    if capture == 0 {
        return Some(Motif::Capture);
    }
    let mv = line.moves[capture];
    let scene = |at: usize| {
        let victim = line.trace(mv.to_sq(), capture, at + 1)?;
        let capturer = line.trace(mv.from_sq(), capture, at + 1);
        let position = line.after(at + 1);
        Some(Scene { line, at, position, capturer, victim, stays: victim == mv.to_sq() })
    };
    let scenes: Vec<_> = line.turns_of(line.mover(), capture).filter_map(scene).collect();
    [Scene::fork, Scene::discovery, Scene::skewer, Scene::pin, Scene::trap]
        .into_iter()
        .find_map(|motif| scenes.iter().find_map(motif))
}

impl Scene<'_> {
    fn moved(&self) -> Square {
        self.line.moves[self.at].to_sq()
    }

    fn kind(&self, square: Square) -> PieceType {
        self.position.piece_on(square).piece_type()
    }

    fn worth(&self, square: Square) -> i32 {
        match self.kind(square) {
            PieceType::KING => i32::MAX,
            kind => exchange::capture_value(kind),
        }
    }

    /// The defender's pieces that the piece on `from` attacks, with sliders stopped by `occupied`.
    fn targets_through(&self, from: Square, occupied: Bitboard) -> Bitboard {
        attacks::of(self.position.piece_on(from), from, occupied)
            & self.position.pieces_by_color(self.position.turn())
    }

    fn targets(&self, from: Square) -> Bitboard {
        self.targets_through(from, self.position.pieces())
    }

    /// The defender's piece that `front` shields from `slider`.
    fn behind(&self, slider: Square, front: Square) -> Option<Square> {
        let opened = self.position.pieces().and_not(Bitboard::from_square(front));
        self.targets_through(slider, opened).and_not(self.targets(slider)).lsb()
    }

    /// Whether the piece on `from` would gain by taking `target`.
    fn threatens(&self, from: Square, target: Square) -> bool {
        let is_defended = self.position.is_attacked_by(target, self.position.turn());
        self.kind(target) != PieceType::PAWN
            && (self.worth(target) > self.worth(from) || !is_defended)
    }

    fn attackers(&self, square: Square) -> Bitboard {
        self.position.attackers_to_color_current(self.line.mover(), square)
    }

    fn fork(&self) -> Option<Motif> {
        let (from, mv) = (self.moved(), self.line.moves[self.at]);
        let targets = self.targets(from);
        if self.capturer != Some(from) || !self.stays || !targets.test(self.victim) {
            return None;
        }
        let others = targets.iter().filter(|&it| it != self.victim && self.threatens(from, it));
        let mut targets = [others.max_by_key(|&it| self.worth(it))?, self.victim];
        targets.sort_by_key(|&it| -self.worth(it));
        let is_behind = |&it: &Square| shogi::notation::stride(self.line.mover(), from, it).1 < 0;
        let name = match (self.kind(from), targets.map(|it| self.kind(it))) {
            (_, [PieceType::KING, PieceType::ROOK]) => Fork::KingAndRook,
            (_, [PieceType::KING, _]) => Fork::Plain,
            (PieceType::SILVER, _) if mv.is_drop() && targets.iter().all(is_behind) => Fork::Silver,
            (PieceType::KNIGHT, _) => Fork::Knight,
            _ => Fork::Plain,
        };
        Some(Motif::Fork { at: self.at, name, targets })
    }

    /// The slider takes the piece that it now sees; or it checks, and the piece that moved takes.
    fn discovery(&self) -> Option<Motif> {
        let (before, mv) = (self.line.after(self.at), self.line.moves[self.at]);
        let uncovered = |target: Square| {
            let earlier = before.attackers_to_color_current(self.line.mover(), target);
            let slider =
                self.attackers(target).and_not(earlier).iter().find(|&it| it != mv.to_sq());
            slider.map(|slider| (slider, target))
        };
        let (slider, target) = match self.capturer == Some(mv.to_sq()) {
            true => self.position.pieces_for(PieceType::KING, self.position.turn()).lsb(),
            false => Some(self.victim).filter(|_| self.stays),
        }
        .and_then(uncovered)?;
        (target != self.victim || self.capturer == Some(slider)).then_some(Motif::Discovery {
            at: self.at,
            slider,
            target,
        })
    }

    fn skewer(&self) -> Option<Motif> {
        let slider = self.capturer.filter(|&it| it == self.moved() && self.stays)?;
        let shields = |&front: &Square| {
            self.threatens(slider, front) && self.behind(slider, front) == Some(self.victim)
        };
        let front = self.targets(slider).iter().find(shields)?;
        Some(Motif::Skewer { at: self.at, front, behind: self.victim })
    }

    fn pin(&self) -> Option<Motif> {
        let front = Some(self.victim).filter(|_| self.stays && self.is_under_attack())?;
        let attackers = Some(self.attackers(front)).filter(|all| all.test(self.moved()))?;
        attackers.iter().find_map(|slider| {
            let is_dear =
                |&it: &Square| self.worth(it) >= self.worth(front) && self.threatens(slider, it);
            let behind = self.behind(slider, front).filter(is_dear)?;
            Some(Motif::Pin { at: self.at, slider, front, behind })
        })
    }

    /// Lances, and knights at home, have nowhere to go at the best of times.
    fn trap(&self) -> Option<Motif> {
        let has_room = match self.kind(self.victim) {
            PieceType::PAWN | PieceType::LANCE => false,
            PieceType::KNIGHT => !matches!(self.victim.rank().to_index(), 0 | 8),
            _ => true,
        };
        let escapes = |mv: &shogi::Move| {
            !mv.is_drop()
                && mv.from_sq() == self.victim
                && exchange::see_ge(self.position, *mv, -LEAST_GAIN)
        };
        let reach = |from| attacks::of(self.position.piece_on(from), from, self.position.pieces());
        let room = reach(self.victim) | Bitboard::from_square(self.victim);
        let closes_in = reach(self.moved()).intersects(room) || room.test(self.moved());
        (has_room
            && closes_in
            && self.is_under_attack()
            && !self.position.legal_moves().iter().any(escapes))
        .then_some(Motif::Trap { at: self.at, victim: self.victim })
    }

    /// Whether the victim is about to be taken, and no check keeps its owner from saving it.
    fn is_under_attack(&self) -> bool {
        !self.position.is_in_check()
            && self.attackers(self.victim).iter().any(|from| self.threatens(from, self.victim))
    }
}
