//! The composer's check against a brute force, on seeded problems and on spoiled forms of them.

use std::collections::{BTreeSet, HashMap};

use shogi::{Color, HandPiece, Move, Piece, Position};

use super::tests::{nodes, problem, random_problems};
use super::*;

/// Other checks are searched this far. The checker verifies any longer mate that is reported.
const DEPTH: i32 = 4;

/// Minimax over every legal move, with Black attacking and futile interpositions left out.
#[derive(Default)]
struct BruteForce(HashMap<(String, i32), bool>);

/// A kind, a ply and the first move.
type Found = BTreeSet<(String, usize, String)>;

fn after(position: &Position, mv: Move) -> Position {
    let mut after = position.clone();
    after.play(mv);
    after
}

fn checks(position: &Position) -> Vec<Move> {
    position.legal_moves().iter().copied().filter(|&mv| position.gives_check_move32(mv)).collect()
}

fn has_spare(position: &Position) -> bool {
    position.setup().hands[0].iter().any(|&count| count > 0)
}

fn entry(kind: FindingKind, ply: usize, mv: Option<&Move>) -> (String, usize, String) {
    (format!("{kind:?}"), ply, mv.map(|mv| mv.to_usi()).unwrap_or_default())
}

impl BruteForce {
    fn mates(&mut self, position: &Position, left: i32) -> bool {
        let key = (position.sfen().rsplit_once(' ').unwrap().0.to_owned(), left);
        if left < 0 {
            return false;
        } else if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let mates = match position.turn() {
            Color::Black => {
                checks(position).iter().any(|&mv| self.mates(&after(position, mv), left - 1))
            }
            Color::White => {
                position.legal_moves().iter().all(|&mv| self.mates_after(position, mv, left - 1))
            }
        };
        self.0.insert(key, mates);
        mates
    }

    fn mates_after(&mut self, position: &Position, defence: Move, left: i32) -> bool {
        let (defended, to) = (after(position, defence), defence.to_sq());
        let moves_king =
            !defence.is_drop() && defence.from_sq() == position.king_square(Color::White);
        let handed_back = |capture: Move| {
            let mut setup = after(&defended, capture).setup();
            let gained = (0..7)
                .find(|&kind| setup.hands[0][kind] > defended.setup().hands[0][kind])
                .unwrap();
            setup.hands[0][gained] -= 1;
            setup.hands[1][gained] += 1;
            let position = Position::from_setup(&setup).unwrap();
            // The capturing piece must itself give check.
            let board = Board::new(&position, Color::Black).unwrap();
            (board.checkers(crate::board::piece::DEFENDER) >> to.to_index() & 1 == 1)
                .then_some(position)
        };
        let captures = checks(&defended).into_iter().filter(|mv| mv.to_sq() == to);
        let futile = captures
            .filter(|_| !moves_king && position.is_square_empty(to))
            .filter_map(handed_back);
        self.mates(&defended, left)
            || futile.collect::<Vec<_>>().iter().any(|it| self.mates(it, left + 1))
    }

    /// For a mate in exactly `left`.
    fn leaves_a_piece(&mut self, position: &Position, left: i32) -> bool {
        let mut goes_on = |mv: Move, is_defence: bool| {
            let is_best = self.mates(&after(position, mv), left - 1)
                && !(is_defence && self.mates_after(position, mv, left - 3));
            is_best.then(|| self.leaves_a_piece(&after(position, mv), left - 1))
        };
        match position.turn() {
            _ if left == 0 => has_spare(position),
            Color::Black => checks(position).into_iter().any(|mv| goes_on(mv, false) == Some(true)),
            Color::White => {
                position.legal_moves().iter().all(|&mv| goes_on(mv, true) != Some(false))
            }
        }
    }

