#include "core/world/store.hpp"

#include <stdexcept>

#include "core/model/text.hpp"

namespace loopgraph {

void Store::put(std::string_view key, std::optional<std::string_view> value) {
    if (key.size() > mostKeyBytes)
        throw std::length_error(concat("The key ", cited(key), " has more than ", mostKeyBytes, " bytes."));
    if (value && value->size() > mostValueBytes) {
        throw std::length_error(
            concat("The value for ", cited(key), " is larger than ", mostValueBytes >> 20U, " MiB."));
    }
    write(key, value);
}

ScratchStore::ScratchStore(const StoredValues& values) {
    for (const auto& [key, value] : values) put(key, value);
}

std::optional<std::string> ScratchStore::get(std::string_view key) {
    const auto found = values_.find(key);
    return found == values_.end() ? std::nullopt : std::optional(found->second);
}

void ScratchStore::write(std::string_view key, std::optional<std::string_view> value) {
    const auto cost = [&](std::string_view bytes) { return 128 + key.size() + bytes.size(); };
    const auto old = values_.find(key);
    const std::size_t bytes =
        bytes_ - (old == values_.end() ? 0 : cost(old->second)) + (value ? cost(*value) : 0);
    if (bytes > mostBytes)
        throw std::length_error(concat("The store of a test run holds at most ", mostBytes >> 20U, " MiB."));
    bytes_ = bytes;
    if (old != values_.end()) values_.erase(old);
    if (value) values_.emplace(key, *value);
}

}  // namespace loopgraph
