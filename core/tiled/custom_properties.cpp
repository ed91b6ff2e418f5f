#include "core/tiled/custom_properties.hpp"

#include <cmath>

#include "core/model/text.hpp"

namespace loopgraph::tiled {
namespace {

void readFields(const Element& owner, Data& into, MapBudget& budget);

void readValue(const Element& property, Data& into, MapBudget& budget) {
    constexpr std::int64_t exactInDouble = std::int64_t{1} << 53U;
    budget.charge(property, 2 * sizeof(Data));
    const std::string_view type = property.text("type");
    if (type == "class") {
        readFields(property, into, budget);
    } else if (type == "list") {
        Data::List items;
        for (const Element& item : property.children) readValue(item, items.emplace_back(), budget);
        into.value = std::move(items);
    } else if (type == "bool") {
        into.value = property.flag("value");
    } else if (type == "int" || type == "object") {
        into.value = property.whole("value", -exactInDouble, exactInDouble, 0);
    } else if (type == "float") {
        const auto number =
            property.has("value") ? parseNumber<double>(trimmed(property.text("value"))) : 0.0;
        if (!number || !std::isfinite(*number))
            property.fail(concat("`value` must be a number, not ", cited(property.text("value")), "."));
        into.value = *number;
    } else if (type == "color") {
        const std::optional<Color> color = property.color("value");
        into = color ? Data{colorText(*color)} : Data{};
    } else if (type == "file") {
        into = property.has("value") ? Data{property.path("value")} : Data{};
    } else {
        // A text of several lines is the element's content.
        into.value = property.has("value") ? std::string(property.text("value")) : property.content;
    }
}

void readFields(const Element& owner, Data& into, MapBudget& budget) {
    if (!std::holds_alternative<Data::Fields>(into.value)) into.value = Data::Fields{};
    for (const Element& property : owner.childrenOf("properties")) {
        if (property.name != "property") continue;
        readValue(property, std::get<Data::Fields>(into.value)[std::string(property.text("name"))], budget);
    }
}

std::size_t bytesOf(const Data& data) {
    const auto* text = std::get_if<std::string>(&data.value);
    std::size_t bytes = 2 * sizeof(Data) + (text ? text->size() : 0);
    for (const Data& item : data.items()) bytes += bytesOf(item);
    for (const auto& [name, field] : data.fields()) bytes += name.size() + bytesOf(field);
    return bytes;
}

}  // namespace

void readInfo(const Element& element, MapInfo& info, MapBudget& budget) {
    // Only Tiled 1.9 calls it `class` for these two. For others, `type` is the kind of a JSON object.
    const bool hasType = (element.name == "object" || element.name == "tile") && element.has("type");
    if (hasType || element.has("class")) info.className = element.text(hasType ? "type" : "class");
    budget.charge(element, info.className.size());
    readFields(element, info.properties, budget);
}

std::optional<bool> flagIn(const Data& properties, std::string_view name) {
    const Data& property = properties[name];
    if (const auto* flag = std::get_if<bool>(&property.value)) return *flag;
    if (const auto* whole = std::get_if<std::int64_t>(&property.value)) return parseFlag(concat(*whole));
    return parseFlag(property.text());
}

Data inherited(const Data& properties, const Element& heir, MapBudget& budget) {
    budget.charge(heir, bytesOf(properties));
    return properties;
}

}  // namespace loopgraph::tiled
