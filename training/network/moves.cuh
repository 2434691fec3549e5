// Lists a surveyed board's moves, and scores them for ordering and pruning all at once.
// They may leave the king in check, which the search sees once it has played them.
#pragma once

#include "board.cuh"

constexpr int MOST_MOVES = 608;

// A listed move is a key: from the top, its rank, what an exchange makes of it, whether it checks,
// and the move. So the largest key is tried first, and zero is no move.
constexpr unsigned CHECKS = 1 << 15;
constexpr int TABLE_MOVE = 8191, GOOD_CAPTURE = 7000, KILLER = 6900, QUIET = 3500, BAD_CAPTURE = 200;
DEVICE int rank_in(unsigned key) { return key >> 19; }
DEVICE bool is_ordinary(unsigned key) { return abs(rank_in(key) - QUIET) <= 2000; }
// Roughly what it loses in an exchange. It is negative for a move that wins material.
DEVICE int loss_in(unsigned key) { return (int(key >> 16 & 7) - 1) * 250; }

// The weights of `models/move-order.bin`, whose traits `ordering.rs` explains.
struct MoveOrder {
    int16_t weights[24][7][256];
};

// By piece, and by its direction to a king beside it: the king's flights that it covers.
struct Covers {
    uint8_t flights[32][RAYS];
};

constexpr Covers all_covers() {
    constexpr int deltas[] = DELTAS;
    constexpr unsigned reaches[32] = REACHES;
    Covers covers = {};
    for (int piece = 0; piece < 32; piece++)
        for (int toward = 0; toward < RAYS; toward++)
            for (int flight = 0; flight < RAYS; flight++)
                for (int way = 0; way < RAYS; way++) {
                    int gap = deltas[toward] + deltas[flight];
                    bool steps = reaches[piece] >> way & 1, slides = reaches[piece] >> (16 + way) & 1;
                    if (!gap || ((steps || slides) && gap == deltas[way]) ||
                        (slides && gap == 2 * deltas[way]))
                        covers.flights[piece][toward] |= 1 << flight;
                }
    return covers;
}
TABLE Covers COVERS = all_covers();

// What a piece on each cell would attack, by direction as in `REACH`: the enemy king, any piece but
// a pawn, and such a piece that is major or undefended.
enum { AT_KING, AT_OFFICER, AT_PREY };
constexpr unsigned ANSWERS_CHECK = 1u << 31;

struct MovesScratch {
    unsigned sights[3][CELLS], count;
    uint8_t targets[24];
};

struct Lister {
    const Board& board;
    MovesScratch& scratch;
    unsigned* list;
    bool in_check;
    // Without this, only captures, pawns' promotions, likely mates and answers to check are listed.
    bool with_quiets;
    unsigned pawn_files = 0, flights = 0;

    DEVICE void look() {
        int us = board.us, king = board.kings[us ^ 1], targets = 1;
        meet();
        EACH(index, (with_quiets ? 3 : 1) * CELLS) scratch.sights[index / CELLS][index % CELLS] = 0;
        EACH(square, SLOTS) {
            int cell = cell_of(min(square, SQUARES - 1)), piece = board.cells[cell];
            if (piece == us * WHITE + PAWN) pawn_files |= 1 << file_of(cell);
            bool is_officer = piece / WHITE != us && piece % WHITE > PAWN && cell != king;
            append(scratch.targets, targets, square < SQUARES && with_quiets && is_officer, cell);
        }
        EACH(way, RAYS) {
            int cell = king + DELTA[way], piece = board.cells[cell];
            flights |= ((!piece || piece / WHITE == us) && !board.attackers(us, cell)) << way;
        }
        pawn_files = warp_or(pawn_files), flights = warp_or(flights);
        once([&] {
            scratch.count = 0, scratch.targets[0] = king;
            unsigned checkers = board.attackers(us ^ 1, board.kings[us]);
            if (count_bits(checkers) != 1) return;
            int cell = board.kings[us], delta = DELTA[first_bit(checkers)];
            do scratch.sights[AT_KING][cell -= delta] = ANSWERS_CHECK;
            while (!board.cells[cell]);
        });
        EACH(ray, targets * DIRECTIONS) {
            int cell = scratch.targets[ray / DIRECTIONS], way = ray % DIRECTIONS, delta = DELTA[way];
            bool is_prey = cell != king && (is_major(board.cells[cell]) || !board.attackers(us ^ 1, cell));
            unsigned* sight = scratch.sights[cell == king ? AT_KING : AT_OFFICER];
            unsigned bits = 0x10001u << way;
            do {
                atomicOr(&sight[cell -= delta], bits);
                if (is_prey) atomicOr(&scratch.sights[AT_PREY][cell], bits);
                bits &= ~0xffffu;
            } while (way < RAYS && !board.cells[cell]);
        }
        meet();
    }

    // Until a move is scored, the bit of `CHECKS` says that a slider behind it follows it.
    DEVICE void add(unsigned move) { list[atomicAdd(&scratch.count, 1)] = move; }

