#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/format/source.hpp"

namespace loopgraph {

enum class JsonType : std::uint8_t { Null, Boolean, Number, Text, List, Object };

class JsonValue;

/// A JSON file as one flat list of nodes in the order of the text. Unlike nlohmann::json, whose parser
/// fills it, it refuses repeated fields and can say where any value stands.
class JsonTree {
public:
    /// Throws FileError. The source must outlive the tree.
    explicit JsonTree(const Source& source);

    JsonValue root() const;

    /// The most memory that a tree of that text takes, beside a copy of the text.
    static std::size_t mostBytesFor(std::string_view text);

private:
    friend class JsonValue;
    class SaxHandler;

    /// A field is two nodes: its name, then its value.
    struct JsonNode {
        JsonType type;
        std::uint32_t end;  ///< The index that follows this node's last descendant.
        std::uint32_t textBegin;
        std::uint32_t textLength;
    };

    std::string_view textOf(std::uint32_t node) const {
        return {characters_.data() + nodes_[node].textBegin, nodes_[node].textLength};
    }
    [[noreturn]] void fail(std::size_t node, std::string_view cause) const;

    const Source& source_;
    std::vector<JsonNode> nodes_;
    std::string characters_;
};

class JsonValue {
public:
    JsonValue(const JsonTree& tree, std::uint32_t node) : tree_(&tree), node_(node) {}

    JsonType type() const { return tree_->nodes_[node_].type; }

    /// A text's content, or how a number, `true`, `false` or `null` is written.
    std::string_view text() const { return tree_->textOf(node_); }
    double number() const;

    /// Calls `visit(JsonValue)` for each item of a list.
    template <class Visit>
    void forEachItem(Visit&& visit) const {
        for (std::uint32_t at = node_ + 1; at < endOf(node_); at = endOf(at)) visit(JsonValue(*tree_, at));
    }

    /// Calls `visit(std::string_view name, JsonValue)` for each field of an object.
    template <class Visit>
    void forEachField(Visit&& visit) const {
        for (std::uint32_t at = node_ + 1; at < endOf(node_); at = endOf(at + 1)) {
            visit(tree_->textOf(at), JsonValue(*tree_, at + 1));
        }
    }

    /// The number of a list's items, or of an object's fields.
    std::size_t size() const;
    /// The value of an object's field.
    std::optional<JsonValue> find(std::string_view name) const;

    /// As canonical JSON: on one line, with fields sorted, and `3` for `3.0`.
    std::string dump() const;

    /// Throws FileError, placed at this value.
    [[noreturn]] void fail(std::string_view cause) const { tree_->fail(node_, cause); }

private:
    std::uint32_t endOf(std::uint32_t node) const { return tree_->nodes_[node].end; }

    const JsonTree* tree_;
    std::uint32_t node_;
};

}  // namespace loopgraph
