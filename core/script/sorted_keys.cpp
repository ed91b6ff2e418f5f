#include "core/script/sorted_keys.hpp"

#include <algorithm>
#include <functional>
#include <memory>

#include "core/script/sandbox.hpp"

namespace loopgraph::script {
namespace {

/// A list that keeps the keys alive, and the userdata of the next older run.
enum SortedKeysValue : int { Anchors = 1, OlderRun };

void pushKey(lua_State* lua, const TableKey& key, int anchors) {
    if (key.kind == KeyType::Integer) return lua_pushinteger(lua, key.integer);
    lua_rawgeti(lua, anchors, key.slot);
}

/// If the table still has that key, pushes it and its value. The anchors are on top of the stack.
bool pushEntry(lua_State* lua, const TableKey& key, int table) {
    pushKey(lua, key, -1);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, table) != LUA_TNIL) return true;
    lua_pop(lua, 2);
    return false;
}

long double numberOf(const TableKey& key) {
    return key.kind == KeyType::Integer ? static_cast<long double>(key.integer) : key.number;
}

}  // namespace

TableKey::TableKey(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    int isInteger = 0;  // As a key, 2.0 is 2.
    if (type == LUA_TNUMBER) {
        integer = lua_tointegerx(lua, index, &isInteger);
        kind = isInteger ? KeyType::Integer : KeyType::Float;
        if (!isInteger) number = lua_tonumber(lua, index);
    } else if (type == LUA_TSTRING) {
        kind = KeyType::String;
        letters = lua_tolstring(lua, index, &size);
        for (std::size_t i = 0; i < std::min<std::size_t>(size, 8); ++i)
            prefix |= std::uint64_t{static_cast<unsigned char>(letters[i])} << (56 - 8 * i);
    } else {
        age = type == LUA_TBOOLEAN ? lua_toboolean(lua, index) : Sandbox::ageOf(lua, index);
    }
}

bool TableKey::operator<(const TableKey& other) const {
    if (kind != other.kind)
        return std::max(kind, other.kind) == KeyType::Float ? numberOf(*this) < numberOf(other)
                                                            : kind < other.kind;
    switch (kind) {
        case KeyType::Integer: return integer < other.integer;
        case KeyType::Float: return number < other.number;
        case KeyType::String:
            if (prefix != other.prefix) return prefix < other.prefix;
            return std::string_view(letters, size) < std::string_view(other.letters, other.size);
        case KeyType::Other: break;
    }
    return age < other.age;
}

KeyCount countKeys(lua_State* lua, int table) {
    KeyCount count;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        ++count.all;
        const bool isInteger = lua_isinteger(lua, -2);
        count.nonIntegers += isInteger ? 0 : 1;
        count.isList =
            count.isList && isInteger && lua_tointeger(lua, -2) == static_cast<lua_Integer>(count.all);
    }
    return count;
}

SortedKeys& SortedKeys::pushEmpty(lua_State* lua, std::size_t size) {
    auto* self =
        new (lua_newuserdatauv(lua, sizeof(SortedKeys) + size * sizeof(TableKey), OlderRun)) SortedKeys;
    self->run_ = {reinterpret_cast<TableKey*>(self + 1), size};
    return *self;
}

SortedKeys& SortedKeys::push(lua_State* lua, int table, const KeyCount& count) {
    SortedKeys& self = pushEmpty(lua, count.all);
    lua_createtable(lua, count.nonIntegers, 0);
    TableKey* key = self.run_.data();
    for (lua_pushnil(lua); lua_next(lua, table); ++key) {
        lua_pop(lua, 1);
        if (new (key) TableKey(lua, -1); key->kind == KeyType::Integer) continue;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key->slot = ++self.slots_);
    }
    lua_setiuservalue(lua, -2, Anchors);
    // Fewer than were counted, if running short of memory has just emptied a weak table.
    self.run_ = {self.run_.data(), key};
    if (!count.isList) std::sort(self.run_.begin(), self.run_.end());
    self.initialSize_ = count.all;
    self.sortedSlots_ = self.slots_;
    return self;
}

