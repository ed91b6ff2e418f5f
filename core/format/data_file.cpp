#include "core/format/data_file.hpp"

#include <cstddef>
#include <cstdint>
#include <string>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t mostDataBytes = std::size_t{16} << 20U;
constexpr std::size_t mostDataValues = 2'000'000;

void countValues(JsonValue value, std::size_t& count) {
    if (++count > mostDataValues) value.fail(concat("The file has more than ", mostDataValues, " values."));
    if (value.type() == JsonType::List) value.forEachItem([&](JsonValue item) { countValues(item, count); });
    if (value.type() == JsonType::Object)
        value.forEachField([&](std::string_view /*name*/, JsonValue field) { countValues(field, count); });
}

}  // namespace

Data dataOf(JsonValue value) {
    switch (value.type()) {
        case JsonType::Null: break;
        case JsonType::Boolean: return {value.text() == "true"};
        case JsonType::Text: return {std::string(value.text())};
        case JsonType::Number:
            if (const auto whole = parseNumber<std::int64_t>(value.text())) return {*whole};
            return {value.number()};
        case JsonType::List: {
            Data::List items;
            items.reserve(value.size());
            value.forEachItem([&](JsonValue item) { items.push_back(dataOf(item)); });
            return {std::move(items)};
        }
        case JsonType::Object: {
            Data::Fields fields;
            value.forEachField(
                [&](std::string_view name, JsonValue field) { fields.emplace(name, dataOf(field)); });
            return {std::move(fields)};
        }
    }
    return {};
}

Data readDataFile(const Files& files, std::string_view path) {
    const Source source(std::string(path), files.read(path, mostDataBytes));
    const JsonTree tree(source);
    std::size_t count = 0;
    countValues(tree.root(), count);
    return dataOf(tree.root());
}

}  // namespace loopgraph
