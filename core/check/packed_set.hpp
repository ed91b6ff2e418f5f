#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <memory>
#include <span>
#include <tuple>

#include "core/check/budget.hpp"

namespace loopgraph::search {

using PackedWord = std::uint64_t;

/// Calls `work(width)`. The usual widths are passed as constants, so that loops over a row are unrolled.
void withWidth(std::size_t width, auto&& work) {
    if (width == 1) return work(std::integral_constant<std::size_t, 1>());
    if (width == 2) return work(std::integral_constant<std::size_t, 2>());
    work(width);
}

/// A list of plain numbers. Unlike a std::vector it grows in place, and so never needs its memory twice.
template <class Number>
class GrowableArray {
public:
    std::size_t size() const { return size_; }
    Number* data() const { return items_.get(); }
    Number& operator[](std::size_t index) const { return data()[index]; }

    /// Returns the first of that many new, uninitialised items.
    Number* extend(std::size_t count) {
        if (size_ + count > capacity_) grow(2 * (size_ + count));
        size_ += count;
        return data() + size_ - count;
    }
    void append(Number item) { *extend(1) = item; }
    void shrinkTo(std::size_t size) { size_ = size; }

private:
    [[gnu::noinline]] void grow(std::size_t capacity) {
        auto* moved = static_cast<Number*>(std::realloc(data(), capacity * sizeof(Number)));
        if (!moved) throw Interruption::Memory;
        std::ignore = items_.release();
        items_.reset(moved);
        capacity_ = capacity;
    }

    std::unique_ptr<Number, void (*)(void*)> items_{nullptr, std::free};
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// A hash set of rows of words, all of one width. It numbers them from 0, in the order in which they are
/// added. Where a function takes a `width`, that must be the set's.
class PackedSet {
public:
    explicit PackedSet(std::size_t width) : width_(width) {}

    std::uint32_t size() const { return size_; }
    std::size_t width() const { return width_; }
    const PackedWord* operator[](std::uint32_t number) const { return &rows_[number * width_]; }

    static std::size_t bytesFor(std::size_t count, std::size_t width) {
        return count * width * sizeof(PackedWord) + slotsFor(count) * sizeof(std::uint32_t);
    }

    /// Zeros at the end of a row do not change its hash, so widen() needs no rehashing.
    static PackedWord hashOf(const PackedWord* row, auto width) {
        PackedWord hash = 0;
        for (std::size_t i = width; i-- > 0;) {
            hash = (hash ^ row[i]) * 0x9E3779B97F4A7C15U;
            hash = (hash ^ (hash >> 32U)) * 0xD6E8FEB86659FD93U;
            hash ^= hash >> 32U;
        }
        return hash;
    }

    void prefetchSlot(PackedWord hash) const { __builtin_prefetch(&slots_[hash & numberMask_]); }

    void prefetchRow(PackedWord hash, auto width) const {
        const std::uint32_t number = slots_[hash & numberMask_] ^ tagOf(hash);
        __builtin_prefetch(rows_.data() + (number < numberMask_ ? number * width : 0));
    }

    /// Returns the row's number. Call reserve() first.
    std::uint32_t add(const PackedWord* row, auto width, PackedWord hash) {
        for (std::size_t at = hash;; ++at) {
            std::uint32_t& slot = slots_[at & numberMask_];
            if (slot == vacant) {
                std::copy_n(row, +width, rows_.extend(width));
                slot = tagOf(hash) | size_;
                return size_++;
            }
            const std::uint32_t number = slot ^ tagOf(hash);
            if (number < numberMask_ && std::equal(row, row + width, &rows_[number * width])) return number;
        }
    }

    std::uint32_t add(std::span<const PackedWord> row, Budget& budget) {
        reserve(size_ + 1, budget);
        return add(row.data(), row.size(), hashOf(row.data(), row.size()));
    }

    /// If this is interrupted, the rows can still be read, and it can be called again.
    void reserve(std::size_t count, Budget& budget) {
        if (count <= capacity_) return;
        if (count > std::size_t{1} << 30U) throw Interruption::Memory;
        capacity_ = 0;
        for (slots_.shrinkTo(0); slots_.size() < slotsFor(count); budget.tick())
            std::fill_n(slots_.extend(fewestSlots), fewestSlots, vacant);
        numberMask_ = static_cast<std::uint32_t>(slots_.size() - 1);
        withWidth(width_, [&](auto width) { rehash(width, budget); });
        capacity_ = slots_.size() / 4 * 3;
    }

    /// Pads every row with zeros.
    void widen(std::size_t width) {
        rows_.extend(size_ * (width - width_));
        for (std::size_t row = size_; row-- > 0;) {
            for (std::size_t i = width; i-- > 0;)
                rows_[row * width + i] = i < width_ ? rows_[row * width_ + i] : 0;
        }
        width_ = width;
    }

    /// Frees the memory that only adding needs. Nothing may be added afterwards.
    void dropIndex() { slots_ = {}; }

private:
    static constexpr std::uint32_t vacant = ~0U;
    static constexpr std::size_t fewestSlots = 64;

    static std::size_t slotsFor(std::size_t count) {
        return std::bit_ceil(std::max(count * 4 / 3 + 1, fewestSlots));
    }

    void rehash(auto width, Budget& budget) {
        constexpr std::uint32_t ahead = 16;
        for (std::uint32_t number = 0; number < size_; ++number) {
            budget.tick();
            if (number + ahead < size_) prefetchSlot(hashOf(&rows_[(number + ahead) * width], width));
            const PackedWord hash = hashOf(&rows_[number * width], width);
            std::size_t at = hash;
            while (slots_[at & numberMask_] != vacant) ++at;
            slots_[at & numberMask_] = tagOf(hash) | number;
        }
    }

    /// The bits of a slot that the row's number leaves free hold more of the hash, which saves comparisons.
    std::uint32_t tagOf(PackedWord hash) const {
        return static_cast<std::uint32_t>(hash >> 32U) & ~numberMask_;
    }

    std::size_t width_;
    std::size_t capacity_ = 0;
    std::uint32_t size_ = 0;
    std::uint32_t numberMask_ = 0;
    GrowableArray<PackedWord> rows_;
    GrowableArray<std::uint32_t> slots_;
};

}  // namespace loopgraph::search
