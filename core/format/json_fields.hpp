#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/format/json_tree.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

// Reads typed values out of JSON. Whatever is wrong throws a FileError that names the field and its place.

namespace loopgraph {

/// A value, with the name of the field that it stands in.
struct Field {
    std::string_view name;
    JsonValue json;

    std::string text() const;
    bool boolean() const;
    double number(double lowest, double highest) const;
    std::int64_t wholeNumber(std::int64_t lowest, std::int64_t highest) const;
    /// What a variable can hold.
    Value value() const;

    /// One of an enumeration's words, in any letter case.
    template <class Enum>
    Enum word() const {
        if (const auto found = fromWord<Enum>(lowerAscii(text()))) return *found;
        mustBeOneOf(wordsFor<Enum>);
    }

    /// Calls `visit(Field)` for each item of a list.
    template <class Visit>
    void forEachItem(Visit&& visit) const {
        require(JsonType::List);
        json.forEachItem([&](JsonValue item) { visit(Field{name, item}); });
    }

    template <class Read>
    auto list(Read&& read) const {
        std::vector<std::invoke_result_t<Read, Field>> items;
        std::size_t count = 0;
        forEachItem([&](const Field&) { ++count; });
        // A list of a million zeros is refused at its first item, and must not cost memory before that.
        constexpr std::size_t mostToReserve = 1024;
        items.reserve(std::min(count, mostToReserve));
        forEachItem([&](const Field& item) { items.push_back(read(item)); });
        return items;
    }

    void require(JsonType type) const;
    [[noreturn]] void mustBe(std::string_view what) const;
    [[noreturn]] void mustBeOneOf(std::span<const std::string_view> words) const;
};

/// The fields of an object. It remembers which were asked for: the rest are unknown.
class Fields {
public:
    /// `what` is for messages, as in "A loop".
    Fields(const Field& object, std::string_view what);

    std::optional<Field> optional(std::string_view name);
    Field required(std::string_view name);

    // These give the type's default where the field is left out.
    std::string text(std::string_view name);
    bool boolean(std::string_view name);

    template <class Read>
    auto list(std::string_view name, Read&& read) {
        const std::optional<Field> field = optional(name);
        return field ? field->list(read) : decltype(field->list(read)){};
    }

    /// Those never asked for, sorted by name.
    UnknownFields unknown() const;

    /// Reads `format` and `version`, and refuses another kind of file or a later version.
    void requireFormat(std::string_view format, int version);

private:
    bool wasAskedFor(std::string_view name) const;

    JsonValue object_;
    std::string_view what_;
    std::size_t unread_ = 0;
    std::array<std::string_view, 24> asked_;
    std::size_t askedCount_ = 0;
};

}  // namespace loopgraph
