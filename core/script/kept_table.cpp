#include "core/script/kept_table.hpp"

namespace loopgraph::script {
namespace {

std::size_t bytesOf(const KeptValue& value) {
    constexpr std::size_t halfAMapNode = 24;
    const auto* text = std::get_if<std::string>(&value);
    return sizeof(KeptValue) + halfAMapNode + (text ? text->size() : 0);
}

template <class Visit>
void forEachInnerTable(const KeptTable& table, const Visit& visit) {
    for (const auto& field : table.fields()) {
        if (const auto* inner = std::get_if<KeptPointer>(&field.second)) visit(**inner);
    }
}

}  // namespace

bool KeptKeyOrder::operator()(const KeptValue& a, const KeptValue& b) const {
    if (const auto* integer = std::get_if<long long>(&a); integer && std::holds_alternative<double>(b))
        return static_cast<long double>(*integer) < std::get<double>(b);
    if (const auto* integer = std::get_if<long long>(&b); integer && std::holds_alternative<double>(a))
        return std::get<double>(a) < static_cast<long double>(*integer);
    return a < b;
}

KeptHeap::~KeptHeap() {
    for (const KeptPointer& table : tables_) table->fields_.clear();
}

KeptPointer KeptHeap::makeTable(std::uint64_t age) {
    if (bytes_ > collectAt_) collect();
    bytes_ += sizeof(KeptTable);
    return tables_.emplace_back(std::make_shared<KeptTable>(age));
}

void KeptHeap::set(KeptTable& table, const KeptValue& key, KeptValue value) {
    auto& fields = table.fields_;
    if (const auto old = fields.find(key); old != fields.end()) {
        bytes_ -= bytesOf(key) + bytesOf(old->second);
        fields.erase(old);
    }
    const auto* index = std::get_if<long long>(&key);
    if (!std::holds_alternative<std::monostate>(value)) {
        bytes_ += bytesOf(key) + bytesOf(value);
        fields.emplace(key, std::move(value));
        while (index && fields.contains(table.length_ + 1)) ++table.length_;
    } else if (index && *index == table.length_) {
        while (table.length_ > 0 && !fields.contains(table.length_)) --table.length_;
    }
}

/// A table is in use if it has more holders than the heap and its tables account for, or lies in such a one.
void KeptHeap::collect() {
    for (const KeptPointer& table : tables_) table->outsideHolders_ = table.use_count() - 1;
    for (const KeptPointer& table : tables_)
        forEachInnerTable(*table, [](KeptTable& inner) { --inner.outsideHolders_; });
    std::vector<const KeptTable*> inUse;
    for (const KeptPointer& table : tables_) {
        if (table->outsideHolders_ > 0) inUse.push_back(table.get());
    }
    for (std::size_t i = 0; i < inUse.size(); ++i) {
        forEachInnerTable(*inUse[i], [&](KeptTable& inner) {
            if (inner.outsideHolders_++ == 0) inUse.push_back(&inner);
        });
    }
    for (const KeptPointer& table : tables_) {
        if (table->outsideHolders_ > 0) continue;
        bytes_ -= sizeof(KeptTable);
        for (const auto& [key, value] : table->fields_) bytes_ -= bytesOf(key) + bytesOf(value);
        table->fields_.clear();
    }
    std::erase_if(tables_, [](const KeptPointer& table) { return table->outsideHolders_ == 0; });
    constexpr std::size_t leastGrowth = 16384;
    collectAt_ = 2 * bytes_ + leastGrowth;
}

}  // namespace loopgraph::script
