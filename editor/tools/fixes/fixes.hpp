#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/check/check.hpp"

// Changes that remove a finding. docs/check.md lists them.

namespace loopgraph {

/// A change either of the game or of one script.
struct Fix {
    std::string title;  ///< For a button.
    /// Also works on a version of the checked game that is only drawn differently.
    std::function<void(Game&)> change = {};
    std::optional<Place> movedFirst = {};  ///< The transition that `change` puts first in its list.
    std::string script = {};
    std::string scriptBytes = {};
};

/// What might remove the first of the findings, which have one cause, and those that are like it.
std::vector<Fix> proposeFixes(const Game& game, const Files& files, std::span<const CheckFinding> findings);

/// Those proposals after which the check shows that the finding is gone, and that no new one has come. Each
/// costs a check. `report` is that of `game`.
std::vector<Fix> findFixes(const Game& game, const Files& files, const CheckReport& report,
                           std::span<const CheckFinding> findings, const CheckOptions& options = {});

}  // namespace loopgraph
