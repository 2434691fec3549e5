//! A good line for a mate that is too long to be shown the shortest.
//!
//! Every proof bounds a mate's length from above. This is minimax on those bounds: it follows the
//! defence with the longest, and looks briefly at each of the attacker's other checks for a shorter
//! mate. A variation is left as soon as it is shown to be shorter than a line already settled.

use std::collections::HashMap;

use super::lines::THRIFTY_PLIES;
use crate::board::piece::{ATTACKER, DEFENDER};
use crate::board::{Board, NOWHERE, Play, hands_key};
use crate::dfpn::{Child, Node, Plies, Role, Search};
use crate::limits::{Budget, Spent};

/// The nodes for each look at another check, in the first round. Each round has this many times more.
const FIRST_EFFORT: u64 = 32;
const GROWTH: u64 = 8;
/// A look that is likely to succeed gets this many times more: at a variation with plies to spare,
/// or at capturing an interposed piece and handing it back.
const PROMISING: u64 = 16;
const MOST_ROUNDS: usize = 6;
/// A composer's line leaves nothing in hand. Old problems allowed a defence that leaves a piece to
/// last longer than that line, so such a line is preferred if it is shorter by less than this.
const SPARE_PLIES: Plies = 8;
/// No line is as short as this.
const NOTHING_IS_ENOUGH: Plies = -4;

#[derive(Clone, Copy)]
struct Known {
    plies: Plies,
    /// Set once this round has looked for anything shorter.
    settled: Option<Settled>,
}

#[derive(Clone, Copy)]
struct Settled {
    next: Option<(Play, Role)>,
    /// Whether the line ends with a piece in hand.
    has_spare: bool,
}

/// A move, with its length counted from the position before it.
struct Choice {
    play: Play,
    role: Role,
    node: Node,
    known: Option<Known>,
}

struct Frame {
    /// Its `left` is the bound that is known.
    node: Node,
    /// A mate this short needs no more work.
    enough: Plies,
    has_probed: bool,
}

struct Shortener<'a, 'b> {
    search: &'a mut Search,
    budget: &'a mut Budget<'b>,
    effort: u64,
    /// By how much a defence that leaves a piece must be the longest, to be chosen.
    slack: Plies,
    known: HashMap<u64, Known>,
}

/// The best line found for `board`, which is mate within `plies`; `None` if the budget did not allow
/// one round. It stops when a round changes nothing, or two do where a piece is left over.
pub fn line(
    search: &mut Search,
    board: &Board,
    plies: Plies,
    budget: &mut Budget,
) -> Option<Vec<Play>> {
    search.leave_out_futile();
    let slack = if board.looks_composed() { SPARE_PLIES } else { 2 };
    let mut shortener =
        Shortener { search, budget, effort: FIRST_EFFORT, slack, known: HashMap::new() };
    let (mut best, mut unchanged) = (None::<Vec<Play>>, 0);
    for _ in 0..MOST_ROUNDS {
        let Ok((line, has_spare)) = shortener.round(Node::new(board, plies)) else { break };
        let is_same = best.as_ref().is_some_and(|best| best.len() == line.len());
        unchanged = if is_same { unchanged + 1 } else { 0 };
        best = Some(line);
        if unchanged > usize::from(has_spare) {
            break;
        }
        shortener.effort *= GROWTH;
        shortener.known.values_mut().for_each(|known| known.settled = None);
    }
    best
}

fn key(node: &Node) -> u64 {
    let query = node.query();
    query.key ^ hands_key(query.hands)
}

impl Choice {
    fn plies(&self) -> Plies {
        self.known.map_or(Plies::MAX, |known| known.plies + self.role.plies())
    }

    fn settled(&self) -> Option<Settled> {
        self.known?.settled
    }

    /// The position after it, for a mate of `plies` from the position before.
    fn within(&self, plies: Plies) -> Node {
        Node { left: plies - self.role.plies(), ..self.node.clone() }
    }

    fn frame(&self, enough: Plies) -> Frame {
        let enough = (enough - self.role.plies()).max(NOTHING_IS_ENOUGH);
        Frame { node: self.within(self.plies()), enough, has_probed: false }
    }

