// The engine's network: `features.rs`, `pressure.rs` and `scorer.rs`, for a warp. One thing differs:
// a count in hand picks one row, which holds the sum of the engine's rows up to that count.
#pragma once

#include "board.cuh"

constexpr int PIECE_NUMBERS = 1710, OFFSETS = 13 * 17, CONTESTS = 9;
constexpr int RELATIVE = 6 * PIECE_NUMBERS, SURROUNDINGS = RELATIVE + 20 * OFFSETS;
constexpr int EXPOSURES = SURROUNDINGS + 75 * CONTESTS, MOBILITIES = EXPOSURES + 81 * CONTESTS;
constexpr int ROWS = MOBILITIES + 4 * 21;
// Two more rows follow those: one of zeros, and the biases.
constexpr int NO_ROW = ROWS, BIAS_ROW = ROWS + 1;
constexpr int ROWS_A_SLOT = 5, MOST_CHANGES = 256;
constexpr int PARTS = 32, HIDDEN = 16, LAST_HIDDEN = 32;

TABLE uint8_t KIND[16] = {0, 0, 1, 2, 3, 5, 7, 4, 9, 4, 4, 4, 4, 6, 8, 0};
TABLE uint8_t IN_HAND[2][7] = {{1, 39, 49, 59, 79, 85, 69}, {20, 44, 54, 64, 82, 88, 74}};

// Four pairs of columns. A word is the first of a pair plus 65,536 times the second, so that one
// addition serves both.
struct alignas(16) Part {
    unsigned pairs[4];
};

// Each word of the layers has four weights.
struct Network {
    Part table[ROWS + 2][PARTS];
    int first[HIDDEN][2][PARTS], second[HIDDEN / 4][LAST_HIDDEN];
    int first_biases[HIDDEN], second_biases[LAST_HIDDEN], output[LAST_HIDDEN], output_bias;
};

struct View {
    int side, king_file, king_rank, first_row;
    bool mirrored;

    DEVICE View(const Board& board, int viewer) : side(viewer) {
        int file = side ? 8 - file_of(board.kings[side]) : file_of(board.kings[side]);
        mirrored = file >= 5;
        king_file = mirrored ? 8 - file : file;
        king_rank = ranks_ahead(side, board.kings[side]);
        int at_home = clamped(king_file - 1, 0, 2);
        int bucket = king_rank < 5 ? 5 : king_rank < 7 ? 3 + king_file / 3 : at_home;
        first_row = bucket * PIECE_NUMBERS;
    }

    // The rows of a slot in a state that `describe` gave.
    DEVICE void pick(unsigned slot, unsigned state, int (&rows)[ROWS_A_SLOT]) const {
        for (int& row : rows) row = NO_ROW;
        if (!state) return;
        if (slot >= SQUARES) {
            unsigned index = slot - SQUARES;
            rows[0] = first_row + IN_HAND[index / 7 ^ side][index % 7] + state - 1;
            return;
        }
        unsigned square = side ? 80 - slot : slot;
        int file = mirrored ? 8 - square / 9 : square / 9, rank = square % 9;
        int piece = state & 31, kind = KIND[piece % WHITE], theirs = piece / WHITE ^ side;
        int contest = 3 * (state >> (7 - 2 * side) & 3) + (state >> (5 + 2 * side) & 3);
        int files = file - king_file, ranks = rank - king_rank, holder = piece ? 1 + theirs : 0;
        if (contest && abs(files) <= 2 && abs(ranks) <= 2)
            rows[2] = SURROUNDINGS + ((files * 5 + ranks + 12) * 3 + holder) * CONTESTS + contest;
        if (!piece) return;
        rows[0] = first_row + 90 + 162 * kind + 81 * theirs + file * 9 + rank;
        rows[1] = RELATIVE + (2 * kind + theirs) * OFFSETS + (files + 4) * 17 + ranks + 8;
        if (theirs || kind == 9) return;
        if (contest != 1 && contest != 2)
            rows[3] = EXPOSURES + (kind * 9 + rank) * CONTESTS + contest;
        if (kind >= 5) rows[4] = MOBILITIES + 21 * (kind - 5) + (state >> 9);
    }
};

// Each slot of a surveyed board: a count in hand; or the piece, each side's attackers up to two,
// and a major piece's safe squares.
DEVICE void describe(const Board& board, unsigned (&states)[SLOTS]) {
    EACH(slot, SLOTS) {
        states[slot] = board.slot(slot);
        for (int side = 0; side < 2 && slot < SQUARES; side++)
            states[slot] |= min(count_bits(board.attackers(side, cell_of(slot))), 2)
                            << (5 + 2 * side);
    }
    meet();
    EACH(ray, 4 * board.slider_count) {
        int from = board.sliders[ray / 4], piece = board.cells[from], side = piece / WHITE;
        if (!is_major(piece)) continue;
        auto is_safe = [&](int cell) {
            int holder = board.cells[cell];
            return (!holder || holder / WHITE == (side ^ 1)) && !board.attackers(side ^ 1, cell);
        };
        int direction = ray % 4 + (piece % 8 == BISHOP ? 4 : 0), delta = DELTA[direction];
        int safe = piece & PROMOTED && is_safe(from + DELTA[direction ^ 4]), cell = from;
        do safe += is_safe(cell += delta);
        while (!board.cells[cell]);
        atomicAdd(&states[square_of(from)], safe << 9);
    }
    meet();
}

