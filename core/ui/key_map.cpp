#include "core/ui/key_map.hpp"

#include <algorithm>

#include "core/model/text.hpp"
#include "core/ui/key_names.hpp"

namespace loopgraph {
namespace {

class KeyTableBuilder {
public:
    KeyTableBuilder(const Run& run, const Card& card, const KeyBindings& bindings)
        : program_(run.program()),
          loop_(run.state().stack.back().loop),
          card_(card),
          requests_(run.requests(run.topLevel())),
          bindings_(bindings),
          used_(requests_.askedKeys) {
        program_.forEachListener(loop_, [&](const Listener& listener) {
            if (listener.trigger.kind != EventKind::Key || listener.trigger.symbol == Event::any) return;
            used_.set(listener.trigger.symbol);
            keysByRule_[listener.rule].push_back(static_cast<Key>(listener.trigger.symbol));
        });
    }

    KeyTable build(bool hasSelection) && {
        reserveMenuKeys(hasSelection);
        const KeyTable standIns = standInsHere();
        const bool isRebound = !card_.hasPrompt && !requests_.takesText && (card_.hasBody || usesAnAction());
        for (std::size_t index = 0; index < keyNames().size(); ++index) {
            const auto pressed = static_cast<Key>(index);
            if (!reserved_[index]) table_[pressed] = standIns[isRebound ? rebound(pressed) : pressed];
        }
        const Key shoulder = knownKey("PadR1");
        if (card_.hasAreas() && !isUsed(table_[shoulder])) table_[shoulder] = knownKey("Tab");
        if (!card_.hasBody) assignSparePadKeys();
        return table_;
    }

private:
    bool isUsed(Key given) const { return used_[bitOf(given)]; }

    /// Whatever has been rebound, these keys control the menu.
    void reserveMenuKeys(bool hasSelection) {
        const auto reserve = [&](std::string_view name, std::string_view button) {
            reserved_.set(bitOf(knownKey(name))).set(bitOf(knownKey(button)));
            table_[knownKey(button)] = knownKey(name);
        };
        if (card_.buttonAt(0) || card_.hasMore) reserved_.set(bitOf(knownKey("MouseLeft")));
        if (card_.isCommand) return;
        if (hasSelection || card_.hasMore || requests_.takesText) reserve("Enter", "PadA");
        if (!card_.hasList()) return;
        reserve("Up", "PadUp");
        reserve("Down", "PadDown");
        if (std::ranges::none_of(card_.menu, &Button::isRow)) return;
        reserve("Left", "PadLeft");
        reserve("Right", "PadRight");
    }

    /// What the player has put on a key of the menu is back on its own key.
    Key rebound(Key pressed) const {
        Key given = bindings_.swaps()[pressed];
        while (reserved_[bitOf(given)]) given = bindings_.swaps()[given];
        return given;
    }

    bool usesAnAction() const {
        return std::ranges::any_of(program_.rulesOf(loop_), [&](TransitionId rule) {
            return std::ranges::count(program_.transition(rule).on, TriggerKind::Action, &Trigger::kind) > 0;
        });
    }

    KeyTable standInsHere() const {
        if (bindings_.namesPadKey() && card_.hasBody && !card_.hasList() && !requests_.takesText) return {};
        KeyTable standIns = bindings_.standIns();
        // A stage's Enter is mostly its pause, and its body may well be waiting for Space.
        const bool isStage = card_.hasBody && card_.kind == LoopKind::Stage;
        const bool wantsEnter = (isStage ? requests_.askedKeys : used_)[bitOf(knownKey("Enter"))];
        if ((wantsEnter || !requests_.showsMenu) && !isUsed(knownKey("Space")))
            standIns[knownKey("PadA")] = knownKey("Enter");
        for (std::size_t index = 0; index < keyNames().size(); ++index) {
            if (used_[index]) standIns[static_cast<Key>(index)] = static_cast<Key>(index);
        }
        return standIns;
    }

    void assignSparePadKeys() {
        const auto isOnPad = [&](Key given) { return std::ranges::any_of(table_.keysFor(given), isPadKey); };
        const auto isFree = [&](std::string_view name) {
            return !isUsed(table_[knownKey(name)]) && table_[knownKey(name)] != knownKey("Tab");
        };
        for (const auto& [rule, keys] : keysByRule_) {
            if (std::ranges::any_of(keys, isOnPad)) continue;
            const auto* spare = std::ranges::find_if(sparePadKeys, isFree);
            if (spare == sparePadKeys.end()) return;
            table_[knownKey(*spare)] = keys.front();
        }
    }

    const Program& program_;
    LoopId loop_;
    const Card& card_;
    const BodyRequests& requests_;
    const KeyBindings& bindings_;
    KeySet used_;  // Named by the loop's transitions, or asked about by its body.
    std::map<TransitionId, std::vector<Key>> keysByRule_;
    KeySet reserved_;
    KeyTable table_;
};

}  // namespace

KeyTable keyTableFor(const Run& run, const Card& card, bool hasSelection, const KeyBindings& bindings) {
    return KeyTableBuilder(run, card, bindings).build(hasSelection);
}

void showPressedKeys(std::vector<Hint>& hints, const KeyTable& table, bool prefersPad) {
    for (Hint& hint : hints) {
        std::vector<std::string> preferred;
        std::vector<std::string> others;
        for (const std::string& name : hint.keys) {
            const std::optional<Key> given = keyNamed(name);
            if (!given) preferred.push_back(name);
            const std::vector<Key> keys = given ? table.keysFor(*given) : std::vector<Key>();
            const auto onDevice = std::ranges::find(keys, prefersPad, isPadKey);
            if (onDevice != keys.end()) preferred.push_back(keyLabel(*onDevice));
            if (!keys.empty()) others.push_back(keyLabel(keys.front()));
        }
        hint.keys = preferred.empty() ? std::move(others) : std::move(preferred);
    }
}

std::string keyLabel(Key key) {
    const std::string_view name = nameOf(key);
    return isPadKey(key) ? concat("Pad ", name.substr(3)) : std::string(name);
}

std::optional<Key> PressedKeys::release(Key key) {
    const auto entry = meanings_.extract(key);
    const Key meaning = entry ? entry.mapped() : key;
    // A debugger releases what the game holds, by its meaning.
    if (!entry) std::erase_if(meanings_, [&](const auto& other) { return other.second == meaning; });
    if (std::ranges::any_of(meanings_, [&](const auto& other) { return other.second == meaning; }))
        return std::nullopt;
    return meaning;
}

}  // namespace loopgraph
