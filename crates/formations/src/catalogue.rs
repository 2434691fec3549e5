//! The castles, openings, responses and tesuji that are known: those built in, and a user's own.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use messages::{Error, Text, error};
use shogi::{Color, Piece, ShortMove};

use crate::diagram::Diagram;
use crate::tesuji::Tesuji;
use crate::{Family, parse};

const BUILT_IN: [&str; 6] = [
    include_str!("../diagrams/static-castles.txt"),
    include_str!("../diagrams/ranging-castles.txt"),
    include_str!("../diagrams/static-openings.txt"),
    include_str!("../diagrams/ranging-openings.txt"),
    include_str!("../diagrams/responses.txt"),
    include_str!("../diagrams/tesuji.txt"),
];
const NAMES_SUGGESTED: usize = 3;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue { formations: Vec::new() };
    for text in BUILT_IN {
        catalogue.add(text).expect("the built-in diagrams are sound");
    }
    catalogue
});

#[derive(Clone, Debug)]
pub struct Catalogue {
    formations: Vec<Formation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Opening,
    Castle,
    /// A move that the engine wants, in a position that fits, before the next step of its plan.
    Response,
    Tesuji,
}

/// One entry of a diagram file.
#[derive(Clone, Debug)]
pub struct Formation {
    pub kind: Kind,
    pub id: String,
    pub name: Text,
    /// The Japanese name when White builds it, where the name has a square in it.
    pub(crate) white: Option<String>,
    /// The entry as it was written.
    pub text: String,
    pub(crate) line: usize,
    pub(crate) aliases: Vec<String>,
    /// The formation is complete if any one of these fits. The engine builds the first.
    pub(crate) diagrams: Vec<Diagram>,
    pub(crate) family: Option<Family>,
    /// The opening that this one continues.
    pub(crate) after: Option<String>,
    /// Where the opponent's rook may be, `None` being static. Anywhere, if empty.
    pub(crate) against: Vec<Option<Family>>,
    /// Pieces in hand; White's are the opponent's.
    pub(crate) hand: Vec<Piece>,
    /// The last move that can complete an opening.
    pub(crate) by: usize,
    pub(crate) response: Option<ShortMove>,
    pub(crate) tesuji: Tesuji,
}

impl Catalogue {
    pub fn built_in() -> &'static Self {
        &CATALOGUE
    }

    /// Whether one side can play `opening` and build `castle`. The king goes to the wing that the rook
    /// is not on.
    pub fn go_together(&self, opening: &Formation, castle: &Formation) -> bool {
        const CENTRE_FILE: usize = 4;
        let file_of = |formation: &Formation, kind| {
            let (_, square) = formation.diagrams[0].required().find(|piece| piece.0 == kind)?;
            Some(square.file().to_index())
        };
        let Some(king) = file_of(castle, shogi::PieceType::KING) else { return true };
        let family = self.lineage(opening).find_map(|stage| stage.family);
        let rook = self.lineage(opening).find_map(|stage| file_of(stage, shogi::PieceType::ROOK));
        match family.is_some_and(Family::is_ranging) {
            // A rook on the centre file has a wing free on either side.
            true => king < CENTRE_FILE || (rook == Some(CENTRE_FILE) && king > CENTRE_FILE + 1),
            // Right King (右玉) shelters beside a static rook, but stops short of its file.
            false => king >= CENTRE_FILE - 1 && (rook != Some(king) || king > CENTRE_FILE),
        }
    }

    /// The built-in diagrams with a user's files, or the `.txt` files of folders. An entry replaces
    /// an earlier one of the same kind and id.
    pub fn with_files(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut catalogue = CATALOGUE.clone();
        for path in paths {
            for file in diagram_files(path)? {
                let bytes =
                    std::fs::read(&file).map_err(|error| storage::io_error(&file, &error))?;
                catalogue.add(&decode(&bytes)).map_err(|cause| cause.in_file(&file))?;
            }
        }
        Ok(catalogue)
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Formation> {
        self.formations.iter().filter(move |formation| formation.kind == kind)
    }

    /// The formation with this id or name, in either language, or else the nearest names.
    pub fn find(&self, kind: Kind, name: &str) -> Result<&Formation, Error> {
        self.named(kind, name).ok_or_else(|| {
            let nearest = nearest(self.all(kind), name);
            match kind {
                Kind::Castle => {
                    error!(NotFound, "catalogue.no_castle", found = name, nearest = nearest)
                }
                _ => error!(NotFound, "catalogue.no_opening", found = name, nearest = nearest),
            }
        })
    }

    /// The opening and the castle of this name, whichever there are, or else the nearest names.
    pub fn find_any(&self, name: &str) -> Result<Vec<&Formation>, Error> {
        let kinds = [Kind::Opening, Kind::Castle, Kind::Response, Kind::Tesuji];
        let found: Vec<_> = kinds.into_iter().filter_map(|kind| self.named(kind, name)).collect();
        if found.is_empty() {
            let nearest = nearest(self.formations.iter(), name);
            return Err(error!(
                NotFound,
                "catalogue.no_formation",
                found = name,
                nearest = nearest
            ));
        }
        Ok(found)
    }

    fn named(&self, kind: Kind, name: &str) -> Option<&Formation> {
        let key = fold(name);
        let is_named = |formation: &&Formation| formation.names().any(|name| fold(name) == key);
        self.get(kind, name).or_else(|| self.all(kind).find(is_named))
    }

    pub(crate) fn get(&self, kind: Kind, id: &str) -> Option<&Formation> {
        self.all(kind).find(|formation| formation.id == id)
    }

    /// An opening, then the one that it continues, and so on.
    pub(crate) fn lineage<'a>(
        &'a self,
        opening: &'a Formation,
    ) -> impl Iterator<Item = &'a Formation> {
        std::iter::successors(Some(opening), |child| self.get(Kind::Opening, child.after.as_ref()?))
    }

    pub(crate) fn add(&mut self, text: &str) -> Result<(), Error> {
        for formation in parse::formations(text)? {
            self.check_parent(&formation).map_err(|cause| cause.at_line(formation.line as u64))?;
            let same = |old: &&mut Formation| old.kind == formation.kind && old.id == formation.id;
            match self.formations.iter_mut().find(same) {
                Some(old) => *old = formation,
                None => self.formations.push(formation),
            }
        }
        Ok(())
    }

    fn check_parent(&self, formation: &Formation) -> Result<(), Error> {
        let Some(after) = &formation.after else { return Ok(()) };
        let parent = self.get(Kind::Opening, after).ok_or_else(|| {
            let nearest = nearest(self.all(Kind::Opening), after);
            error!(Syntax, "catalogue.no_parent", found = after, nearest = nearest)
        })?;
        if self.lineage(parent).any(|ancestor| ancestor.id == formation.id) {
            return Err(error!(Syntax, "catalogue.circle", id = &formation.id));
        }
        Ok(())
    }
}

