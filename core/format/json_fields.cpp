#include "core/format/json_fields.hpp"

#include <algorithm>
#include <cmath>

namespace loopgraph {
namespace {

std::string_view describe(JsonType type) {
    constexpr auto words = std::to_array<std::string_view>(
        {"null", "true or false", "a number", "a text", "a list", "an object"});
    return words[static_cast<std::size_t>(type)];
}

std::string describe(const JsonValue& value) {
    if (value.type() == JsonType::Text) return concat("the text ", cited(value.text()));
    return value.text().empty() ? std::string(describe(value.type())) : cited(value.text());
}

}  // namespace

std::string JsonField::text() const {
    require(JsonType::Text);
    return std::string(json.text());
}

bool JsonField::boolean() const {
    require(JsonType::Boolean);
    return json.text() == "true";
}

double JsonField::number(double lowest, double highest) const {
    require(JsonType::Number);
    const double found = json.number();
    if (found >= lowest && found <= highest) return found;
    if (std::isinf(highest)) mustBe(concat(numberText(lowest), " or more"));
    mustBe(concat("from ", numberText(lowest), " to ", numberText(highest)));
}

std::int64_t JsonField::wholeNumber(std::int64_t lowest, std::int64_t highest) const {
    const double found = json.type() == JsonType::Number ? json.number() : std::nan("");
    if (found != std::floor(found) || found < static_cast<double>(lowest) ||
        found > static_cast<double>(highest)) {
        mustBe(concat("a whole number from ", lowest, " to ", highest));
    }
    return static_cast<std::int64_t>(found);
}

Value JsonField::value() const {
    if (json.type() == JsonType::Number) return wholeNumber(limits::lowestNumber, limits::highestNumber);
    if (json.type() == JsonType::Boolean) return boolean();
    if (json.type() == JsonType::Text) return text();
    mustBe("a whole number, true or false, or a text");
}

SavedValues JsonField::values() const {
    require(JsonType::Object);
    SavedValues all;
    json.forEachField([&](std::string_view key, JsonValue held) {
        all.emplace(key, JsonField{key, held}.value());
    });
    return all;
}

void JsonField::require(JsonType type) const {
    if (json.type() != type) mustBe(describe(type));
}

void JsonField::mustBe(std::string_view what) const {
    json.fail(concat(cited(name), " takes ", what, ", not ", describe(json), "."));
}

void JsonField::mustBeOneOf(std::span<const std::string_view> words) const {
    json.fail(concat(cited(name), " takes ", join(words.first(words.size() - 1), ", "), " or ", words.back(),
                     ", not ", cited(json.text()), ".", didYouMean(nearest(json.text(), words))));
}

JsonFields::JsonFields(const JsonField& object, std::string_view what) : object_(object.json), what_(what) {
    if (object_.type() != JsonType::Object) {
        object_.fail(concat(what, " must be an object, in braces, not ", describe(object_), "."));
    }
}

std::optional<JsonField> JsonFields::optional(std::string_view name) const {
    const std::optional<JsonValue> value = object_.find(name);
    return value ? std::optional(JsonField{name, *value}) : std::nullopt;
}

JsonField JsonFields::required(std::string_view name, std::span<const std::string_view> known) const {
    if (const auto found = optional(name)) return *found;
    std::vector<std::string_view> unknown;
    object_.forEachField([&](std::string_view candidate, JsonValue) {
        if (std::ranges::find(known, candidate) == known.end()) unknown.push_back(candidate);
    });
    const std::string_view misspelt = nearest(name, unknown);
    object_.fail(concat(what_, " needs the field ", cited(name), ".",
                        misspelt.empty() ? "" : concat(" Is ", cited(misspelt), " meant to be that?")));
}

int JsonFields::requireFormat(std::string_view format, int newest) const {
    if (const JsonField stated = required("format"); stated.text() != format) {
        stated.json.fail(concat("This is another kind of file: its `format` is ", cited(stated.text()),
                                ", not ", cited(format), "."));
    }
    const JsonField stated = required("version");
    stated.require(JsonType::Number);
    if (stated.json.number() > newest) {
        stated.json.fail(concat("The file has `version` ", stated.json.text(),
                                ", from a newer loopgraph. This one reads up to version ", newest, "."));
    }
    return static_cast<int>(stated.wholeNumber(1, newest));
}

}  // namespace loopgraph
