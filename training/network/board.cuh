// A board with walls around it, and who attacks each square. Pieces are numbered as in the engine.
#pragma once

#include "warp.cuh"

enum { PAWN = 1, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD, KING };
constexpr int PROMOTED = 8, WHITE = 16, WALL = 32;
constexpr int SQUARES = 81, CELLS = 128, FIRST_CELL = 12;

// The engine's snapshot: the squares, and both hands. Its spare byte holds the side to move.
constexpr int SLOTS = 96;
struct alignas(16) Position {
    uint8_t slots[SLOTS];
};

// Eight directions, and four jumps of a knight. Flipping the lowest bit gives the opposite one.
#define DELTAS {-1, 1, -10, 10, -11, 11, 9, -9, -12, 12, 8, -8}
constexpr int RAYS = 8, DIRECTIONS = 12;
TABLE int8_t DELTA[DIRECTIONS] = DELTAS;

// By piece: the directions in which it steps, and from bit 16 those in which it slides.
#define REACHES {                                                                                \
    0, 0x01, 0x010000, 0x500, 0xf1, 0xf00000, 0x0f0000, 0x5f, 0xff, 0x5f, 0x5f, 0x5f, 0x5f,      \
    0xf0000f, 0x0f00f0, 0,                                                                       \
    0, 0x02, 0x020000, 0xa00, 0xf2, 0xf00000, 0x0f0000, 0xaf, 0xff, 0xaf, 0xaf, 0xaf, 0xaf,      \
    0xf0000f, 0x0f00f0, 0}
TABLE unsigned REACH[32] = REACHES;

// By piece type: its value, and what taking it swings.
TABLE int16_t VALUE[16] = {0, 90, 315, 405, 495, 855, 990, 540, 0, 540, 540, 540, 540, 945, 1395};
TABLE int16_t SWING[16] = {0,   180, 630, 810,  990,  1710, 1980, 1080,
                           0,   630, 855, 945, 1035, 1800, 2385};

DEVICE int cell_of(unsigned square) { return FIRST_CELL + square + square / 9; }
DEVICE int file_of(unsigned cell) { return (cell - FIRST_CELL) / 10; }
DEVICE int rank_of(unsigned cell) { return (cell - FIRST_CELL) % 10; }
DEVICE int square_of(int cell) { return cell - FIRST_CELL - file_of(cell); }
// The ranks between a cell and the far edge, for `side`.
DEVICE int ranks_ahead(int side, int cell) { return side ? 8 - rank_of(cell) : rank_of(cell); }
DEVICE bool is_major(int piece) { return piece % 8 == BISHOP || piece % 8 == ROOK; }

// A move has its destination, its origin or the piece type dropped, and whether it promotes.
constexpr unsigned PROMOTES = 1 << 14, MOVE_BITS = (1 << 15) - 1;
DEVICE int to_of(unsigned move) { return move & 127; }
DEVICE int from_of(unsigned move) { return move >> 7 & 127; }
DEVICE bool drops(unsigned move) { return from_of(move) < FIRST_CELL; }

struct Board {
    // The directions from which each cell is attacked: by Black, and from bit 16 by White.
    unsigned attacks[CELLS];
    // The directions in which each cell's piece steps, in the same bits.
    unsigned steps[CELLS];
    uint8_t cells[CELLS];
    uint8_t hands[16];
    uint8_t sliders[8];
    uint8_t kings[2];
    uint8_t slider_count;
    uint8_t us;
    unsigned key;

    DEVICE static unsigned key_of(int piece, int cell) { return mix(piece * CELLS + cell); }
    DEVICE static int hand_slot(int piece) { return piece / WHITE * 7 + piece % 8 - 1; }
    DEVICE unsigned attackers(int side, int cell) const {
        return attacks[cell] >> 16 * side & 0xfff;
    }
    DEVICE bool is_checked(int side) const { return attackers(side ^ 1, kings[side]); }

    // Where the piece stands that attacks a cell along a direction.
    DEVICE int attacker(int cell, int direction) const {
        int delta = DELTA[direction];
        do cell -= delta;
        while (!cells[cell]);
        return cell;
    }

    DEVICE int mover(unsigned move) const {
        return drops(move) ? us * WHITE + from_of(move) : cells[from_of(move)];
    }
    DEVICE int arriver(unsigned move) const {
        return mover(move) + (move & PROMOTES ? PROMOTED : 0);
    }

