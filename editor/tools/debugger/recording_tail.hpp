#pragma once

#include <fstream>

#include "core/play/play_file.hpp"

namespace loopgraph {

/// Reads a recording while a host is writing it.
///
/// Only its last line is ever rewritten: a `step` line, which counts the step that is running before that
/// step's input is written. So the last step is held back until another follows or the file is at rest.
class RecordingTail {
public:
    explicit RecordingTail(std::string path) : path_(std::move(path)) {}

    /// What has been added since the last call. The first part has the recording's head. Call it about once a
    /// frame, as it counts the calls to tell that the file is at rest.
    std::optional<Play> read(const Program& program);

    const std::string& path() const { return path_; }
    bool hasBegun() const { return hasBegun_; }
    /// Whether the host has begun another recording there.
    bool isReplaced() const { return isReplaced_; }
    /// Whether a step that was handed out has since got more, as when the host stood in a debugger.
    bool isRevised() const { return isRevised_; }
    /// Why there is nothing to read, or nothing beyond some line.
    const std::string& problem() const { return problem_; }

private:
    /// The whole lines after those that are final. Nothing if the file is missing or replaced.
    std::optional<std::string> readNewLines();
    std::optional<Play> parse(std::string& lines, const Program& program);
    bool revisesWhatWasGiven(std::string_view lines, const Play& part) const;
    void takeSteps(std::string_view lines, Play& part);

    std::string path_;
    std::ifstream file_;
    std::uintmax_t finalBytes_ = 0;
    std::size_t finalLines_ = 0;
    std::string lastFinalBytes_;  // They tell a file that was overwritten in place.
    std::string pending_;         // What was there after them at the last call.
    play::Steps givenOfLastLine_{0};
    std::int64_t givenSteps_ = 0;
    int quietCalls_ = 0;
    std::string problem_;
    bool hasBegun_ = false;
    bool hasBodies_ = false;
    bool hasFailed_ = false;
    bool isStuck_ = false;
    bool isReplaced_ = false;
    bool isRevised_ = false;
};

}  // namespace loopgraph