    /// For a line that forces mate: the findings that have a fixed length, and then the other checks
    /// that soon mate.
    fn findings(&mut self, start: &Position, line: &[Move]) -> (Found, BTreeSet<(usize, String)>) {
        let (mut position, mut found, mut duals) = (start.clone(), Found::new(), BTreeSet::new());
        for (ply, &own) in (1..).zip(line) {
            let left = (line.len() - ply) as i32;
            for &mv in position.legal_moves().iter().filter(|&&mv| mv != own) {
                let next = after(&position, mv);
                let is_same = !mv.is_drop()
                    && !own.is_drop()
                    && (mv.from_sq(), mv.to_sq()) == (own.from_sq(), own.to_sq());
                let kind = if position.turn() == Color::Black {
                    duals.extend(
                        (next.is_in_check() && self.mates(&next, DEPTH))
                            .then(|| (ply, mv.to_usi())),
                    );
                    (next.is_in_check() && self.mates(&next, left - 2))
                        .then_some(FindingKind::ShorterMate)
                } else if is_same || self.mates_after(&position, mv, left - 2) {
                    None
                } else if !self.mates_after(&position, mv, left) {
                    Some(FindingKind::LongerDefence)
                } else {
                    (self.mates(&next, left) && !self.leaves_a_piece(&next, left))
                        .then_some(FindingKind::EqualDefence)
                };
                found.extend(kind.map(|kind| entry(kind, ply, Some(&mv))));
            }
            position.play(own);
        }
        found
            .extend(has_spare(&position).then(|| entry(FindingKind::SparePiece, line.len(), None)));
        (found, duals)
    }
}

fn judged(solver: &mut Solver, problem: &Problem, line: &[Move]) -> Option<Judgement> {
    Some(solver.judge(problem, line, &nodes(60_000))).filter(|it| it.unsettled.is_empty())
}

/// Compares one judgement with the brute force, and returns it unless a limit left something open.
fn compare(solver: &mut Solver, problem: &Problem, line: &[Move]) -> Option<Judgement> {
    use FindingKind::*;
    let (judgement, start) = (judged(solver, problem, line)?, problem.position());
    let (mut brute, place) = (BruteForce::default(), format!("{start:?} {line:?} {judgement:?}"));
    let end = problem.after(line);
    let is_over = end.position().turn() == Color::White && brute.mates(end.position(), 0);
    if let Some(wrong) = judgement.findings.iter().find(|it| it.kind == WrongSolution) {
        let after = problem.after(&line[..wrong.ply.min(line.len())]);
        let fails = !after.position().is_in_check() || !brute.mates(after.position(), DEPTH);
        assert!(fails || !is_over, "{place}");
        return Some(judgement);
    }
    assert!(is_over, "{place}");
    let (expected, duals) = brute.findings(start, line);
    let is_fixed =
        |it: &&Finding| matches!(it.kind, ShorterMate | LongerDefence | EqualDefence | SparePiece);
    let fixed = judgement
        .findings
        .iter()
        .filter(is_fixed)
        .map(|it| entry(it.kind, it.ply, it.moves.first()));
    assert_eq!(fixed.collect::<Found>(), expected, "{place}");

    let is_dual = |it: &&Finding| matches!(it.kind, ShorterMate | Cook) || it.kind.is_harmless();
    let reported: Vec<_> = judgement.findings.iter().filter(is_dual).collect();
    let names: BTreeSet<_> = reported.iter().map(|it| (it.ply, it.moves[0].to_usi())).collect();
    assert!(names.is_superset(&duals), "{place}");
    for dual in reported {
        let (own, other) = (line[dual.ply - 1], dual.moves[0]);
        let is_same_piece =
            own.is_drop() == other.is_drop() && (own.is_drop() || own.from_sq() == other.from_sq());
        let is_forgiven = dual.ply == line.len() || is_same_piece || dual.kind == Detour;
        assert!(is_forgiven || dual.kind.is_fatal(), "{place}");
        if !duals.contains(&(dual.ply, other.to_usi())) {
            let after = problem.after(&[&line[..dual.ply - 1], &[other]].concat());
            let mate = Mate::new(&after, &[], Length::First);
            Solver::new(16).verify(&after, &mate, &nodes(20_000)).unwrap();
        }
    }
    Some(judgement)
}

