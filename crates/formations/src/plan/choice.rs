//! Choosing an opening and a castle from the opponent's formation: the paper's fourth problem.

use std::cmp::Reverse;

use shogi::PieceType;

use super::{CENTRE_FILE, Plan, Scene};
use crate::army::{Army, FAR, Placement};
use crate::maps::{Maps, OpeningMap, Reply, SAMPLE_MOVES};
use crate::recognise::STATIC_ROOK;
use crate::{Formation, Kind};

/// A position that differs from every sample by more than this is like none of them. A piece that
/// stands elsewhere differs by two.
const MOST_DIFFERENCE: u32 = 8;
const ROOK_DIFFERENCE: u32 = 3;
/// Each move already made towards a formation counts as much as its being e^0.7, or twice, as
/// popular. That keeps the choice steady from move to move.
const PROGRESS_WEIGHT: f64 = 0.7;
/// How much a castle's games against any opponent count, beside those against this one.
const GENERAL_WEIGHT: f64 = 0.02;

/// How the opponent's formation is identified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// By the nearest sample formation, or by the rook's file if none is near.
    #[default]
    Samples,
    RookFile,
}

impl<'a> Scene<'a> {
    pub(super) fn choose(&self, plan: &Plan) -> (Option<&'a Formation>, Option<&'a Formation>) {
        let opening = plan.opening.as_ref().and_then(|id| self.get(Kind::Opening, id));
        let castle = plan.castle.as_ref().and_then(|id| self.get(Kind::Castle, id));
        if opening.is_some() && castle.is_some() {
            return (opening, castle);
        }
        let theirs = Maps::built_in().openings.get(self.identify(plan.selection));
        let replies = theirs.map_or(&[][..], |map| &map.replies);
        let opening = opening.or_else(|| self.choose_opening(replies, castle));
        (opening, castle.or_else(|| self.choose_castle(replies, opening)))
    }

