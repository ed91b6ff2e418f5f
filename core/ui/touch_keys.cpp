#include "core/ui/touch_keys.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/model/text.hpp"
#include "core/ui/key_names.hpp"

namespace loopgraph {
namespace {

constexpr auto arrowsAndLetters = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"Up", "W"}, {"Left", "A"}, {"Down", "S"}, {"Right", "D"}});

KeySet setOfKeys(const std::vector<std::string>& names) {
    KeySet keys;
    for (const std::string& name : names) keys.set(bitOf(knownKey(name)));
    return keys;
}

class TouchKeyList {
public:
    /// One button for keys that all do the same. Without a label it has that of its key.
    void add(const std::vector<std::string>& names, const std::string& label) {
        const auto rank = [](const std::string& name) {
            const bool isLetter =
                std::ranges::count(arrowsAndLetters, name, [](auto pair) { return pair.second; });
            return name.starts_with("Pad") ? 3 : name.starts_with("Mouse") ? 2 : isLetter ? 1 : 0;
        };
        std::vector<std::string> others;
        for (const std::string& name : names) {
            // A tap is that one.
            if (const auto plain = nameOf(knownKey(name)); plain != "MouseLeft") others.emplace_back(plain);
        }
        if (others.empty()) return;
        const Key key = knownKey(*std::ranges::min_element(others, {}, rank));
        if (find(nameOf(key)) == keys_.end()) keys_.push_back({key, label.empty() ? keyLabel(key) : label});
    }

    std::vector<TouchKey> withDirections() && {
        const bool steersByLetters = find("A") != keys_.end() && find("D") != keys_.end();
        for (const auto& [arrow, letter] : arrowsAndLetters) {
            if (steersByLetters && find(arrow) != keys_.end() && find(letter) != keys_.end() &&
                find(letter)->label == letter)
                keys_.erase(find(letter));
            const auto found = find(find(arrow) == keys_.end() && steersByLetters ? letter : arrow);
            if (found != keys_.end()) *found = {found->key, std::string(arrow), true};
        }
        return std::move(keys_);
    }

private:
    std::vector<TouchKey>::iterator find(std::string_view name) {
        return std::ranges::find(keys_, knownKey(name), &TouchKey::key);
    }

    std::vector<TouchKey> keys_;
};

void addKeysOfBody(TouchKeyList& list, const Game& game, const KeySet& wanted) {
    KeySet rest = wanted;
    for (const Action& action : game.actions) {
        const KeySet keys = setOfKeys(action.keys);
        if ((keys & wanted) != keys) continue;
        list.add(action.keys, action.name);
        rest &= ~keys;
    }
    for (std::size_t key = 0; key < keyNames().size(); ++key) {
        if (rest[key] && !isPadKey(static_cast<Key>(key))) list.add({std::string(keyNames()[key])}, "");
    }
}

void addKeysOfTransition(TouchKeyList& list, const Game& game, const Transition& transition, bool showsMenu) {
    std::vector<std::string> names;
    std::string label;
    for (const Trigger& trigger : transition.on) {
        if (trigger.kind == TriggerKind::Choice && showsMenu) return;
        if (trigger.kind == TriggerKind::Key) names.push_back(trigger.text == "*" ? "Enter" : trigger.text);
        const auto action = std::ranges::find(game.actions, trigger.text, &Action::name);
        if (trigger.kind != TriggerKind::Action || action == game.actions.end() || !label.empty()) continue;
        names = action->keys;
        label = action->name;
    }
    list.add(names, label);
}

}  // namespace

std::vector<TouchKey> TouchKeys::of(const Run& run, const Controls& controls) {
    if (!run.isRunning()) return {};
    if (controls.settings().page(run)) return {{knownKey("Escape"), "Escape"}};
    const Program& program = run.program();
    const LoopId loop = run.state().stack.back().loop;
    const BodyRequests& requests = run.requests(run.topLevel());
    TouchKeyList list;
    if (run.hasBody(run.topLevel()))
        addKeysOfBody(list, program.game, requests.askedKeys | namedByScript(run, program.game.loops[loop]));
    for (const TransitionId rule : program.rulesOf(loop))
        addKeysOfTransition(list, program.game, program.transition(rule), requests.showsMenu);

    std::vector<TouchKey> keys = std::move(list).withDirections();
    if (controls.settings().preferences().keys.empty()) return keys;
    const KeyTable table = controls.keyTable(run, controls.cardAt(run, run.topLevel()));
    for (TouchKey& each : keys) {
        if (const std::vector<Key> pressed = table.keysFor(each.key); !pressed.empty())
            each.key = pressed.front();
    }
    return keys;
}

/// A script that takes its keys in `event` never asks about them, so its text is the only clue.
KeySet TouchKeys::namedByScript(const Run& run, const Loop& loop) {
    const auto [entry, isNew] = namedByScripts_.try_emplace(loop.script);
    const Files& files = run.assets().files();
    if (!isNew || files.look(loop.script) != Files::Presence::Found) return entry->second;
    const std::string text = files.read(loop.script, limits::fileBytes);
    const auto names = [&](std::string_view field, std::string_view name) {
        return text.find(field) != text.npos && (text.find(concat("\"", name, "\"")) != text.npos ||
                                                 text.find(concat("'", name, "'")) != text.npos);
    };
    for (std::size_t key = 0; key < keyNames().size(); ++key)
        entry->second[key] = names(".key", keyNames()[key]);
    for (const Action& action : run.program().game.actions) {
        if (names("input.", action.name)) entry->second |= setOfKeys(action.keys);
    }
    return entry->second;
}

}  // namespace loopgraph
