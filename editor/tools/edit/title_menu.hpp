#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/tools/edit/edit.hpp"

// What addContinue() and addOptions() share.

namespace loopgraph {

/// In lower case.
using ChoiceWords = std::initializer_list<std::string_view>;

/// Its kind, or the one that its name implies. An imported game often has only names to go by.
LoopKind apparentKind(const Loop& loop);

bool hasTrigger(const Transition& transition, TriggerKind kind);
bool isOneOfTheChoices(const Transition& transition, ChoiceWords words);
bool offersChoice(const Loop& loop, ChoiceWords words);

Transition menuEntry(const std::string& words, Verb verb, const std::string& to = {});

/// Makes that transition a choice, and removes its timer: a menu takes Enter, and the player needs time to
/// read it. Its other triggers stay, for the sake of scripts and play files.
void makeMenuEntry(Loop& loop, std::size_t way, const std::string& words);

Place addNamedLoop(Game& game, const std::string& label, LoopKind kind, std::vector<Transition> transitions);

/// The loop that shows the main menu. A game that has none gets one.
class TitleMenu {
public:
    explicit TitleMenu(Game& game) : game_(game), index_(findOrAdd()) {}

    std::size_t index() const { return index_; }
    const Loop& loop() const { return game_.loops[index_]; }

    /// The stages that the transition leads to, before the play has ended.
    Selection stagesBehind(const Transition& start) const;

    /// The transition that leads to the most stages: not the one to the credits, nor the timer of a demo.
    std::optional<std::size_t> newGame() const;

    /// Makes that transition a menu entry.
    void showNewGame();

private:
    std::size_t findOrAdd();
    std::size_t add(std::optional<std::size_t> start);

    Game& game_;
    std::size_t index_;
};

}  // namespace loopgraph
