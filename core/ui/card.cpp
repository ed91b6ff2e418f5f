#include "core/ui/card.hpp"

#include <map>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t maxDigit = 9;

std::string leadingTo(const std::string& trigger, const std::string& outcome) {
    return outcome.empty() ? trigger : concat(trigger, " → ", outcome);
}

class CardBuilder {
public:
    CardBuilder(const Run& run, std::size_t level)
        : run_(run), program_(run.program()), state_(run.state()), loop_(state_.stack[level].loop) {
        state_.stack.resize(level + 1);
        const Loop& loop = program_.game.loops[loop_];
        card_ = {.label = loop.shownName(),
                 .kind = loop.kind,
                 .hasBody = run.hasBody(level),
                 .isOverlay = loop.overlay,
                 .isCommand = program_.loops[loop_].mode == TimingMode::Command};
    }

    Card make() && {
        const std::size_t height = state_.stack.size();
        for (const TransitionId rule : program_.rulesOf(loop_)) addChoices(rule);
        if (!card_.hasBody || card_.isCommand)
            card_.text = run_.variables().fillIn(program_.game.loops[loop_].text, height);
        if (!card_.hasBody) {
            for (NamedValue& variable : run_.variables().inReach(height))
                card_.variables.push_back({std::string(variable.name), std::move(variable.value)});
            for (const TransitionId rule : program_.rulesOf(loop_)) addHintAndButtons(rule);
        }
        number();
        card_.hasPrompt = card_.isCommand &&
                          (card_.hasBody || namesACommand_ || !card_.menu.empty() || !card_.buttons.empty());
        return std::move(card_);
    }

private:
    /// An `if` that meets a run-time error counts as holding, so that picking it shows the error.
    bool holds(TransitionId rule) const {
        if (lacksCheckpoint(program_.rules[rule], state_)) return false;
        const ExpressionNodeId guard = program_.rules[rule].guard;
        if (guard == none) return true;
        Evaluator evaluator(program_, state_);
        return evaluator.valueOf(guard) != 0 || evaluator.fault();
    }

    void addChoices(TransitionId rule) {
        for (const Trigger& trigger : program_.transition(rule).on) {
            if (trigger.kind == TriggerKind::Choice && holds(rule))
                buttonFor(card_.menu, Input::choice(trigger.text));
        }
    }

    void addHintAndButtons(TransitionId rule) {
        const Transition& transition = program_.transition(rule);
        Hint hint{.outcome = outcomeOf(rule), .isEnabled = holds(rule)};
        const auto addButton = [&](Input input) {
            Button& button = buttonFor(card_.buttons, std::move(input));
            if (hint.isEnabled && button.outcome.empty()) button.outcome = hint.outcome;
        };
        std::vector<std::string> words;
        for (const Trigger& trigger : transition.on) {
            switch (trigger.kind) {
                case TriggerKind::Key: addKey(hint, trigger.text); break;
                case TriggerKind::Action:
                    for (const auto& key : findAction(program_.game, trigger.text)->keys) addKey(hint, key);
                    break;
                case TriggerKind::Signal: addButton(Input::signal(trigger.text)); break;
                case TriggerKind::Command:
                    namesACommand_ = true;
                    // Only a `command` loop has a prompt.
                    if (!card_.isCommand) addButton(Input::command(trigger.text));
                    if (card_.isCommand && trigger.text != "*") words.push_back(describe(trigger));
                    break;
                case TriggerKind::After: words.push_back(describe(trigger)); break;
                case TriggerKind::Choice:
                case TriggerKind::Start:
                case TriggerKind::Resume: break;
            }
        }
        if (transition.on.empty() && transition.guard) words.push_back(concat("when ", *transition.guard));
        hint.words = join(words, ", ");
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
        if (key && isMenuKey(*key) && !card_.menu.empty() && !card_.isCommand) return;
        const std::string shown = describe(Trigger{TriggerKind::Key, name});
        if (std::ranges::find(hint.keys, shown) == hint.keys.end()) hint.keys.push_back(shown);
    }

    Button& buttonFor(std::vector<Button>& buttons, Input input) {
        const auto [place, isNew] = buttonIndices_.emplace(std::pair(input.kind, input.text), buttons.size());
        if (isNew) buttons.push_back({std::move(input)});
        return buttons[place->second];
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
        const Event press{EventKind::Key, static_cast<std::uint32_t>(keyNamed(concat(digit)).value())};
        bool uses = false;
        program_.forEachListener(loop_,
                                 [&](const Listener& listener) { uses |= listener.trigger.matches(press); });
        return uses;
    }

    const Run& run_;
    const Program& program_;
    State state_;  // With the loop on top.
    LoopId loop_;
    Card card_;
    bool namesACommand_ = false;
    std::map<std::pair<InputKind, std::string>, std::size_t> buttonIndices_;
    std::map<std::string, std::size_t> hintIndices_;
};

}  // namespace

std::string describe(const Button& button, std::size_t number) {
    return leadingTo(concat(number == 0 ? "" : concat(number, ". "), button.input.text), button.outcome);
}

std::string describe(const Hint& hint) {
    std::vector<std::string> triggers = hint.keys;
    if (!hint.words.empty()) triggers.push_back(hint.words);
    return leadingTo(join(triggers, ", "), hint.outcome);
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

bool isMenuKey(Key key) {
    const std::string_view name = nameOf(key);
    return name == "Up" || name == "Down" || name == "Enter";
}

}  // namespace loopgraph