fn changed(
    problem: &Problem,
    change: impl FnOnce(&mut shogi::Setup) -> Option<()>,
) -> Option<Problem> {
    let mut setup = problem.position().setup();
    change(&mut setup)?;
    Problem::with_attacker(&Position::from_setup(&setup).ok()?, Color::Black).ok()
}

/// A piece is idle if the line is still a solution without it, with nothing more to be found.
fn compare_idle_pieces(
    solver: &mut Solver,
    problem: &Problem,
    line: &[Move],
    judgement: &Judgement,
) {
    let idle: Vec<_> =
        judgement.findings.iter().filter_map(|it| it.square).map(|it| it.to_index()).collect();
    let count =
        |it: &Judgement| it.findings.iter().filter(|it| it.kind != FindingKind::IdlePiece).count();
    for square in 0..81 {
        let without = changed(problem, |setup| {
            let kind = std::mem::replace(&mut setup.board[square], Piece::NONE).piece_type();
            let held = HandPiece::from_piece_type(shogi::PieceType::new(kind.raw() & 7))?;
            setup.hands[1][held.to_index()] += 1;
            Some(())
        });
        let is_played = |it: &Problem| {
            let mut position = it.position().clone();
            line.iter().all(|mv| {
                position.check_move(mv.to_move()).map(|mv| position.play(mv)).is_ok()
                    && mv.to_sq().to_index() != square
            })
        };
        let Some(without) = without.filter(is_played) else {
            assert!(!idle.contains(&square));
            continue;
        };
        if let Some(other) = compare(solver, &without, line) {
            let is_idle = other.is_sound() == Some(true) && count(&other) <= count(judgement);
            assert_eq!(idle.contains(&square), is_idle, "{:?} {square}", problem.position());
        }
    }
}

#[test]
fn brute_force_agrees_on_every_kind_of_finding() {
    let (mut solver, mut seen) = (Solver::new(16), HashMap::<String, usize>::new());
    let pawn = HandPiece::from_piece_type(shogi::PieceType::PAWN).unwrap().to_index();
    let sound = [
        "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1",
        "7nl/7k1/9/6S1p/9/9/9/9/9 b GS2r2b3g2s3n3l17p 1",
        "9/9/8k/7R1/7G1/9/9/9/9 b r2b3g4s4n4l18p 1",
        "7k1/9/8L/7PB/5N3/9/9/9/9 b 2rb4g4s3n3l17p 1",
    ];
    for problem in sound.into_iter().map(problem).chain(random_problems(18).take(300)) {
        let mate = solver.solve(&problem, Length::Composer, &nodes(3000)).outcome.into_mate();
        let Some(Mate { moves: line, .. }) =
            mate.filter(|it| it.established_plies().is_some_and(|plies| plies <= 5))
        else {
            continue;
        };
        let Some(judgement) = compare(&mut solver, &problem, &line) else { continue };
        if judgement.is_sound() == Some(true) {
            compare_idle_pieces(&mut solver, &problem, &line, &judgement);
        }
        // It is spoiled by a line that stops short, by a branch or a weak defence, and by a pawn.
        let mut spoiled = vec![(problem.clone(), line[..line.len() - 1].to_vec())];
        let tree = solver.tree(&problem, &line, &nodes(5000));
        let of_kind =
            |kind, count| tree.branches.iter().filter(move |it| it.kind == kind).take(count);
        let branches = of_kind(BranchKind::Defence, 6).chain(of_kind(BranchKind::Try, 1));
        let is_slower = |it: &&Finding| {
            it.kind == FindingKind::Cook && it.ply - 1 + it.moves.len() == line.len() + 2
        };
        let cook = judgement.findings.iter().find(is_slower);
        for (after, moves) in
            branches.map(|it| (it.after, &it.moves)).chain(cook.map(|it| (it.ply - 1, &it.moves)))
        {
            spoiled.push((problem.clone(), [&line[..after], moves].concat()));
        }
        for &reply in problem.after(&line[..1]).position().legal_moves().iter().take(8) {
            let rest = problem.after(&[line[0], reply]);
            let mate = solver.solve(&rest, Length::Composer, &nodes(3000)).outcome.into_mate();
            if let Some(mate) = mate.filter(|it| it.moves.len() + 2 < line.len()) {
                spoiled.push((problem.clone(), [&[line[0], reply], &mate.moves[..]].concat()));
            }
        }
        for square in [None, Some(5), Some(77)] {
            let with_pawn = changed(&problem, |setup| {
                setup.hands[1][pawn] = setup.hands[1][pawn].checked_sub(1)?;
                match square {
                    None => setup.hands[0][pawn] += 1,
                    Some(square) if setup.board[square].is_empty() => {
                        setup.board[square] = Piece::W_PAWN
                    }
                    Some(_) => return None,
                }
                Some(())
            });
            let is_legal = |it: &Problem| lines::Played::new(it, &line).plays.len() == line.len();
            spoiled.extend(with_pawn.filter(is_legal).map(|it| (it, line.clone())));
        }
        let short = spoiled.iter().filter(|it| (1..=7).contains(&it.1.len()));
        let others: Vec<_> =
            short.filter_map(|(problem, line)| compare(&mut solver, problem, line)).collect();
        for finding in others.iter().chain([&judgement]).flat_map(|it| &it.findings) {
            *seen.entry(format!("{:?}", finding.kind)).or_default() += 1;
        }
    }
    let kinds = [
        "WrongSolution",
        "ShorterMate",
        "Cook",
        "LongerDefence",
        "SparePiece",
        "EqualDefence",
        "IdlePiece",
        "Square",
        "Promotion",
        "LastMove",
    ];
    assert!(kinds.iter().all(|&kind| seen.get(kind).is_some_and(|&count| count > 1)), "{seen:?}");
}

