// Generated from the Rust types. To write it again: KANSOSEN_UPDATE=1 cargo test --lib typescript

/**
 * A language that Kansosen speaks.
 */
export type Lang = "en" | "ja";

/**
 * The same name or sentence in English and in Japanese, so that a report serves either reader.
 */
export type Text = {
/**
 * In English.
 */
en: string,
/**
 * In Japanese.
 */
ja: string, };

/**
 * A level for both sides. [`Levels`] has ranks too, and one for each side.
 */
export type Level = "pro" | "amateur" | "auto";

/**
 * Black's level and White's. It is read from, and written as, the text of `--level`.
 *
 * ```
 * let levels: kansosen::Levels = "3級, auto".parse()?;
 * assert_eq!(levels.to_string(), "3k,auto");
 * assert_eq!("amateur".parse(), Ok(kansosen::Levels::from(kansosen::Level::Amateur)));
 * # Ok::<(), kansosen::Error>(())
 * ```
 */
export type Levels = string;

/**
 * A side in shogi.
 */
export type Side = "black" | "white";

/**
 * What a key moment has to teach.
 */
export type Lesson = "avoidable_mistake" | "hard_mistake" | "good_move" | "missed_mate" | "found_mate" | "early_resignation";

/**
 * How bad a move is.
 */
export type Severity = "slip" | "mistake" | "blunder";

/**
 * What the page is given before it starts.
 */
export type Boot = { lang: Lang,
/**
 * Whether somebody chose `lang`. If not, the page prefers the browser's language.
 */
lang_chosen: boolean, level: Levels,
/**
 * The levels to choose from.
 */
levels: Array<Choice>,
/**
 * Whether the server follows a live game.
 */
following: boolean,
/**
 * Whether the page runs from static files, with no server.
 */
site: boolean, token: string | null,
/**
 * The most that a request may hold: a record, and a whole library.
 */
megabytes: [number, number] | null,
/**
 * Only an offline review has these two.
 */
game: GameView | null, analysis: ReviewView | null,
/**
 * Only an offline report on a player has this.
 */
player: PlayerView | null, };

/**
 * A position, and the move that led to it.
 */
export type Frame = {
/**
 * The position.
 */
sfen: string,
/**
 * The move.
 */
move?: string,
/**
 * The move as players write it.
 */
text?: Text,
/**
 * Whether the side to move is in check.
 */
check: boolean,
/**
 * Whether the rules end the game here, by mate or by repetition.
 */
over?: boolean,
/**
 * The record's comments here.
 */
comments?: Array<string>,
/**
 * The record's own alternatives to the next move, which may have comments and branches too.
 */
branches?: Array<Array<Frame>>, };

/**
 * A position with the moves that can be played in it. Serialised, it is the answer to
 * `POST /api/position`.
 */
export type BoardView = {
/**
 * The position.
 */
frame: Frame,
/**
 * The legal moves; none once the game is over.
 */
legal: Array<string>, };

/**
 * Who played, when, and how it ended.
 */
export type Heading = {
/**
 * Black's name.
 */
black: string | null,
/**
 * White's name.
 */
white: string | null,
/**
 * The tournament or the site.
 */
event: string | null,
/**
 * When it began, as the record writes it.
 */
date: string | null,
/**
 * How it ended, or how far it has come.
 */
result: Text,
/**
 * Whether the record says that the game is over.
 */
over: boolean,
/**
 * In a handicap game, its name. Japanese then calls Black 下手 and White 上手.
 */
handicap: Text | null, };

/**
 * A game to step through. Serialised, it is the answer to `GET /api/games/ID`.
 */
export type GameView = {
/**
 * The start, and the position after each move of the main line.
 */
frames: Array<Frame>,
/**
 * The openings and castles that were completed in play.
 */
formations: Array<FormationView>,
/**
 * The whole seconds spent on each move, where the record has them.
 */
seconds: Array<number | null>,
/**
 * The formations in words.
 */
opening: Array<Text>,
/**
 * What is left out of `frames`, if the record has more branches than a screen can hold.
 */
omitted?: Text,
/**
 * Black's name.
 */
black: string | null,
/**
 * White's name.
 */
white: string | null,
/**
 * The tournament or the site.
 */
event: string | null,
/**
 * When it began, as the record writes it.
 */
date: string | null,
/**
 * How it ended, or how far it has come.
 */
result: Text,
/**
 * Whether the record says that the game is over.
 */
over: boolean,
/**
 * In a handicap game, its name. Japanese then calls Black 下手 and White 上手.
 */
handicap: Text | null, };

