//! Shogi against the human-like opponent.

use std::sync::atomic::AtomicBool;

use engine::Choice;
use formations::{Catalogue, Kind};
use messages::{Error, Lang, Message, Text, error, message};
use opponent::plan::{Planner, Wishes};
use opponent::{Opponent, Strength};
use records::header;
use shogi::{Color, Ending, Game, Handicap, History, Position, Step, Verdict, side_name};

use super::session::{self, Board, Contest, DECLARE, RESIGN, Setting, Settings};
use super::{Lobby, PlayReport, PlayRequest};
use crate::library::Library;
use crate::view::{self, Frame};
use crate::{Monitor, Side};

const NO_PLAN: &str = "none";
/// The draw of the main tournaments' rules.
const MOVE_LIMIT: usize = 500;
const HANDICAPS: [&str; 10] = [
    "even",
    "lance",
    "bishop",
    "rook",
    "rook-lance",
    "two-piece",
    "four-piece",
    "six-piece",
    "eight-piece",
    "ten-piece",
];

/// Plays shogi against a person, choosing moves as people do.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ShogiPlay {}

struct ShogiGame {
    start: Position,
    history: History,
    ending: Option<Ending>,
    player: Color,
    habits: policy::Level,
    strength: Strength,
    wishes: Wishes,
}

impl ShogiPlay {
    /// The settings, and the library's game in progress. `lang` is that of the names in its record.
    pub fn lobby(&self, library: &Library, lang: Lang) -> Result<Lobby<Frame>, Error> {
        session::lobby::<ShogiGame>(library, lang)
    }

    /// Does one thing in the library's game. An action that does not fit it is a
    /// [`Conflict`](crate::ErrorKind::Conflict).
    pub fn act(
        &mut self,
        library: &Library,
        request: &PlayRequest,
        lang: Lang,
        monitor: Monitor<'_>,
    ) -> Result<PlayReport<Frame>, Error> {
        session::act::<ShogiGame>(library, request, &mut (), lang, monitor)
    }
}

impl Contest for ShogiGame {
    const KEY: &'static str = super::KEYS[0];
    type Engines = ();
    type Frame = Frame;

    fn settings() -> Vec<Setting> {
        let plans = |kind| {
            let named = Catalogue::built_in().all(kind).map(|it| (it.id.as_str(), it.name.clone()));
            [(NO_PLAN, Text::from(message!("web_play.its_own")))].into_iter().chain(named)
        };
        let habits = [("amateur", message!("page.amateur")), ("pro", message!("page.pro"))];
        vec![
            Setting::new(
                "strength",
                &Strength::default().id(),
                Strength::all().map(|it| (it.id(), it.name())),
            ),
            Setting::new("level", "amateur", habits),
            Setting::new(
                "side",
                "black",
                Color::iter().map(|side| (Side::of(side).id(), side_name(side))),
            ),
            Setting::new(
                "handicap",
                "even",
                HANDICAPS.into_iter().filter_map(Handicap::from_id).map(|it| (it.id, it.name())),
            ),
            Setting::new("opening", NO_PLAN, plans(Kind::Opening)),
            Setting::new("castle", NO_PLAN, plans(Kind::Castle)),
        ]
    }

    fn start(settings: &Settings) -> Result<Self, Error> {
        let start =
            Handicap::from_id(&settings["handicap"]).map_or_else(Position::start, Handicap::start);
        let (opening, castle) = (settings["opening"].clone(), settings["castle"].clone());
        Ok(Self {
            history: History::new(start.clone()),
            start,
            ending: None,
            player: settings["side"].parse::<Side>()?.inner(),
            habits: if settings["level"] == "pro" {
                policy::Level::Pro
            } else {
                policy::Level::Amateur
            },
            strength: Strength::from_id(&settings["strength"]).unwrap_or_default(),
            wishes: Wishes { opening, castle, ..Wishes::default() },
        })
    }

    fn check(settings: &Settings) -> Result<(), Error> {
        let catalogue = Catalogue::built_in();
        let asked = |kind, name: &str| catalogue.all(kind).find(|it| it.id == settings[name]);
        match (asked(Kind::Opening, "opening"), asked(Kind::Castle, "castle")) {
            (Some(opening), Some(castle)) if !catalogue.go_together(opening, castle) => {
                Err(error!(
                    InvalidArgument,
                    "web_play.mismatch",
                    opening = &opening.name,
                    castle = &castle.name
                ))
            }
            _ => Ok(()),
        }
    }

    fn keep(&self, library: &Library, lang: Lang) -> Result<(), Error> {
        library.store_played(&self.record(lang))
    }

    fn play(&mut self, mv: &str) -> Result<(), Error> {
        self.ending = match mv {
            RESIGN => Some(Ending::Resigned),
            DECLARE if self.history.position().can_declare_win() => Some(Ending::DeclaredWin),
            DECLARE => return Err(error!(IllegalMove, "match.false_declaration")),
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
        let winner = ending.winner(self.history.position().turn());
        let name = records::ending_name(&self.game())?;
        Some(session::result(winner.map(|winner| winner == self.player), name))
    }

    fn reply(&self, (): &mut (), seed: u64, _: &AtomicBool) -> Result<String, Error> {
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

    fn board(&self, lang: Lang) -> Board<Frame> {
        let position = self.history.position();
        let frames = [vec![Frame::of(&self.start)], view::line(&self.start, self.history.moves())];
        Board {
            frames: frames.concat(),
            legal: view::legal_moves(position),
            can_declare: position.can_declare_win(),
            ending: None,
            opponent: self.opponent().into(),
            record: view::kifu(&self.record(lang)),
        }
    }
}

impl ShogiGame {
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
        let mut game = self.game();
        for (side, key) in [(Color::Black, header::BLACK), (Color::White, header::WHITE)] {
            let name = if side == self.player { message!("web.you") } else { self.opponent() };
            game.headers.push((key.to_owned(), name.text(lang)));
        }
        game
    }

    fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        let steps =
            self.history.moves().iter().map(|&mv| Step::Move(mv)).chain(self.ending.map(Step::End));
        steps.fold(Game::ROOT, |node, step| game.add(node, step));
        game
    }
}
