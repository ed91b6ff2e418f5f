#include "editor/tools/debugger/recording_tail.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr int callsUntilAtRest = 2;

std::string_view lastLineOf(std::string_view lines) {
    return lines.size() < 2 ? lines : lines.substr(lines.rfind('\n', lines.size() - 2) + 1);
}

bool isStepLine(std::string_view line) {
    // No host writes a `\r`, and the reader takes one for a line break.
    return (line.starts_with("step\n") || line.starts_with("step ")) &&
           takeLine(line).find('\r') == std::string_view::npos;
}

}  // namespace

std::optional<std::string> RecordingTail::readNewLines() {
    const auto sizeOfOpenFile = [&] {
        file_.clear();
        return static_cast<std::uintmax_t>(file_.seekg(0, std::ios::end).tellg());
    };
    std::error_code error;
    if (!file_.is_open() && std::filesystem::is_regular_file(path_, error))
        file_.open(path_, std::ios::binary);
    if (!file_.is_open()) return std::nullopt;
    // A file only grows. So if the path's size is not between these two, another file has that name now.
    const std::uintmax_t before = sizeOfOpenFile();
    const std::uintmax_t named = std::filesystem::file_size(path_, error);
    const std::uintmax_t after = sizeOfOpenFile();
    isReplaced_ = (!error && (named < before || named > after)) || after < finalBytes_;
    if (isReplaced_ || isStuck_) return std::nullopt;
    if (after > limits::fileBytes) {
        problem_ = concat(path_, ": A play file has at most ", limits::fileBytes >> 20U, " MiB.");
        return std::nullopt;
    }

    const std::uintmax_t from = finalBytes_ - lastFinalBytes_.size();
    std::string bytes(after - from, '\0');
    file_.seekg(static_cast<std::streamoff>(from)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(file_.gcount()));
    isReplaced_ = !bytes.starts_with(lastFinalBytes_);
    if (isReplaced_) return std::nullopt;
    bytes.erase(0, lastFinalBytes_.size());
    bytes.resize(bytes.rfind('\n') + 1);
    return bytes;
}

/// A line that is bad twice ends the reading, and `lines` is cut short before it.
std::optional<Play> RecordingTail::parse(std::string& lines, const Program& program) {
    const std::string_view head = hasBegun_ ? "recording\n" : "";
    try {
        return readPlay(Source("", concat(head, lines)), program);
    } catch (const FileError& error) {
        // It may have been read while it was being written.
        if (!std::exchange(hasFailed_, true)) return std::nullopt;
        const std::size_t good = std::max<std::size_t>(error.line, hasBegun_ ? 2 : 1) - (hasBegun_ ? 2 : 1);
        const std::string_view message = error.what();
        problem_ = concat(path_, ":", finalLines_ + good + 1,
                          message.substr(std::min(message.find(": "), message.size())),
                          " The recording cannot be followed past this line.");
        isStuck_ = true;
        std::string_view rest = lines;
        for (std::size_t line = 0; line < good; ++line) takeLine(rest);
        lines.resize(lines.size() - rest.size());
        return unlessFileError([&] { return readPlay(Source("", concat(head, lines)), program); });
    }
}

bool RecordingTail::revisesWhatWasGiven(std::string_view lines, const Play& part) const {
    if (!hasBegun_) return false;
    if (givenSteps_ == 0 && !part.stored.empty()) return true;
    if (hasBodies_ && !part.effects.empty() && part.effects[0].step <= givenSteps_) return true;
    if (givenOfLastLine_.count == 0) return false;
    if (!isStepLine(lines)) return true;
    const auto& first = std::get<play::Steps>(part.instructions[0].action);
    return first.count < givenOfLastLine_.count || first.dt != givenOfLastLine_.dt;
}

/// Leaves in `part` only the steps that are new and complete.
void RecordingTail::takeSteps(std::string_view lines, Play& part) {
    const std::int64_t givenBefore = givenOfLastLine_.count;
    const auto changeSteps = [&](std::size_t index, std::int64_t by) {
        play::Steps steps = std::get<play::Steps>(part.instructions[index].action);
        steps.count = std::max<std::int64_t>(steps.count + by, 0);
        part.instructions.set(index, {0, steps});
        return steps;
    };
    givenOfLastLine_ = {0};
    const std::string_view last = lastLineOf(lines);
    if (isStepLine(last)) {
        const std::size_t index = part.instructions.size() - 1;
        givenOfLastLine_ = changeSteps(index, quietCalls_ >= callsUntilAtRest || isStuck_ ? 0 : -1);
        if (index == 0) givenOfLastLine_.count = std::max(givenOfLastLine_.count, givenBefore);
        lines.remove_suffix(last.size());
    }
    if (givenBefore > 0) changeSteps(0, -givenBefore);
    givenSteps_ += stepCount(part);

    constexpr std::size_t mostKept = 256;
    finalBytes_ += lines.size();
    finalLines_ += static_cast<std::size_t>(std::ranges::count(lines, '\n'));
    lastFinalBytes_ += lines.substr(lines.size() - std::min(lines.size(), mostKept));
    lastFinalBytes_.erase(0, lastFinalBytes_.size() - std::min(lastFinalBytes_.size(), mostKept));
    pending_ = isStepLine(last) ? last : "";
}

std::optional<Play> RecordingTail::read(const Program& program) {
    if (isReplaced_ || isRevised_) return std::nullopt;
    std::optional<std::string> lines = readNewLines();
    if (!lines || lines->empty()) return std::nullopt;
    quietCalls_ = *lines == pending_ ? std::min(quietCalls_ + 1, callsUntilAtRest + 1) : 0;
    pending_ = *lines;
    if (quietCalls_ > callsUntilAtRest) return std::nullopt;

    std::optional<Play> part = parse(*lines, program);
    if (!part) return std::nullopt;
    hasFailed_ = false;
    if (!part->isRecording) {
        if (!isStuck_)
            problem_ = concat(
                path_,
                ": This is no recording. A host writes one with `recordTo`, and the player with `--record`.");
        isStuck_ = true;
        return std::nullopt;
    }
    // Until a step begins, the first loop may still be starting.
    if (!hasBegun_ && !isStuck_ && stepCount(*part) == 0 && quietCalls_ < callsUntilAtRest)
        return std::nullopt;
    isRevised_ = revisesWhatWasGiven(*lines, *part);
    if (isRevised_) return std::nullopt;
    takeSteps(*lines, *part);
    hasBodies_ |= !part->bodies.empty();
    hasBegun_ = true;
    return part;
}

}  // namespace loopgraph
