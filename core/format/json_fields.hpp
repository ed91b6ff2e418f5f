#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/format/json_tree.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

// Reads typed values out of JSON. Whatever is wrong throws a FileError that names the field and its place.

namespace loopgraph {

/// A value, with the name of the field that it stands in.
struct JsonField {
    std::string_view name;
    JsonValue json;

    std::string text() const;
    bool boolean() const;
    double number(double lowest, double highest) const;
    std::int64_t wholeNumber(std::int64_t lowest, std::int64_t highest) const;
    /// What a variable can hold.
    Value value() const;
    /// An object of those.
    SavedValues values() const;

    /// One of an enumeration's words, in any letter case.
    template <class Enum>
    Enum word() const {
        if (const auto found = fromWord<Enum>(lowerAscii(text()))) return *found;
        mustBeOneOf(wordsFor<Enum>);
    }

    /// Calls `visit(JsonField)` for each item of a list.
    template <class Visit>
    void forEachItem(Visit&& visit) const {
        require(JsonType::List);
        json.forEachItem([&](JsonValue item) { visit(JsonField{name, item}); });
    }

    void require(JsonType type) const;
    [[noreturn]] void mustBe(std::string_view what) const;
    [[noreturn]] void mustBeOneOf(std::span<const std::string_view> words) const;
};

/// The fields of an object.
class JsonFields {
public:
    /// `what` is for messages, as in "A loop".
    JsonFields(const JsonField& object, std::string_view what);

    std::optional<JsonField> optional(std::string_view name) const;
    /// If it is missing, the message suggests a field of the object that is not among `known`.
    JsonField required(std::string_view name, std::span<const std::string_view> known = {}) const;

    /// Reads `format` and `version`, and refuses another kind of file or a later version. Gives the version.
    int requireFormat(std::string_view format, int newest) const;

private:
    JsonValue object_;
    std::string_view what_;
};

}  // namespace loopgraph