impl Formation {
    pub(crate) fn name_for(&self, side: Color) -> Text {
        let white = self.white.as_ref().filter(|_| side == Color::White);
        Text::new(&self.name.en, white.unwrap_or(&self.name.ja))
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        let names = [&self.id, &self.name.en, &self.name.ja].into_iter().chain(&self.aliases);
        names.filter(|name| !name.is_empty())
    }
}

/// A name without what people vary: case, spaces, the width of digits, and a final "castle".
fn fold(name: &str) -> String {
    let narrow = |sign: char| match sign {
        '！'..='～' => char::from((sign as u32 - '！' as u32) as u8 + b'!'),
        _ => sign,
    };
    let signs = name.chars().map(narrow).filter(|sign| sign.is_alphanumeric());
    let name = signs.collect::<String>().to_lowercase();
    let stem = ["囲い", "戦法", "castle"].into_iter().find_map(|end| name.strip_suffix(end));
    stem.unwrap_or(&name).to_owned()
}

/// The formations whose names are most like `name`, as `id (Japanese name)`.
fn nearest<'a>(formations: impl Iterator<Item = &'a Formation>, name: &str) -> String {
    let key = fold(name);
    let likeness = |name: &String| {
        let name = fold(name);
        f64::from(name.contains(&key)) + strsim::normalized_damerau_levenshtein(&name, &key)
    };
    let best = |formation: &Formation| formation.names().map(likeness).fold(0.0, f64::max);
    let named = formations.filter(|formation| formation.kind != Kind::Response);
    let mut ranked: Vec<_> = named.map(|formation| (best(formation), formation)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let label = |(_, near): &(f64, &Formation)| format!("{} ({})", near.id, near.name.ja);
    ranked.iter().take(NAMES_SUGGESTED).map(label).collect::<Vec<_>>().join(", ")
}

fn diagram_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|e| Ok(e?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|error| storage::io_error(path, &error))?;
    files.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt")));
    if files.is_empty() {
        return Err(error!(Empty, "catalogue.no_files", path = path).with_file(path));
    }
    files.sort();
    Ok(files)
}

/// UTF-8, or what a byte order mark says, or else Shift_JIS.
fn decode(bytes: &[u8]) -> String {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let encoding = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::SHIFT_JIS };
    encoding.decode(bytes).0.into_owned()
}
