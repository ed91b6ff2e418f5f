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

std::shared_ptr<const StoredValues> ScratchStore::snapshot() {
    if (!snapshot_) snapshot_ = std::make_shared<StoredValues>(values_);
    return snapshot_;
}

void ScratchStore::write(std::string_view key, std::optional<std::string_view> value) {
    snapshot_.reset();
    if (const auto old = values_.find(key); old != values_.end()) {
        bytes_ -= footprint(key, old->second);
        values_.erase(old);
    }
    if (!value) return;
    if (bytes_ + footprint(key, value) > mostBytesInMemory)
        throw std::length_error(
            concat("The store of a test run holds at most ", mostBytesInMemory >> 20U, " MiB."));
    bytes_ += footprint(key, value);
    values_.emplace(key, *value);
}

}  // namespace loopgraph
