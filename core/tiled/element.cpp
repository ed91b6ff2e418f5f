#include "core/tiled/element.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "core/model/game.hpp"
#include "core/model/text.hpp"

namespace loopgraph::tiled {

void Element::fail(std::string_view cause) const {
    if (json) json->fail(cause);
    source->fail(offset, cause);
}

std::size_t Element::line() const try { fail(""); } catch (const FileError& error) {
    return error.line;
}

void Element::refuse(std::string_view attribute, std::string_view wanted) const {
    if (!has(attribute)) fail(concat("This ", cited(name), " lacks `", attribute, "`."));
    fail(concat("`", attribute, "` must be ", wanted, ", not ", cited(text(attribute)), "."));
}

const Element* Element::child(std::string_view childName) const {
    const auto found = std::ranges::find(children, childName, &Element::name);
    return found == children.end() ? nullptr : &*found;
}

const std::vector<Element>& Element::childrenOf(std::string_view childName) const {
    static const std::vector<Element> noChildren;
    const Element* parent = child(childName);
    return parent ? parent->children : noChildren;
}

std::string_view Element::text(std::string_view attribute) const {
    for (const auto& [key, value] : attributes) {
        if (key == attribute) return value;
    }
    return {};
}

double Element::number(std::string_view attribute, double fallback) const {
    if (!has(attribute)) return fallback;
    const std::optional<double> value = parseNumber<double>(trimmed(text(attribute)));
    if (!value || !(std::abs(*value) <= limits::coordinate)) refuse(attribute, "a number, up to a billion");
    return *value;
}

std::int64_t Element::whole(std::string_view attribute, std::int64_t least, std::int64_t most,
                            std::optional<std::int64_t> fallback) const {
    if (fallback && !has(attribute)) return *fallback;
    // Other programs that write maps may write 32 as 32.0.
    const std::optional<double> value = parseNumber<double>(trimmed(text(attribute)));
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(least) ||
        *value > static_cast<double>(most))
        refuse(attribute, concat("a whole number from ", least, " to ", most));
    return static_cast<std::int64_t>(*value);
}

bool Element::flag(std::string_view attribute, bool fallback) const {
    if (trimmed(text(attribute)).empty()) return fallback;
    const std::optional<bool> value = parseFlag(text(attribute));
    if (!value) refuse(attribute, "true or false");
    return *value;
}

std::optional<Color> Element::color(std::string_view attribute) const {
    std::string_view digits = trimmed(text(attribute));
    if (digits.empty()) return std::nullopt;
    if (digits.starts_with('#')) digits.remove_prefix(1);
    // Tiled has the alpha first.
    const std::size_t alpha = digits.size() == 8 ? 2 : 0;
    const std::optional<Color> value = colorFrom(concat("#", digits.substr(alpha), digits.substr(0, alpha)));
    if (!value) refuse(attribute, "a colour, as #rrggbb or #aarrggbb");
    return value;
}

std::string Element::path(std::string_view attribute) const {
    constexpr std::size_t longest = 4096;
    std::string given(text(attribute));
    if (given.empty() || given.size() > longest || given.find_first_of("\r\n") != std::string::npos)
        refuse(attribute, "the path of a file");
    std::ranges::replace(given, '\\', '/');
    // A drive's letter makes it absolute on the system where it was written.
    if (given.substr(1).starts_with(":/")) given.insert(0, "/");
    return std::filesystem::path(source->name()).replace_filename(given).lexically_normal();
}

std::optional<bool> parseFlag(std::string_view text) {
    const std::string word = lowerAscii(trimmed(text));
    if (word == "1" || word == "true") return true;
    if (word == "0" || word == "false") return false;
    return std::nullopt;
}

void MapBudget::charge(const Element& cause, std::uint64_t bytes) {
    if (bytes > mostBytes - bytes_)
        cause.fail(concat("The map is too large: it needs more than ", mostBytes >> 20U, " MiB."));
    bytes_ += static_cast<std::size_t>(bytes);
}

Element& MapBudget::addChild(Element& parent, Element child) {
    // A list that grows takes up to twice its size.
    charge(child, 2 * sizeof(Element));
    return parent.children.emplace_back(std::move(child));
}

void MapBudget::addAttribute(Element& element, std::string_view name, std::string_view value) {
    constexpr std::size_t mostAttributes = 200;
    if (element.attributes.size() == mostAttributes)
        element.fail(concat("This ", cited(element.name), " has more than ", mostAttributes, " attributes."));
    charge(element, 2 * sizeof(std::string) + name.size() + value.size());
    element.attributes.emplace_back(name, value);
}

}  // namespace loopgraph::tiled
