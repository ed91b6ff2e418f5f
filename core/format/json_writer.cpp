#include "core/format/json_writer.hpp"

#include <algorithm>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

std::string indented(std::string_view open, const std::vector<std::string>& entries, std::string_view close) {
    if (entries.empty()) return concat(open, close);
    std::string text(open);
    const std::string lines = join(entries, ",\n");
    for (std::string_view rest = lines; !rest.empty();) text.append("\n  ").append(takeLine(rest));
    return concat(text, "\n", close);
}

}  // namespace

std::string jsonList(const std::vector<std::string>& items) {
    return concat("[", join(items, ", "), "]");
}

std::string jsonListOnLines(const std::vector<std::string>& items) {
    return indented("[", items, "]");
}

JsonObject& JsonObject::add(std::string_view name, std::string_view json) {
    fields_.push_back(concat(jsonString(name), ": ", json));
    return *this;
}

JsonObject& JsonObject::addText(std::string_view name, std::string_view text) {
    return text.empty() ? *this : add(name, jsonString(text));
}

bool JsonObject::hasLineBreaks() const {
    return std::ranges::any_of(
        fields_, [](std::string_view field) { return field.find('\n') != std::string_view::npos; });
}

std::string JsonObject::onOneLine() const {
    return concat("{", join(fields_, ", "), "}");
}

std::string JsonObject::onLines() const {
    return indented("{", fields_, "}");
}

}  // namespace loopgraph
