// The engine's search, cut down to what matters in a few hundred nodes. The margins are those of
// `tuning.rs`. It keeps its own stack, as recursion would have every lane save the same registers.
#pragma once

#include "moves.cuh"
#include "network.cuh"

constexpr int MOST_HEIGHT = 24, ENTRIES = 2048, PATH = 64, LONGEST_CYCLE = 16;
constexpr int MOST_EVALUATION = 26000, MATE = 30000, UNKNOWN = 32000;
// What a node is worth to its mover, if the move that led there broke a rule.
constexpr int ILLEGAL = 31000;
constexpr int PLY = 1024;

enum { UPPER = 1, LOWER = 2 };
struct alignas(16) Entry {
    unsigned key;
    uint16_t move;
    uint8_t depth, bound;
    int value, evaluation;
};

// What a warp keeps in the device's main memory.
struct Memory {
    Entry table[ENTRIES];
    unsigned lists[MOST_HEIGHT][MOST_MOVES];
    int16_t history[32][CELLS];
};

struct alignas(16) Frame {
    int alpha, beta, depth, best, evaluation;
    // The keys of the move being searched, and of the best.
    unsigned current, best_key;
    int length, tried, top_rank;
    // The depth that the current move deserves, and the piece that it took.
    int8_t full_depth, taken;
    bool is_pv, in_check, improving, only_forcing;
};

// What a warp keeps in shared memory.
struct Workspace {
    Board board;
    Scorer scorer;
    Frame frames[MOST_HEIGHT];
    // The keys of the positions of the game and the line, by ply.
    unsigned path[PATH];
    uint16_t killers[MOST_HEIGHT + 1];
    union {
        ScorerScratch scoring;
        MovesScratch listing;
    };
};

struct Finding {
    int value;
    unsigned key;
    bool in_check;
};

struct Search {
    Workspace& work;
    Memory& memory;
    const Network& network;
    const MoveOrder& order;
    // The root's ply in the game, and where the move before it arrived.
    int ply, last;
    int nodes, most_nodes;
    // With noise, the root's moves are shuffled by that much, and the first legal one is the answer.
    int noise;
    unsigned seed;
    int height = 0, root_depth = 0;
    Frame node = {};

    DEVICE bool repeats() const {
        bool found = false;
        EACH(cycle, min(ply + height, LONGEST_CYCLE) / 2)
            found |= work.path[(ply + height - 2 - 2 * cycle) % PATH] == work.board.key;
        return warp_vote(found);
    }

    DEVICE int last_arrival() const { return height ? to_of(work.frames[height - 1].current) : last; }

    DEVICE void store(int value, int depth, int bound) {
        Entry entry = {work.board.key, uint16_t(node.best_key & MOVE_BITS),
                       uint8_t(max(depth, 0)), uint8_t(bound), value, node.evaluation};
        once([&] { memory.table[entry.key % ENTRIES] = entry; });
    }

    // The node's value if no move need be tried, and otherwise `UNKNOWN`, with its moves listed.
    DEVICE int open() {
        Board& board = work.board;
        Entry entry = memory.table[board.key % ENTRIES];
        if (entry.key != board.key) entry = {0, 0, 0, 0, 0, UNKNOWN};
        auto bounds = [&](int value) { return entry.bound & (entry.value >= value ? LOWER : UPPER); };
        bool is_repeated = height && repeats();
        nodes++;
        if (!node.is_pv && !is_repeated && entry.depth >= node.depth && bounds(node.beta))
            return entry.value;
        board.survey();
        if (board.is_checked(board.us ^ 1)) return ILLEGAL;
        node.in_check = board.is_checked(board.us);
        if (is_repeated) return node.in_check ? MATE - MOST_HEIGHT : 0;
        if (height == MOST_HEIGHT - 1) return 0;
        if (!node.in_check && board.can_declare_win()) return MATE - height;

        node.best = height - MATE, node.best_key = 0, node.evaluation = entry.evaluation;
        node.improving = node.only_forcing = false;
        if (!node.in_check) {
            if (node.evaluation == UNKNOWN)
                node.evaluation = clamped(work.scorer.score(network, board, work.scoring),
                                          -MOST_EVALUATION, MOST_EVALUATION);
            int estimate = bounds(node.evaluation) ? entry.value : node.evaluation;
            int before = height >= 2 ? work.frames[height - 2].evaluation : UNKNOWN;
            node.improving = before == UNKNOWN || node.evaluation > before;
            int margin = node.depth > 0 ? 112 * node.depth - 82 * node.improving + 90 : 0;
            if (estimate - margin >= node.beta && (node.depth <= 0 || !node.is_pv)) {
                if (!entry.key) store(estimate, 0, LOWER);
                return margin ? node.beta + (estimate - node.beta) / 3 : estimate;
            }
            if (node.depth <= 0) node.best = estimate, node.alpha = max(node.alpha, estimate);
            node.only_forcing = node.depth > 0 && node.evaluation + futility(node.depth - 1) <= node.alpha;
            if (node.only_forcing) node.best = node.evaluation;
        }
        list_moves(entry.move);
        return UNKNOWN;
    }

