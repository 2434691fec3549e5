//! Openings, castles and the opening book.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use formations::{Book, Catalogue};
use messages::{Error, Text};
use serde::Serialize;

use crate::view::GameView;
use crate::{Note, Record};

/// Where diagrams and a book of your own come from. The default is the built-in ones alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sources {
    /// Files or folders of castle and opening diagrams, which are added to the built-in ones.
    pub diagrams: Vec<PathBuf>,
    /// A YaneuraOu `.db` book to use in place of the built-in one.
    pub book: Option<PathBuf>,
}

/// The diagrams and the book, ready to name games. The default is the built-in ones. Clones share
/// them.
#[derive(Clone, Default)]
pub struct Formations {
    catalogue: Option<Arc<Catalogue>>,
    book: Option<Arc<Book>>,
}

/// Asks [`Formations::name`] about one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FormationsRequest<'a> {
    /// The game, or a position alone.
    pub record: &'a Record,
}

/// A game's openings and castles. Serialised, it is a line of `kansosen formations --format json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FormationsReport {
    /// The name that its collection gives the game. It is left out inside a review.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The id of the game's family, such as `yagura` or `fourth-file`.
    pub family: String,
    /// In a handicap game, the handicap's id, such as `two-piece`, or else `other`. Such a game has no
    /// family or openings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicap: Option<String>,
    /// What Black played.
    pub black: SideFormations,
    /// What White played.
    pub white: SideFormations,
    /// Where the game left the book, unless it ends within it.
    pub left_book: Option<BookExit>,
    #[serde(skip)]
    source: Arc<formations::Report>,
}

/// One side's openings and castles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideFormations {
    /// The most particular of `openings`.
    pub opening: Option<Completed>,
    /// The openings, in the order reached.
    pub openings: Vec<Completed>,
    /// The castles, in the order built.
    pub castles: Vec<Completed>,
    /// The castle that was being built when the fight began or the record ended.
    pub unfinished: Option<Unfinished>,
    /// The tesuji (手筋), in the order played, whether or not they were good moves.
    pub tesuji: Vec<Completed>,
}

/// An opening or a castle that stood on the board, or a tesuji that was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Completed {
    /// Its id in the catalogue.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// The number of the move that completed it, or 0 if it stood at the start.
    pub ply: usize,
    /// That move.
    #[serde(rename = "move")]
    pub usi: Option<String>,
}

/// A castle that was left unfinished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unfinished {
    /// Its id in the catalogue.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// `missing` starts from the position after this many moves.
    pub ply: usize,
    /// The side's own moves that would finish it, in an order that can be played.
    pub missing: Vec<String>,
}

/// The move after a game's last book move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BookExit {
    /// Its number.
    pub ply: usize,
    /// The move played.
    pub played: String,
    /// The book's moves there, likeliest first; none if the book ends there.
    pub book_moves: Vec<String>,
}

/// An opening or a castle that can be named. Serialised, it is a line of
/// `kansosen formations --list --format json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Formation {
    /// Whether it is an opening or a castle.
    pub kind: Kind,
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// Its entry as a diagram file has it. It is not in the JSON.
    #[serde(skip)]
    pub diagram: String,
}

id_enum! {
    /// A kind of formation.
    Kind {
        /// 戦法.
        Opening = "opening",
        /// 囲い.
        Castle = "castle",
        /// 手筋.
        Tesuji = "tesuji",
    }
}

impl<'a> FormationsRequest<'a> {
    /// Names the formations of the record's main line.
    pub fn new(record: &'a Record) -> Self {
        Self { record }
    }
}

impl Formations {
    /// Reads the diagrams and the book.
    pub fn new(sources: &Sources) -> Result<Self, Error> {
        let own = (!sources.diagrams.is_empty()).then(|| Catalogue::with_files(&sources.diagrams));
        let catalogue = own.transpose()?.map(Arc::new);
        Ok(Self {
            catalogue,
            book: sources.book.as_deref().map(Book::open).transpose()?.map(Arc::new),
        })
    }

