//! Reading a diagram file. `docs/formations.md` gives the format.

use messages::{Error, Text, error};
use shogi::{File, PieceType, Rank, Setup, ShortMove, Square};

use crate::army::{Army, kinds};
use crate::diagram::{self, Diagram};
use crate::{Family, Formation, Kind};

const VERSION: u32 = 1;
const VERSION_PREFIX: &str = "kansosen diagrams ";
const DEFAULT_LAST_MOVE: usize = 40;

/// The entry of the file that is being read.
struct Entry {
    formation: Formation,
    /// The files (columns) of the diagram being read.
    files: Vec<File>,
    last_rank: Option<Rank>,
}

pub fn formations(text: &str) -> Result<Vec<Formation>, Error> {
    let mut entries: Vec<Entry> = Vec::new();
    for (number, written) in (1..).zip(text.lines()) {
        read_line(&mut entries, number, written).map_err(|cause| cause.at_line(number as u64))?;
    }
    if entries.is_empty() {
        return Err(error!(Empty, "catalogue.no_entries"));
    }
    let finish = |Entry { formation, .. }| match check(&formation) {
        Ok(()) => Ok(formation),
        Err(cause) => Err(cause.at_line(formation.line as u64)),
    };
    entries.into_iter().map(finish).collect()
}

fn read_line(entries: &mut Vec<Entry>, number: usize, written: &str) -> Result<(), Error> {
    let line = written.split('#').next().unwrap_or_default().trim();
    if line.is_empty() {
        return Ok(());
    }
    if line.starts_with('[') {
        let new = heading(line, number)?;
        let same = |old: &&Entry| old.formation.kind == new.kind && old.formation.id == new.id;
        if let Some(old) = entries.iter().find(same) {
            return Err(error!(Syntax, "catalogue.twice", id = new.id, line = old.formation.line));
        }
        entries.push(Entry { formation: new, files: Vec::new(), last_rank: None });
    } else if let Some(entry) = entries.last_mut() {
        entry.read(line)?;
    } else {
        return check_version(line);
    }
    if let Some(entry) = entries.last_mut() {
        entry.formation.text.extend([written, "\n"]);
    }
    Ok(())
}

fn check_version(line: &str) -> Result<(), Error> {
    match line.strip_prefix(VERSION_PREFIX).and_then(|number| number.parse::<u32>().ok()) {
        Some(..=VERSION) => Ok(()),
        Some(found) => Err(error!(NewerVersion, "catalogue.newer", found = found, known = VERSION)),
        None => Err(bad_heading(line)),
    }
}

fn bad_heading(line: &str) -> Error {
    error!(Syntax, "catalogue.bad_heading", found = excerpt(line))
}

/// Enough of a line to find it by: a file of another kind may have no line ends.
pub fn excerpt(line: &str) -> String {
    line.chars().take(120).collect()
}

fn heading(line: &str, number: usize) -> Result<Formation, Error> {
    let inside = line[1..].strip_suffix(']').ok_or_else(|| bad_heading(line))?;
    let (kind, id) = match inside.split_whitespace().collect::<Vec<_>>()[..] {
        [_, "none" | "auto"] => return Err(error!(Syntax, "catalogue.reserved")),
        ["castle", id] => (Kind::Castle, id),
        ["opening", id] => (Kind::Opening, id),
        ["response", id] => (Kind::Response, id),
        ["tesuji", id] => (Kind::Tesuji, id),
        _ => return Err(bad_heading(line)),
    };
    Ok(Formation {
        kind,
        id: id.to_owned(),
        name: Text::default(),
        white: None,
        text: String::new(),
        line: number,
        aliases: Vec::new(),
        diagrams: Vec::new(),
        family: None,
        after: None,
        against: Vec::new(),
        hand: Vec::new(),
        by: DEFAULT_LAST_MOVE,
        response: None,
        tesuji: Default::default(),
    })
}

impl Entry {
    fn read(&mut self, line: &str) -> Result<(), Error> {
        if let Some((key, value)) = line.split_once(['=', '＝']) {
            set(&mut self.formation, key.trim(), value.trim())
        } else if let Some(files) = diagram::read_files(line) {
            if files.windows(2).any(|pair| pair[0].raw() != pair[1].raw() + 1) {
                return Err(error!(Syntax, "catalogue.file_order", found = line));
            }
            (self.files, self.last_rank) = (files, None);
            self.formation.diagrams.push(Diagram::default());
            Ok(())
        } else if line.starts_with("+-") {
            // The frame of a board pasted from a KIF or BOD file.
            Ok(())
        } else {
            let diagram = self.formation.diagrams.last_mut();
            let diagram =
                diagram.ok_or_else(|| error!(Syntax, "catalogue.no_file_line", found = line))?;
            let rank = diagram.add_row(&self.files, line)?;
            if self.last_rank.replace(rank).is_some_and(|last| last.raw() >= rank.raw()) {
                return Err(error!(Syntax, "catalogue.rank_order"));
            }
            Ok(())
        }
    }
}

