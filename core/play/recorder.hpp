#pragma once

#include <memory>
#include <string>

#include "core/play/play_file.hpp"

namespace loopgraph {

/// Watches a run, and writes it as a play file that repeats it exactly.
class Recorder final : public RunObserver {
public:
    /// Those that the run begins from. Each of the values must fit a `saved` variable of the game.
    Recorder(std::uint64_t seed, const SavedValues& saved);

    /// The play file of the run so far.
    std::string text() const;

    /// The store to give the run in place of that one. What the run reads of the values that were there
    /// before it goes into the recording, and no more.
    std::shared_ptr<Store> watch(std::shared_ptr<Store> store);

    /// Adds lines that the run does not tell of, such as expectations.
    void add(std::string_view lines);

    void took(const Input& input) override;
    void assigned(std::string_view assignment) override;
    void stepped(std::optional<Microseconds> dt) override;
    void quitting() override;

private:
    class WatchedStore;

    std::string stepLine() const;

    std::string start_;
    std::shared_ptr<WatchedStore> store_;
    std::string lines_;
    play::Step steps_{0};  // Alike steps in a row, which will share a line.
    bool endsWithWrite_ = false;
};

}  // namespace loopgraph
