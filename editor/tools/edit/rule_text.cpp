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
#include "editor/tools/edit/relations.hpp"
#include "editor/tools/edit/suggestions.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t notFound = std::string_view::npos;

/// The length of the quoted text that `text` starts with, or 0. In a trigger `\` escapes, and `'` is a
/// letter.
std::size_t quotedLength(std::string_view text, bool inExpression) {
    if (text.starts_with("“") && !inExpression) {
        const std::size_t end = text.find("”");
        return end == notFound ? 0 : end + std::string_view("”").size();
    }
    if (!text.starts_with('"') && !(inExpression && text.starts_with('\''))) return 0;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == text[0]) return at + 1;
        if (text[at] == '\\' && !inExpression) ++at;
    }
    return 0;
}

/// The position of the first of the signs that stands outside quotes, or the end.
std::size_t findSign(std::string_view text, std::string_view signs, bool inExpression, std::size_t at = 0) {
    while (at < text.size() && signs.find(text[at]) == notFound)
        at += std::max<std::size_t>(1, quotedLength(text.substr(at), inExpression));
    return std::min(at, text.size());
}

std::string withQuotes(std::string_view words) {
    return '"' + escapeWithBackslash(words, R"("\)") + '"';
}

/// Words that follow the closing quote count too.
std::string withoutQuotes(std::string_view text) {
    const std::size_t length = quotedLength(text, false);
    if (length == 0) return std::string(text);
    const std::size_t mark = text[0] == '"' ? 1 : std::string_view("“").size();
    std::string words;
    for (std::size_t at = mark; at < length - mark; ++at)
        words += text[text[at] == '\\' && mark == 1 ? ++at : at];
    return concat(words, text.substr(length));
}

/// Takes `prefix` off the text, if it is there.
bool consume(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text = trimmed(text.substr(prefix.size()));
    return true;
}

bool startsWithAssignment(std::string_view text) {
    text = trimmed(text);
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(text, isIdentifierPart) - text.begin());
    const bool isFlag = text.substr(0, length) == "reset" || text.substr(0, length) == "erase";
    text = trimmed(text.substr(length));
    if (isFlag && (text.empty() || text.starts_with(';'))) return true;
    return length > 0 && (text.starts_with('=') || text.starts_with("+=") || text.starts_with("-="));
}

std::optional<Trigger> parseTimer(std::string_view text) {
    Trigger timer{TriggerKind::After};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), timer.seconds);
    const std::string_view unit = trimmed({end, text.data() + text.size()});
    const bool isValid = error == std::errc() && std::isfinite(timer.seconds) && timer.seconds >= 0 &&
                         (unit.empty() || unit == "s" || unit == "second" || unit == "seconds");
    return isValid ? std::optional(timer) : std::nullopt;
}

bool isSpeltAsKey(std::string_view words) {
    const auto key = keyNamed(words);
    return key && nameOf(*key) == words;
}

std::string guardText(const Transition& transition) {
    return transition.guard ? concat("[", *transition.guard, "]") : "";
}

std::string assignmentsText(const Transition& transition) {
    const std::vector<std::string> effects = effectsOf(transition);
    return effects.empty() ? "" : std::string(trimmed(concat("/ ", join(effects, "; "))));
}

/// The `[30%]` that the text starts with, if it does. It is taken off.
std::optional<double> takeChance(std::string_view& text) {
    const std::size_t end = text.find(']');
    if (!text.starts_with('[') || end == notFound) return std::nullopt;
    const std::string_view inside = trimmed(text.substr(1, end - 1));
    if (!inside.ends_with('%')) return std::nullopt;
    const auto chance = parseNumber<double>(trimmed(inside.substr(0, inside.size() - 1)));
    if (chance) text = trimmed(text.substr(end + 1));
    return chance;
}

/// A form that means this trigger wherever it stands.
std::string explicitText(const Game& game, const Trigger& trigger) {
    const TriggerKind kind = trigger.kind;
    const std::string& words = trigger.text;
    const bool isPlainKey = kind == TriggerKind::Key && isSpeltAsKey(words) && !findAction(game, words);
    if (isPlainKey || kind == TriggerKind::Start || kind == TriggerKind::After ||
        (hasWildcard(kind) && words == "*"))
        return describe(trigger);
    const bool isPlain = !words.empty() && trimmed(words) == words &&
                         words.find_first_of(",[/\"") == notFound && words.find("“") == notFound;
    return concat(kind == TriggerKind::Resume ? "on " : "", wordFor(kind), " ",
                  isPlain ? words : withQuotes(words));
}

class RuleParser {
public:
    /// `takesProse` lets the words of a trigger hold punctuation without quotes.
    RuleParser(const Game& game, const Place& place, bool takesProse)
        : game_(game), place_(place), old_(transitionAt(game, place)), takesProse_(takesProse) {}

