#include "core/model/presentation_problems.hpp"

#include <algorithm>
#include <array>

#include "core/model/placeholders.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

bool isColourText(std::string_view text) {
    return text.starts_with('#') && (text.size() == 7 || text.size() == 9) &&
           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

struct PresentationChecker {
    const Game& game;
    const VariableIndex& variables;
    std::vector<GameFinding>& found;
    Place place = {};

    /// Of the game, a group or a loop.
    void checkLook(const auto& holder) {
        if (holder.status) checkText(*holder.status, "`status`");
        checkColour(holder.theme.text, "`theme.text`");
        checkColour(holder.theme.panel, "`theme.panel`");
        checkColour(holder.theme.accent, "`theme.accent`");
    }

    void checkColour(const std::optional<std::string>& colour, std::string_view field) {
        if (!colour || colour->empty() || isColourText(*colour)) return;
        report(Code::BadValue, field, " takes a colour as `#rrggbb` or `#rrggbbaa`, not ", cited(*colour),
               ".");
    }

    void checkLoop(const Loop& loop) {
        checkText(loop.text, "`text`");
        checkLines(loop.lines);
        std::array<int, wordsFor<Setting>.size()> counts{};
        for (const Setting setting : loop.settings) {
            if (++counts[static_cast<std::size_t>(setting)] == 2)
                report(Code::BadValue, "`settings` lists ", cited(wordFor(setting)), " twice.");
        }
    }

    void checkTransition(const Transition& transition) {
        checkText(transition.say, "`say`");
        checkLines(transition.lines);
        bool isClickable = false;
        for (const Trigger& trigger : transition.on) {
            if (trigger.kind == TriggerKind::Choice) checkText(trigger.text, "a choice");
            isClickable =
                isClickable || trigger.kind == TriggerKind::Choice || trigger.kind == TriggerKind::Signal;
        }
        if (!transition.area) return;
        const Box& area = *transition.area;
        const Screen& screen = game.screen;
        if (!isClickable)
            report(Code::BadTransition, "`area` needs a choice or a signal for a click to give.");
        if (area.w <= 0 || area.h <= 0) {
            report(Code::BadTransition, "`area` is [x, y, w, h], and its width and height must be above 0.");
        } else if (!area.overlaps(
                       {0, 0, static_cast<double>(screen.width), static_cast<double>(screen.height)})) {
            report(Code::BadTransition, "`area` lies outside the screen, which is ", screen.width, " by ",
                   screen.height, ".");
        }
    }

    void checkLines(const std::vector<DialogueLine>& lines) {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const std::string where = concat("line ", i + 1, " of `lines`");
            checkText(lines[i].who, where);
            checkText(lines[i].text, where);
        }
    }

    /// Reports the first fault. `{note: a remark}` is ordinary text, unless `note` is a variable.
    void checkText(std::string_view text, std::string_view where) {
        if (game.version == 1 || text.find('{') == std::string_view::npos) return;
        for (const Placeholder& placeholder : parsePlaceholders(text)) {
            const std::optional<ValueType> type = variables.typeOf(placeholder.name);
            const bool hasBar = placeholder.bar != placeholder.close;
            if (!placeholder.isConditional || type == ValueType::Boolean || (!type && !hasBar)) continue;
            return report(
                Code::BadPlaceholder, "In ", where, ", ",
                cited(text.substr(placeholder.open, placeholder.close + 1 - placeholder.open)),
                " is shown as written: ",
                type ? concat(cited(placeholder.name), " is ", describe(*type), ", and not true or false.")
                     : concat("no variable is named ", cited(placeholder.name), "."));
        }
    }

    void report(Code code, const auto&... words) { found.push_back({code, place, concat(words...)}); }
};

}  // namespace

void addPresentationProblems(const Game& game, const VariableIndex& variables,
                             std::vector<GameFinding>& found) {
    PresentationChecker checker{game, variables, found};
    checker.checkLook(game);
    forEachOwner(game, [&](const Place& place, const Owner& owner) {
        checker.place = place;
        checker.checkLook(owner);
        if (place.isLoop()) checker.checkLoop(game.loops[place.index]);
        for (std::size_t i = 0; i < owner.transitions.size(); ++i) {
            checker.place = place.transitionAt(i);
            checker.checkTransition(owner.transitions[i]);
        }
    });
}

}  // namespace loopgraph
