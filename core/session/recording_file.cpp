#include "core/session/recording_file.hpp"

#include "core/model/text.hpp"

namespace loopgraph {

RecordingFile::RecordingFile(std::string path, Play start, LineHandler onWarning)
    : path_(std::move(path)),
      onWarning_(std::move(onWarning)),
      writeTail_(platform().create(path_)),
      recorder_(std::move(start), std::bind_front(&RecordingFile::write, this)) {}

void RecordingFile::write(std::string_view finalLines, std::string_view lastLine) {
    if (!isComplete_) return;
    try {
        if (finalBytes_ + finalLines.size() + lastLine.size() > limits::fileBytes) {
            throw FileError(concat(path_, ": A play file has at most ", limits::fileBytes >> 20U, " MiB."));
        }
        writeTail_(finalBytes_, concat(finalLines, lastLine));
        finalBytes_ += finalLines.size();
    } catch (const FileError& error) {
        if (finalBytes_ == 0) throw;
        isComplete_ = false;
        onWarning_(concat(error.what(), " The recording ends here."));
    }
}

}  // namespace loopgraph
