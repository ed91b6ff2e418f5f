#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loopgraph {

/// Numbers distinct texts from 0, in the order in which they are added. It is flat, as a hash map's nodes
/// would be most of the time that a large game takes to load.
class TextIndex {
public:
    std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size()); }

    /// Valid until the next text is added.
    std::string_view operator[](std::uint32_t number) const {
        const std::uint32_t begin = number == 0 ? 0 : ends_[number - 1];
        return std::string_view(characters_).substr(begin, ends_[number] - begin);
    }

    /// Always inlined, as g++ returns an optional through memory, which takes longer than the search.
    [[gnu::always_inline]] std::optional<std::uint32_t> find(std::string_view text) const {
        const std::uint32_t number = slots_[slotFor(text, hashOf(text))].number;
        return number == vacant ? std::nullopt : std::optional(number);
    }

    /// The text's number, which equals the former size() if the text is new.
    std::uint32_t add(std::string_view text) {
        reserve(ends_.size() + 1);
        const std::uint32_t hash = hashOf(text);
        HashSlot& slot = slots_[slotFor(text, hash)];
        if (slot.number == vacant) {
            slot = {hash, size()};
            characters_ += text;
            ends_.push_back(static_cast<std::uint32_t>(characters_.size()));
        }
        return slot.number;
    }

    void reserve(std::size_t count) {
        if (count * 2 <= slots_.size()) return;
        std::vector<HashSlot> grown(std::bit_ceil(count * 2));
        for (const HashSlot& slot : slots_) {
            if (slot.number == vacant) continue;
            std::size_t at = slot.hash;
            while (grown[at &= grown.size() - 1].number != vacant) ++at;
            grown[at] = slot;
        }
        slots_ = std::move(grown);
    }

    std::vector<std::string_view> texts() const {
        std::vector<std::string_view> all;
        for (std::uint32_t i = 0; i < size(); ++i) all.push_back((*this)[i]);
        return all;
    }

private:
    static constexpr std::uint32_t vacant = ~0U;
    struct HashSlot {
        std::uint32_t hash = 0;
        std::uint32_t number = vacant;
    };

    static std::uint32_t hashOf(std::string_view text) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
    }

    std::size_t slotFor(std::string_view text, std::uint32_t hash) const {
        for (std::size_t at = hash;; ++at) {
            const HashSlot& slot = slots_[at &= slots_.size() - 1];
            if (slot.number == vacant || (slot.hash == hash && (*this)[slot.number] == text)) return at;
        }
    }

    std::string characters_;
    std::vector<std::uint32_t> ends_;
    std::vector<HashSlot> slots_ = std::vector<HashSlot>(8);
};

}  // namespace loopgraph
