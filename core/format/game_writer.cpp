#include "core/format/game_writer.hpp"

#include "core/format/game_fields.hpp"
#include "core/format/json_writer.hpp"
#include "core/format/upgrade.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph {
namespace {

void addUnknownFields(JsonObject& object, const UnknownFields& fields) {
    for (const UnknownField& field : fields) object.add(field.name, field.json);
}

/// Gives a member as JSON, by the member's type.
struct MemberWriter {
    const FieldRule& rule;

    static std::string write(bool flag) { return flag ? "true" : "false"; }
    static std::string write(double number) { return numberText(number); }
    static std::string write(std::signed_integral auto number) { return concat(number); }
    static std::string write(const Value& value) { return toJson(value); }
    static std::string write(const Point& point) { return jsonList({write(point.x), write(point.y)}); }
    static std::string write(const Box& box) {
        return jsonList({write(box.x), write(box.y), write(box.w), write(box.h)});
    }
    std::string write(const std::string& text) const { return rule.isJsonObject ? text : jsonString(text); }

    template <class Enum>
    requires std::is_enum_v<Enum>
    static std::string write(Enum value) { return jsonString(wordFor(value)); }

    template <class T>
    std::string write(const std::optional<T>& value) const {
        return write(*value);
    }

    /// Records get a line each, so that a small edit changes few lines.
    template <std::ranges::range List>
    std::string write(const List& list) const {
        using ListItem = std::ranges::range_value_t<List>;
        std::vector<std::string> items;
        items.reserve(list.size());
        for (const ListItem& item : list) items.push_back(write(item));
        if (std::is_same_v<ListItem, Trigger> && items.size() == 1) return items.front();
        return GameRecord<ListItem> ? jsonListOnLines(items) : jsonList(items);
    }

    std::string write(const std::vector<Action>& actions) const {
        JsonObject object;
        for (const Action& action : actions) object.add(action.name, write(action.keys));
        return object.onLines();
    }

    static std::string write(const Trigger& trigger) {
        JsonObject object;
        object.add(wordFor(trigger.kind), trigger.kind == TriggerKind::Start   ? write(true)
                                          : trigger.kind == TriggerKind::After ? write(trigger.seconds)
                                                                               : jsonString(trigger.text));
        addUnknownFields(object, trigger.unknown);
        return object.onOneLine();
    }

    template <GameRecord Record>
    static std::string write(const Record& record) {
        JsonObject object;
        addFields(object, record);
        addUnknownFields(object, record.unknown);
        return object.hasLineBreaks() ? object.onLines() : object.onOneLine();
    }

    static std::string write(const Variable& variable) {
        return write<Variable>(withoutImpliedFields(variable));
    }

    template <GameRecord Record>
    static void addFields(JsonObject& object, const Record& record) {
        forEachFieldOf<Record>([&](const auto& spec) {
            const auto& value = record.*spec.member;
            if (spec.rule.isRequired || spec.rule.isAlwaysWritten ||
                value != defaultsOf<Record>().*spec.member)
                object.add(spec.name, MemberWriter{spec.rule}.write(value));
        });
    }
};

}  // namespace

std::string writeGame(const Game& game) {
    if (needsUpgrade(game)) {
        Game upgraded = game;
        upgrade(upgraded);
        return writeGame(upgraded);
    }
    JsonObject object;
    object.addText("format", gameFormat).add("version", concat(game.version));
    addUnknownFields(object, game.unknown);
    MemberWriter::addFields(object, withoutImpliedFields(game));
    return object.onLines() + '\n';
}

std::string writeTransition(const Transition& transition) {
    return MemberWriter::write(transition);
}

}  // namespace loopgraph
