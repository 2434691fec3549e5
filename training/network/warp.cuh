// One warp plays one game. Its lanes take the same branches of the search, and share out the
// squares, the moves and the network's columns. A C++ compiler builds a warp of one lane.
#pragma once

#include <cmath>
#include <cstdint>

#ifdef __CUDACC__
#define DEVICE __device__ __forceinline__
#define TABLE static __device__ const
constexpr int LANES = 32;
constexpr unsigned ALL_LANES = ~0u;

DEVICE int lane() { return threadIdx.x % LANES; }
DEVICE void meet() { __syncwarp(); }
DEVICE unsigned warp_vote(bool vote) { return __ballot_sync(ALL_LANES, vote); }
DEVICE int warp_sum(int value) { return __reduce_add_sync(ALL_LANES, value); }
DEVICE unsigned warp_or(unsigned bits) { return __reduce_or_sync(ALL_LANES, bits); }
DEVICE unsigned warp_max(unsigned value) { return __reduce_max_sync(ALL_LANES, value); }
DEVICE int count_bits(unsigned bits) { return __popc(bits); }
DEVICE int first_bit(unsigned bits) { return __ffs(bits) - 1; }
DEVICE int dot4(int a, int b, int sum) { return __dp4a(a, b, sum); }
#else
#include <algorithm>
using std::abs, std::max, std::min;

#define DEVICE inline
#define TABLE static const
constexpr int LANES = 1;

inline int lane() { return 0; }
inline void meet() {}
inline unsigned warp_vote(bool vote) { return vote; }
inline int warp_sum(int value) { return value; }
inline unsigned warp_or(unsigned bits) { return bits; }
inline unsigned warp_max(unsigned value) { return value; }
inline int count_bits(unsigned bits) { return __builtin_popcount(bits); }
inline int first_bit(unsigned bits) { return __builtin_ctz(bits); }
inline int dot4(int a, int b, int sum) {
    for (int shift = 0; shift < 32; shift += 8) sum += int8_t(a >> shift) * int8_t(b >> shift);
    return sum;
}
inline void atomicOr(unsigned* place, unsigned bits) { *place |= bits; }
inline unsigned atomicAdd(unsigned* place, unsigned more) { return (*place += more) - more; }
#endif

// Shares the numbers below `count` among the lanes.
#define EACH(index, count) for (int index = lane(); index < (count); index += LANES)

// Has one lane change what all of them read.
template <typename Change>
DEVICE void once(Change change) {
    meet();
    if (lane() == 0) change();
    meet();
}

// Adds each lane's item to a list, if it is wanted. All the lanes must call it together.
template <typename Item>
DEVICE void append(Item* list, int& length, bool wanted, unsigned item) {
    unsigned votes = warp_vote(wanted);
    if (wanted) list[length + count_bits(votes & ((1u << lane()) - 1))] = item;
    length += count_bits(votes);
}

DEVICE int clamped(int value, int least, int most) { return min(max(value, least), most); }

// Wellons's lowbias32.
DEVICE unsigned mix(unsigned bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}