fn set(formation: &mut Formation, key: &str, value: &str) -> Result<(), Error> {
    let keys = match formation.kind {
        Kind::Castle => "en, ja, also, white",
        Kind::Opening => "en, ja, also, family, after, against, hand, by",
        Kind::Response => "move, hand",
        Kind::Tesuji if matches!(key, "en" | "ja" | "also") => key,
        Kind::Tesuji => return formation.tesuji.set(key, value),
    };
    let bad = |right: &str| {
        error!(Syntax, "catalogue.bad_value", key = key, found = value, right = right)
    };
    let list = || value.split([',', '、']).map(str::trim);
    match keys.split(", ").find(|&known| known == key) {
        Some("en") => formation.name.en = value.to_owned(),
        Some("ja") => formation.name.ja = value.to_owned(),
        Some("white") => formation.white = Some(value.to_owned()),
        Some("also") => formation.aliases.extend(list().map(str::to_owned)),
        Some("after") => formation.after = Some(value.to_owned()),
        Some("hand") => formation.hand = diagram::read_pieces(value)?,
        Some("by") => formation.by = value.parse().map_err(|_| bad("20, 30, 40, …"))?,
        Some("family") => {
            let family = Family::OF_OPENINGS.into_iter().find(|family| family.id() == value);
            let right = || bad(&Family::OF_OPENINGS.map(Family::id).join(", "));
            formation.family = Some(family.ok_or_else(right)?);
        }
        Some("against") => {
            for word in list() {
                let right = || bad("static, ranging, fourth-file, third-file, central, opposing");
                formation.against.extend(rooks(word).ok_or_else(right)?);
            }
        }
        Some("move") => {
            let on_board = ShortMove::from_usi(value).filter(|mv| mv.is_normal());
            formation.response = Some(on_board.ok_or_else(|| bad("9g9f, P*8g, …"))?);
        }
        _ => return Err(error!(Syntax, "catalogue.bad_key", found = key, keys = keys)),
    }
    Ok(())
}

/// The places of the opponent's rook that a word of `against` stands for.
fn rooks(word: &str) -> Option<Vec<Option<Family>>> {
    if word == "static" {
        return Some(vec![None]);
    }
    let named = |family: &Family| family.is_ranging() && (word == "ranging" || word == family.id());
    let families: Vec<_> = Family::OF_OPENINGS.into_iter().filter(named).map(Some).collect();
    (!families.is_empty()).then_some(families)
}

fn check(formation: &Formation) -> Result<(), Error> {
    let id = &formation.id;
    let missing = match formation.kind {
        Kind::Response => formation.response.is_none().then_some("move"),
        _ if formation.name.en.is_empty() => Some("en"),
        _ if formation.name.ja.is_empty() => Some("ja"),
        Kind::Tesuji => formation.tesuji.is_blank().then_some("piece"),
        _ => None,
    };
    if let Some(key) = missing {
        return Err(error!(Syntax, "catalogue.missing_key", id = id, key = key));
    }
    let is_blank = |diagram: &Diagram| diagram.required().next().is_none();
    let is_drawn = formation.kind != Kind::Tesuji;
    if formation.diagrams.is_empty() == is_drawn || formation.diagrams.iter().any(is_blank) {
        return Err(error!(Syntax, "catalogue.blank", id = id));
    }
    for diagram in &formation.diagrams {
        let army: Army = diagram.required().chain(diagram.wanted()).collect();
        let limit = |kind| if kind == PieceType::KING { 1 } else { Setup::full_set(kind) };
        let pawns = army.squares(PieceType::PAWN);
        let doubled =
            |pawn: Square| pawns.iter().any(|other| other != pawn && other.file() == pawn.file());
        if kinds().any(|kind| army.squares(kind).count() > limit(kind)) || pawns.iter().any(doubled)
        {
            return Err(error!(Syntax, "catalogue.impossible", id = id));
        }
    }
    Ok(())
}