bool SortedKeys::add(lua_State* lua, int self, int key) {
    lua_getiuservalue(lua, self, Anchors);
    lua_pushvalue(lua, key);
    lua_rawseti(lua, -2, ++slots_);
    lua_pop(lua, 1);
    return static_cast<std::size_t>(slots_) < 2 * initialSize_;
}

void SortedKeys::restart(lua_State* lua, int table) {
    if (const SortedKeys* before = at(lua, -1); before->slots_ > before->sortedSlots_)
        before->mergeAddedKeys(lua);
    SortedKeys* self = at(lua, -1);
    self->last_ = nullptr;
    // Drops the keys that have gone from the front, or draining a table would skip them again and again.
    const int anchors = lua_gettop(lua) + 1;
    lua_getiuservalue(lua, -1, Anchors);
    for (SortedKeys* keys = self; keys; keys = keys->older_, lua_settop(lua, anchors)) {
        while (!keys->run_.empty() && !pushEntry(lua, keys->run_.front(), table))
            keys->run_ = keys->run_.subspan(1);
    }
    lua_pop(lua, 1);
}

/// It makes a new userdata, since a traversal may still be using this one.
void SortedKeys::mergeAddedKeys(lua_State* lua) const {
    const int self = lua_gettop(lua);
    auto size = static_cast<std::size_t>(slots_ - sortedSlots_);
    for (lua_pushvalue(lua, self); at(lua, -1) && at(lua, -1)->run_.size() <= 2 * size; lua_remove(lua, -2)) {
        size += at(lua, -1)->run_.size();
        lua_getiuservalue(lua, -1, OlderRun);
    }
    SortedKeys& merged = pushEmpty(lua, size);
    merged.older_ = at(lua, -2);
    merged.initialSize_ = initialSize_;
    merged.sortedSlots_ = merged.slots_ = slots_;
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, OlderRun);

    TableKey* end = merged.run_.data();
    lua_getiuservalue(lua, self, Anchors);
    for (int slot = sortedSlots_ + 1; slot <= slots_; ++slot, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, slot);
        (new (end++) TableKey(lua, -1))->slot = slot;
    }
    lua_setiuservalue(lua, -2, Anchors);
    for (const SortedKeys* keys = this; keys != merged.older_; keys = keys->older_)
        end = std::uninitialized_copy(keys->run_.begin(), keys->run_.end(), end);
    std::sort(merged.run_.data(), end);
    merged.run_ = {merged.run_.data(), std::unique(merged.run_.data(), end, std::not_fn(std::less()))};
    lua_replace(lua, self);
}

const TableKey* SortedKeys::keyAfter(const TableKey* key) const {
    const TableKey* next = run_.data();
    const TableKey* end = next + run_.size();
    if (key)
        next = !std::less()(key, next) && std::less()(key, end) ? key + 1 : std::upper_bound(next, end, *key);
    const TableKey* older = older_ ? older_->keyAfter(key) : nullptr;
    return next == end || (older && *older < *next) ? older : next;
}

bool SortedKeys::seek(lua_State* lua, int key) {
    if (last_ && lastAddress_ && lastAddress_ == lua_topointer(lua, key)) return true;
    const TableKey sought(lua, key);
    if (last_ && !(*last_ < sought) && !(sought < *last_)) return true;
    last_ = nullptr;
    lastAddress_ = nullptr;
    for (const SortedKeys* keys = this; keys; keys = keys->older_) {
        const auto after = std::upper_bound(keys->run_.begin(), keys->run_.end(), sought);
        if (after != keys->run_.begin() && (!last_ || *last_ < after[-1])) last_ = &after[-1];
    }
    return last_ && !(*last_ < sought);
}

bool SortedKeys::advance(lua_State* lua, int self, int table) {
    lua_getiuservalue(lua, self, Anchors);
    while ((last_ = keyAfter(last_))) {
        if (!pushEntry(lua, *last_, table)) continue;
        lastAddress_ = lua_topointer(lua, -2);
        return true;
    }
    return false;
}

}  // namespace loopgraph::script
