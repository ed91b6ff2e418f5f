#pragma once

#include <cstdint>
#include <span>

#include "core/script/lua_helpers.hpp"

namespace loopgraph::script {

enum class KeyType : std::uint8_t { Integer, Float, String, Other };

/// A table's key, in a form that can be compared without Lua.
struct TableKey {
    TableKey(lua_State* lua, int index);
    bool operator<(const TableKey& other) const;

    KeyType kind = KeyType::Other;
    int slot = 0;  ///< Where the Lua value is anchored. An integer needs none.
    union {
        lua_Integer integer;
        double number;
        const char* letters;
        std::uint64_t age;
    };
    std::size_t size = 0;
    std::uint64_t prefix = 0;  ///< A string's first bytes, which mostly decide without a look at the string.
};

struct KeyCount {
    std::size_t all = 0;
    int nonIntegers = 0;
    bool isList = true;  ///< Lua's own order is 1, 2, 3 and so on.
};

KeyCount countKeys(lua_State* lua, int table);

/// A table's keys in order, and a position among them. Keys that have left the table are skipped.
///
/// It is a userdata, whose place on the stack is called `self`. Added keys form a new sorted run in front of
/// the older ones, and runs of similar size are merged, so that adding a key takes logarithmic time.
class SortedKeys {
public:
    static SortedKeys& push(lua_State* lua, int table, const KeyCount& count);
    /// Null if the value is anything else.
    static SortedKeys* at(lua_State* lua, int self) {
        return static_cast<SortedKeys*>(lua_touserdata(lua, self));
    }

    /// How many keys the table had when it was sorted.
    std::size_t initialSize() const { return initialSize_; }

    /// Notes a key that has been added to the table. False once sorting it afresh would be cheaper.
    bool add(lua_State* lua, int self, int key);
    /// Replaces the userdata on top of the stack by one that includes the added keys, and is at its start.
    static void restart(lua_State* lua, int table);

    /// Goes to just after that key, and says whether it is one of these.
    bool seek(lua_State* lua, int key);
    /// Pushes the next key that the table still has, and its value.
    bool advance(lua_State* lua, int self, int table);

private:
    static SortedKeys& pushEmpty(lua_State* lua, std::size_t size);
    void mergeAddedKeys(lua_State* lua) const;
    /// For null, the least.
    const TableKey* keyAfter(const TableKey* key) const;

    std::span<TableKey> run_;
    SortedKeys* older_ = nullptr;
    const TableKey* last_ = nullptr;
    std::size_t initialSize_ = 0;
    const void* lastAddress_ = nullptr;  // Of that key, so that `seek` recognises it at once.
    int sortedSlots_ = 0;                // The anchors after these are the added keys.
    int slots_ = 0;
};

}  // namespace loopgraph::script