/**
 * An opening or a castle, at the move that completed it.
 */
export type FormationView = {
/**
 * That move's number.
 */
ply: number,
/**
 * Whose it is.
 */
side: Side,
/**
 * Its name.
 */
name: Text, };

/**
 * A whole review.
 */
export type ReviewView = {
/**
 * Professional or amateur, whichever is nearer to the players that the forecasts are for.
 */
level: Level,
/**
 * The position before each move, and then the last position.
 */
entries: Array<EntryView>,
/**
 * The key moments, in the order of the game.
 */
moments: Array<MomentView>,
/**
 * How the figures were made.
 */
method: Array<Text>,
/**
 * The game in a few sentences. A review that an earlier release stored has none.
 */
story: Array<Text>,
/**
 * What each side should work on.
 */
advice: Array<Text>,
/**
 * Each side's strength and accuracy, in a sentence.
 */
assessments: Array<Text>, };

/**
 * One position's figures, from the mover's side.
 */
export type EntryView = {
/**
 * The number of the move to be played, from 1.
 */
ply: number,
/**
 * The side to move.
 */
mover: Side,
/**
 * The chance of winning with an engine's play.
 */
win_rate: number,
/**
 * The chance of winning when people play on.
 */
practical_win_rate: number,
/**
 * The chance of losing 0.3 or more on this move.
 */
risk: number,
/**
 * The engine's line as far as it can be trusted, or the whole of a mate.
 */
line: Array<Frame>,
/**
 * The chance that a person thinks first of the engine's move.
 */
best_probability: number,
/**
 * The moves that people think of first, likeliest first.
 */
human: Array<CandidateView>,
/**
 * What this player is expected to do. A review that an earlier release stored lacks it.
 */
forecast: PlayerForecastView | null,
/**
 * The verdict on the move played, once there is one.
 */
played: PlayedView | null,
/**
 * What there is to say here of a turning point, a change in the engine's opinion, a mate or a threat.
 */
notes: Array<Text>, };

/**
 * A move that a person might play.
 */
export type CandidateView = {
/**
 * The move.
 */
move: string,
/**
 * The move as players write it.
 */
text: Text,
/**
 * Its chance.
 */
probability: number, };

/**
 * The verdict on the move played.
 */
export type PlayedView = {
/**
 * The chance that a person thinks first of it.
 */
probability: number,
/**
 * The win rate that it gave up.
 */
loss: number,
/**
 * What such a loss is called, if it is 0.08 or more.
 */
severity: Severity | null,
/**
 * Why it was bad, the main reason first.
 */
reasons: Array<ReasonView>,
/**
 * The tesuji that it is, if it is a good move.
 */
tesuji: Text | null, };

/**
 * What the player model says of one position.
 */
export type PlayerForecastView = {
/**
 * Who it is for, such as "3 kyu players".
 */
players: Text,
/**
 * Their strength, as in [`Strength`](crate::review::Strength).
 */
strength: number,
/**
 * Whether that rests on the game so far, and so may differ from what the whole game shows.
 */
provisional: boolean,
/**
 * The chance that they lose 0.05 or more on this move.
 */
hardness: number,
/**
 * What they play after thinking, likeliest first; and the engine's move and the one played.
 */
choices: Array<CandidateView>,
/**
 * The chief moves' chances at other strengths.
 */
by_rank: Array<CurveView>, };

/**
 * How one move's chance changes with the player's strength.
 */
export type CurveView = {
/**
 * The move.
 */
move: string,
/**
 * The move as players write it.
 */
text: Text,
/**
 * Pairs of a strength and the chance, from 10 kyu to professional.
 */
chances: Array<[number, number]>, };

/**
 * A key moment, with what a coach would say of it.
 */
export type MomentView = {
/**
 * The move's number.
 */
ply: number,
/**
 * What it has to teach.
 */
kind: Lesson,
/**
 * The lesson in words.
 */
sentences: Array<Text>, };

/**
 * What a bad move allowed or missed.
 */