    DEVICE void add_moves_to(int to) {
        int us = board.us, holder = board.cells[to], ahead = ranks_ahead(us, to);
        if (holder && holder / WHITE == us) return;
        unsigned sight = scratch.sights[AT_KING][to], ways = board.attackers(us, to);
        bool answers = !in_check || sight & ANSWERS_CHECK;
        bool is_near = sight & 0xfff && count_bits(board.attackers(us ^ 1, to)) <= 1 && ways;
        bool is_wanted = holder || with_quiets || in_check || is_near;
        if (!is_wanted) ways = (ahead <= 2 && board.cells[to - DELTA[us]] == us * WHITE + PAWN) << us;
        for (; ways; ways &= ways - 1) {
            int way = first_bit(ways), from = board.attacker(to, way);
            int kind = board.cells[from] % WHITE;
            if (kind == KING ? board.attackers(us ^ 1, to) : !answers) continue;
            unsigned move = to | from << 7;
            if (board.attackers(us, from) >> way & 1 &&
                REACH[board.cells[board.attacker(from, way)]] >> (16 + way) & 1)
                move |= CHECKS;
            bool promotes = kind < GOLD && min(ahead, ranks_ahead(us, from)) <= 2;
            if (promotes) add(move | PROMOTES);
            if (!promotes || kind == SILVER || ((kind == LANCE || kind == KNIGHT) && ahead >= 2))
                add(move);
        }
        if (holder || !answers || !is_wanted) return;
        for (int kind = PAWN; kind <= GOLD; kind++) {
            bool is_stuck = ahead < (kind == KNIGHT ? 2 : kind <= LANCE);
            bool is_doubled = kind == PAWN && pawn_files >> file_of(to) & 1;
            if (board.hands[7 * us + kind - 1] && !is_stuck && !is_doubled) add(to | kind << 7);
        }
    }

    DEVICE int generate() {
        look();
        EACH(square, SQUARES) add_moves_to(cell_of(square));
        meet();
        return scratch.count;
    }

    // What a move wins, looking no further than a capture, a recapture and the number of attackers.
    DEVICE int exchange(unsigned move, int supporters) const {
        int to = to_of(move), gain = SWING[board.cells[to] % WHITE], cheapest = 9999;
        int risk = SWING[board.mover(move) % WHITE];
        unsigned ways = board.attackers(board.us ^ 1, to);
        int takers = count_bits(ways);
        if (!takers) return gain;
        if (!supporters) return gain - risk;
        for (; ways; ways &= ways - 1) {
            int swing = SWING[board.cells[board.attacker(to, first_bit(ways))] % WHITE];
            cheapest = swing ? min(cheapest, swing) : cheapest;
        }
        return takers > supporters ? gain - risk : gain - max(risk - cheapest, 0);
    }

    DEVICE int offset(int landmark, int cell) const {
        if (landmark < FIRST_CELL || cell < FIRST_CELL) return 9 * 17;
        int ahead = ranks_ahead(board.us, landmark) - ranks_ahead(board.us, cell);
        return 17 * abs(file_of(cell) - file_of(landmark)) + 8 + ahead;
    }

    DEVICE int promise(const MoveOrder& order, unsigned move, bool checks, int last) const {
        int us = board.us, to = to_of(move), from = from_of(move), piece = board.arriver(move);
        int kind = piece % WHITE, own_king = board.kings[us];
        int prey = count_bits(REACH[piece] & scratch.sights[kind < SILVER ? AT_OFFICER : AT_PREY][to]);
        int tactics = (board.attackers(us ^ 1, to) != 0) |
                      (board.cells[to + DELTA[us]] == (us ^ 1) * WHITE + PAWN) << 1 |
                      (count_bits(board.attackers(us, to)) > !drops(move)) << 2 |
                      (!drops(move) && board.attackers(us ^ 1, from)) << 3 | checks << 4 |
                      (move & PROMOTES ? 1 << 5 : 0) | (prey > 0) << 6 | (prey > 1) << 7;
        auto& weights = order.weights[drops(move) ? WHITE + kind : kind];
        return weights[0][tactics] + weights[1][us ? 80 - square_of(to) : square_of(to)] +
               weights[2][offset(own_king, to)] + weights[3][offset(board.kings[us ^ 1], to)] +
               weights[4][offset(last, to)] + weights[5][offset(own_king, from)] +
               weights[6][offset(last, from)];
    }

    // A generated move's key. `learned` is its history score, and `last` where the last move arrived.
    DEVICE unsigned key_of(const MoveOrder& order, unsigned raw, int learned, int last) const {
        unsigned move = raw & MOVE_BITS;
        int us = board.us, to = to_of(move), piece = board.arriver(move), taken = board.cells[to];
        unsigned sight = scratch.sights[AT_KING][to];
        bool checks = REACH[piece] & sight, is_noisy = taken || (move & PROMOTES && piece % 8 == PAWN);
        int supporters = count_bits(board.attackers(us, to)) - !drops(move) + (raw >= CHECKS);
        int won = exchange(move, supporters), rank;
        if (is_noisy) {
            rank = (won >= 0 || in_check ? GOOD_CAPTURE : BAD_CAPTURE) + SWING[taken % WHITE] / 4 +
                   (move & PROMOTES ? 30 : 0) - VALUE[piece % WHITE] / 128;
        } else if (in_check) {
            rank = KILLER - 1000 + (learned - VALUE[piece % WHITE] + 4 * won) / 64;
        } else if (with_quiets) {
            int score = learned + 22 * promise(order, move, checks, last) + 4604 * checks;
            rank = QUIET + clamped(score / 64, -2000, 2000);
        } else {
            int covered = sight & 0xff ? COVERS.flights[piece][first_bit(sight)] : 0;
            if (!checks || won < 0 || flights & ~covered || piece % WHITE == PAWN) return 0;
            rank = TABLE_MOVE - 1;
        }
        unsigned grade = won > 0 ? 0 : min(1 + (249 - won) / 250, 7);
        return unsigned(rank) << 19 | grade << 16 | (checks ? CHECKS : 0) | move;
    }
};
