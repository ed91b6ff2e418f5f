#include "core/symbolic/bdd_session.hpp"

#include <algorithm>
#include <climits>
#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <utility>

// Two of BuDDy's internals: its stack of intermediate results, and the growing of its table.
extern "C" int* bddrefstack;
extern "C" int bdd_noderesize(int rehashes);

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
    bool isOutOfMemory = false;  // A failed allocation leaves BuDDy unusable until it is started again.
} turns;

void endTurn() {
    const std::lock_guard lock(turns.mutex);
    ++turns.serving;
    turns.changed.notify_all();
}

void throwBddError(int code) {
    if (code != BDD_MEMORY) throw std::logic_error(bdd_errstring(code));
    turns.isOutOfMemory = true;
    throw Interruption::FailedAllocation;
}

}  // namespace

BddSession::BddSession() {
    takeTurn();
    const bool isFirst = turns.sessions == 0;
    if (isFirst) turns.isOutOfMemory = bdd_init(firstNodes, firstNodes / nodesPerCacheEntry) != 0;
    if (turns.isOutOfMemory) {
        endTurn();
        throw Interruption::FailedAllocation;
    }
    ++turns.sessions;
    if (!isFirst) return;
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
    // BuDDy 2.4 leaves its new stack uninitialised, and a collection reads an entry before it is written. So
    // the first new variable must find a free node, and the stack is cleared afterwards.
    if (bdd_getnodenum() == bdd_getallocnum()) bdd_noderesize(1);
    bdd_setvarnum(count);
    turns.current = session;
    std::fill_n(bddrefstack, 2 * count + 4, 0);
}

void BddSession::yield() {
    endTurn();
    takeTurn();
    if (turns.isOutOfMemory) throw Interruption::FailedAllocation;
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
