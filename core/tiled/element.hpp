#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/format/json_tree.hpp"
#include "loopgraph/drawing.hpp"

namespace loopgraph::tiled {

/// An element of a TMX file. A JSON file is put into the same form, so that there is one reader for both.
/// What reads an attribute throws a FileError, placed at the element, if its value is not of that kind.
struct Element {
    std::string name;
    const Source* source = nullptr;
    std::size_t offset = 0;           ///< In XML.
    std::optional<JsonValue> json{};  ///< In JSON, whose places are only worked out for an error.
    std::vector<std::pair<std::string, std::string>> attributes{};
    std::vector<Element> children{};
    std::string content{};

    [[noreturn]] void fail(std::string_view cause) const;
    /// It is slow.
    std::size_t line() const;

    /// The first of that name, or null.
    const Element* child(std::string_view childName) const;
    /// Those of that child; none without it.
    const std::vector<Element>& childrenOf(std::string_view childName) const;

    bool has(std::string_view attribute) const { return !text(attribute).empty(); }
    /// Empty if it is missing.
    std::string_view text(std::string_view attribute) const;
    double number(std::string_view attribute, double fallback = 0) const;
    /// Without a fallback, it must be there.
    std::int64_t whole(std::string_view attribute, std::int64_t least, std::int64_t most,
                       std::optional<std::int64_t> fallback = {}) const;
    bool flag(std::string_view attribute, bool fallback = false) const;
    std::optional<Color> color(std::string_view attribute) const;
    /// From the game's folder, of a file that the attribute names from this element's file.
    std::string path(std::string_view attribute) const;

private:
    [[noreturn]] void refuse(std::string_view attribute, std::string_view wanted) const;
};

/// Unlike trimmed(), it does not look at the rest, which may be long.
inline std::string_view withoutLeadingSpace(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

/// From `true`, `false`, `1` or `0`.
std::optional<bool> parseFlag(std::string_view text);

/// Counts the memory that loading one map takes, including what is soon freed, and so bounds the time too.
class MapBudget {
public:
    static constexpr std::size_t mostBytes = std::size_t{256} << 20U;

    /// Call it before allocating. Past the limit it throws a FileError, placed at the element.
    void charge(const Element& cause, std::uint64_t bytes);
    /// These charge for what they add.
    Element& addChild(Element& parent, Element child);
    void addAttribute(Element& element, std::string_view name, std::string_view value);

private:
    std::size_t bytes_ = 0;
};

/// The root of a file. Both throw FileError.
Element elementsOfXml(const Source& source, MapBudget& budget);
Element elementsOfJson(const Source& source, JsonValue root, MapBudget& budget);

}  // namespace loopgraph::tiled
