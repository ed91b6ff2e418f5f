#include "core/format/json_tree.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/format/json_errors.hpp"
#include "core/model/game.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t manyNodes = std::size_t{1} << 20U;

/// An upper bound. Reserving it saves a huge file the memory that doubling the list would take.
std::size_t mostNodesIn(std::string_view text) {
    const auto precedesANode = [](char c) { return c == ',' || c == ':' || c == '[' || c == '{'; };
    return std::min<std::size_t>(std::ranges::count_if(text, precedesANode), text.size() / 2) + 1;
}

}  // namespace

/// The SAX handler for nlohmann's parser, which dictates the names of these functions.
class JsonTree::SaxHandler {
public:
    explicit SaxHandler(JsonTree& tree) : tree_(tree) {}

    bool null() { return add(JsonType::Null, "null"); }
    bool boolean(bool value) { return add(JsonType::Boolean, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return addInteger(value); }
    bool number_unsigned(std::uint64_t value) { return addInteger(value); }
    bool string(const std::string& text) { return add(JsonType::Text, text); }
    bool key(const std::string& name) { return add(JsonType::Text, name); }
    static bool binary(const nlohmann::json::binary_t& /*never in text*/) { return false; }
    bool start_array(std::size_t /*size*/) { return open(JsonType::List); }
    bool start_object(std::size_t /*size*/) { return open(JsonType::Object); }
    bool end_array() { return close(); }

    bool number_float(double /*value*/, std::string text) {
        // The parser has put the locale's decimal sign in the place of the point.
        const std::size_t point = text.find_first_not_of("0123456789+-eE");
        if (point != std::string::npos) text[point] = '.';
        return add(JsonType::Number, text);
    }

    bool end_object() {
        refuseRepeatedFields(open_.back());
        return close();
    }

    bool parse_error(std::size_t bytesRead, const std::string& /*token*/, const std::exception& error) {
        failOnSyntax(tree_.source_, bytesRead, error.what());
    }

private:
    std::uint32_t count() const { return static_cast<std::uint32_t>(tree_.nodes_.size()); }

    bool add(JsonType type, std::string_view text) {
        if (count() == manyNodes) tree_.nodes_.reserve(mostNodesIn(tree_.source_.text()));
        tree_.nodes_.push_back({type, count() + 1, static_cast<std::uint32_t>(tree_.characters_.size()),
                                static_cast<std::uint32_t>(text.size())});
        tree_.characters_ += text;
        return true;
    }

    template <class Integer>
    bool addInteger(Integer value) {
        std::array<char, 24> digits{};
        return add(JsonType::Number, {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr});
    }

    bool open(JsonType type) {
        if (open_.size() == limits::jsonDepth) {
            tree_.fail(count(),
                       concat("The JSON is nested deeper than the limit of ", limits::jsonDepth, "."));
        }
        open_.push_back(count());
        return add(type, "");
    }

    bool close() {
        tree_.nodes_[open_.back()].end = count();
        open_.pop_back();
        return true;
    }

    void refuseRepeatedFields(std::uint32_t object) {
        names_.clear();
        for (std::uint32_t at = object + 1; at < count(); at = tree_.nodes_[at + 1].end) {
            names_.push_back({tree_.nodes_[at].textLength, tree_.textOf(at), at});
        }
        std::sort(names_.begin(), names_.end());
        const auto first = std::ranges::adjacent_find(names_, {}, &FieldName::text);
        if (first == names_.end()) return;
        tree_.fail(first[1].node, concat("The field ", cited(first->text), " stands twice in one object."));
    }

    struct FieldName {
        std::uint32_t length;  // It settles most comparisons without a look at the text.
        std::string_view text;
        std::uint32_t node;
        auto operator<=>(const FieldName&) const = default;
    };

    JsonTree& tree_;
    std::vector<std::uint32_t> open_;
    std::vector<FieldName> names_;
};

JsonTree::JsonTree(const Source& source) : source_(source) {
    const std::string_view text = source.text();
    constexpr std::size_t usualBytesPerNode = 6;
    nodes_.reserve(std::min(text.size() / usualBytesPerNode, manyNodes));
    characters_.reserve(text.size());
    SaxHandler builder(*this);
    nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder);
}

std::size_t JsonTree::mostBytesFor(std::string_view text) {
    return mostNodesIn(text) * sizeof(JsonNode);
}

JsonValue JsonTree::root() const {
    return {*this, 0};
}

void JsonTree::fail(std::size_t node, std::string_view cause) const {
    source_.fail(offsetOfNode(source_.text(), node), cause);
}

double JsonValue::number() const {
    double value = 0;
    std::from_chars(text().data(), text().data() + text().size(), value);
    return value;
}

std::size_t JsonValue::size() const {
    std::size_t nodes = 0;
    forEachItem([&](JsonValue) { ++nodes; });
    return type() == JsonType::Object ? nodes / 2 : nodes;
}

std::optional<JsonValue> JsonValue::find(std::string_view name) const {
    for (std::uint32_t at = node_ + 1; at < endOf(node_); at = endOf(at + 1)) {
        if (tree_->textOf(at) == name) return JsonValue(*tree_, at + 1);
    }
    return std::nullopt;
}

std::string JsonValue::dump() const {
    constexpr double exactlyWholeBelow = 1e15;
    std::vector<std::string> parts;
    switch (type()) {
        case JsonType::Text: return jsonString(text());
        case JsonType::List:
            forEachItem([&](JsonValue item) { parts.push_back(item.dump()); });
            return concat("[", join(parts, ", "), "]");
        case JsonType::Object:
            forEachField([&](std::string_view name, JsonValue value) {
                parts.push_back(concat(jsonString(name), ": ", value.dump()));
            });
            std::ranges::sort(parts);
            return concat("{", join(parts, ", "), "}");
        case JsonType::Number:
            // A larger number keeps its digits, of which a double might lose some.
            if (std::abs(number()) < exactlyWholeBelow) return numberText(number());
            break;
        case JsonType::Null:
        case JsonType::Boolean: break;
    }
    return std::string(text());
}

}  // namespace loopgraph
