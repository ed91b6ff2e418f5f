#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <memory>
#include <span>
#include <tuple>

#include "core/check/budget.hpp"

namespace loopgraph::search {

using Word = std::uint64_t;

/// Calls `work(width)`, for the usual widths with a constant, so that its loops over a row's words vanish.
template <class Work>
void withWidth(std::size_t width, Work&& work) {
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

    /// Gives the first of that many new items, which have no value yet.
    Number* extend(std::size_t count) {
        if (size_ + count > capacity_) grow(2 * (size_ + count));
        size_ += count;
        return data() + size_ - count;
    }
    void append(Number item) { *extend(1) = item; }
    void shrinkTo(std::size_t size) { size_ = size; }

private:
    struct Free {
        void operator()(Number* items) const { std::free(items); }
    };

    [[gnu::noinline]] void grow(std::size_t capacity) {
        auto* moved = static_cast<Number*>(std::realloc(data(), capacity * sizeof(Number)));
        if (!moved) throw Interruption::Memory;
        std::ignore = items_.release();
        items_.reset(moved);
        capacity_ = capacity;
    }

    std::unique_ptr<Number, Free> items_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// Numbers distinct rows of words from 0, in the order of their adding. All rows have the same width.
class PackedSet {
public:
    explicit PackedSet(std::size_t width) : width_(width) {}

    std::uint32_t size() const { return size_; }
    std::size_t width() const { return width_; }
    std::span<const Word> operator[](std::uint32_t number) const { return {&rows_[number * width_], width_}; }

    /// What it takes to hold that many rows.
    static std::size_t bytesFor(std::size_t count, std::size_t width) {
        return count * width * sizeof(Word) + slotsFor(count) * sizeof(std::uint32_t);
    }

    /// Zeros at the end of a row do not change it, so it outlasts widen(). Here and in add(), `width` is the
    /// set's.
    static Word hashOf(const Word* row, auto width) {
        Word hash = 0;
        for (std::size_t i = width; i-- > 0;) {
            hash = (hash ^ row[i]) * 0x9E3779B97F4A7C15U;
            hash = (hash ^ (hash >> 32U)) * 0xD6E8FEB86659FD93U;
            hash ^= hash >> 32U;
        }
        return hash;
    }

    /// Lets the processor fetch the row's slot while other work goes on.
    void prefetch(Word hash) const { __builtin_prefetch(&slots_[hash & numberMask_]); }

    /// Likewise for the row that the slot points at, once that has come.
    void prefetchRow(Word hash, auto width) const {
        const std::uint32_t number = slots_[hash & numberMask_] ^ tagOf(hash);
        __builtin_prefetch(rows_.data() + (number < numberMask_ ? number * width : 0));
    }

    /// There must be room for it.
    std::uint32_t add(const Word* row, auto width, Word hash) {
        for (std::size_t at = hash;; ++at) {
            std::uint32_t& slot = slots_[at & numberMask_];
            if (slot == vacant) {
                Word* copy = rows_.extend(width);
                for (std::size_t i = 0; i < width; ++i) copy[i] = row[i];
                slot = tagOf(hash) | size_;
                return size_++;
            }
            const std::uint32_t number = slot ^ tagOf(hash);
            if (number < numberMask_ && areEqual(row, &rows_[number * width], width)) return number;
        }
    }

    /// After an interruption the rows can still be read.
    void makeRoom(std::size_t count, Budget& budget) {
        if (count <= room_) return;
        if (count > std::size_t{1} << 30U) throw Interruption::Memory;
        const std::size_t slotCount = slotsFor(count);
        room_ = 0;
        slots_.shrinkTo(0);
        for (std::size_t filled = 0; filled < slotCount; filled += fewestSlots) {
            budget.tick();
            std::fill_n(slots_.extend(fewestSlots), fewestSlots, vacant);
        }
        numberMask_ = static_cast<std::uint32_t>(slotCount - 1);
        withWidth(width_, [&](auto width) { index(width, budget); });
        room_ = slotCount / 4 * 3;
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

    /// Frees what only adding needs.
    void dropIndex() {
        slots_ = {};
        room_ = 0;
    }

private:
    static constexpr std::uint32_t vacant = ~0U;
    static constexpr std::size_t fewestSlots = 64;

    static std::size_t slotsFor(std::size_t count) {
        return std::bit_ceil(std::max(count * 4 / 3 + 1, fewestSlots));
    }

    void index(auto width, Budget& budget) {
        constexpr std::uint32_t ahead = 16;
        for (std::uint32_t number = 0; number < size_; ++number) {
            budget.tick();
            if (number + ahead < size_) prefetch(hashOf(&rows_[(number + ahead) * width], width));
            const Word hash = hashOf(&rows_[number * width], width);
            std::size_t at = hash;
            while (slots_[at & numberMask_] != vacant) ++at;
            slots_[at & numberMask_] = tagOf(hash) | number;
        }
    }

    /// The bits of a slot that a number leaves free hold more of the hash, which spares most comparisons.
    std::uint32_t tagOf(Word hash) const { return static_cast<std::uint32_t>(hash >> 32U) & ~numberMask_; }

    static bool areEqual(const Word* a, const Word* b, auto width) {
        Word difference = 0;
        for (std::size_t i = 0; i < width; ++i) difference |= a[i] ^ b[i];
        return difference == 0;
    }

    std::size_t width_;
    std::size_t room_ = 0;
    std::uint32_t size_ = 0;
    std::uint32_t numberMask_ = 0;
    GrowableArray<Word> rows_;
    GrowableArray<std::uint32_t> slots_;
};

}  // namespace loopgraph::search
