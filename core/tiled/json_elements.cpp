// Puts Tiled's JSON into the form of its XML.

#include <algorithm>
#include <array>
#include <initializer_list>

#include "core/model/text.hpp"
#include "core/tiled/element.hpp"

namespace loopgraph::tiled {
namespace {

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view textOfField(JsonValue object, std::string_view name) {
    const std::optional<JsonValue> value =
        object.type() == JsonType::Object ? object.find(name) : std::nullopt;
    return value && value->type() != JsonType::Null ? value->text() : "";
}

void requireType(JsonValue value, JsonType type, std::string_view name) {
    if (value.type() != type)
        value.fail(concat(cited(name), " must be ", type == JsonType::List ? "a list." : "an object."));
}

class JsonConverter {
public:
    JsonConverter(const Source& source, MapBudget& budget) : source_(source), budget_(budget) {}

    void fill(Element& element, JsonValue object) {
        requireType(object, JsonType::Object, element.name);
        object.forEachField([&](std::string_view key, JsonValue value) {
            if (value.type() != JsonType::Null) addField(element, object, key, value);
        });
    }

private:
    Element& add(Element& parent, std::string_view name, JsonValue value) {
        return budget_.addChild(parent, {std::string(name), &source_, 0, value});
    }

    void addEach(Element& parent, std::string_view key, JsonValue list, std::string_view name) {
        requireType(list, JsonType::List, key);
        list.forEachItem([&](JsonValue item) { fill(add(parent, name, item), item); });
    }

    void addLayers(Element& parent, JsonValue list) {
        requireType(list, JsonType::List, "layers");
        list.forEachItem([&](JsonValue layer) {
            const std::string_view type = textOfField(layer, "type");
            if (type.empty()) layer.fail("This layer lacks `type`.");
            if (!isAnyOf(type, {"tilelayer", "objectgroup", "imagelayer", "group"})) {
                layer.fail(
                    concat("A layer's `type` must be tilelayer, objectgroup, imagelayer or group, not ",
                           cited(type), "."));
            }
            fill(add(parent, type == "tilelayer" ? "layer" : type, layer), layer);
        });
    }

    void addField(Element& element, JsonValue object, std::string_view key, JsonValue value) {
        const auto copy = [&](Element& target, std::string_view field, std::string_view attribute) {
            budget_.addAttribute(target, attribute, textOfField(object, field));
        };
        if (key == "layers") {
            addLayers(element, value);
        } else if (isAnyOf(key, {"tiles", "tileproperties"}) && value.type() == JsonType::Object) {
            addNumberedTiles(element, object, key, value);
        } else if (isAnyOf(key, {"tilesets", "objects", "tiles"})) {
            addEach(element, key, value, key.substr(0, key.size() - 1));
        } else if (key == "animation") {
            addEach(add(element, key, value), key, value, "frame");
        } else if (key == "properties") {
            addProperties(element, value, object.find("propertytypes"));
        } else if (key == "image") {
            Element& image = add(element, key, value);
            copy(image, "image", "source");
            copy(image, "transparentcolor", "trans");
        } else if (key == "data" && element.name == "chunk") {
            element.content = tilesOf(value);
        } else if (isAnyOf(key, {"data", "chunks"})) {
            Element& data = add(element, "data", value);
            copy(data, "encoding", "encoding");
            copy(data, "compression", "compression");
            if (key == "data") data.content = tilesOf(value);
            if (key == "chunks") addEach(data, key, value, "chunk");
        } else if (isAnyOf(key, {"ellipse", "capsule", "point"})) {
            if (value.text() == "true") add(element, key, value);
        } else if (isAnyOf(key, {"polygon", "polyline"})) {
            budget_.addAttribute(add(element, key, value), "points", pointsOf(key, value));
        } else if (key == "text" && element.name == "text") {
            element.content = value.text();
        } else if (isAnyOf(key, {"text", "tileoffset", "objectgroup", "object", "tileset"})) {
            fill(add(element, key, value), value);
        } else if (value.type() != JsonType::List && value.type() != JsonType::Object) {
            budget_.addAttribute(element, key, value.text());
        }
    }