    DEVICE static int futility(int depth) { return 188 + 138 * depth; }

    DEVICE void list_moves(unsigned table_move) {
        unsigned* list = memory.lists[height];
        Lister lister = {work.board, work.listing, list, node.in_check, node.depth > 0 && !node.in_check};
        node.length = lister.generate();
        unsigned top = 0;
        EACH(index, node.length) {
            unsigned move = list[index] & MOVE_BITS;
            int learned = 2 * memory.history[work.board.arriver(move)][to_of(move)];
            unsigned key = lister.key_of(order, list[index], learned, last_arrival());
            int rank = rank_in(key);
            if (is_ordinary(key)) top = max(top, unsigned(rank));
            if (noise && !height) rank = shuffled(key);
            else if (key && move == table_move) rank = TABLE_MOVE;
            else if (is_ordinary(key) && move == work.killers[height]) rank = KILLER;
            list[index] = unsigned(rank) << 19 | (key & 0x7ffff);
        }
        node.top_rank = warp_max(top), node.current = ~0u, node.tried = 0;
        once([&] { work.path[(ply + height) % PATH] = work.board.key, work.killers[height + 1] = 0; });
    }

    // The largest of log odds with Gumbel noise added is a draw from their softmax.
    DEVICE int shuffled(unsigned key) const {
        float uniform = ((mix(seed + (key & MOVE_BITS)) >> 9) + 0.5f) / (1 << 23);
        int rank = is_ordinary(key) ? rank_in(key) : QUIET + 150 - loss_in(key) / 2;
        return clamped(rank - int(noise * logf(-logf(uniform))), 1, TABLE_MOVE);
    }

    DEVICE bool pick() {
        unsigned best = 0;
        EACH(index, node.length) {
            unsigned key = memory.lists[height][index];
            bool is_skipped = node.only_forcing && is_ordinary(key) && !(key & CHECKS);
            if (key < node.current && !is_skipped) best = max(best, key);
        }
        node.current = warp_max(best);
        return node.current;
    }

    // The depth to which the picked move is first searched, or `UNKNOWN` if it is pruned.
    DEVICE int weigh() {
        const Board& board = work.board;
        unsigned key = node.current;
        int depth = node.depth, taken = board.cells[to_of(key)] % WHITE, loss = loss_in(key);
        int gain = SWING[taken] + VALUE[board.arriver(key) % WHITE] - VALUE[board.mover(key) % WHITE];
        bool checks = key & CHECKS, may_prune = node.best > -MOST_EVALUATION;
        node.tried++, node.taken = board.cells[to_of(key)], node.full_depth = depth - 1;
        if (depth <= 0) {
            if (!may_prune) return depth - 1;
            if (loss > 0 || (node.in_check && !taken)) return UNKNOWN;
            if (node.in_check || to_of(key) == last_arrival()) return depth - 1;
            if (depth <= -5 || (!checks && node.tried > 2)) return UNKNOWN;
            if (checks || node.evaluation + gain + 128 > node.alpha) return depth - 1;
            node.best = max(node.best, node.evaluation + gain + 128);
            return UNKNOWN;
        }
        bool is_forcing = checks || taken;
        int reduction = 2000 + int(461 * logf(depth) * logf(node.tried)) + 1309 * !node.improving -
                        2600 * node.is_pv - 625 * is_forcing +
                        (is_ordinary(key) ? (node.top_rank - rank_in(key)) * 21 / 8 : 0);
        int reduced = max(depth - 1 - max(reduction, 0) / PLY, 0);
        if (may_prune) {
            int enough = (10 + depth * depth / 2) / (node.improving ? 1 : 2) + 1;
            node.only_forcing |= node.tried >= enough;
            if (!node.in_check && !checks && node.evaluation + gain + futility(reduced) <= node.alpha)
                return UNKNOWN;
            if (loss > (is_forcing ? 338 * depth : 40 * reduced * reduced)) return UNKNOWN;
        }
        node.full_depth += checks && !node.in_check && loss <= 0 && height < 2 * root_depth;
        return node.tried > 1 && node.full_depth > 1 ? clamped(node.full_depth - reduction / PLY, 1, node.full_depth)
                                                     : node.full_depth;
    }