    /// Whether it is an interposition that is captured for nothing.
    fn is_futile(&self) -> bool {
        matches!(self.settled(), Some(Settled { next: Some((_, Role::Uncounted)), .. }))
    }
}

impl Shortener<'_, '_> {
    /// A line, and whether it ends with a piece in hand.
    fn round(&mut self, mut node: Node) -> Result<(Vec<Play>, bool), Spent> {
        let mut line = Vec::new();
        loop {
            let mut frames =
                vec![Frame { node: node.clone(), enough: NOTHING_IS_ENOUGH, has_probed: false }];
            while let Some(frame) = frames.last_mut() {
                self.budget.spend()?;
                match self.step(frame)? {
                    Some(child) => frames.push(child),
                    None => drop(frames.pop()),
                }
            }
            let Known { plies, settled } = self.known[&key(&node)];
            let Some((play, role)) = settled.ok_or(Spent)?.next else {
                return Ok((line, node.board.hands()[ATTACKER].total() > 0));
            };
            // In the line itself, a captured piece is kept.
            let interposed = if role == Role::Interposition { play.to } else { NOWHERE };
            node = Node { interposed, ..Node::new(&node.board.after(play), plies - role.plies()) };
            line.push(play);
        }
    }

    /// What is known of a node, from this search or from the table.
    fn look_up(&self, node: &Node) -> Option<Known> {
        let own = self.known.get(&key(node)).copied();
        let is_mated = node.board.turn() == DEFENDER && node.left >= 0 && node.board.is_mated();
        let proved = if is_mated { Some(0) } else { self.search.least_proved(node) };
        let shorter = proved.filter(|&plies| own.is_none_or(|own| plies < own.plies));
        shorter
            .map(|plies| Known { plies, settled: None })
            .or(own.filter(|own| own.plies <= node.left))
    }

    fn options(&self, node: &Node) -> Vec<Choice> {
        let mut children = Vec::new();
        node.list_children(true, &mut children);
        let option = |child: &Child| {
            let mut node = node.clone();
            node.descend(child);
            Choice { play: child.play, role: child.role, known: self.look_up(&node), node }
        };
        children.iter().map(option).collect()
    }

    /// Whether a brief search finds a mate within the node's plies.
    fn finds(&mut self, node: Node, times: u64) -> Result<bool, Spent> {
        let (key, search) = (key(&node), &mut *self.search);
        let found = self.budget.share(self.effort * times, |budget| search.settle(node, budget));
        let Some(value) = found.ok().filter(|value| value.is_mate()) else {
            return self.budget.spend().map(|()| false);
        };
        self.known.insert(key, Known { plies: value.plies, settled: None });
        Ok(true)
    }

    /// The next position to work on, or `None` if the frame's own is done.
    fn step(&mut self, frame: &mut Frame) -> Result<Option<Frame>, Spent> {
        let known = self.look_up(&frame.node);
        if known.is_some_and(|known| known.settled.is_some() || known.plies <= frame.enough) {
            return Ok(None);
        }
        frame.node.left = known.map_or(frame.node.left, |known| known.plies);
        match frame.node.board.turn() {
            ATTACKER => self.attack(frame),
            _ => self.defend(frame),
        }
    }

