#include "core/format/game_reader.hpp"

#include <algorithm>

#include "core/format/game_fields.hpp"
#include "core/format/json_fields.hpp"
#include "core/model/game_index.hpp"
#include "core/model/names.hpp"

namespace loopgraph {
namespace {

/// What messages call an object of each type. Any other is called by the name of its field.
template <class Record>
constexpr std::string_view recordNoun = std::is_same_v<Record, Loop>           ? "A loop"
                                        : std::is_same_v<Record, Group>        ? "A group"
                                        : std::is_same_v<Record, Transition>   ? "A transition"
                                        : std::is_same_v<Record, Variable>     ? "A variable"
                                        : std::is_same_v<Record, DialogueLine> ? "A line"
                                        : std::is_same_v<Record, GameRule>     ? "A rule"
                                        : std::is_same_v<Record, Note>         ? "A note"
                                                                               : "";

/// Reads one field into a member, by the member's type.
struct MemberReader {
    const JsonField& field;
    const FieldRule& rule;
    int version = Game::newestVersion;

    void read(bool& flag) const { flag = field.boolean(); }
    void read(double& number) const { number = field.number(rule.min, rule.max); }
    void read(Value& value) const { value = field.value(); }

    template <std::signed_integral Number>
    void read(Number& number) const {
        number = static_cast<Number>(
            field.wholeNumber(static_cast<std::int64_t>(rule.min), static_cast<std::int64_t>(rule.max)));
    }

    template <class Enum>
    requires std::is_enum_v<Enum>
    void read(Enum& value) const {
        value = rule.emptyIsDefault && field.text().empty() ? Enum{} : field.word<Enum>();
        if constexpr (std::is_same_v<Enum, Verb>) {
            if (value == Verb::Load && version == 1)
                field.json.fail("`load` needs version 2, and this file has `\"version\": 1`.");
        }
    }

    void read(std::string& text) const {
        if (rule.isJsonObject) {
            field.require(JsonType::Object);
            text = field.json.size() == 0 ? "" : field.json.dump();
            return;
        }
        text = field.text();
        if (rule.isExpression && characterCount(text) > limits::expressionLength) {
            field.json.fail(concat("The expression in ", cited(field.name), " is longer than the limit of ",
                                   limits::expressionLength, " characters."));
        }
    }

    void read(Point& point) const {
        std::vector<double> numbers;
        MemberReader{field, {-limits::coordinate, limits::coordinate}}.read(numbers);
        if (numbers.size() != 2) field.json.fail(concat(cited(field.name), " takes two numbers: [x, y]."));
        point = {numbers[0], numbers[1]};
    }

    void read(Box& box) const {
        std::vector<double> numbers;
        MemberReader{field, {-limits::coordinate, limits::coordinate}}.read(numbers);
        if (numbers.size() != 4)
            field.json.fail(concat(cited(field.name), " takes four numbers: [x, y, w, h]."));
        box = {numbers[0], numbers[1], numbers[2], numbers[3]};
    }

    template <class T>
    void read(std::optional<T>& value) const {
        read(value.emplace());
    }

    template <class T>
    void read(std::vector<T>& items) const {
        // A list of a million zeros is refused at its first item, and must not cost memory before that.
        constexpr std::size_t mostToReserve = 1024;
        items.reserve(std::min(field.json.size(), mostToReserve));
        field.forEachItem([&](const JsonField& item) {
            MemberReader{item, rule, version}.read(items.emplace_back());
        });
    }

    template <class T>
    void read(SharedList<T>& items) const {
        field.forEachItem([&](const JsonField& item) {
            T record;
            MemberReader{item, rule, version}.read(record);
            items.append(std::move(record));
        });
    }

    void read(std::vector<Action>& actions) const {
        field.require(JsonType::Object);
        field.json.forEachField([&](std::string_view name, JsonValue keys) {
            actions.push_back({std::string(name)});
            MemberReader{{name, keys}, rule}.read(actions.back().keys);
        });
        std::ranges::sort(actions, {}, &Action::name);
    }

    void read(std::vector<Trigger>& triggers) const {
        if (field.json.type() != JsonType::List) return read(triggers.emplace_back());
        read<Trigger>(triggers);
        if (triggers.empty())
            field.json.fail("`on` needs at least one trigger. For a condition, leave `on` out.");
    }