    DEVICE int slot(int index) const {
        return index < SQUARES ? cells[cell_of(index)] : hands[index - SQUARES];
    }

    DEVICE void save(Position& position) const {
        EACH(index, SLOTS) position.slots[index] = index == SLOTS - 1 ? us : slot(index);
    }

    DEVICE void load(const Position& position) {
        meet();
        EACH(cell, CELLS) cells[cell] = WALL, steps[cell] = attacks[cell] = 0;
        EACH(index, 16) hands[index] = index < 14 ? position.slots[SQUARES + index] : 0;
        meet();
        EACH(square, SQUARES) put(position.slots[square], cell_of(square));
        // Only its changes matter, so any key will do that other positions are unlikely to have.
        int sum = 0;
        EACH(index, SLOTS) sum += key_of(position.slots[index], index) >> 8;
        sum = warp_sum(sum);
        once([&] { us = position.slots[SLOTS - 1], key = mix(sum); });
    }

    DEVICE void put(int piece, int cell) {
        cells[cell] = piece;
        steps[cell] = (REACH[piece] & 0xfff) << (piece & WHITE);
        if (piece % WHITE == KING) kings[piece / WHITE] = cell;
    }

    // This and `undo` are for one lane.
    DEVICE void play(unsigned move) {
        int to = to_of(move), from = from_of(move), piece = mover(move), taken = cells[to];
        int after = arriver(move), captive = (taken ^ WHITE) & (WHITE | 7);
        unsigned change = key_of(after, to) - key_of(piece, drops(move) ? 0 : from);
        if (drops(move)) hands[hand_slot(piece)]--;
        else put(0, from);
        if (taken) hands[hand_slot(captive)]++, change += key_of(captive, 0) - key_of(taken, to);
        put(after, to);
        key += change + (us ? -0x9e3779b9u : 0x9e3779b9u);
        us ^= 1;
    }

    DEVICE void undo(unsigned move, int taken, unsigned old_key) {
        int to = to_of(move), piece = cells[to] - (move & PROMOTES ? PROMOTED : 0);
        put(taken, to);
        if (drops(move)) hands[hand_slot(piece)]++;
        else put(piece, from_of(move));
        if (taken) hands[hand_slot(taken ^ WHITE)]--;
        key = old_key;
        us ^= 1;
    }

    // Works out `attacks` and `sliders` afresh.
    DEVICE void survey() {
        constexpr int deltas[] = DELTAS;
        int found = 0;
        meet();
        EACH(square, SLOTS) {
            int cell = cell_of(min(square, SQUARES - 1)), piece = cells[cell];
            unsigned seen = 0;
            for (int direction = 0; direction < DIRECTIONS; direction++)
                seen |= steps[cell - deltas[direction]] & 0x10001u << direction;
            if (square < SQUARES) attacks[cell] = seen;
            bool slides = is_major(piece) || piece % WHITE == LANCE;
            append(sliders, found, square < SQUARES && slides, cell);
        }
        once([&] { slider_count = found; });
        EACH(ray, 4 * found) {
            int cell = sliders[ray / 4], piece = cells[cell];
            int direction = ray % 4 + (piece % 8 == BISHOP ? 4 : 0), delta = DELTA[direction];
            if (!(REACH[piece] >> (16 + direction) & 1)) continue;
            do atomicOr(&attacks[cell += delta], 1u << (direction + (piece & WHITE)));
            while (!cells[cell]);
        }
        meet();
    }

    // By the 27-point rule, for a mover who is not in check.
    DEVICE bool can_declare_win() const {
        if (ranks_ahead(us, kings[us]) > 2) return false;
        int pieces = 0, points = 0;
        EACH(square, SQUARES) {
            int cell = cell_of(square), piece = cells[cell];
            if (piece && piece / WHITE == us && cell != kings[us] && ranks_ahead(us, cell) <= 2)
                pieces++, points += is_major(piece) ? 5 : 1;
        }
        EACH(kind, 7) points += hands[7 * us + kind] * (is_major(kind + 1) ? 5 : 1);
        return warp_sum(pieces) >= 10 && warp_sum(points) >= 28 - us;
    }
};