export type ReasonKind = "allowed_mate" | "ignored_threat" | "allowed_hisshi" | "allowed_threat" | "broken_castle" | "hung_piece" | "bad_trade" | "fork" | "pin" | "skewer" | "discovered_attack" | "trapped_piece" | "lost_material" | "allowed_promotion" | "missed_mate" | "missed_hisshi" | "missed_threat" | "missed_capture" | "missed_tactic" | "positional";

/**
 * A reason, to step through and to draw.
 */
export type ReasonView = {
/**
 * What it is.
 */
kind: ReasonKind,
/**
 * Its name.
 */
name: Text,
/**
 * Its moves from the position before the mistake. Unless it was missed, the mistake comes first.
 */
line: Array<Frame>,
/**
 * The attacking piece's square, and then those of its targets.
 */
squares: Array<string>,
/**
 * The `squares` are those of the position after this many moves of the `line`.
 */
shown_after: number, };

/**
 * One player's errors over many games. Serialised, it is the `report` of `GET /api/player`.
 */
export type PlayerView = {
/**
 * The player's name and results.
 */
heading: Text,
/**
 * The player's strength and accuracy, in a sentence.
 */
assessment: Text | null,
/**
 * The things to practise, the most rewarding first.
 */
habits: Array<HabitView>,
/**
 * The figures.
 */
tables: Array<TableView>,
/**
 * What the figures mean.
 */
notes: Array<Text>, };

/**
 * A kind of mistake to practise.
 */
export type HabitView = {
/**
 * Its reason.
 */
kind: ReasonKind,
/**
 * That reason's name.
 */
name: Text,
/**
 * How to avoid it.
 */
advice: Text,
/**
 * Where the player made it.
 */
examples: Array<ExampleView>, };

/**
 * A mistake from one of the player's games.
 */
export type ExampleView = {
/**
 * The game's id, if it is in a library.
 */
game: string | null,
/**
 * The move's number.
 */
ply: number,
/**
 * The position before it.
 */
sfen: string,
/**
 * The move.
 */
played: string,
/**
 * The engine's move.
 */
best: string | null,
/**
 * The game, the move and its cost.
 */
title: Text,
/**
 * Why it was bad.
 */
sentences: Array<Text>, };

/**
 * A table of figures.
 */
export type TableView = {
/**
 * What it counts.
 */
title: Text,
/**
 * The headings, and then each row. A row begins with its name.
 */
rows: Array<Array<Text>>, };

/**
 * A library's answer about one player. Serialised, it is the answer to `GET /api/player`.
 */
export type StoredPlayerReport = {
/**
 * Every name in the library, those with most games first.
 */
players: Array<string>,
/**
 * The one reported on.
 */
name: string | null,
/**
 * `None` if none of their games is reviewed.
 */
report: PlayerView | null,
/**
 * How many of their games are left out, and what could not be read.
 */
notes: Array<Text>, };

/**
 * The verdict on a move. Serialised, it is the answer to `POST /api/verdict`.
 */
export type TrialReport = {
/**
 * Whether it loses less than 0.1.
 */
holds: boolean,
/**
 * The win rate that it gives up.
 */
loss: number,
/**
 * What such a loss is called, if it is 0.08 or more.
 */
severity: Severity | null,
/**
 * The mover's win rate after it.
 */
win_rate: number,
/**
 * The chance that a person thinks first of it.
 */
probability: number,
/**
 * The verdict in words.
 */
sentences: Array<Text>,
/**
 * The best play after it.
 */
reply: Array<Frame>,
/**
 * Why it is bad, if it loses 0.15 or more.
 */
reasons: Array<ReasonView>, };

/**
 * The game as it now stands.
 */
export type LiveGame = {
/**
 * The game.
 */
game: GameView,
/**
 * How many positions it shares with the game as it last stood. Their figures hold until others come.
 */
kept: number,
/**
 * The game as a KIF.
 */
record: string, };

/**
 * One position's figures.
 */
export type LiveFigures = {
/**
 * The figures.
 */
entry: EntryView,
/**
 * For the last position, one sentence on how the game stands.
 */
headline?: Text, };

/**
 * Some of a library's games. Serialised, it is the answer to `GET` or `POST /api/games`.
 */
export type GameList = {
/**
 * The games of shogi.
 */
games: Array<GameSummary>,
/**
 * The games of Ayo.
 */
ayo_games: Array<AyoSummary>,
/**
 * What could not be read, and what was odd.
 */
notes: Array<Text>,
/**
 * How many of the games have just been added, and were not there before.
 */
new_games: number, };

