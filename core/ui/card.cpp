#include "core/ui/card.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/model/describe.hpp"
#include "core/model/look.hpp"
#include "core/model/text.hpp"
#include "core/runtime/loop_on_top.hpp"
#include "core/ui/key_names.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t maxDigit = 9;

std::string leadingTo(const std::string& trigger, const std::string& outcome) {
    return outcome.empty() ? trigger : concat(trigger, " → ", outcome);
}

/// Whether a menu uses that key, so that its loop does not get it.
bool isMenuKey(Key key) {
    const std::string_view name = nameOf(key);
    return name == "Up" || name == "Down" || name == "Enter";
}

class CardBuilder {
public:
    CardBuilder(const Run& run, std::size_t level)
        : run_(run),
          program_(run.program()),
          onTop_(program_, run.state(), level),
          loop_(state_.stack[level].loop) {
        const Loop& loop = program_.game.loops[loop_];
        card_ = {.label = loop.shownName(),
                 .kind = loop.kind,
                 .hasBody = run.hasBody(level),
                 .isOverlay = loop.overlay,
                 .isCommand = program_.loops[loop_].mode == TimingMode::Command};
    }

    Card make() && {
        const std::size_t height = state_.stack.size();
        addLook();
        if (run_.requests(height - 1).showsMenu) addMenu();
        if (!card_.hasBody || card_.isCommand)
            card_.text = run_.variables().fillIn(program_.game.loops[loop_].text, height);
        if (!card_.hasBody) {
            for (NamedValue& variable : run_.variables().inReach(height))
                card_.variables.push_back({std::string(variable.name), std::move(variable.value)});
            for (const TransitionId rule : program_.rulesOf(loop_)) addHintAndButtons(rule);
        }
        number();
        chooseHeading();
        card_.hasPrompt = card_.isCommand &&
                          (card_.hasBody || namesACommand_ || !card_.menu.empty() || !card_.buttons.empty());
        return std::move(card_);
    }

private:
    void addLook() {
        Look look = lookOf(program_.game, program_.groupTree, program_.game.loops[loop_]);
        card_.status = run_.variables().fillIn(look.status, state_.stack.size());
        card_.theme = std::move(look.theme);
        const SharedList<Loop>& loops = program_.game.loops;
        const std::size_t height = state_.stack.size();
        const bool liesOver = card_.isOverlay && height > 1;
        if (!liesOver || !inheritsImageWith(program_.game, program_.groupTree, loops[loop_],
                                            loops[state_.stack[height - 2].loop]))
            card_.image = std::move(look.image);
    }

    /// The label of a scene is mostly the designer's name for a place.
    void chooseHeading() {
        const Loop& loop = program_.game.loops[loop_];
        card_.isScene = !card_.image.empty() || !loop.lines.empty() || !withAreas_.empty();
        const bool isPlace = loop.kind == LoopKind::Stage && (!withAreas_.empty() || loop.text.empty());
        const bool isNamed =
            !loop.label.empty() || (loop.kind == LoopKind::Title && !program_.game.title.empty());
        card_.hasHeading = !card_.isScene || (loop.lines.empty() && isNamed && !isPlace);
    }

    /// Calls `visit(rule, input)` for each choice and signal of the loop, in the order of priority.
    template <class Visit>
    void forEachChoiceAndSignal(Visit&& visit) const {
        onTop_.forEachChoiceAndSignal([&](TransitionId rule, const Trigger& trigger) {
            visit(rule, trigger.kind == TriggerKind::Choice ? Input::choice(trigger.text)
                                                            : Input::signal(trigger.text));
        });
    }

