//! Shogi against the human-like opponent.

use std::sync::atomic::AtomicBool;

use engine::Choice;
use formations::{Catalogue, Kind};
use messages::{Lang, Message, message};
use opponent::plan::{Planner, Wishes};
use opponent::{Handicap, Opponent, Strength};
use policy::Level;
use records::header;
use serde_json::{Value, json};
use shogi::{Color, Ending, Game, History, Position, Step, Verdict, side_name};

use super::{Contest, DECLARE, Field, RESIGN, Settings};
use crate::app::App;
use crate::lane::Lane;
use crate::view::{self, Frame};
use crate::words::Words;

const NO_PLAN: &str = "none";
/// The draw of the main tournaments' rules.
const MOVE_LIMIT: usize = 500;

pub struct Shogi {
    start: Position,
    history: History,
    ending: Option<Ending>,
    player: Color,
    habits: Level,
    strength: Strength,
    wishes: Wishes,
}

impl Contest for Shogi {
    const KIND: &'static str = "shogi";
    type Tool = ();

    fn lane(app: &App) -> &Lane<()> {
        &app.shogi
    }

    fn fields() -> Vec<Field> {
        let plans = |kind| {
            let named =
                Catalogue::built_in().all(kind).map(|it| (it.id.as_str(), Words::from(&it.name)));
            [(NO_PLAN, message!("web_play.its_own").into())].into_iter().chain(named)
        };
        let habits = [("amateur", message!("page.amateur")), ("pro", message!("page.pro"))];
        vec![
            Field::new(
                "strength",
                Strength::default().id(),
                Strength::ALL.map(|it| (it.id(), it.name())),
            ),
            Field::new("level", "amateur", habits),
            Field::new(
                "side",
                "black",
                Color::iter().map(|side| (view::side_id(side), side_name(side))),
            ),
            Field::new("handicap", "even", Handicap::all().into_iter().map(|it| (it.id, it.name))),
            Field::new("opening", NO_PLAN, plans(Kind::Opening)),
            Field::new("castle", NO_PLAN, plans(Kind::Castle)),
        ]
    }

    fn start(settings: &Settings) -> Result<Self, Message> {
        let start =
            Handicap::from_id(&settings["handicap"]).map_or_else(Position::start, |it| it.start);
        let (opening, castle) = (settings["opening"].clone(), settings["castle"].clone());
        Ok(Self {
            history: History::new(start.clone()),
            start,
            ending: None,
            player: if settings["side"] == "white" { Color::White } else { Color::Black },
            habits: if settings["level"] == "pro" { Level::Pro } else { Level::Amateur },
            strength: Strength::from_id(&settings["strength"]).unwrap_or_default(),
            wishes: Wishes { opening, castle, ..Wishes::default() },
        })
    }

    fn play(&mut self, mv: &str) -> Result<(), Message> {
        self.ending = match mv {
            RESIGN => Some(Ending::Resigned),
            DECLARE if self.history.position().can_declare_win() => Some(Ending::DeclaredWin),
            DECLARE => return Err(message!("match.false_declaration")),
            _ => {
                self.history.play(self.history.position().parse_move(mv)?);
                self.ending_by_rule()
            }
        };
        Ok(())
    }

    fn moves(&self) -> usize {
        self.history.moves().len()
    }

    fn is_players_turn(&self) -> bool {
        self.history.position().turn() == self.player
    }

    fn result(&self) -> Option<Message> {
        let ending = self.ending?;
        Some(match ending.winner(self.history.position().turn()) {
            Some(winner) if winner == self.player => {
                message!("web_play.you_won", ending = ending.name())
            }
            Some(_) => message!("web_play.you_lost", ending = ending.name()),
            None => message!("web_play.drawn", ending = ending.name()),
        })
    }

    fn reply(&self, (): &mut (), seed: u64, _: &AtomicBool) -> Result<String, Message> {
        let has_plan = self.wishes.opening != NO_PLAN || self.wishes.castle != NO_PLAN;
        let planner = has_plan.then(|| Planner::new(&self.wishes)).transpose()?;
        Ok(
            match Opponent::new(self.habits, self.strength).choose(
                &self.history,
                planner.as_ref(),
                seed,
            ) {
                Choice::Play(mv) => mv.to_usi(),
                Choice::Resign => RESIGN.to_owned(),
                Choice::DeclareWin => DECLARE.to_owned(),
            },
        )
    }

    fn view(&self, lang: Lang) -> Value {
        let position = self.history.position();
        let frames = [vec![Frame::of(&self.start)], view::line(&self.start, self.history.moves())];
        json!({
            "frames": frames.concat(),
            "legal": view::legal_moves(position),
            "opponent": Words::from(self.opponent()),
            "record": view::kifu(&self.record(lang)),
            "can_declare": self.ending.is_none() && self.is_players_turn() && position.can_declare_win(),
        })
    }
}

impl Shogi {
    fn ending_by_rule(&self) -> Option<Ending> {
        let position = self.history.position();
        match position.verdict() {
            Some(Verdict::Mated) => Some(Ending::Mated),
            Some(Verdict::Repetition) => Some(Ending::Repetition),
            Some(Verdict::PerpetualCheck { checker }) if checker == position.turn() => {
                Some(Ending::LostByFoul)
            }
            Some(Verdict::PerpetualCheck { .. }) => Some(Ending::WonByFoul),
            None => (self.moves() >= MOVE_LIMIT).then_some(Ending::MoveLimit),
        }
    }

    fn opponent(&self) -> Message {
        message!("web_play.opponent", strength = self.strength.name())
    }

    fn record(&self, lang: Lang) -> Game {
        let mut game = Game::new(self.start.clone());
        for (side, key) in [(Color::Black, header::BLACK), (Color::White, header::WHITE)] {
            let name = if side == self.player { message!("web.you") } else { self.opponent() };
            game.headers.push((key.to_owned(), name.text(lang)));
        }
        let steps =
            self.history.moves().iter().map(|&mv| Step::Move(mv)).chain(self.ending.map(Step::End));
        steps.fold(Game::ROOT, |node, step| game.add(node, step));
        game
    }
}
