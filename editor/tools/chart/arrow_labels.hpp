#pragma once

#include <optional>
#include <string_view>

#include "core/model/game.hpp"

namespace loopgraph::chart {

/// The label of an exported arrow. Its lines are the transition's `label` if it has one, its rule, and its
/// verb unless that is `replace`. A transition that those cannot hold is written as in a game file.
class ArrowLabels {
public:
    explicit ArrowLabels(const std::vector<Action>& actions);

    std::string write(const Transition& transition);
    /// Without `to`. Nothing if the label is no rule.
    std::optional<Transition> read(std::string_view label);

private:
    std::optional<Transition> readRule(std::string_view rule);
    std::string wordsFor(const Trigger& trigger);

    std::vector<Action> actions_;
};

/// Push for `push` or `Esc (push)`, Exit for `pop`, and else Replace, as for `push the door`.
Verb verbInLabel(std::string_view label);

}  // namespace loopgraph::chart
