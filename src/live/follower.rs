//! Which line of a growing record is being played. After a take-back, some apps keep the old moves
//! as the main line, and write the game on as a branch.

use shogi::{Game, NodeId};

use crate::Record;
use crate::view::without_annotations;

/// A new branch that leaves the game longer ago than this is commentary.
const LONGEST_TAKE_BACK: usize = 10;

/// Follows the moves that are added to a record, wherever in its tree they appear.
#[derive(Clone, Debug, Default)]
pub struct Follower {
    /// The game as it last stood, with the line being played as its main line.
    last: Option<Game>,
}

/// The end of one line of a record.
struct Tip {
    id: NodeId,
    depth: usize,
    /// How many steps it shares with the line that was being followed.
    shared: usize,
    /// Whether its last step was not there before.
    is_new: bool,
}

impl Follower {
    /// The record, with the line that is being played as its main line.
    pub fn follow(&mut self, record: &Record) -> Record {
        let mut game = without_annotations(&record.game);
        let last = self.last.take().filter(|last| last.start().sfen() == game.start().sfen());
        let tips = tips(&game, last.as_ref().unwrap_or(&game));
        let (main, followed) = (&tips[0], last.as_ref().unwrap_or(&game).main_line().count() - 1);
        let recent = tips.iter().filter(|tip| tip.shared + LONGEST_TAKE_BACK >= followed);
        let played = match &last {
            Some(_) if main.is_new => None,
            Some(_) => recent.rev().max_by_key(|tip| (tip.is_new, tip.shared)),
            // Moves that were really played took time, and have gone further than the main line.
            None => recent
                .filter(|tip| game.ending().is_none() && tip.depth > main.depth)
                .filter(|tip| game.node(tip.id).time.is_some_and(|time| !time.spent.is_zero()))
                .max_by_key(|tip| tip.depth),
        };
        game.promote(played.unwrap_or(main).id);
        record.with_game(self.last.insert(game).clone())
    }
}

/// Every line of `game`, its main line first, compared with `last`.
fn tips(game: &Game, last: &Game) -> Vec<Tip> {
    let (mut tips, mut waiting) = (Vec::new(), vec![(Game::ROOT, Some(Game::ROOT), 0, 0)]);
    while let Some((id, known, depth, shared)) = waiting.pop() {
        let children = game.node(id).children();
        if children.is_empty() {
            tips.push(Tip { id, depth, shared, is_new: known.is_none() });
        }
        let before = known.map_or(&[][..], |known| last.node(known).children());
        for &child in children.iter().rev() {
            let place =
                before.iter().position(|&old| last.node(old).step() == game.node(child).step());
            let goes_on = shared == depth && place == Some(0);
            waiting.push((
                child,
                place.map(|place| before[place]),
                depth + 1,
                shared + usize::from(goes_on),
            ));
        }
    }
    tips
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_take_back_in_a_branch_is_followed_until_the_main_line_moves() {
        let mut follower = Follower::default();
        let mut last_move =
            |text: String| follower.follow(&text.parse().unwrap()).moves().pop().unwrap();
        let (game, branch) = ("1 ７六歩(77)\n2 ３四歩(33)\n", "\n変化：2手\n2 ８四歩(83)\n");
        assert_eq!(last_move(game.into()), "3c3d");
        assert_eq!(last_move(format!("{game}{branch}")), "8c8d");
        assert_eq!(last_move(format!("{game}{branch}*a comment\n")), "8c8d");
        assert_eq!(last_move(format!("{game}{branch}3 ６八銀(79)\n")), "7i6h");
        assert_eq!(last_move(format!("{game}3 ２六歩(27)\n{branch}3 ６八銀(79)\n")), "2g2f");
    }

    #[test]
    fn at_first_sight_only_a_longer_branch_with_times_is_the_game() {
        let last_move = |time: &str| {
            let text = format!(
                "1 ７六歩(77)\n2 ３四歩(33)\n\n変化：2手\n2 ８四歩(83)\n3 ６八銀(79) {time}\n"
            );
            Follower::default().follow(&text.parse().unwrap()).moves().pop().unwrap()
        };
        assert_eq!([last_move("(0:00/00:00:00)"), last_move("(0:05/00:00:09)")], ["3c3d", "7i6h"]);
    }
}
