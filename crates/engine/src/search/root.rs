//! The root: deepening one ply at a time, for one line or several, until a limit is met.

use shogi::Move;
use shogi::movegen::{self, Legal, MoveList};

use super::node::{Node, Window};
use super::ordering::Scene;
use super::{Search, Technique, tuning};
use crate::timing;
use crate::value::{self, INFINITE, MAX_EVALUATION, MAX_HEIGHT, UNKNOWN, Value, is_decided};

#[derive(Clone, Debug)]
pub struct Line {
    pub value: Value,
    pub moves: Vec<Move>,
}

/// The best lines so far, best first.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub lines: Vec<Line>,
    pub depth: u32,
    pub sel_depth: u32,
}

/// The root's moves. Those that head the lines already found at this depth come first.
struct Root {
    moves: Vec<Move>,
    findings: Findings,
    wanted: usize,
}

impl Root {
    /// Makes `line` the one of rank `index`. Those after it still come from the last depth.
    fn record(&mut self, index: usize, line: Line) {
        let place = self.moves.iter().position(|&mv| mv == line.moves[0]).unwrap_or(index);
        self.moves[index..=place].rotate_right(1);
        let lines = &mut self.findings.lines;
        lines.retain(|old| old.moves[0] != line.moves[0]);
        lines.insert(index, line);
        lines.truncate(self.wanted);
    }

    /// Puts the first `fresh` lines in order, and lets no stale one claim more than they do.
    fn settle(&mut self, fresh: usize) {
        let lines = &mut self.findings.lines;
        lines[..fresh].sort_by_key(|line| -line.value);
        for index in 0..lines.len() {
            if index < fresh {
                self.moves[index] = lines[index].moves[0];
            } else if index > 0 {
                lines[index].value = lines[index].value.min(lines[index - 1].value);
            }
        }
    }
}

