// Self-play by thousands of warps at once, and the rows of positions for the trainer.
// `selfplay.py` calls the functions at the end.

#include "search.cuh"

constexpr int LONGEST_GAME = 256, MOST_ROWS = 144;
// A game is over once both sides have seen this lead for four moves running, unless a king has
// entered, or it is one of the games that are played out.
constexpr int DECISIVE_LEAD = 3000, PLAYED_OUT_ODDS = 8;
// A search meets many positions that no sensible game would. Stray moves show the network some:
// up to this many at the start, and then one in `STRAY_ODDS`.
constexpr int OPENING_STRAYS = 4, STRAY_ODDS = 32;
// Half of them are such as a person might play, and half are nearly any move.
constexpr int HUMAN_NOISE = 110, WILD_NOISE = 500;
constexpr float NO_RESULT = -1;

// For the mover: the win rates of this search and the following ones, as TD(λ); and the result, if
// no stray move came before it.
struct Target {
    float win_rate, result;
};

struct Ply {
    Position position;
    int value;
    bool is_quiet, strays;
};

struct Table {
    Memory memory;
    Ply plies[LONGEST_GAME];
};

struct Totals {
    unsigned samples, plies, games;
};

struct Job {
    const Network* network;
    const MoveOrder* order;
    const Position* starts;
    Table* tables;
    // Rings, in which `totals->samples` is the next place.
    Position* positions;
    Target* targets;
    Totals* totals;
    int warps, start_count, capacity;
    // For one move, and for all of one warp's.
    int nodes, budget;
    unsigned seed;
    float lookahead;
};

// `result` is for the mover of the last ply.
DEVICE void keep(const Job& job, const Ply* plies, int count, float result) {
    int quiet = 0, place = 0;
    EACH(index, count) quiet += plies[index].is_quiet;
    quiet = warp_sum(quiet);
    once([&] {
        place = atomicAdd(&job.totals->samples, quiet) % job.capacity;
        atomicAdd(&job.totals->plies, count), atomicAdd(&job.totals->games, 1);
    });
    place = warp_sum(place);
    float ahead = 0;
    for (int index = count - 1; index >= 0; index--) {
        const Ply& ply = plies[index];
        float own = 1 / (1 + expf(-ply.value / 600.0f));
        ahead = ply.strays || index == count - 1 ? own : own + job.lookahead * (1 - ahead - own);
        if (ply.strays) result = NO_RESULT;
        if (ply.is_quiet) {
            EACH(slot, SLOTS) job.positions[place].slots[slot] = ply.position.slots[slot];
            if (lane() == 0) job.targets[place] = {ahead, result};
            place = (place + 1) % job.capacity;
        }
        if (result != NO_RESULT) result = 1 - result;
    }
}

DEVICE void play_games(const Job& job, int warp, Workspace& work) {
    Board& board = work.board;
    Ply* plies = job.tables[warp].plies;
    Search search = {work, job.tables[warp].memory, *job.network, *job.order, 0, 0, 0, 0, 0, 0};
    unsigned state = mix(mix(job.seed) + warp);
    auto random = [&](unsigned bound) { return mix(state += 0x9e3779b9u) % bound; };
    work.scorer.forget();
    for (int budget = job.budget; budget > 0;) {
        board.load(job.starts[random(job.start_count)]);
        search.ply = search.last = 0;
        int strays = random(OPENING_STRAYS + 1), count = 0, streak = 0, last_value = 0;
        bool is_played_out = !random(PLAYED_OUT_ODDS);
        float result = NO_RESULT;
        while (budget > 0 && count < LONGEST_GAME) {
            search.noise = !strays ? 0 : random(2) ? HUMAN_NOISE : WILD_NOISE;
            search.seed = state;
            Finding found = search.deepen(job.nodes);
            budget -= search.nodes;
            if (strays) {
                if (strays--, !found.key) break;
            } else {
                if (found.value == ILLEGAL) break;
                bool is_mate = abs(found.value) > MOST_EVALUATION, is_drawn = search.repeats();
                bool entered = min(ranks_ahead(0, board.kings[0]), ranks_ahead(1, board.kings[1])) <= 3;
                bool agrees = abs(found.value) >= DECISIVE_LEAD && (found.value > 0) != (last_value > 0);
                streak = agrees ? streak + 1 : 0, last_value = found.value;
                bool ends = is_mate || is_drawn || !found.key || (streak >= 4 && !entered && !is_played_out);
                strays = !ends && !random(STRAY_ODDS);
                Ply& ply = plies[count++];
                board.save(ply.position);
                once([&] {
                    ply.value = is_drawn ? 0 : found.value, ply.strays = strays;
                    ply.is_quiet = found.key && !found.in_check && !is_drawn && loss_in(found.key) >= 0;
                });
                if (ends) {
                    result = is_drawn ? 0.5f : found.value > 0;
                    break;
                }
                if (strays) continue;
            }
            once([&] { board.play(found.key); });
            search.ply++, search.last = to_of(found.key);
        }
        keep(job, plies, count, result);
    }
}