    Transition parse(std::string_view text) const {
        Transition parsed = old_;
        text = trimmed(text);
        const std::size_t end = endOfTriggers(text);
        parsed.on = parseTriggers(trimmed(text.substr(0, end)));
        keepUnknownFields(parsed.on);
        text.remove_prefix(end);
        const bool keepsGuard = old_.guard && text.starts_with(guardText(old_));
        parsed.chance = keepsGuard ? std::nullopt : takeChance(text);
        if (const std::size_t length = guardLength(text); length == 0) {
            parsed.guard.reset();
        } else {
            if (text.substr(0, length) != guardText(old_))
                parsed.guard = expressionFrom(text.substr(1, length - 2));
            text = trimmed(text.substr(length));
        }
        if (!parsed.chance) parsed.chance = takeChance(text);
        if (parsed.chance && parsed.chance != old_.chance && !(*parsed.chance > 0 && *parsed.chance < 100))
            throw EditError("A chance lies above 0% and below 100%.");
        if (text == assignmentsText(old_)) return parsed;
        parsed.set = parseAssignments(text);
        parsed.reset = std::erase(parsed.set, "reset") > 0;
        parsed.erase = std::erase(parsed.set, "erase") > 0;
        return parsed;
    }

private:
    /// A trigger takes those of the same old trigger, or else of the one in its position if none was added or
    /// removed.
    void keepUnknownFields(std::vector<Trigger>& triggers) const {
        for (std::size_t i = 0; i < triggers.size(); ++i) {
            const auto isSame = [&](const Trigger& old) {
                return old.kind == triggers[i].kind && old.text == triggers[i].text &&
                       old.seconds == triggers[i].seconds;
            };
            const auto same = std::ranges::find_if(old_.on, isSame);
            if (triggers.size() == old_.on.size() && (same == old_.on.end() || isSame(old_.on[i]))) {
                triggers[i].unknown = old_.on[i].unknown;
            } else if (same != old_.on.end()) {
                triggers[i].unknown = same->unknown;
            }
        }
    }

    /// Brackets and slashes may also be part of the words, as in `[Lie] I was home` and `Yes/No`.
    std::size_t endOfTriggers(std::string_view text) const {
        for (std::size_t at = 0; (at = findSign(text, "[/", false, at)) < text.size(); ++at) {
            const std::string_view rest = text.substr(at);
            if (!takesProse_) return at;
            if (rest[0] == '/') {
                if (startsWithAssignment(rest.substr(1)) || rest == assignmentsText(old_)) return at;
                continue;
            }
            std::string_view after = rest;
            const bool hasChance = takeChance(after).has_value();
            after = trimmed(after.substr(guardLength(after)));
            if (!hasChance) takeChance(after);
            if (after.empty() || after[0] == '/' || startsWithAssignment(after)) return at;
        }
        return text.size();
    }

    /// Of the `[...]` that the text starts with, or 0.
    std::size_t guardLength(std::string_view text) const {
        if (!text.starts_with('[')) return 0;
        if (const std::string old = guardText(old_); old_.guard && text.starts_with(old)) return old.size();
        const std::size_t end = findSign(text, "]", true);
        if (end == text.size()) throw EditError("The `[` of the condition lacks its `]`.");
        return end + 1;
    }

    std::vector<std::string> parseAssignments(std::string_view text) const {
        if (!text.empty() && text[0] != '/')
            throw EditError("A rule reads like `died [lives > 1] / lives -= 1`.");
        std::vector<std::string> assignments;
        for (std::size_t at = 1, end = 0; at < text.size(); at = end + 1) {
            end = findSign(text, ";", true, at);
            const std::string source = expressionFrom(text.substr(at, end - at));
            const auto same = std::ranges::find(old_.set, source, trimmed);
            if (!source.empty()) assignments.push_back(same == old_.set.end() ? source : *same);
        }
        return assignments;
    }

    std::vector<Trigger> parseTriggers(std::string_view text) const {
        std::vector<Trigger> triggers;
        if (text == "at once") return triggers;
        for (std::size_t at = 0, start = 0, end = 0; at < text.size(); at = end + 1) {
            end = findSign(text, ",", false, at);
            const std::string_view words = trimmed(text.substr(at, end - at));
            if (words.empty()) continue;
            // A menu entry is prose, in which a comma ends nothing, unless another trigger clearly follows.
            if (takesProse_ && !triggers.empty() && triggers.back().kind == TriggerKind::Choice &&
                !parseExplicit(words) && !parseKeyOrAction(words)) {
                triggers.pop_back();
            } else {
                start = at;
            }
            triggers.push_back(parseTrigger(trimmed(text.substr(start, end - start)), triggers.empty()));
            if (const auto reason = whyNotATrigger(triggers.back())) throw EditError(*reason);
        }
        return triggers;
    }