    /// What had to be left out of the book.
    pub fn notes(&self) -> Vec<Note> {
        self.book.iter().flat_map(|book| book.notes()).map(Note::of).collect()
    }

    /// Names each side's opening and castles. It needs no search, so it has no monitor.
    pub fn name(&self, request: &FormationsRequest<'_>) -> FormationsReport {
        let game = &request.record.game;
        FormationsReport::new(game.id.clone(), self.recognise(game))
    }

    /// A game as a screen shows it, with its formations.
    pub fn view(&self, record: &Record) -> GameView {
        GameView::new(&record.game, &self.recognise(&record.game))
    }

    /// Every formation of one kind that is known.
    pub fn list(&self, kind: Kind) -> Vec<Formation> {
        let kind = match kind {
            Kind::Opening => formations::Kind::Opening,
            Kind::Castle => formations::Kind::Castle,
            Kind::Tesuji => formations::Kind::Tesuji,
        };
        self.catalogue().all(kind).map(Formation::of).collect()
    }

    /// The formations with this id, or this name in either language. If there is none, the error
    /// offers the nearest names.
    pub fn find(&self, name: &str) -> Result<Vec<Formation>, Error> {
        Ok(self.catalogue().find_any(name)?.into_iter().map(Formation::of).collect())
    }

    pub(crate) fn recognise(&self, game: &shogi::Game) -> formations::Report {
        let book = self.book.as_deref().unwrap_or_else(|| Book::built_in());
        formations::Report::of_game(self.catalogue(), Some(book), game)
    }

    /// All that does not need the book, which the site may have yet to download.
    pub(crate) fn recognise_without_book(&self, game: &shogi::Game) -> formations::Report {
        formations::Report::of_game(self.catalogue(), None, game)
    }

    fn catalogue(&self) -> &Catalogue {
        self.catalogue.as_deref().unwrap_or_else(|| Catalogue::built_in())
    }
}

impl fmt::Debug for Formations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Formations").finish_non_exhaustive()
    }
}

impl FormationsReport {
    pub(crate) fn new(id: Option<String>, report: formations::Report) -> Self {
        let left_book = report.left_book.as_ref().map(|exit| BookExit {
            ply: exit.ply,
            played: exit.played.usi.clone(),
            book_moves: usi(&exit.book_moves),
        });
        let (black, white) = (SideFormations::of(&report.black), SideFormations::of(&report.white));
        Self {
            id,
            family: report.family.id().to_owned(),
            handicap: (report.sides == shogi::Sides::Handicap)
                .then(|| report.handicap.map_or("other", |handicap| handicap.id).to_owned()),
            black,
            white,
            left_book,
            source: Arc::new(report),
        }
    }

    /// The report in words, as `kansosen formations` prints it.
    pub fn sentences(&self) -> Vec<Text> {
        Text::all(self.source.sentences())
    }
}

impl SideFormations {
    fn of(side: &formations::Side) -> Self {
        let completed = |formation: &formations::Completed| Completed {
            id: formation.id.clone(),
            name: formation.name.clone(),
            ply: formation.ply,
            usi: formation.played.as_ref().map(|step| step.usi.clone()),
        };
        Self {
            opening: side.opening.as_ref().map(completed),
            openings: side.openings.iter().map(completed).collect(),
            castles: side.castles.iter().map(completed).collect(),
            tesuji: side.tesuji.iter().map(completed).collect(),
            unfinished: side.unfinished.as_ref().map(|castle| Unfinished {
                id: castle.id.clone(),
                name: castle.name.clone(),
                ply: castle.ply,
                missing: usi(&castle.missing),
            }),
        }
    }
}

impl Formation {
    fn of(formation: &formations::Formation) -> Self {
        Self {
            kind: match formation.kind {
                formations::Kind::Castle => Kind::Castle,
                formations::Kind::Tesuji => Kind::Tesuji,
                _ => Kind::Opening,
            },
            id: formation.id.clone(),
            name: formation.name.clone(),
            diagram: formation.text.clone(),
        }
    }
}

fn usi(steps: &[formations::Step]) -> Vec<String> {
    steps.iter().map(|step| step.usi.clone()).collect()
}
