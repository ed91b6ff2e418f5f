#pragma once

#include "core/check/exploration.hpp"

namespace loopgraph::search {

/// The findings that will be reported.
class Findings {
public:
    Findings(const Program& program, std::vector<CheckFinding>& list) : program_(program), list_(list) {}

    /// Whether to report that: not if `allow` covers it. Either way, the game is not free of that code.
    bool admit(Code code, const Place& place);
    /// Gives it a problem number of its own.
    CheckFinding& add(Code code, const Place& place, std::string message);

    bool hasMet(Code code) const { return met_.contains(code); }
    std::size_t allowed() const { return allowed_; }

private:
    const Program& program_;
    std::vector<CheckFinding>& list_;
    std::set<Code> met_;
    std::size_t allowed_ = 0;
};

/// Run-time errors, traps and points of no return, with their witnesses. Throws Interruption if there is no
/// time to find them all.
void addBadPlays(const std::shared_ptr<const Program>& program, StateSpace& space, Exploration& survey,
                 Findings& findings);

/// These need a survey that is complete.
void addUnreachableLoops(const Program& program, const Exploration& survey, Findings& findings);
/// `dead` are the transitions that are known never to fire.
void addDeadTransitions(const Program& program, const Exploration& survey, std::span<const TransitionId> dead,
                        Findings& findings);

}  // namespace loopgraph::search