    DEVICE void learn() {
        int bonus = min(408 * node.depth - 60, 2348);
        if (node.depth <= 0 || work.board.cells[to_of(node.best_key)]) return;
        EACH(index, node.length) {
            unsigned key = memory.lists[height][index];
            if (key < node.best_key || work.board.cells[to_of(key)]) continue;
            int16_t& score = memory.history[work.board.arriver(key)][to_of(key)];
            score += (key == node.best_key ? bonus : -bonus) - score * bonus / 16384;
        }
        once([&] { work.killers[height] = node.best_key & MOVE_BITS; });
    }

    // The value of a node whose moves are done.
    DEVICE int close() {
        if (node.best == height - MATE && node.in_check && height &&
            from_of(work.frames[height - 1].current) == PAWN)
            return ILLEGAL;
        if (noise && !height) return node.best;
        if (node.best_key) learn();
        bool is_exact = node.best_key && node.depth > 0;
        store(node.best, node.depth, node.best >= node.beta ? LOWER : is_exact ? LOWER | UPPER : UPPER);
        return node.best;
    }

    DEVICE void descend(int depth, bool is_pv) {
        int alpha = is_pv ? -node.beta : -node.alpha - 1;
        node.beta = -node.alpha, node.alpha = alpha, node.depth = depth, node.is_pv = is_pv;
        height++;
    }

    // Takes a child's value. Returns whether the child must be searched again, which it has begun.
    DEVICE bool ascend(int value) {
        bool was_pv = node.is_pv;
        int searched = node.depth;
        node = work.frames[--height];
        bool is_shallow = searched < node.full_depth;
        bool is_better = value > node.alpha && value != -ILLEGAL && nodes < most_nodes;
        if (is_better && (is_shallow || (node.is_pv && !was_pv))) {
            descend(node.full_depth, !is_shallow);
            return true;
        }
        once([&] { work.board.undo(node.current, node.taken, work.path[(ply + height) % PATH]); });
        node.tried -= value == -ILLEGAL;
        node.best = max(node.best, value);
        if (is_better) node.alpha = value, node.best_key = node.current;
        return false;
    }

    // One depth, from the root. What it finds is void if the nodes have run out.
    DEVICE Finding to_depth(int depth) {
        node.alpha = -UNKNOWN, node.beta = UNKNOWN, node.is_pv = true, node.best_key = 0;
        node.depth = root_depth = depth;
        for (;;) {
            int value = open();
            for (;;) {
                if (value != UNKNOWN) {
                    if (!height) return {value, node.best_key, node.in_check};
                    if (ascend(-value)) break;
                }
                int first_depth = UNKNOWN;
                bool is_done = node.alpha >= node.beta || nodes >= most_nodes || (noise && !height && node.best_key);
                while (!is_done && first_depth == UNKNOWN && pick()) first_depth = weigh();
                if (first_depth == UNKNOWN) {
                    value = nodes >= most_nodes ? 0 : close();
                    continue;
                }
                once([&] { work.frames[height] = node, work.board.play(node.current); });
                descend(first_depth, node.is_pv && (node.tried == 1 || node.depth <= 0));
                break;
            }
        }
    }

    // Deepens until `wanted` nodes are spent. A depth that takes four times as many is given up, and
    // if the first takes far more, so is the position.
    DEVICE Finding deepen(int wanted) {
        Finding found = {ILLEGAL, 0, false};
        nodes = 0, most_nodes = 4 * wanted + 2000;
        for (int depth = noise ? 1 : 2; depth < MOST_HEIGHT / 2; depth++) {
            Finding deeper = to_depth(depth);
            if (nodes >= most_nodes) break;
            found = deeper, most_nodes = 4 * wanted;
            if (noise || nodes >= wanted || abs(found.value) > MOST_EVALUATION) break;
        }
        return found;
    }
};
