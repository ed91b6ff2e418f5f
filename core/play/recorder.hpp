#pragma once

#include <functional>
#include <string>

#include "core/model/text_index.hpp"
#include "core/play/play_file.hpp"

namespace loopgraph {

/// Observes a run, and notes it as a play that repeats it exactly.
class Recorder final : public RunObserver {
public:
    /// Gets the lines that are new and final, and the last line, which replaces that of the call before.
    using Output = std::function<void(std::string_view finalLines, std::string_view lastLine)>;

    /// Goes on from the end of that play. With an output it keeps nothing, and passes each step and input on
    /// before the game sees it, so that a crash loses neither.
    explicit Recorder(Play start = {}, Output output = {});

    /// All so far, for a recorder without an output.
    Play play() const;
    std::size_t instructionCount() const { return play_.instructions.size(); }

    /// Adds what the run does not report, such as an expectation.
    void add(play::Operation operation);

    /// Adds what follows in a recording, for a recorder without an output.
    void extend(const Play& more);

    void stepping(std::optional<Microseconds> dt) override;
    void took(const Input& input) override;
    void caused(const StepEffect& effect) override;
    void usedStore(std::string_view key, std::optional<std::string_view> valueRead) override;
    void stepped(std::optional<Microseconds> dt) override;
    void assigned(std::string_view assignment) override;
    void quitting() override;
    void gotLuck(bool outcome) override { add(play::ForceLuck{outcome}); }
    void relaunched(const Run& /*run*/) override { add(play::Relaunch{}); }
    void restored(const Run& /*run*/, std::string_view state) override {
        add(play::Restore{std::string(state)});
    }
    void hostRaised(std::string_view signal) override { add(play::Raise{std::string(signal)}); }
    void hostWrote(std::string_view variable, const Value& value) override {
        add(play::Put{std::string(variable), value});
    }

private:
    void append(play::Operation operation);
    void closeStepLine();
    void flush();

    Play play_;
    Output output_;
    std::string unwritten_;
    std::string effects_;   // Those of the present step. They follow its line, so they wait for its end.
    play::Steps steps_{0};  // Alike steps in a row share a line. It counts the one that is running.
    TextIndex knownKeys_;   // A replay has the values of these without a further `stored` line.
    bool isInStep_ = false;
    bool endsWithWrite_ = false;
};

}  // namespace loopgraph
