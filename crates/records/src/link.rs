//! Web addresses that carry a position or a game: an SFEN anywhere in them, or a `usen`.
//!
//! USEN is the short form of ShogiHome's and Shogi Playground's links. After the start come lines of
//! play, each `~PLY.MOVES.ENDING`, with three digits in base 36 for a move.

use messages::{Error, error};
use percent_encoding::percent_decode_str;
use shogi::{Ending, PieceType, Position, STARTPOS, ShortMove};

use crate::builder::Builder;
use crate::fault::Span;
use crate::start::square;
use crate::usi;

/// What sites write for the spaces of an SFEN.
const SPACES: [char; 4] = [' ', '_', '.', '+'];
/// In USEN a drop comes from one of these, counted on from [`FIRST_DROP`].
const DROPS: [PieceType; 7] = {
    use PieceType as Kind;
    [Kind::GOLD, Kind::PAWN, Kind::LANCE, Kind::KNIGHT, Kind::SILVER, Kind::BISHOP, Kind::ROOK]
};
const FIRST_DROP: usize = 90;

pub fn is_link(line: &str) -> bool {
    ["https://", "http://"].iter().any(|scheme| line.starts_with(scheme))
}

pub fn carries_game(line: &str) -> bool {
    is_link(line) && (parameter(line, "usen").is_some() || position_line(line).is_some())
}

/// Why a link cannot be read, and how to get the record from its site.
pub fn without_game(link: Span) -> Error {
    link.fault(match link.text.contains("shogiwars") {
        true => error!(UnknownFormat, "record.shogi_wars_link"),
        false => error!(UnknownFormat, "record.link"),
    })
}

pub fn read(link: Span) -> Result<Builder, Error> {
    let address = link.text.trim();
    match (parameter(address, "usen"), position_line(address)) {
        (Some(usen), _) => read_usen(link.part(&usen)),
        (None, Some(line)) => usi::read(link.part(&line)),
        (None, None) => Err(without_game(link)),
    }
}

/// The path, each parameter and the fragment.
fn parts(address: &str) -> impl Iterator<Item = String> {
    address.split(['?', '&', '#']).map(|part| percent_decode_str(part).decode_utf8_lossy().into())
}

fn parameter(address: &str, name: &str) -> Option<String> {
    parts(address).find_map(|part| Some(part.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
}

/// The link's position and moves, as USI writes them.
fn position_line(address: &str) -> Option<String> {
    let start = parts(address).find_map(|part| {
        let value = part.split_once('=').map_or(part.as_str(), |(_, value)| value);
        SPACES.into_iter().find_map(|space| position_in(value, space))
    });
    let moves = parameter(address, "moves").map(|moves| moves.replace(['.', ',', '_'], " "));
    match (start, moves) {
        (Some(start), Some(moves)) => Some(format!("{start} moves {moves}")),
        (None, moves) => moves.map(|moves| format!("moves {moves}")).filter(|it| usi::claims(it)),
        (start, None) => start,
    }
}

/// A start and whatever follows it, if `text` ends with one and has `space` for its spaces.
fn position_in(text: &str, space: char) -> Option<String> {
    // Where a plus is also the space, one of two in a row is a promotion.
    let spaced = |text: &str| text.replace(space, " ").replace("  ", "+ ");
    if let Some((_, rest)) = text.split_once(&format!("startpos{space}")) {
        return Some(format!("startpos {}", spaced(rest)));
    }
    let last_rank = text.rfind('/')?;
    let turn_at = |turn| text[last_rank..].rfind(&format!("{space}{turn}{space}"));
    let (board, rest) = text.split_at(last_rank + turn_at('b').max(turn_at('w'))?);
    let mut ranks: Vec<_> = board.rsplit('/').take(9).collect();
    ranks.reverse();
    ranks[0] = ranks[0].rsplit(&format!("sfen{space}")).next()?;
    (ranks.len() == 9).then(|| format!("sfen {}{}", ranks.join("/"), spaced(rest)))
}

fn read_usen(usen: Span) -> Result<Builder, Error> {
    let damaged = || usen.fault(error!(Syntax, "record.usen"));
    let (start, lines) = usen.text.split_once('~').ok_or_else(damaged)?;
    let sfen = start.replace('_', "/").replace('.', " ").replace('z', "+");
    let start: Position =
        usi::read_start(usen.part(if sfen.is_empty() { STARTPOS } else { &sfen }))?;
    let (mut builder, mut first_ply) = (Builder::new(start), None);
    for line in lines.split('~') {
        let mut fields = line.split('.');
        let ply: usize = fields.next().and_then(|ply| ply.parse().ok()).ok_or_else(damaged)?;
        let depth = ply.checked_sub(*first_ply.get_or_insert(ply)).ok_or_else(damaged)?;
        builder.go_to(builder.on_path(depth).ok_or_else(damaged)?, depth, usen)?;
        for digits in fields.next().unwrap_or_default().as_bytes().chunks(3) {
            let mv = usen_move(digits).ok_or_else(damaged)?;
            builder.play(mv, usen.part(&mv.to_usi()))?;
        }
        let ending = match fields.next().unwrap_or_default() {
            "" => continue,
            "r" => Ending::Resigned,
            "t" => Ending::OutOfTime,
            "p" => Ending::Interrupted,
            "j" => Ending::Impasse,
            "i" => Ending::LostByFoul,
            _ => return Err(damaged()),
        };
        builder.end(ending, usen)?;
    }
    Ok(builder)
}

/// The number is `(from * 81 + to) * 2`, plus one for a promotion.
fn usen_move(digits: &[u8]) -> Option<ShortMove> {
    let digits = str::from_utf8(digits).ok().filter(|digits| digits.len() == 3)?;
    let number = usize::from_str_radix(digits, 36).ok()?;
    let place = |index: usize| square(index % 9 + 1, index / 9 + 1);
    let (from, to) = (number / 2 / 81, place(number / 2 % 81)?);
    Some(match from.checked_sub(FIRST_DROP) {
        Some(kind) => ShortMove::drop(*DROPS.get(kind)?, to),
        None if number % 2 == 1 => ShortMove::promotion(place(from)?, to),
        None => ShortMove::normal(place(from)?, to),
    })
}
