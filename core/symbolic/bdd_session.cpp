#include "core/symbolic/bdd_session.hpp"

#include <algorithm>
#include <climits>
#include <condition_variable>
#include <mutex>
#include <new>
#include <stdexcept>
#include <utility>

// BuDDy's stack of intermediate results.
extern "C" int* bddrefstack;

namespace loopgraph::search {
namespace {

constexpr int firstNodes = 1 << 14;
constexpr int nodesPerCacheEntry = 4;
/// A node, and its share of six caches.
constexpr std::size_t bytesPerNode = 20 + 6 * 24 / nodesPerCacheEntry;
/// Each collection empties the caches, so a table smaller than this doubles whenever it is full.
constexpr int roomyNodes = 1 << 18;

/// Serves sessions in the order in which they ask.
struct TurnQueue {
    std::mutex mutex;
    std::condition_variable changed;
    std::uint64_t nextTicket = 0;
    std::uint64_t serving = 0;
    // Only the session whose turn it is uses these.
    int sessions = 0;
    BddSession* current = nullptr;
} turns;

void endTurn() {
    const std::lock_guard lock(turns.mutex);
    ++turns.serving;
    turns.changed.notify_all();
}

void throwBddError(int code) {
    if (code == BDD_MEMORY) throw std::bad_alloc();
    throw std::logic_error(bdd_errstring(code));
}

}  // namespace

BddSession::BddSession() {
    takeTurn();
    if (turns.sessions++ > 0) return;
    bdd_init(firstNodes, firstNodes / nodesPerCacheEntry);
    bdd_error_hook(throwBddError);
    bdd_gbc_hook(afterCollection);
    bdd_setcacheratio(nodesPerCacheEntry);
    bdd_setmaxincrease(INT_MAX / 4);
    requireVariables(2);
}

BddSession::~BddSession() {
    if (--turns.sessions == 0) bdd_done();
    endTurn();
}

void BddSession::requireVariables(int count) {
    if (count <= bdd_varnum()) return;
    count = std::max(count, bdd_varnum() * 3 / 2);
    BddSession* const session = std::exchange(turns.current, nullptr);  // This must not be stopped half way.
    bdd_setminfreenodes(50);
    bdd_setvarnum(count);
    turns.current = session;
    // BuDDy 2.4 leaves its new stack uninitialised, and a collection reads an entry before it is written.
    std::fill_n(bddrefstack, 2 * count + 4, 0);
}

void BddSession::yield() {
    endTurn();
    takeTurn();
}

std::int64_t BddSession::nodesMade() {
    bddStat statistics;
    bdd_stats(statistics);
    return statistics.produced;
}

void BddSession::takeTurn() {
    std::unique_lock lock(turns.mutex);
    turns.changed.wait(lock, [ticket = turns.nextTicket++] { return turns.serving == ticket; });
    turns.current = this;
}

void BddSession::afterCollection(int isBefore, bddGbcStat* statistics) {
    if (isBefore != 0 || !turns.current) return;
    const int nodes = statistics->nodes;
    // Beyond the second limit, BuDDy's own percentage overflows and it grows whatever it is told.
    const bool isNeeded = statistics->freenodes < nodes / 5 || statistics->freenodes > INT_MAX / 100;
    const bool mayGrow = turns.current->mayGrowTo(2 * bytesPerNode * nodes, isNeeded);
    bdd_setminfreenodes(!mayGrow ? 0 : nodes < roomyNodes ? 100 : 70);
}

}  // namespace loopgraph::search