/**
 * A game as a list shows it.
 */
export type GameSummary = {
/**
 * Its id in the library. The same record always gets the same one.
 */
id: string,
/**
 * When it was added, in seconds since 1970.
 */
added: number,
/**
 * The name of its family of openings, or of its handicap.
 */
family: Text,
/**
 * The levels at which it has been reviewed.
 */
levels: Array<Levels>,
/**
 * Black's win rate in each position, if it has been reviewed.
 */
win_rates: Array<number>,
/**
 * Black's name.
 */
black: string | null,
/**
 * White's name.
 */
white: string | null,
/**
 * The tournament or the site.
 */
event: string | null,
/**
 * When it began, as the record writes it.
 */
date: string | null,
/**
 * How it ended, or how far it has come.
 */
result: Text,
/**
 * Whether the record says that the game is over.
 */
over: boolean,
/**
 * In a handicap game, its name. Japanese then calls Black 下手 and White 上手.
 */
handicap: Text | null, };

/**
 * Every drill of a library. Serialised, it is the answer to `GET /api/drills`.
 */
export type DrillList = {
/**
 * The newest game's first, and each game's in its order.
 */
drills: Array<Drill>,
/**
 * The same for Ayo.
 */
ayo_drills: Array<AyoDrill>,
/**
 * What could not be read.
 */
notes: Array<Text>, };

/**
 * A position in which a player went wrong.
 */
export type Drill = {
/**
 * Its id.
 */
id: string,
/**
 * Its game's id.
 */
game: string,
/**
 * Black's name in that game.
 */
black: string | null,
/**
 * White's name.
 */
white: string | null,
/**
 * That game's handicap, if it has one.
 */
handicap: Text | null,
/**
 * The number of the move to find.
 */
ply: number,
/**
 * An avoidable mistake or a missed mate.
 */
kind: Lesson,
/**
 * Whether the move to find leads to brinkmate (必至).
 */
hisshi: boolean,
/**
 * The main reason why the game's move was bad. A drill that an earlier release made has none.
 */
reason: ReasonKind | null,
/**
 * That reason's name.
 */
reason_name: Text | null,
/**
 * The length of the mate to find, where it is established.
 */
mate_plies: number | null,
/**
 * Where the answer's first move comes from: a square, or a piece in hand such as `G*`.
 */
hint: string,
/**
 * The side to move.
 */
side: Side,
/**
 * The position.
 */
frame: Frame,
/**
 * The move played in the game, as players write it.
 */
played: Text,
/**
 * How often it has been tried.
 */
tries: number,
/**
 * Whether the last try was right.
 */
solved: boolean,
/**
 * When it should be tried again, in seconds since 1970. Without a date, it is due.
 */
due: number | null, };

/**
 * The verdict on a try. Serialised, it is the answer to `POST /api/drills/ID`.
 */
export type DrillReport = {
/**
 * How often the drill has now been tried.
 */
tries: number,
/**
 * Whether the last finished try was right.
 */
solved: boolean,
/**
 * As in [`Drill::due`].
 */
due: number | null,
/**
 * Whether it was right.
 */
outcome: AttemptOutcome,
/**
 * The verdict in words.
 */
sentences: Array<Text>,
/**
 * How play goes on after the move.
 */
reply: Array<Frame>, };

/**
 * What [`Library::unpack`] did. Serialised, it is the answer to `POST /api/library`.
 */
export type UnpackReport = {
/**
 * How many games were added.
 */
new_games: number,
/**
 * How many were there already.
 */
known_games: number,
/**
 * What was left out, and why.
 */
notes: Array<Text>, };

/**
 * Some of the stock. Serialised, it is the answer to `GET /api/stock`.
 */
export type StockList = {
/**
 * The rank that they were chosen for.
 */
rank: Text,
/**
 * Those that have been tried, and then new ones near that rank.
 */
drills: Array<StockDrill>,
/**
 * What could not be read.
 */
notes: Array<Text>, };

/**
 * A mate or a next-move problem from the engine's own games. Only one first move solves it.
 */