// The mover's rows and then the opponent's, each padded with rows past the last.
DEVICE void list_rows(const Position& position, int64_t* out, Workspace& work) {
    work.board.load(position);
    work.board.survey();
    describe(work.board, work.scoring.states);
    for (int half = 0; half < 2; half++, out += MOST_ROWS) {
        View view(work.board, work.board.us ^ half);
        int length = 0, rows[ROWS_A_SLOT];
        EACH(slot, SLOTS) {
            view.pick(slot, work.scoring.states[slot], rows);
            for (int row : rows) append(work.scoring.changes, length, row != NO_ROW, row);
        }
        meet();
        EACH(index, MOST_ROWS) out[index] = index < length ? work.scoring.changes[index] : ROWS + index % 64;
        meet();
    }
}

DEVICE int static_score(const Network& network, const Position& position, Workspace& work) {
    work.scorer.forget();
    work.board.load(position);
    work.board.survey();
    return work.scorer.score(network, work.board, work.scoring);
}

#ifdef __CUDACC__
#ifndef BLOCKS_A_PROCESSOR
#define BLOCKS_A_PROCESSOR 8
#endif
constexpr int WARPS_A_BLOCK = 4, THREADS = WARPS_A_BLOCK * LANES;

template <typename Task>
__global__ __launch_bounds__(THREADS, BLOCKS_A_PROCESSOR) void on_each_warp(int count, Task task) {
    __shared__ Workspace workspaces[WARPS_A_BLOCK];
    // The shuffle tells the compiler that all the lanes have the same number.
    int place = __shfl_sync(ALL_LANES, threadIdx.x / LANES, 0);
    int warp = blockIdx.x * WARPS_A_BLOCK + place;
    if (warp < count) task(warp, workspaces[place]);
}

template <typename Task>
int launch(int count, Task task) {
    on_each_warp<<<(count + WARPS_A_BLOCK - 1) / WARPS_A_BLOCK, THREADS>>>(count, task);
    return cudaGetLastError();
}
#define TASK [=] __device__(int index, Workspace& work)

extern "C" int warps() {
    int processors = 0;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    return processors * BLOCKS_A_PROCESSOR * WARPS_A_BLOCK;
}
#else
template <typename Task>
int launch(int count, Task task) {
    Workspace work = {};
    for (int index = 0; index < count; index++) task(index, work);
    return 0;
}
#define TASK [=](int index, Workspace& work)

extern "C" int warps() { return 1; }
#endif

extern "C" int table_bytes() { return sizeof(Table); }

// These return CUDA's error code.
extern "C" int play(Job job) {
    return launch(job.warps, TASK { play_games(job, index, work); });
}

extern "C" int rows(const Position* positions, int64_t* out, int count) {
    return launch(count, TASK { list_rows(positions[index], out + 2 * MOST_ROWS * index, work); });
}

extern "C" int scores(const Network* network, const Position* positions, int* out, int count) {
    return launch(count, TASK { out[index] = static_score(*network, positions[index], work); });
}
