#pragma once

#include "core/disk/save.hpp"
#include "core/runtime/run.hpp"
#include "loopgraph/engine.hpp"

namespace loopgraph {

/// What the public Options come to for one run: its game, its files, its save, and where its lines go.
/// It must outlive the run.
class Sitting final : private RunObserver {
public:
    /// Throws FileError, also for a game with errors.
    Sitting(const std::string& game, Options options);

    const std::string& gamePath() const { return gamePath_; }
    const std::shared_ptr<const Program>& program() const { return program_; }
    /// Reads the save, which the run before may only just have written, and gives the options for the run.
    RunOptions begin();

    /// Waits for the save to be written, if the run has ended.
    void keep(const Run& run);

private:
    void happened(const TraceEvent& traceEvent) override;
    void warn(const std::string& message) const;

    std::string gamePath_;
    Options options_;
    std::shared_ptr<const Program> program_;
    std::shared_ptr<Save> save_;
};

// What Engine and GameWidget say of a run alike.

std::optional<std::string> errorOf(const Run& run);
std::vector<std::string> stackOf(const Run& run);

}  // namespace loopgraph