export type StockDrill = {
/**
 * Its id, for [`Library::try_drill`].
 */
id: string,
/**
 * The weakest rank at which the player model finds the solution in half its games.
 */
rank: Text,
/**
 * The length of the mate, if it is one.
 */
mate_plies: number | null,
/**
 * As in [`Drill::hint`](super::Drill::hint).
 */
hint: string,
/**
 * The side to move.
 */
side: Side,
/**
 * The position.
 */
frame: Frame,
/**
 * How often it has been tried.
 */
tries: number,
/**
 * Whether the last try was right.
 */
solved: boolean,
/**
 * As in [`Drill::due`](super::Drill::due).
 */
due: number | null, };

/**
 * The verdict on a person's latest move.
 */
export type Attempt = {
/**
 * Whether it was right.
 */
outcome: AttemptOutcome,
/**
 * The verdict in words.
 */
sentences: Array<Text>,
/**
 * How play goes on after the move.
 */
reply: Array<Frame>, };

/**
 * Whether a person's move was right.
 */
export type AttemptOutcome = "right" | "wrong" | "continue" | "unknown";

/**
 * Whether there is a mate.
 */
export type Outcome = "mate" | "nomate" | "unknown";

/**
 * A part of the answer. Serialised, it is a line of the answer to `POST /api/tsume`.
 */
export type TsumeEvent = { "solution": SolutionView } | { "duals": DualsView } | { "check": CheckView } | { "tree": TreeView };

/**
 * A problem's answer.
 */
export type SolutionView = {
/**
 * Whether there is a mate.
 */
result: Outcome,
/**
 * The answer in words.
 */
sentences: Array<Text>,
/**
 * The mate.
 */
line: Array<Frame>, };

/**
 * The attacker's other ways to mate.
 */
export type DualsView = {
/**
 * Whether there is a second solution, once that can be said.
 */
summary: Text | null,
/**
 * The other checks, second solutions first.
 */
lines: Array<DualView>,
/**
 * Whether the search goes on.
 */
searching?: boolean, };

/**
 * Another check in place of one of the answer's.
 */
export type DualView = {
/**
 * The number of the move that it replaces.
 */
ply: number,
/**
 * That number and its kind, in words.
 */
name: Text,
/**
 * The line that starts with it.
 */
line: Array<Frame>, };

/**
 * What a composer's check has found.
 */
export type CheckView = {
/**
 * Whether the problem is sound, unless that is open.
 */
sound: boolean | null,
/**
 * The verdict in words.
 */
sentences: Array<Text>,
/**
 * The faults, the blemishes, what is harmless, and what was left open.
 */
findings: Array<BranchView>,
/**
 * Whether the search goes on.
 */
searching: boolean, };

/**
 * The answer's tree.
 */
export type TreeView = {
/**
 * The other defences (変化).
 */
defences: Array<BranchView>,
/**
 * The other checks (紛れ).
 */
tries: Array<BranchView>,
/**
 * What was left out.
 */
note: Text | null,
/**
 * All of it as a KIF, with comments in each language.
 */
kif: Text, };

/**
 * Lines that leave the answer.
 */
export type BranchView = {
/**
 * How many moves of its parent's line come before it.
 */
after: number,
/**
 * What it shows.
 */
name: Text,
/**
 * Its moves. A finding about the position itself has none.
 */
line: Array<Frame>,
/**
 * The lines that leave this one.
 */
branches: Array<BranchView>, };

/**
 * What a player needs to start a game or go on with one. `F` is the kind of position. Serialised,
 * it is the answer to `GET /api/play/shogi` or `/api/play/ayo`.
 */
export type Lobby<F> = {
/**
 * The choices for each setting of a new game.
 */
choices: { [key in string]: Array<Choice> },
/**
 * The id of each setting's default choice.
 */
defaults: { [key in string]: string },
/**
 * The first position of a game with those.
 */
start: F,
/**
 * The game in progress, if there is one.
 */
game: GameInProgress<F> | null,
/**
 * Why the game in progress could not be read. A new one can still be started.
 */
notice?: Text, };

/**
 * One choice for a setting.
 */
export type Choice = {
/**
 * What a request calls it.
 */
id: string,
/**
 * What people call it.
 */
name: Text, };

/**
 * A game against the computer as it stands.
 */