    /// Transitions that share a choice share its entry. It is an area if any of them has one.
    void addMenu() {
        forEachChoiceAndSignal([&](TransitionId rule, const Input& input) {
            if (program_.transition(rule).area) withAreas_.emplace(input.kind, input.text);
        });
        const bool dims = card_.theme.disabled == DisabledEntries::Dim;
        std::vector<Button> entries;
        forEachChoiceAndSignal([&](TransitionId rule, const Input& input) {
            if (input.kind == InputKind::Signal && !withAreas_.contains({input.kind, input.text})) return;
            const bool isEnabled = onTop_.holds(rule);
            if (!isEnabled && !dims) return;
            Button& entry = buttonFor(entries, input);
            entry.isEnabled |= isEnabled;
            if (const auto& area = program_.transition(rule).area; area && isEnabled)
                entry.areas.push_back(*area);
        });
        // A fallback, such as "It is locked", need not repeat the area.
        forEachChoiceAndSignal([&](TransitionId rule, const Input& input) {
            const std::optional<Box>& area = program_.transition(rule).area;
            const auto index = area ? buttonIndices_.find({input.kind, input.text}) : buttonIndices_.end();
            if (index != buttonIndices_.end() && entries[index->second].areas.empty())
                entries[index->second].areas = {*area};
        });
        std::stable_partition(entries.begin(), entries.end(),
                              [](const Button& entry) { return entry.areas.empty(); });
        for (Button& entry : entries) {
            if (entry.isEnabled) {
                card_.menu.push_back(std::move(entry));
            } else if (entry.areas.empty()) {
                card_.dimmed.push_back({card_.menu.size(), std::move(entry.label)});
            }
        }
    }

    void addHintAndButtons(TransitionId rule) {
        const Transition& transition = program_.transition(rule);
        Hint hint{.outcome = outcomeOf(rule), .isEnabled = onTop_.holds(rule)};
        const auto addButton = [&](const Input& input) {
            if (withAreas_.contains({input.kind, input.text})) return;
            Button& button = buttonFor(card_.buttons, input);
            if (hint.isEnabled && !std::exchange(button.isEnabled, true)) button.outcome = hint.outcome;
        };
        std::vector<std::string> words;
        std::vector<std::string> prompts;
        for (const Trigger& trigger : transition.on) {
            switch (trigger.kind) {
                case TriggerKind::Key: addKey(hint, trigger.text); break;
                case TriggerKind::Action:
                    for (const auto& key : findAction(program_.game, trigger.text)->keys) addKey(hint, key);
                    if (!hint.keys.empty()) prompts.push_back(trigger.text);
                    break;
                case TriggerKind::Signal: addButton(Input::signal(trigger.text)); break;
                case TriggerKind::Command:
                    namesACommand_ = true;
                    // Only a `command` loop has a prompt.
                    if (!card_.isCommand) addButton(Input::command(trigger.text));
                    if (!card_.isCommand || trigger.text == "*") break;
                    words.push_back(describe(trigger));
                    prompts.push_back(words.back());
                    if (hint.isEnabled && std::ranges::count(card_.commands, trigger.text) == 0)
                        card_.commands.push_back(trigger.text);
                    break;
                case TriggerKind::After: words.push_back(describe(trigger)); break;
                case TriggerKind::Choice:
                case TriggerKind::Start:
                case TriggerKind::Resume: break;
            }
        }
        if (transition.on.empty() && transition.guard) words.push_back(concat("when ", *transition.guard));
        hint.words = join(words, ", ");
        hint.prompt = join(prompts, ", ");
        if (hint.keys.empty() && hint.words.empty()) return;
        addHint(std::move(hint));
    }

    /// Of the transitions that share their triggers, only the one that would fire is shown.
    void addHint(Hint hint) {
        const auto [place, isNew] =
            hintIndices_.emplace(join(hint.keys, " ") + hint.words, card_.hints.size());
        if (isNew) return card_.hints.push_back(std::move(hint));
        if (Hint& earlier = card_.hints[place->second]; hint.isEnabled && !earlier.isEnabled)
            earlier = std::move(hint);
    }

    void addKey(Hint& hint, const std::string& name) const {
        const auto key = keyNamed(name);
        if (key && isMenuKey(*key) && card_.hasList() && !card_.isCommand) return;
        const std::string shown = describe(Trigger{TriggerKind::Key, name});
        if (std::ranges::find(hint.keys, shown) == hint.keys.end()) hint.keys.push_back(shown);
    }

    Button& buttonFor(std::vector<Button>& buttons, const Input& input) {
        const auto [place, isNew] = buttonIndices_.emplace(std::pair(input.kind, input.text), buttons.size());
        if (isNew) buttons.push_back({.input = input, .label = labelOf(input), .isEnabled = false});
        return buttons[place->second];
    }

    std::string labelOf(const Input& input) const {
        return input.kind == InputKind::Choice ? run_.variables().shownChoice(input.text, state_.stack.size())
                                               : input.text;
    }