    Trigger parseTrigger(std::string_view words, bool isFirst) const {
        if (const auto trigger = parseExplicit(words)) return *trigger;
        const std::optional<TriggerKind> kept = keptKind(words);
        // `Left` and `"Hello"` are good menu entries.
        if (isFirst && kept == TriggerKind::Choice) return {*kept, std::string(words)};
        if (quotedLength(words, false) == words.size()) return {TriggerKind::Command, withoutQuotes(words)};
        const std::optional<Trigger> named = parseKeyOrAction(words);
        const bool replacesSignal = kept == TriggerKind::Signal && isSpeltAsKey(words);
        if (named && (!kept || !isFirst || replacesSignal)) return *named;
        if (!kept && words.starts_with("after ")) throw EditError("A timer reads like `after 2.5 s`.");
        return {kept.value_or(suggestKind(game_, place_.owner(), words)), std::string(words)};
    }

    /// The kind that all the old triggers have, if it takes any words, and the designer chose it.
    std::optional<TriggerKind> keptKind(std::string_view words) const {
        if (old_.on.empty()) return std::nullopt;
        const TriggerKind kind = old_.on.front().kind;
        const bool takesWords =
            kind == TriggerKind::Choice || kind == TriggerKind::Signal || kind == TriggerKind::Command;
        if (!takesWords || std::ranges::count(old_.on, kind, &Trigger::kind) != std::ssize(old_.on))
            return std::nullopt;
        if (words.find(old_.on.front().text) != notFound || !hasPlaceholderWords(game_, place_)) return kind;
        return kind == TriggerKind::Choice && readsAsMenuEntry(words) && !parseKeyOrAction(words) &&
                       !words.starts_with('"') && !words.starts_with("“")
                   ? std::optional(kind)
                   : std::nullopt;
    }

    std::optional<Trigger> parseKeyOrAction(std::string_view words) const {
        if (findAction(game_, words)) return Trigger{TriggerKind::Action, std::string(words)};
        if (isSpeltAsKey(words)) return Trigger{TriggerKind::Key, std::string(words)};
        return std::nullopt;
    }

    /// A trigger that names its kind.
    std::optional<Trigger> parseExplicit(std::string_view text) const {
        using enum TriggerKind;
        for (const Trigger& fixed : {Trigger{Key, "*"}, {Command, "*"}, {Start}, {Resume, "*"}}) {
            if (text == describe(fixed)) return fixed;
        }
        if (consume(text, "after ")) return parseTimer(text);
        if (consume(text, "on resume ")) return Trigger{Resume, withoutQuotes(text)};
        for (const TriggerKind kind : {Key, Action, Command, Choice, Signal}) {
            if (!consume(text, concat(wordFor(kind), " "))) continue;
            const Trigger trigger{kind, withoutQuotes(text)};
            // `key ring` is no key, unless it was one before.
            const bool isUnknown = kind == Key && !keyNamed(trigger.text) && trigger.text != "*";
            if (!isUnknown || std::ranges::count(old_.on, Key, &Trigger::kind) > 0) return trigger;
            break;
        }
        return std::nullopt;
    }

    const Game& game_;
    Place place_;
    const Transition& old_;
    bool takesProse_;
};

}  // namespace

std::string ruleText(const Game& game, const Place& transition) {
    const Transition& old = transitionAt(game, transition);
    const auto withTriggers = [&](const std::string& triggers) {
        std::vector<std::string> parts{triggers, guardText(old), describeChance(old), assignmentsText(old)};
        std::erase(parts, "");
        return join(parts, " ");
    };
    // The bare words are easiest to edit, so they are used wherever they read back correctly.
    try {
        std::string bare = withTriggers(old.on.size() == 1 ? old.on.front().text : "");
        if (parseRule(game, transition, bare) == old) return bare;
    } catch (const EditError&) {
    }
    std::vector<std::string> triggers;
    for (const Trigger& trigger : old.on) triggers.push_back(explicitText(game, trigger));
    return withTriggers(join(triggers, ", "));
}

Transition parseRule(const Game& game, const Place& transition, std::string_view text) {
    return RuleParser(game, transition, true).parse(text);
}

Transition parseExportedRule(const std::vector<Action>& actions, std::string_view text) {
    Game game{.actions = actions};
    Loop scripted;
    scripted.body = "any";
    game.loops.append(std::move(scripted));
    return RuleParser(game, addTransition(game, Place::loop(0), {}), false).parse(text);
}

}  // namespace loopgraph
