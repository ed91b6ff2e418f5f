#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

// What the text of one script says about the signals that it raises.

namespace loopgraph {

/// `signal("name")`, where `signal` is the engine's.
struct SignalCall {
    std::string name;
    int line = 0;
    std::size_t offset = 0;  ///< Of the string, with its quotes.
    std::size_t length = 0;
};

struct SignalUse {
    /// Whether the name may be a value of the script: it is a table's key, lies in a string, or fits a
    /// concatenation.
    bool maySpell(std::string_view name) const;

    std::vector<SignalCall> calls;
    std::set<std::string, std::less<>> strings;
    std::set<std::string, std::less<>> identifiers;
    std::set<std::string> joinedStrings;  ///< For each `..`, a string beside it; empty if there is none.

    bool raisesAnyName = false;    ///< As in `signal("door " .. n)`, or code that comes from `load`.
    bool raisesValues = false;     ///< As in `signal(name)` or `local raise = signal`.
    bool redefinesSignal = false;  ///< It assigns the global.
    bool makesTexts = false;       ///< It takes texts from the player, a file or the string library.
    bool readsVariables = false;
};

SignalUse findSignalUse(std::string_view script);

}  // namespace loopgraph