    std::string outcomeOf(TransitionId id) const {
        const CompiledTransition& rule = program_.rules[id];
        const Transition& transition = program_.transition(id);
        const auto nameOf = [&](LoopId loop) { return program_.game.loops[loop].shownName(); };
        if (takesTarget(rule.verb)) return nameOf(rule.to);
        if (!transition.label.empty()) return transition.label;
        if (rule.verb == Verb::Restart) return "Start again";
        if (rule.verb == Verb::Stay) return transition.set.empty() ? "Stay" : join(transition.set, ", ");
        const std::size_t height = state_.stack.size();
        return rule.verb == Verb::Exit && height > 1 ? nameOf(state_.stack[height - 2].loop) : "Quit";
    }

    void number() {
        std::size_t count = 0;
        if (card_.isCommand) {
            for (Button& entry : card_.menu) entry.number = ++count;
        }
        for (Button& button : card_.buttons) {
            ++count;
            if (card_.isCommand || (count <= maxDigit && !usesDigit(count))) button.number = count;
        }
    }

    bool usesDigit(std::size_t digit) const {
        const Event press{EventKind::Key, static_cast<std::uint32_t>(knownKey(concat(digit)))};
        bool uses = false;
        program_.forEachListener(loop_,
                                 [&](const Listener& listener) { uses |= listener.trigger.matches(press); });
        return uses;
    }

    const Run& run_;
    const Program& program_;
    LoopOnTop onTop_;
    const State& state_ = onTop_.state();
    LoopId loop_;
    Card card_;
    bool namesACommand_ = false;
    std::map<std::pair<InputKind, std::string>, std::size_t> buttonIndices_;
    std::set<std::pair<InputKind, std::string>> withAreas_;
    std::map<std::string, std::size_t> hintIndices_;
};

}  // namespace

std::string describe(const Button& button, std::size_t number) {
    return leadingTo(concat(number == 0 ? "" : concat(number, ". "), button.label), button.outcome);
}

std::string describe(const Hint& hint) {
    std::vector<std::string> triggers = hint.keys;
    if (!hint.words.empty()) triggers.push_back(hint.words);
    return leadingTo(join(triggers, ", "), hint.outcome);
}

std::string describe(const SpokenLine& line) {
    return line.who.empty() ? line.text : concat(line.who, ": ", line.text);
}

const Button* Card::buttonAt(std::size_t index) const {
    if (index < menu.size()) return &menu[index];
    return index - menu.size() < buttons.size() ? &buttons[index - menu.size()] : nullptr;
}

bool inheritsImageWith(const Game& game, const GroupTree& groups, const Loop& overlay, const Loop& beneath) {
    if (overlay.image) return false;
    auto group = groups.find(overlay.group);
    while (group && !game.groups[*group].image) group = groups.parent(*group);
    return !group || groups.holds(*group, beneath);
}

Card withoutHints(Card card) {
    card.variables.clear();
    for (Button& button : card.buttons) button.outcome.clear();
    if (card.theme.disabled != DisabledEntries::Dim)
        std::erase_if(card.buttons, [](const Button& button) { return !button.isEnabled; });
    std::vector<Hint> prompts;
    for (const Hint& hint : card.hints) {
        const Hint prompt{hint.keys, hint.prompt, "", true};
        // A dialogue box has its own mark for Enter.
        const bool isPlain =
            hint.keys.empty() || (card.line && hint.keys == std::vector<std::string>{"Enter"});
        const bool isShown = hint.isEnabled && !(isPlain && hint.prompt.empty());
        if (isShown && card.theme.prompts.value_or(true) &&
            std::ranges::find(prompts, prompt) == prompts.end())
            prompts.push_back(prompt);
    }
    card.hints = std::move(prompts);
    return card;
}

Card cardAt(const Run& run, std::size_t level) {
    return CardBuilder(run, level).make();
}

std::optional<double> timerProgress(const Run& run) {
    const auto left = run.timeToNextTimer();
    if (!left || waitsForInput(run.top().mode)) return std::nullopt;
    const auto gone = static_cast<double>(run.clock(run.topLevel()).count());
    return left->count() == 0 ? 1 : gone / (gone + static_cast<double>(left->count()));
}

bool topNamesKey(const Run& run, Key key) {
    const Event press{EventKind::Key, static_cast<std::uint32_t>(key)};
    bool isNamed = false;
    run.program().forEachListener(run.state().stack.back().loop,
                                  [&](const Listener& listener) { isNamed |= listener.trigger == press; });
    return isNamed;
}

}  // namespace loopgraph