    fn attack(&mut self, frame: &mut Frame) -> Result<Option<Frame>, Spent> {
        let is_first = !std::mem::replace(&mut frame.has_probed, true);
        let short = Node { left: frame.enough, ..frame.node.clone() };
        if is_first && frame.enough >= -1 && self.finds(short, PROMISING)? {
            return Ok(None);
        }
        loop {
            let mut options = self.options(&frame.node);
            let has_spare = |it: &Choice| it.settled().is_some_and(|it| it.has_spare);
            options.sort_by_key(|it| {
                (it.plies(), it.role != Role::Uncounted, !has_spare(it), it.settled().is_none())
            });
            let Some(best) = options.first().filter(|best| best.known.is_some()) else {
                self.prove_again(&frame.node, &options)?;
                continue;
            };
            let plies = best.plies();
            if plies <= frame.enough {
                return self.record(frame, plies, None);
            }
            let Some(settled) = best.settled() else { return Ok(Some(best.frame(frame.enough))) };
            // Near the end, a mate as quick that keeps a piece in hand is the better one.
            let is_thrifty =
                plies <= THRIFTY_PLIES && !settled.has_spare && best.role != Role::Uncounted;
            let equal = options.iter().find(|it| it.plies() == plies && it.settled().is_none());
            if let Some(equal) = equal.filter(|_| is_thrifty) {
                return Ok(Some(equal.frame(frame.enough)));
            }
            let mut has_found = false;
            for other in &options[1..] {
                let is_futile = other.role == Role::Uncounted && best.role != Role::Uncounted;
                let wanted = if is_thrifty || is_futile { plies } else { plies - 2 };
                has_found |= !has_found
                    && other.plies() > wanted
                    && wanted >= other.role.plies()
                    && self.finds(other.within(wanted), if is_futile { PROMISING } else { 1 })?;
            }
            if !has_found {
                let next = Some((best.play, best.role));
                return self.record(frame, plies, Some(Settled { next, ..settled }));
            }
        }
    }

    /// For a position whose proof has lost its next move from the table.
    fn prove_again(&mut self, node: &Node, options: &[Choice]) -> Result<(), Spent> {
        let (_, play) = self.search.decide(node.clone(), self.budget)?;
        for option in options.iter().filter(|it| Some(it.play) == play) {
            let value = self.search.settle(option.node.clone(), self.budget)?;
            if value.is_mate() {
                self.known.insert(key(&option.node), Known { plies: value.plies, settled: None });
                return Ok(());
            }
        }
        Err(Spent)
    }

    fn defend(&mut self, frame: &mut Frame) -> Result<Option<Frame>, Spent> {
        let mut options = self.options(&frame.node);
        for option in options.iter_mut().filter(|option| option.known.is_none()) {
            let value = self.search.settle(option.node.clone(), self.budget)?;
            let known = value.is_mate().then_some(Known { plies: value.plies, settled: None });
            self.known.insert(key(&option.node), known.ok_or(Spent)?);
            option.known = known;
        }
        let plies = options.iter().map(Choice::plies).max().unwrap_or(0);
        if plies == 0 {
            let has_spare = frame.node.board.hands()[ATTACKER].total() > 0;
            return self.record(frame, 0, Some(Settled { next: None, has_spare }));
        } else if plies <= frame.enough {
            return self.record(frame, plies, None);
        }
        // The answer's defence is the longest; and of equals, a real one that leaves nothing in hand.
        let is_fine = |it: &Choice| !it.is_futile() && it.settled().is_some_and(|it| !it.has_spare);
        let settled = options.iter().filter(|it| it.settled().is_some());
        let merit = |it: &Choice| it.plies() - if is_fine(it) { 0 } else { self.slack };
        let longest = settled.rev().max_by_key(|it| (merit(it), !is_fine(it), !it.is_futile()));
        let beaten = longest.map_or(NOTHING_IS_ENOUGH, merit);
        let enough = beaten.max(frame.enough);
        let rivals =
            options.iter().rev().filter(|it| it.settled().is_none() && it.plies() > enough);
        if let Some(rival) = rivals.max_by_key(|it| it.plies()) {
            return Ok(Some(rival.frame(enough)));
        }
        let longest = longest.ok_or(Spent)?;
        let next = Some((longest.play, longest.role));
        self.record(frame, plies, longest.settled().map(|settled| Settled { next, ..settled }))
    }

    /// Also puts a shorter proof in the table, where other hands and bounded searches can use it.
    fn record(
        &mut self,
        frame: &Frame,
        plies: Plies,
        settled: Option<Settled>,
    ) -> Result<Option<Frame>, Spent> {
        if plies < frame.node.left {
            self.finds(Node { left: plies, ..frame.node.clone() }, 1)?;
        }
        self.known.insert(key(&frame.node), Known { plies, settled });
        Ok(None)
    }
}
