#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace loopgraph::script {

class KeptTable;
using KeptPointer = std::shared_ptr<KeptTable>;
using KeptValue = std::variant<std::monostate, long long, double, std::string, bool, KeptPointer>;

/// The order of `pairs`. No key is nil or a table.
struct KeptKeyOrder {
    bool operator()(const KeptValue& a, const KeptValue& b) const;
};

/// A table that the Lua states of a run share.
class KeptTable {
public:
    explicit KeptTable(std::uint64_t age) : age_(age) {}

    const std::map<KeptValue, KeptValue, KeptKeyOrder>& fields() const { return fields_; }
    long long length() const { return length_; }
    std::uint64_t age() const { return age_; }

private:
    friend class KeptHeap;

    std::map<KeptValue, KeptValue, KeptKeyOrder> fields_;
    long long length_ = 0;
    std::uint64_t age_;
    long outsideHolders_ = 0;  // Only during a collection.
};

/// Owns a run's kept tables, and frees those that nothing can reach, even if they hold each other.
class KeptHeap {
public:
    KeptHeap() = default;
    KeptHeap(const KeptHeap&) = delete;
    KeptHeap& operator=(const KeptHeap&) = delete;
    ~KeptHeap();

    KeptPointer makeTable(std::uint64_t age);
    /// Nil erases the field.
    void set(KeptTable& table, const KeptValue& key, KeptValue value);

    void collect();
    std::size_t bytes() const { return bytes_; }

private:
    std::vector<KeptPointer> tables_;
    std::size_t bytes_ = 0;
    std::size_t collectAt_ = 0;
};

}  // namespace loopgraph::script