impl Search<'_> {
    /// Searches until a limit, calling `report` after each depth. Only the `main` thread decides
    /// that another depth is not worth beginning.
    pub fn deepen(mut self, main: bool, report: &mut dyn FnMut(&Findings)) -> Findings {
        let limits = self.shared.limits;
        self.note_repetitions();
        self.thread.histories.age();
        let moves = self.root_moves();
        let wanted = limits.lines.max(1).min(moves.len());
        let mut root = Root { moves, findings: Findings::default(), wanted };
        let max_depth = limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_HEIGHT as u32 - 1);
        let mut steady_depths = 0;
        for depth in (1..=max_depth).take_while(|_| wanted > 0) {
            let before = root.findings.lines.first().map(|line| (line.moves[0], line.value));
            self.root_depth = depth as i32;
            let fresh =
                (0..wanted).take_while(|&index| self.aspiration_search(&mut root, index)).count();
            root.settle(fresh);
            self.share_nodes();
            if self.aborted {
                break;
            }
            self.answered = true;
            (root.findings.depth, root.findings.sel_depth) = (depth, self.sel_depth as u32);
            report(&root.findings);

            let best = &root.findings.lines[0];
            let (same_move, fall) =
                before.map_or((false, 0), |(mv, value)| (mv == best.moves[0], value - best.value));
            steady_depths = if same_move { steady_depths + 1 } else { 0 };
            let enough = self.is_resolved(&root)
                || self.has_thought_enough(&root, timing::patience(steady_depths, fall));
            if main && enough {
                break;
            }
        }
        root.findings
    }

    /// One line, from a search that prunes the root's moves like any others, and begins no new
    /// depth after `nodes`. In a few hundred nodes it sees much further than [`Search::deepen`].
    pub fn glance(mut self, nodes: u64) -> Option<Line> {
        let mut found = None;
        for depth in (2..MAX_HEIGHT as i32).take(nodes as usize) {
            self.root_depth = depth;
            let value = self.search::<true>(Window::new(-INFINITE, INFINITE, depth));
            if self.aborted || self.frame().line.is_empty() {
                break;
            }
            found = Some(Line { value, moves: self.frame().line.clone() });
            self.answered = true;
            if self.nodes >= nodes || is_decided(value) {
                break;
            }
        }
        found
    }

    /// A plan's moves first, and then sound captures. A depth or two brings the best to the front.
    fn root_moves(&self) -> Vec<Move> {
        let mut legal = MoveList::new();
        movegen::generate::<Legal>(self.root, &mut legal);
        let only = &self.shared.limits.only;
        let mut moves = if only.is_empty() { legal.to_vec() } else { only.clone() };
        let tt_move = self.tt_move(self.tt_probe());
        let (board, threats) = (&self.board, self.board.threats());
        let scene = Scene::new(board, &threats, board.cover(board.us ^ 1), self.last_move());
        let learned = self.thread.histories.quiet_scorer(board.us, [0; 2]);
        moves.sort_by_cached_key(|&mv| {
            let wins = self.is_noisy(mv) && board.see_ge(mv, 0);
            let score = match self.is_noisy(mv) {
                true => i32::from(wins) * board.material_won(mv),
                false => learned(mv) + self.promise_weight() * scene.promise(mv),
            };
            (mv != tt_move, -self.bonus(mv), !wins, -score, mv.raw())
        });
        moves.dedup();
        moves
    }

    fn bonus(&self, mv: Move) -> Value {
        self.shared.limits.bias.as_ref().map_or(0, |bias| bias.at_root(mv))
    }

    /// Whether every line is a mate, far shorter than the depth.
    fn is_resolved(&self, root: &Root) -> bool {
        let is_short = |plies| 2 * plies + 4 <= root.findings.depth;
        root.findings.lines.iter().all(|line| value::mate_plies(line.value).is_some_and(is_short))
    }

    fn has_thought_enough(&self, root: &Root, patience: f64) -> bool {
        let (limits, signals) = (self.shared.limits, self.shared.signals);
        let Some(allowance) = self.shared.allowance else { return false };
        let forced = root.moves.len() == 1 && limits.move_time.is_none();
        // Time spent pondering on the right move counts as thought.
        let thought =
            allowance.usual.is_some_and(|usual| signals.elapsed() >= usual.mul_f64(patience));
        (forced || thought) && signals.on_clock(limits).is_some()
    }

    /// Finds the line of rank `index` at this depth, in a window about its last value that widens
    /// until the value falls inside. Returns whether it finished.
    fn aspiration_search(&mut self, root: &mut Root, index: usize) -> bool {
        let narrow =
            self.root_depth >= tuning::ASPIRATION_DEPTH && self.uses(Technique::Aspiration);
        let (mut alpha, mut beta, mut width) = (-INFINITE, INFINITE, tuning::ASPIRATION_WINDOW);
        if let Some(last) =
            root.findings.lines.get(index).filter(|last| narrow && !is_decided(last.value))
        {
            width += last.value.abs() / 16;
            (alpha, beta) = (last.value - width, last.value + width);
        }
        let mut depth = self.root_depth;
        loop {
            let value = self.search_root(root, index, Window::new(alpha, beta, depth));
            if self.aborted || alpha < value && value < beta {
                return !self.aborted;
            }
            width += width / 2;
            let width = if is_decided(value) { 2 * INFINITE } else { width };
            if value <= alpha {
                (alpha, beta) = ((value - width).max(-INFINITE), alpha.midpoint(beta) + 1);
                depth = self.root_depth;
                // The move is now known to be no better than this, should time run out.
                root.findings.lines[index].value = value;
            } else {
                beta = (value + width).min(INFINITE);
                depth = (depth - 1).max(self.root_depth - 2);
            }
        }
    }

    /// Searches the moves from `index` on, and records each that is the best so far.
    fn search_root(&mut self, root: &mut Root, index: usize, window: Window) -> Value {
        let in_check = self.board.in_check();
        let raw_evaluation = if in_check { UNKNOWN } else { self.evaluate() };
        let evaluation = if in_check { UNKNOWN } else { self.corrected(raw_evaluation) };
        self.frame().evaluation = evaluation;
        self.thread.frames[2].cutoff_count = 0;
        let (entry, tt_move, tt_pv, improving) = (None, Move::MOVE_NONE, true, true);
        let node =
            Node { window, entry, tt_move, in_check, tt_pv, raw_evaluation, evaluation, improving };

        let (mut alpha, mut best_value, threats) = (window.alpha, -INFINITE, self.board.threats());
        for place in index..root.moves.len() {
            let mv = root.moves[place];
            let info = self.move_info::<true>(&node, &threats, mv, (place - index) as i32 + 1);
            let bonus = self.bonus(mv);
            let window =
                Window::new(shifted(alpha, -bonus), shifted(window.beta, -bonus), window.depth - 1);
            let value = shifted(self.search_move::<true>(&info, window), bonus);
            if self.aborted {
                break;
            }
            best_value = best_value.max(value);
            if value > alpha {
                alpha = value;
                self.update_pv(mv);
                root.record(index, Line { value, moves: self.frame().line.clone() });
                if value >= window.beta {
                    break;
                }
            }
        }
        best_value
    }
}

fn shifted(value: Value, bonus: Value) -> Value {
    if is_decided(value) { value } else { (value + bonus).clamp(-MAX_EVALUATION, MAX_EVALUATION) }
}
