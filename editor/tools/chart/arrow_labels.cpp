#include "editor/tools/chart/arrow_labels.hpp"

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"
#include "editor/tools/chart/chart.hpp"
#include "editor/tools/chart/previous_game.hpp"
#include "editor/tools/edit/rule_text.hpp"

namespace loopgraph::chart {
namespace {

/// `push then “back” with level = 1`.
std::string effectOf(const Transition& transition) {
    std::string effect = describeEffect(transition);
    if (!transition.then.empty()) effect += concat(" then “", transition.then, "”");
    if (!transition.with.empty()) effect += concat(" with ", join(transition.with, "; "));
    return effect;
}

std::optional<Transition> readEffect(std::string_view line) {
    const auto takeUpTo = [&](std::string_view end) {
        const std::string taken(line.substr(0, line.find(end)));
        line.remove_prefix(std::min(line.size(), taken.size() + end.size()));
        return taken;
    };
    const auto skip = [&](std::string_view start) {
        return line.starts_with(start) && takeUpTo(start).empty();
    };
    const auto verb = fromWord<Verb>(line.substr(0, line.find(' ')));
    if (!verb) return std::nullopt;
    Transition effect{.verb = *verb};
    skip(wordFor(*verb));
    if (skip(" “")) effect.result = takeUpTo("”");
    if (skip(" then “")) effect.then = takeUpTo("”");
    if (skip(" with ")) {
        while (!line.empty()) effect.with.push_back(takeUpTo("; "));
    }
    return line.empty() ? std::optional(effect) : std::nullopt;
}

std::optional<Transition> readJson(std::string_view json) {
    return unlessFileError([&] { return readTransition(Source("", std::string(json))); });
}

std::string_view takeLastLine(std::string_view& text) {
    const std::size_t lineBreak = text.rfind('\n');
    const std::string_view line = text.substr(lineBreak + 1);
    text = text.substr(0, lineBreak == none ? 0 : lineBreak);
    return line;
}

}  // namespace

ArrowLabels::ArrowLabels(const std::vector<Action>& actions) : actions_(actions) {}

std::optional<Transition> ArrowLabels::readRule(std::string_view rule) {
    try {
        return parseExportedRule(actions_, rule);
    } catch (const EditError&) {
        return std::nullopt;
    }
}

std::optional<Transition> ArrowLabels::read(std::string_view label) {
    if (label.starts_with("{\"")) return readJson(label);
    std::string_view rule = takeLastLine(label);
    const std::optional<Transition> effect = label.empty() ? std::nullopt : readEffect(rule);
    if (effect) rule = takeLastLine(label);
    const std::optional<Transition> parsed = readRule(rule);
    if (!parsed) return std::nullopt;
    Transition transition = effect.value_or(Transition{.verb = verbInLabel(rule)});
    transition.on = parsed->on;
    transition.guard = parsed->guard;
    transition.set = parsed->set;
    transition.chance = parsed->chance;
    transition.reset = parsed->reset;
    transition.erase = parsed->erase;
    transition.label = label;
    return transition;
}

std::string ArrowLabels::wordsFor(const Trigger& trigger) {
    const std::string_view kind = wordFor(trigger.kind);
    const std::string& text = trigger.text;
    for (const std::string& words :
         {describe(trigger), concat(kind, " ", text), concat(kind, " “", text, "”")}) {
        // Twice, as an open quote would swallow what follows.
        const auto twice = readRule(concat(words, ", ", words));
        if (twice && twice->on == std::vector{trigger, trigger}) return words;
    }
    return concat(kind, " \"", text, "\"");
}

std::string ArrowLabels::write(const Transition& transition) {
    Transition carried{.on = transition.on, .verb = transition.verb};
    fillFields(carried, transition, InDiagram::Export);
    for (Trigger& trigger : carried.on) trigger.unknown.clear();
    // A signal is described by its bare text, so these stand for themselves.
    Transition worded = carried;
    for (Trigger& trigger : worded.on) trigger = {TriggerKind::Signal, wordsFor(trigger)};
    const std::string rule = concat(carried.label, carried.label.empty() ? "" : "\n", describeRule(worded));
    for (const std::string& label : {rule, concat(rule, "\n", effectOf(carried))}) {
        if (read(label) == carried) return label;
    }
    return writeTransition(carried);
}

Verb verbInLabel(std::string_view label) {
    while (!label.empty()) {
        const std::string_view piece = label.substr(0, label.find_first_of("\n/:,()[]<>"));
        if (equalIgnoringAsciiCase(trimmed(piece), "push")) return Verb::Push;
        if (equalIgnoringAsciiCase(trimmed(piece), "pop")) return Verb::Exit;
        label.remove_prefix(std::min(label.size(), piece.size() + 1));
    }
    return Verb::Replace;
}

}  // namespace loopgraph::chart
