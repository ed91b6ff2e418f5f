#include "editor/tools/edit/rule_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "core/model/keys.hpp"
#include "core/model/names.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// The first of the signs that stands outside quotes. In triggers an apostrophe is no quote.
std::size_t findSign(std::string_view text, std::string_view signs, bool inExpression) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (signs.find(text[at]) != nowhere) return at;
        if (text[at] == '"' || (inExpression && text[at] == '\'')) {
            at = std::min(text.find(text[at], at + 1), text.size());
        } else if (text.substr(at).starts_with("“")) {
            at = std::min(text.find("”", at), text.size());
        }
    }
    return nowhere;
}

/// Takes what comes before the first of the signs off `text`, leaving the sign.
std::string_view takeUntil(std::string_view& text, std::string_view signs, bool inExpression) {
    const std::string_view part = text.substr(0, findSign(text, signs, inExpression));
    text.remove_prefix(part.size());
    return trimmed(part);
}

bool skip(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start)) return false;
    text = trimmed(text.substr(start.size()));
    return true;
}

std::optional<std::string_view> insideQuotes(std::string_view text) {
    using Quotes = std::pair<std::string_view, std::string_view>;
    for (const auto& [open, close] : {Quotes{"\"", "\""}, Quotes{"“", "”"}}) {
        if (text.size() >= open.size() + close.size() && text.starts_with(open) && text.ends_with(close)) {
            return text.substr(open.size(), text.size() - open.size() - close.size());
        }
    }
    return std::nullopt;
}

Trigger timerFrom(std::string_view text) {
    Trigger timer{TriggerKind::After};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), timer.seconds);
    const std::string_view unit = trimmed({end, text.data() + text.size()});
    if (error != std::errc() || !std::isfinite(timer.seconds) || timer.seconds < 0 ||
        (!unit.empty() && unit != "s")) {
        throw EditError("A timer reads like `after 2.5 s`.");
    }
    return timer;
}

TriggerKind usualKind(const Game& game, const Place& place) {
    const Loop* loop = place.kind == Place::Kind::Loop ? &game.loops[place.index] : nullptr;
    if (loop && loop->kind == LoopKind::Menu) return TriggerKind::Choice;
    const auto mode = loop && loop->timing.mode ? loop->timing.mode : game.timing.mode;
    return mode == TimingMode::Command ? TriggerKind::Command : TriggerKind::Signal;
}

Trigger triggerFrom(const Game& game, const Place& place, std::string_view text) {
    for (const Trigger& old : transitionAt(game, place).on) {
        if (describe(old) == text) return old;
    }
    if (text == "any key") return {TriggerKind::Key, "*"};
    if (text == "any line") return {TriggerKind::Command, "*"};
    if (text == "on start") return {TriggerKind::Start};
    if (text == "on resume") return {TriggerKind::Resume, "*"};
    if (text.starts_with("on resume ")) skip(text, "on ");
    if (skip(text, "after ")) return timerFrom(text);
    if (const auto line = insideQuotes(text)) return {TriggerKind::Command, std::string(*line)};

    const std::string_view word = text.substr(0, text.find(' '));
    if (const auto kind = fromWord<TriggerKind>(word); kind && kind != TriggerKind::Start && word != text) {
        skip(text, word);
        return {*kind, std::string(insideQuotes(text).value_or(text))};
    }
    if (findAction(game, text)) return {TriggerKind::Action, std::string(text)};
    if (const auto key = keyNamed(text); key && nameOf(*key) == text)
        return {TriggerKind::Key, std::string(text)};
    return {usualKind(game, place), std::string(text)};
}

std::string expressionFrom(std::string_view text) {
    if (characterCount(text) <= limits::expressionLength) return std::string(text);
    throw EditError(concat("An expression may have at most ", limits::expressionLength, " characters."));
}

}  // namespace

void writeRule(Game& game, const Place& transition, std::string_view rule) {
    Transition written = transitionAt(game, transition);
    rule = trimmed(rule);
    if (rule == describeRule(written)) return;
    written.on.clear();
    written.guard.reset();
    written.set.clear();

    do {
        const std::string_view words = takeUntil(rule, ",[/", false);
        if (words.empty() || words == "at once") continue;
        written.on.push_back(triggerFrom(game, transition, words));
        if (const auto reason = whyNotATrigger(written.on.back())) throw EditError(*reason);
    } while (skip(rule, ","));
    if (skip(rule, "[")) {
        written.guard = expressionFrom(takeUntil(rule, "]", true));
        if (!skip(rule, "]")) throw EditError("The `[` of the condition lacks its `]`.");
    }
    if (skip(rule, "/")) {
        do {
            const std::string_view assignment = takeUntil(rule, ";", true);
            if (!assignment.empty()) written.set.push_back(expressionFrom(assignment));
        } while (skip(rule, ";"));
    }
    if (!rule.empty()) throw EditError("A rule reads like `died [lives > 1] / lives -= 1`.");
    updateTransition(game, transition, [&](Transition& old) { old = std::move(written); });
}

}  // namespace loopgraph