    void read(Trigger& trigger) const {
        const JsonValue& object = field.json;
        if (object.type() != JsonType::Object) field.mustBe(R"(triggers such as {"key": "Enter"})");
        std::optional<JsonField> only;
        object.forEachField([&](std::string_view name, JsonValue value) {
            if (isExtensionField(name)) return trigger.unknown.push_back({std::string(name), value.dump()});
            if (only) object.fail("A trigger has exactly one field. For several triggers, give `on` a list.");
            only = JsonField{name, value};
        });
        std::ranges::sort(trigger.unknown, {}, &UnknownField::name);
        const auto& kinds = wordsFor<TriggerKind>;
        if (!only) object.fail(concat("The trigger is empty. Give it one of: ", join(kinds, ", "), "."));
        const auto kind = fromWord<TriggerKind>(only->name);
        if (!kind) {
            object.fail(concat(cited(only->name), " is no trigger. The triggers are: ", join(kinds, ", "),
                               ".", didYouMean(nearest(only->name, kinds))));
        }
        trigger.kind = *kind;
        if (kind == TriggerKind::After) {
            MemberReader{*only, {}}.read(trigger.seconds);
        } else if (kind != TriggerKind::Start) {
            trigger.text = only->text();
        } else if (only->json.type() != JsonType::Boolean || !only->boolean()) {
            only->mustBe("only true");
        }
        if (const auto reason = whyNotATrigger(trigger)) only->json.fail(*reason);
    }

    template <GameRecord Record>
    void read(Record& record) const {
        const std::string noun =
            recordNoun<Record>.empty() ? cited(field.name) : std::string(recordNoun<Record>);
        const JsonFields object(field, noun);
        forEachFieldOf<Record>([&](const auto& spec) {
            if (spec.rule.isRequired) object.required(spec.name, fieldNamesOf<Record>);
        });
        field.json.forEachField([&](std::string_view name, JsonValue value) {
            bool isKnown = false;
            forEachFieldOf<Record>([&](const auto& spec) {
                if (isKnown || spec.name != name || spec.rule.sinceVersion > version) return;
                isKnown = true;
                MemberReader{{name, value}, spec.rule, version}.read(record.*spec.member);
            });
            if (isKnown) return;
            const auto& names = fieldNamesOf<Record>;
            const bool isTooNew = std::ranges::find(names, name) != names.end();
            record.unknown.push_back(
                {std::string(name), value.dump(), std::string(isTooNew ? name : nearest(name, names))});
        });
        std::ranges::sort(record.unknown, {}, &UnknownField::name);
        if constexpr (requires { withoutImpliedFields(record); })
            record = withoutImpliedFields(std::move(record));
    }
};

void refuseTooManyLoops(const JsonField& loops) {
    std::size_t count = 0;
    loops.forEachItem([&](const JsonField& item) {
        if (++count > limits::loops)
            item.json.fail(concat("The game has more loops than the limit of ", limits::loops, "."));
    });
}

void refuseDeepGroups(const JsonField& groups, const Game& game) {
    const GroupTree tree(game);
    std::size_t index = 0;
    groups.forEachItem([&](const JsonField& item) {
        if (tree.depth(index) > limits::groupDepth) {
            item.json.find("group")->fail(concat("The group ", cited(game.groups[index].id),
                                                 " is nested deeper than the limit of ", limits::groupDepth,
                                                 " groups."));
        }
        ++index;
    });
}

}  // namespace

Game readGame(const Source& source) {
    const JsonTree tree(source);
    const JsonField root{"", tree.root()};
    const JsonFields fields(root, "A game file");
    Game game;
    game.version = fields.requireFormat(gameFormat, Game::newestVersion);
    if (const auto loops = fields.optional("loops")) refuseTooManyLoops(*loops);
    MemberReader{root, {}, game.version}.read(game);
    std::erase_if(game.unknown, [](const UnknownField& field) {
        return field.name == "format" || field.name == "version";
    });
    if (const auto groups = fields.optional("groups")) refuseDeepGroups(*groups, game);
    return game;
}

Transition readTransition(const Source& source) {
    const JsonTree tree(source);
    Transition transition;
    MemberReader{{"", tree.root()}, {}}.read(transition);
    return transition;
}

std::string readParams(const Source& source) {
    const JsonTree tree(source);
    std::string params;
    MemberReader{{"params", tree.root()}, {.isJsonObject = true}}.read(params);
    // In a file, `params` lies three levels down, and those count towards the limit.
    const Source nested(source.name(), concat("[[[", params, "]]]"));
    const JsonTree withinTheLimit(nested);
    return params;
}

}  // namespace loopgraph
