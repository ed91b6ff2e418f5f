#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <vector>

namespace loopgraph {

/// A list whose copies share what they have in common, so that keeping old versions costs little.
/// Items never change in place: one that has the same address in two lists is the same item.
template <class T>
class SharedList {
public:
    class SharedListIterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = const T*;
        using reference = const T&;

        SharedListIterator() = default;
        SharedListIterator(const SharedList* list, std::size_t index) : list_(list), index_(index) {}
        const T& operator*() const { return (*list_)[index_]; }
        const T* operator->() const { return &**this; }
        SharedListIterator& operator++() { return *this = {list_, index_ + 1}; }
        SharedListIterator operator++(int) { return {list_, index_++}; }
        bool operator==(const SharedListIterator&) const = default;

    private:
        const SharedList* list_ = nullptr;
        std::size_t index_ = 0;
    };

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const T& operator[](std::size_t index) const { return *(*chunks_[index / chunkSize])[index % chunkSize]; }
    SharedListIterator begin() const { return {this, 0}; }
    SharedListIterator end() const { return {this, size_}; }

    void append(T item) { appendShared(std::make_shared<const T>(std::move(item))); }

    void set(std::size_t index, T item) {
        ownChunk(index / chunkSize)[index % chunkSize] = std::make_shared<const T>(std::move(item));
    }

    /// Calls `change` on a copy of the item, and keeps the copy if it differs.
    template <class Change>
    void update(std::size_t index, Change&& change) {
        T item = (*this)[index];
        change(item);
        if (item != (*this)[index]) set(index, std::move(item));
    }

    template <class Change>
    void updateAll(Change&& change) {
        for (std::size_t i = 0; i < size_; ++i) update(i, change);
    }

    template <class Predicate>
    void eraseIf(Predicate&& shouldErase) {
        SharedList kept;
        for (const auto& chunk : chunks_) {
            for (const SharedItem& item : *chunk) {
                if (!shouldErase(*item)) kept.appendShared(item);
            }
        }
        if (kept.size_ != size_) *this = std::move(kept);
    }

    bool operator==(const SharedList& other) const {
        if (size_ != other.size_) return false;
        if (chunks_ == other.chunks_) return true;
        for (std::size_t i = 0; i < size_; ++i) {
            if (&(*this)[i] != &other[i] && (*this)[i] != other[i]) return false;
        }
        return true;
    }

private:
    using SharedItem = std::shared_ptr<const T>;
    using ItemChunk = std::vector<SharedItem>;
    static constexpr std::size_t chunkSize = 64;

    void appendShared(SharedItem item) {
        if (size_ % chunkSize == 0) chunks_.push_back(std::make_shared<ItemChunk>());
        ownChunk(chunks_.size() - 1).push_back(std::move(item));
        ++size_;
    }

    ItemChunk& ownChunk(std::size_t index) {
        if (chunks_[index].use_count() > 1) chunks_[index] = std::make_shared<ItemChunk>(*chunks_[index]);
        return *chunks_[index];
    }

    std::vector<std::shared_ptr<ItemChunk>> chunks_;
    std::size_t size_ = 0;
};

}  // namespace loopgraph
