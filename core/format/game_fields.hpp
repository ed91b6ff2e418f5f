#pragma once

#include <array>
#include <limits>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "core/model/game.hpp"

// Every field of the game file, in the order in which it is written. Reading, writing, export and import all
// follow these tables, and a member's type and default say what the field holds and when it is left out.
// A member without a line here fails the build, and a line that the schema or the manual lacks fails a test.

namespace loopgraph {

constexpr std::string_view gameFormat = "loopgraph";

/// Which DOT or Mermaid files can hold a field.
enum class InDiagram : std::uint8_t {
    Any,
    Export,  ///< Only those that we export, in an arrow's rule or in the closing comment.
    None,
};

/// What a field's type does not say.
struct FieldRule {
    double min = 0;
    double max = std::numeric_limits<double>::infinity();
    bool isRequired = false;
    bool isAlwaysWritten = false;
    bool isExpression = false;
    bool isJsonObject = false;    ///< The member holds the object as text.
    bool emptyIsDefault = false;  ///< For an enumeration: an empty text stands for its first word.
    int sinceVersion = 1;
};

template <class MemberPointer>
struct FieldSpec {
    constexpr FieldSpec(std::string_view fieldName, MemberPointer pointer, InDiagram held,
                        FieldRule extra = {})
        : name(fieldName), member(pointer), inDiagram(held), rule(extra) {}