export type GameInProgress<F> = {
/**
 * Tells this game, as it now stands, from any other. See [`PlayRequest::version`].
 */
version: string,
/**
 * The settings that it was started with.
 */
settings: { [key in string]: string },
/**
 * The start, and the position after each move.
 */
frames: Array<F>,
/**
 * The player's legal moves; none unless it is their turn.
 */
legal: Array<string>,
/**
 * Whether the game goes on with the player's move.
 */
your_turn: boolean,
/**
 * Whether the player has a move to take back.
 */
can_undo: boolean,
/**
 * Whether the player may declare an entering-king win.
 */
can_declare: boolean,
/**
 * How it ended for the player, if it has.
 */
result: Text | null,
/**
 * In Ayo, the rule that ended it, and what became of the seeds on the board.
 */
ending: Text | null,
/**
 * The opponent's name.
 */
opponent: Text,
/**
 * The game as a KIF or as OGN.
 */
record: string, };

/**
 * A game after an action.
 */
export type Changed<F> = {
/**
 * The game, which is saved already.
 */
game: GameInProgress<F>,
/**
 * For a new game, what became of the one before.
 */
notice?: Text, };

/**
 * A position in Ayo, and the move that led to it.
 */
export type AyoFrame = {
/**
 * The seeds in South's six pits and then in North's, in the order of sowing.
 */
pits: Array<number>,
/**
 * South's captured seeds and North's. At the end they include any that were left on the board.
 */
stores: Array<number>,
/**
 * The side to move.
 */
turn: "south" | "north",
/**
 * The pits that can be sown; none once the game is over.
 */
legal: Array<string>,
/**
 * For each of the mover's pits that has seeds but cannot be sown, the rule that forbids it.
 */
barred: { [key in string]: Text },
/**
 * The move.
 */
move?: AyoMove,
/**
 * The move in words.
 */
text?: Text,
/**
 * If the rules end the game here, why, and what became of the seeds on the board.
 */
ending?: Text,
/**
 * The record's comments and variations here.
 */
comments?: Array<string>, };

/**
 * What a move did. Each number is an index of [`AyoFrame::pits`].
 */
export type AyoMove = {
/**
 * The pit that was sown.
 */
pit: number,
/**
 * Where each seed fell, in order.
 */
sown: Array<number>,
/**
 * The pits that were captured, from the last seed backwards.
 */
captured: Array<number>, };

/**
 * A suggested move.
 */
export type AyoHint = {
/**
 * The pit's letter.
 */
move: string,
/**
 * What it does, and how the game should then end.
 */
sentence: Text, };

/**
 * Who played a game of Ayo, and how it ended.
 */
export type AyoHeading = {
/**
 * South's name.
 */
south: string | null,
/**
 * North's name.
 */
north: string | null,
/**
 * The event, or else the place.
 */
event: string | null,
/**
 * As the record writes it.
 */
date: string | null,
/**
 * The rules.
 */
rules: "ayo" | "abapa" | "awari",
/**
 * What people call those.
 */
rules_name: Text,
/**
 * How it ended, or how it stands.
 */
result: Text, };

/**
 * A game of Ayo. Serialised, it is the answer to `GET /api/ayo/games/ID`.
 */
export type AyoGameView = {
/**
 * The first position.
 */
start: string,
/**
 * That, and the position after each move.
 */
frames: Array<AyoFrame>,
/**
 * The game as OGN.
 */
record: string,
/**
 * South's name.
 */
south: string | null,
/**
 * North's name.
 */
north: string | null,
/**
 * The event, or else the place.
 */
event: string | null,
/**
 * As the record writes it.
 */
date: string | null,
/**
 * The rules.
 */
rules: "ayo" | "abapa" | "awari",
/**
 * What people call those.
 */
rules_name: Text,
/**
 * How it ended, or how it stands.
 */
result: Text, };

/**
 * A game's review.
 */
export type AyoReviewView = {
/**
 * One for each frame of the game.
 */
positions: Array<AyoPositionView>,
/**
 * A sentence on each side's mistakes.
 */
summary: Array<Text>, };

/**
 * What is known of a position, and of the move that led there.
 */
export type AyoPositionView = {
/**
 * South's lead at the very end, with the best play.
 */
margin: number,
/**
 * Each move, the best first; none once the game is over.
 */
choices: Array<AyoChoice>,
/**
 * A completely determined game that is on the board or within reach, played out.
 */
determined: AyoLine | null,
/**
 * On the move that led here.
 */
verdict: AyoVerdictView | null, };

/**
 * A move that could be played.
 */
