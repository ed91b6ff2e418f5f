#pragma once

#include "core/platform/platform.hpp"
#include "core/play/recorder.hpp"
#include "core/session/loaded_game.hpp"

namespace loopgraph {

/// A play file that is written while the game runs. It only grows, and only its last line is ever rewritten.
class RecordingFile {
public:
    /// Throws FileError. A later failure is a warning: the recording ends there, and the game goes on.
    RecordingFile(std::string path, Play start, LineHandler onWarning);
    RecordingFile(const RecordingFile&) = delete;
    RecordingFile& operator=(const RecordingFile&) = delete;

    Recorder& recorder() { return recorder_; }
    bool isComplete() const { return isComplete_; }

private:
    void write(std::string_view finalLines, std::string_view lastLine);

    std::string path_;
    LineHandler onWarning_;
    Platform::TailWriter writeTail_;
    std::size_t finalBytes_ = 0;
    bool isComplete_ = true;
    Recorder recorder_;
};

}  // namespace loopgraph