struct ScorerScratch {
    unsigned states[SLOTS], changes[MOST_CHANGES];
    uint8_t changed[SLOTS];
};

// The sums for the position last scored, from which those of the next are reached.
struct Scorer {
    Part sums[2][PARTS];
    uint16_t seen[SLOTS];
    uint8_t seen_kings[2];

    DEVICE void forget() {
        EACH(slot, SLOTS) seen[slot] = 0;
        EACH(side, 2) seen_kings[side] = 0;
        meet();
    }

    DEVICE int score(const Network& network, const Board& board, ScorerScratch& scratch) {
        describe(board, scratch.states);
        int changed = 0;
        EACH(slot, SLOTS)
            append(scratch.changed, changed, scratch.states[slot] != seen[slot], slot);
#pragma unroll 1
        for (int side = 0; side < 2; side++) update(network, board, side, changed, scratch);
        meet();
        EACH(slot, SLOTS) seen[slot] = scratch.states[slot];
        EACH(side, 2) seen_kings[side] = board.kings[side];
        return propagate(network, board.us);
    }

    DEVICE void update(const Network& network, const Board& board, int side, int changed,
                       ScorerScratch& scratch) {
        meet();
        View view(board, side);
        bool afresh = seen_kings[side] != board.kings[side];
        int count = afresh ? SLOTS : changed, length = 0;
        for (int base = 0; base < count; base += LANES) {
            int index = base + lane(), old_rows[ROWS_A_SLOT], new_rows[ROWS_A_SLOT];
            int slot = afresh ? index : index < count ? scratch.changed[index] : SLOTS - 1;
            view.pick(slot, afresh ? 0 : seen[slot], old_rows);
            view.pick(slot, scratch.states[slot], new_rows);
            for (int at = 0; at < ROWS_A_SLOT; at++)
                append(scratch.changes, length, old_rows[at] != new_rows[at],
                       old_rows[at] << 16 | new_rows[at]);
        }
        meet();
        EACH(part, PARTS) {
            Part sum = afresh ? network.table[BIAS_ROW][part] : sums[side][part];
            const Part* column = &network.table[0][part];
#pragma unroll 4
            for (int index = 0; index < length; index++) {
                unsigned change = scratch.changes[index];
                Part added = column[(change & 0xffff) * PARTS], removed = {};
                if (change >> 16 != NO_ROW) removed = column[(change >> 16) * PARTS];
                for (int at = 0; at < 4; at++) sum.pairs[at] += added.pairs[at] - removed.pairs[at];
            }
            sums[side][part] = sum;
        }
    }

    DEVICE static int activated(Part sum) {
        int bytes = 0;
        for (int at = 0; at < 4; at++) {
            int first = int16_t(sum.pairs[at]), second = int(sum.pairs[at] - first) >> 16;
            bytes |= (clamped(first, 0, 508) * clamped(second, 0, 512) + 1024) >> 11 << 8 * at;
        }
        return bytes;
    }

    DEVICE int propagate(const Network& network, int us) const {
        int shares[HIDDEN] = {}, hidden[HIDDEN / 4] = {}, output = 0;
        EACH(part, PARTS) {
            int ours = activated(sums[us][part]), theirs = activated(sums[us ^ 1][part]);
            for (int unit = 0; unit < HIDDEN; unit++)
                shares[unit] = dot4(ours, network.first[unit][0][part],
                                    dot4(theirs, network.first[unit][1][part], shares[unit]));
        }
        for (int unit = 0; unit < HIDDEN; unit++) {
            int sum = warp_sum(shares[unit]) + network.first_biases[unit];
            hidden[unit / 4] |= clamped(sum >> 6, 0, 127) << 8 * (unit % 4);
        }
        EACH(unit, LAST_HIDDEN) {
            int sum = network.second_biases[unit];
            for (int word = 0; word < HIDDEN / 4; word++)
                sum = dot4(hidden[word], network.second[word][unit], sum);
            output += clamped(sum >> 6, 0, 127) * network.output[unit];
        }
        int direct = int16_t(sums[us][0].pairs[0]) - int16_t(sums[us ^ 1][0].pairs[0]);
        return (warp_sum(output) + network.output_bias) / 16 + direct / 2;
    }
};