export type AyoChoice = {
/**
 * The pit's letter.
 */
move: string,
/**
 * How the game should then end.
 */
prospect: Text,
/**
 * How bad it would be.
 */
severity: "slip" | "mistake" | "blunder" | null, };

/**
 * The verdict on a move.
 */
export type AyoVerdictView = {
/**
 * How bad it was.
 */
severity: "slip" | "mistake" | "blunder" | null,
/**
 * Whether the search of the position after it expects another result than the verdict rests on.
 */
revised: boolean,
/**
 * The verdict in words.
 */
sentence: Text,
/**
 * Why it was bad. Each line starts from the position before it.
 */
reasons: Array<AyoLine>, };

/**
 * Some moves, and what they show.
 */
export type AyoLine = {
/**
 * What they show.
 */
sentence: Text,
/**
 * The position after each.
 */
frames: Array<AyoFrame>, };

/**
 * A position that is not part of a review. Serialised, it is the answer to `POST /api/ayo/position`.
 */
export type AyoInspection = {
/**
 * The position.
 */
frame: AyoFrame,
/**
 * What is known of it.
 */
position: AyoPositionView, };

/**
 * One step of the lesson. A list of them is the answer to `GET /api/ayo/lesson`.
 */
export type LessonStep = {
/**
 * What it teaches.
 */
title: Text,
/**
 * The rule, and what to do.
 */
task: Text,
/**
 * The position. The learner is South.
 */
frame: AyoFrame,
/**
 * What comes of sowing each pit that can be sown.
 */
answers: { [key in string]: LessonAnswer }, };

/**
 * What comes of one move in a step of the lesson.
 */
export type LessonAnswer = {
/**
 * The position after it.
 */
frame: AyoFrame,
/**
 * Whether it did what was asked.
 */
right: boolean,
/**
 * What happened.
 */
sentence: Text, };

/**
 * A game of Ayo as a list shows it.
 */
export type AyoSummary = {
/**
 * Its id in the library. The same record always gets the same one.
 */
id: string,
/**
 * When it was added, in seconds since 1970.
 */
added: number,
/**
 * South's final lead as it looked in each position, if the game has been reviewed.
 */
margins: Array<number>,
/**
 * South's name.
 */
south: string | null,
/**
 * North's name.
 */
north: string | null,
/**
 * The event, or else the place.
 */
event: string | null,
/**
 * As the record writes it.
 */
date: string | null,
/**
 * The rules.
 */
rules: "ayo" | "abapa" | "awari",
/**
 * What people call those.
 */
rules_name: Text,
/**
 * How it ended, or how it stands.
 */
result: Text, };

/**
 * A position of Ayo in which a player changed the result.
 */
export type AyoDrill = {
/**
 * Its id.
 */
id: string,
/**
 * Its game's id.
 */
game: string,
/**
 * The number of the move to find.
 */
ply: number,
/**
 * A mistake or a blunder.
 */
kind: "slip" | "mistake" | "blunder",
/**
 * The position.
 */
frame: AyoFrame,
/**
 * The move played in the game.
 */
played: string,
/**
 * How often it has been tried.
 */
tries: number,
/**
 * Whether the last try was right.
 */
solved: boolean,
/**
 * As in [`Drill::due`](super::Drill::due).
 */
due: number | null,
/**
 * South's name.
 */
south: string | null,
/**
 * North's name.
 */
north: string | null,
/**
 * The event, or else the place.
 */
event: string | null,
/**
 * As the record writes it.
 */
date: string | null,
/**
 * The rules.
 */
rules: "ayo" | "abapa" | "awari",
/**
 * What people call those.
 */
rules_name: Text,
/**
 * How it ended, or how it stands.
 */
result: Text, };

/**
 * The verdict on a try. Serialised, it is the answer to `POST /api/ayo/drills/ID`.
 */
export type AyoDrillReport = {
/**
 * Whether the move is neither a slip nor a mistake.
 */
right: boolean,
/**
 * The verdict, and the reasons.
 */
sentences: Array<Text>,
/**
 * The position after the move, and then the line that shows what it allows or what it does.
 */
line: Array<AyoFrame>,
/**
 * How often the drill has now been tried.
 */
tries: number,
/**
 * Whether the last try was right.
 */
solved: boolean,
/**
 * As in [`Drill::due`](super::Drill::due).
 */
due: number | null, };