    /// The id of the opening that the opponent seems to be playing.
    pub(super) fn identify(&self, selection: Selection) -> &'a str {
        let theirs = Army::of(self.position, self.side.flip());
        let sample = (selection == Selection::Samples).then(|| self.nearest_sample(&theirs));
        sample.flatten().or_else(|| self.by_rook_file(&theirs)).unwrap_or(STATIC_ROOK)
    }

    fn nearest_sample(&self, theirs: &Army) -> Option<&'a str> {
        let played = usize::from(self.position.game_ply()) - 1;
        let stage = (0..SAMPLE_MOVES.len()).min_by_key(|&at| SAMPLE_MOVES[at].abs_diff(played))?;
        let difference = |map: &OpeningMap| {
            let sample: Army =
                map.samples[stage].iter().map(|&spot| Placement::from(spot)).collect();
            let weight = |kind| if kind == PieceType::ROOK { ROOK_DIFFERENCE } else { 1 };
            let differing = |kind| (sample.squares(kind) ^ theirs.squares(kind)).count();
            crate::army::kinds().map(|kind| weight(kind) * differing(kind)).sum::<u32>()
        };
        let answered = Maps::built_in().openings.iter().filter(|(_, map)| !map.replies.is_empty());
        let (least, _, id) =
            answered.map(|(id, map)| (difference(map), Reverse(map.games), id)).min()?;
        (least <= MOST_DIFFERENCE).then_some(id)
    }

    fn by_rook_file(&self, theirs: &Army) -> Option<&'a str> {
        let file = theirs.squares(PieceType::ROOK).lsb()?.file();
        let mut openings = self.catalogue.all(Kind::Opening);
        openings.find(|opening| self.rook_file(opening) == Some(file)).map(|one| one.id.as_str())
    }

    fn choose_opening(
        &self,
        replies: &[Reply],
        castle: Option<&Formation>,
    ) -> Option<&'a Formation> {
        let goes_with = |id: &String| castle.is_none_or(|castle| self.stands_for(id, castle));
        let answers = replies.iter().filter(|reply| goes_with(&reply.castle));
        let answers = answers.map(|reply| (&reply.opening, f64::from(reply.games)));
        let partners = Maps::built_in().openings.iter().filter_map(|(id, map)| {
            let (_, games) =
                map.castles.iter().find(|(id, _)| castle.is_some() && goes_with(id))?;
            let is_main_line = self.get(Kind::Opening, id)?.after.is_none();
            is_main_line.then_some((id, f64::from(*games) * GENERAL_WEIGHT))
        });
        let candidates = answers.chain(partners);
        let candidates =
            candidates.filter_map(|(id, games)| Some((self.get(Kind::Opening, id)?, games)));
        let reached = || self.watcher.opening(self.side).map(|opening| opening.formation);
        self.best(candidates.filter(|(opening, _)| self.is_open(opening))).or_else(reached)
    }

    /// Whether the games of the castle `id` tell what goes with `castle`. One that has no games of its
    /// own, such as a user's, borrows those of castles with the king on the same square.
    fn stands_for(&self, id: &str, castle: &Formation) -> bool {
        let king = |castle: &Formation| {
            castle.diagrams[0].required().find(|&(kind, _)| kind == PieceType::KING)
        };
        id == castle.id
            || (!Maps::built_in().castles.contains_key(&castle.id)
                && self.get(Kind::Castle, id).is_some_and(|other| king(other) == king(castle)))
    }

    /// Whether an opening suits both rooks, and each of its stages is done or still can be.
    fn is_open(&self, opening: &'a Formation) -> bool {
        let [ours, theirs] = [self.side, self.side.flip()].map(|side| self.watcher.ranging(side));
        let family = self.catalogue.lineage(opening).find_map(|stage| stage.family);
        let is_possible = |stage: &Formation| {
            self.watcher.has_fitted(self.side, stage)
                || (self.is_ahead(stage) && self.progress(stage).is_some())
        };
        // A rook that is to range does so before the king sets out.
        let may_range = || {
            self.army
                .squares(PieceType::KING)
                .iter()
                .all(|king| king.file().to_index() <= CENTRE_FILE)
        };
        let suits = match family.filter(|family| family.is_ranging()) {
            Some(_) if ours.is_none() => may_range(),
            ranging => ranging == ours,
        };
        suits
            && self
                .catalogue
                .lineage(opening)
                .all(|stage| stage.meets(theirs) && is_possible(stage))
    }

    fn choose_castle(
        &self,
        replies: &[Reply],
        opening: Option<&'a Formation>,
    ) -> Option<&'a Formation> {
        let opening = opening.or_else(|| self.get(Kind::Opening, STATIC_ROOK))?;
        let lineage = || self.catalogue.lineage(opening);
        let answers =
            replies.iter().filter(|reply| lineage().any(|stage| stage.id == reply.opening));
        let answers = answers.map(|reply| (&reply.castle, f64::from(reply.games)));
        let maps = &Maps::built_in().openings;
        let map =
            lineage().find_map(|stage| maps.get(&stage.id)).or_else(|| maps.get(STATIC_ROOK))?;
        let usual = map.castles.iter().map(|(id, games)| (id, f64::from(*games) * GENERAL_WEIGHT));
        let candidates = answers.chain(usual);
        self.best(candidates.filter_map(|(id, games)| Some((self.get(Kind::Castle, id)?, games))))
    }

    /// The candidate that is most popular and furthest built.
    fn best(
        &self,
        candidates: impl Iterator<Item = (&'a Formation, f64)>,
    ) -> Option<&'a Formation> {
        let scored = candidates.filter_map(|(formation, games)| {
            Some((formation, games.ln() + PROGRESS_WEIGHT * f64::from(self.progress(formation)?)))
        });
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(formation, _)| formation)
    }

    /// How many moves nearer a formation is than at the start; `None` if it is out of reach.
    fn progress(&self, formation: &Formation) -> Option<i32> {
        let goal = formation.diagrams[0].required().collect();
        let is_done = match formation.kind {
            Kind::Castle => self.has_built(formation),
            _ => self.watcher.has_fitted(self.side, formation),
        };
        let left = if is_done { 0 } else { self.army.distance(&goal) };
        let size = Army::home().distance(&goal);
        (left < FAR && size < FAR).then(|| size as i32 - left as i32)
    }
}