    /// Before Tiled 1.2, tiles and their properties were objects with the ids as keys.
    void addNumberedTiles(Element& tileSet, JsonValue object, std::string_view key, JsonValue tiles) {
        const std::optional<JsonValue> types = object.find("tilepropertytypes");
        tiles.forEachField([&](std::string_view id, JsonValue value) {
            Element& tile = add(tileSet, "tile", value);
            budget_.addAttribute(tile, "id", id);
            key == "tiles" ? fill(tile, value) : addProperties(tile, value, lookUp(tile, types, id));
        });
    }

    std::optional<JsonValue> lookUp(const Element& asker, const std::optional<JsonValue>& object,
                                    std::string_view name) {
        if (!object || object->type() != JsonType::Object) return std::nullopt;
        // The search is linear.
        budget_.charge(asker, object->size());
        return object->find(name);
    }

    /// An object holds the members of a class, or the properties of an old file, which has `types` too.
    void addProperties(Element& owner, JsonValue all, const std::optional<JsonValue>& types = {}) {
        Element& properties = add(owner, "properties", all);
        if (all.type() != JsonType::Object) return addTypedValues(properties, "property", all);
        all.forEachField([&](std::string_view name, JsonValue value) {
            Element& property = add(properties, "property", value);
            budget_.addAttribute(property, "name", name);
            const std::optional<JsonValue> type = lookUp(property, types, name);
            setValue(property, type ? type->text() : "", value);
        });
    }

    void addTypedValues(Element& parent, std::string_view name, JsonValue list) {
        requireType(list, JsonType::List, "properties");
        list.forEachItem([&](JsonValue item) {
            requireType(item, JsonType::Object, name);
            Element& property = add(parent, name, item);
            budget_.addAttribute(property, "name", textOfField(item, "name"));
            if (const auto value = item.find("value")) setValue(property, textOfField(item, "type"), *value);
        });
    }

    void setValue(Element& property, std::string_view type, JsonValue value) {
        const bool isWhole = parseNumber<std::int64_t>(value.text()).has_value();
        const auto implied = std::to_array<std::string_view>(  // By JsonType.
            {"string", "bool", isWhole ? "int" : "float", "string", "list", "class"});
        budget_.addAttribute(property, "type",
                             type.empty() ? implied[static_cast<std::size_t>(value.type())] : type);
        if (value.type() == JsonType::Object) return addProperties(property, value);
        if (value.type() == JsonType::List) return addTypedValues(property, "item", value);
        if (value.type() != JsonType::Null) budget_.addAttribute(property, "value", value.text());
    }

    static std::string tilesOf(JsonValue data) {
        if (data.type() == JsonType::Text) return std::string(data.text());
        requireType(data, JsonType::List, "data");
        std::string csv;
        data.forEachItem([&](JsonValue id) {
            if (id.type() != JsonType::Number) id.fail("A tile must be a whole number.");
            (csv += id.text()) += ',';
        });
        return csv;
    }

    static std::string pointsOf(std::string_view key, JsonValue list) {
        requireType(list, JsonType::List, key);
        std::string points;
        list.forEachItem([&](JsonValue point) {
            points += concat(textOfField(point, "x"), ",", textOfField(point, "y"), " ");
        });
        return points;
    }

    const Source& source_;
    MapBudget& budget_;
};

/// Old files have no `type`.
std::string kindOfFile(JsonValue root) {
    if (root.type() != JsonType::Object) return "";
    if (textOfField(root, "type") == "template" && root.find("object")) return "template";
    if (textOfField(root, "type") == "map" && root.find("layers")) return "map";
    if (!root.find("tilewidth")) return "";
    return root.find("layers") ? "map" : "tileset";
}

}  // namespace

Element elementsOfJson(const Source& source, JsonValue root, MapBudget& budget) {
    Element element{kindOfFile(root), &source, 0, root};
    if (!element.name.empty()) JsonConverter(source, budget).fill(element, root);
    return element;
}

}  // namespace loopgraph::tiled