#[test]
fn a_tree_has_every_other_move_and_each_line_is_true() {
    let problem = problem("7nl/7k1/9/6S1p/9/9/9/9/9 b GS2r2b3g2s3n3l17p 1");
    let mut solver = Solver::new(16);
    let line = solver
        .solve(&problem, Length::Composer, &Limits::default())
        .outcome
        .into_mate()
        .unwrap()
        .moves;
    let tree = solver.tree(&problem, &line, &Limits::default());
    assert!(tree.is_complete);
    for index in 0..line.len() {
        let before = problem.after(&line[..index]);
        let moves = if index % 2 == 0 {
            checks(before.position()).len()
        } else {
            before.position().legal_moves().len()
        };
        assert_eq!(tree.branches.iter().filter(|it| it.after == index).count(), moves - 1);
    }
    for branch in &tree.branches {
        let start = problem.after(&line[..branch.after]);
        match branch.kind {
            BranchKind::Try => {
                assert!(!BruteForce::default().mates(start.after(&branch.moves).position(), 5))
            }
            _ => checker::replay(start.position(), Color::Black, &branch.moves, true).unwrap(),
        }
    }
}

#[test]
fn shortening_a_proof_finds_the_length_that_is_proved_best() {
    let (mut solver, mut compared, mut wrong) = (Solver::new(16), 0, 0);
    for problem in random_problems(19).filter(|it| !it.board().looks_composed()).take(1500) {
        let mate = solver.solve(&problem, Length::Composer, &nodes(5000)).outcome.into_mate();
        let Some(best) = mate.and_then(|mate| mate.established_plies()).filter(|&plies| plies > 3)
        else {
            continue;
        };
        solver.forget();
        let (search, mut budget) = (solver.search(), Budget::new(&nodes(300_000)));
        let plies =
            search.settle(Node::new(problem.board(), UNBOUNDED), &mut budget).unwrap().plies;
        let line =
            problem.moves(&shorten::line(search, problem.board(), plies, &mut budget).unwrap());
        checker::replay(problem.position(), Color::Black, &line, true).unwrap();
        (compared, wrong) = (compared + 1, wrong + usize::from(line.len() != best));
    }
    assert!(compared > 20 && wrong * 10 <= compared, "{wrong} of {compared}");
}