    std::string_view name;
    MemberPointer member;
    InDiagram inDiagram;
    FieldRule rule;
};

/// A struct of the model that is a JSON object in the file.
template <class T>
concept GameRecord = requires(T record) {
    record.unknown;
}
&&!std::is_same_v<T, Trigger>;

namespace field_tables {

constexpr InDiagram any = InDiagram::Any;
constexpr InDiagram exported = InDiagram::Export;
constexpr InDiagram never = InDiagram::None;
constexpr FieldRule required{.isRequired = true};
constexpr FieldRule expression{.isExpression = true};
constexpr FieldRule version2{.sinceVersion = 2};
constexpr FieldRule inheritedWord{.emptyIsDefault = true};
constexpr FieldRule wholeNumber{limits::lowestNumber, limits::highestNumber};
constexpr FieldRule screenSide{.min = 1, .max = limits::screenSide, .isAlwaysWritten = true};

template <class Record>
inline constexpr std::tuple<> fieldsOf;

template <>
inline constexpr std::tuple fieldsOf<DialogueLine>{
    FieldSpec("if", &DialogueLine::guard, never, expression),
    FieldSpec("who", &DialogueLine::who, never),
    FieldSpec("text", &DialogueLine::text, never, required),
    FieldSpec("image", &DialogueLine::image, never),
};

template <>
inline constexpr std::tuple fieldsOf<ThemeFields>{
    FieldSpec("font", &ThemeFields::font, never),
    FieldSpec("text", &ThemeFields::text, never),
    FieldSpec("panel", &ThemeFields::panel, never),
    FieldSpec("accent", &ThemeFields::accent, never),
    FieldSpec("corners", &ThemeFields::corners, never, {0, limits::screenSide}),
    FieldSpec("position", &ThemeFields::position, never, inheritedWord),
    FieldSpec("disabled", &ThemeFields::disabled, never, inheritedWord),
    FieldSpec("prompts", &ThemeFields::prompts, never),
};

template <>
inline constexpr std::tuple fieldsOf<GameRule>{
    FieldSpec("id", &GameRule::id, exported, required),
    FieldSpec("label", &GameRule::label, exported),
    FieldSpec("never", &GameRule::never, exported, expression),
    FieldSpec("possible", &GameRule::possible, exported, expression),
    FieldSpec("staysPossible", &GameRule::staysPossible, exported, expression),
};

template <>
inline constexpr std::tuple fieldsOf<Transition>{
    FieldSpec("on", &Transition::on, any),
    FieldSpec("if", &Transition::guard, exported, expression),
    FieldSpec("chance", &Transition::chance, exported, version2),
    FieldSpec("reset", &Transition::reset, exported, version2),
    FieldSpec("set", &Transition::set, exported, expression),
    FieldSpec("say", &Transition::say, never),
    FieldSpec("erase", &Transition::erase, exported, version2),
    FieldSpec("do", &Transition::verb, any, required),
    FieldSpec("to", &Transition::to, any),
    FieldSpec("with", &Transition::with, exported, expression),
    FieldSpec("result", &Transition::result, exported),
    FieldSpec("then", &Transition::then, exported),
    FieldSpec("label", &Transition::label, exported),
    FieldSpec("fade", &Transition::fade, never),
    FieldSpec("sound", &Transition::sound, never, version2),
    FieldSpec("area", &Transition::area, never, version2),
    FieldSpec("bend", &Transition::bend, never),
    FieldSpec("labelAt", &Transition::labelAt, never, {0, 1}),
    FieldSpec("lines", &Transition::lines, never, version2),
};

template <>
inline constexpr std::tuple fieldsOf<Variable>{
    FieldSpec("name", &Variable::name, exported, required),
    FieldSpec("initial", &Variable::initial, exported, required),
    FieldSpec("min", &Variable::min, exported, wholeNumber),
    FieldSpec("max", &Variable::max, exported, wholeNumber),
    FieldSpec("scripted", &Variable::scripted, exported),
    FieldSpec("saved", &Variable::saved, exported),
    FieldSpec("formerly", &Variable::formerly, exported, version2),
};

template <>
inline constexpr std::tuple fieldsOf<Timing>{
    FieldSpec("mode", &Timing::mode, exported),
    FieldSpec("rate", &Timing::rate, exported, {1, limits::rate}),
};

template <>
inline constexpr std::tuple fieldsOf<Screen>{
    FieldSpec("width", &Screen::width, never, screenSide),
    FieldSpec("height", &Screen::height, never, screenSide),
    FieldSpec("pixelArt", &Screen::pixelArt, never, version2),
};

template <>
inline constexpr std::tuple fieldsOf<Loop>{
    FieldSpec("id", &Loop::id, any, required),
    FieldSpec("formerly", &Loop::formerly, never, version2),
    FieldSpec("label", &Loop::label, any),
    FieldSpec("text", &Loop::text, never),
    FieldSpec("kind", &Loop::kind, any),
    FieldSpec("home", &Loop::home, exported),
    FieldSpec("position", &Loop::position, never),
    FieldSpec("asStubs", &Loop::asStubs, never),
    FieldSpec("group", &Loop::group, any),
    FieldSpec("timing", &Loop::timing, exported),
    FieldSpec("overlay", &Loop::overlay, exported),
    FieldSpec("checkpoint", &Loop::checkpoint, exported, version2),
    FieldSpec("image", &Loop::image, never, version2),
    FieldSpec("music", &Loop::music, never, version2),
    FieldSpec("status", &Loop::status, never, version2),
    FieldSpec("theme", &Loop::theme, never, version2),
    FieldSpec("settings", &Loop::settings, never, version2),
    FieldSpec("script", &Loop::script, never),
    FieldSpec("body", &Loop::body, never),
    FieldSpec("params", &Loop::params, never, {.isJsonObject = true}),
    FieldSpec("variables", &Loop::variables, exported),
    FieldSpec("lines", &Loop::lines, never, version2),
    FieldSpec("transitions", &Loop::transitions, any),
    FieldSpec("allow", &Loop::allow, exported),
};

template <>
inline constexpr std::tuple fieldsOf<Group>{
    FieldSpec("id", &Group::id, any, required),
    FieldSpec("label", &Group::label, any),
    FieldSpec("group", &Group::group, any),
    FieldSpec("position", &Group::position, never),
    FieldSpec("collapsed", &Group::collapsed, never),
    FieldSpec("frameColour", &Group::frameColour, never),
    FieldSpec("checkpoint", &Group::checkpoint, exported, version2),
    FieldSpec("image", &Group::image, never, version2),
    FieldSpec("music", &Group::music, never, version2),
    FieldSpec("status", &Group::status, never, version2),
    FieldSpec("theme", &Group::theme, never, version2),
    FieldSpec("transitions", &Group::transitions, any),
    FieldSpec("allow", &Group::allow, exported),
};

template <>
inline constexpr std::tuple fieldsOf<Note>{
    FieldSpec("text", &Note::text, never),
    FieldSpec("position", &Note::position, never, required),
};

template <>
inline constexpr std::tuple fieldsOf<Game>{
    FieldSpec("title", &Game::title, exported),
    FieldSpec("id", &Game::id, never),
    FieldSpec("start", &Game::start, any),
    FieldSpec("maxDepth", &Game::maxDepth, exported, {1, limits::stackDepth}),
    FieldSpec("screen", &Game::screen, never),
    FieldSpec("timing", &Game::timing, exported),
    FieldSpec("image", &Game::image, never, version2),
    FieldSpec("music", &Game::music, never, version2),
    FieldSpec("status", &Game::status, never, version2),
    FieldSpec("theme", &Game::theme, never, version2),
    FieldSpec("storyboard", &Game::storyboard, never, version2),
    FieldSpec("actions", &Game::actions, exported),
    FieldSpec("variables", &Game::variables, exported),
    FieldSpec("rules", &Game::rules, exported, version2),
    FieldSpec("groups", &Game::groups, any),
    FieldSpec("loops", &Game::loops, any),
    FieldSpec("notes", &Game::notes, never),
};

struct AnyMember {
    template <class T>
    operator T&() const&&;
};

/// Counts by how many initializers the struct takes.
template <class Record, class... Members>
constexpr std::size_t memberCount() {
    if constexpr (requires { Record{Members{}..., AnyMember{}}; }) {
        return memberCount<Record, Members..., AnyMember>();
    } else if constexpr (std::is_base_of_v<Owner, Record> && !std::is_same_v<Owner, Record>) {
        return sizeof...(Members) - 1 + memberCount<Owner>();
    }
    return sizeof...(Members);
}

}  // namespace field_tables

/// Calls `visit(const FieldSpec&)` for each of the record's fields.
template <GameRecord Record, class Visit>
void forEachFieldOf(Visit&& visit) {
    using namespace field_tables;
    constexpr std::size_t unlisted = std::is_same_v<Record, Game> ? 2 : 1;
    static_assert(memberCount<Record>() == std::tuple_size_v<decltype(fieldsOf<Record>)> + unlisted,
                  "Each member but `unknown` and `version` needs a line in its table.");
    std::apply([&](const auto&... fields) { (visit(fields), ...); }, fieldsOf<Record>);
}

template <GameRecord Record>
inline constexpr auto fieldNamesOf = std::apply(
    [](const auto&... fields) { return std::array{fields.name...}; }, field_tables::fieldsOf<Record>);

/// The record whose fields are all left out.
template <GameRecord Record>
const Record& defaultsOf() {
    static const Record defaults{};
    return defaults;
}

// These drop a value that equals the default, so that equal games compare equal.

inline Variable withoutImpliedFields(Variable variable) {
    if (typeOf(variable.initial) != ValueType::Number) return variable;
    if (variable.min == limits::lowestNumber) variable.min.reset();
    if (variable.max == limits::highestNumber) variable.max.reset();
    return variable;
}

inline Game withoutImpliedFields(Game game) {
    if (game.timing.mode == Timing::defaultMode) game.timing.mode.reset();
    if (game.timing.rate == Timing::defaultRate) game.timing.rate.reset();
    return game;
}

}  // namespace loopgraph
