// Play files and recordings, also while they are being written.

#include <algorithm>

#include "core/disk/disk.hpp"
#include "core/model/text.hpp"
#include "core/session/session.hpp"
#include "editor/tools/debugger/recording_tail.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

Play readForSmallGame(const Source& source) {
    return readPlay(source, *smallGame());
}

/// The instructions of a play that may come in parts, however its steps are split into lines.
class JoinedPlay {
public:
    void add(const Play& part) {
        for (const play::Instruction& instruction : part.instructions) {
            const auto* steps = std::get_if<play::Steps>(&instruction.action);
            if (steps && steps->count == 0) continue;
            if (!steps || steps->dt != steps_.dt) {
                lines_ = lines();
                steps_.count = 0;
            }
            if (steps) {
                steps_ = {steps_.count + steps->count, steps->dt};
            } else {
                lines_ += playLines(instruction.action);
            }
        }
    }

    std::string lines() const { return steps_.count == 0 ? lines_ : lines_ + playLines(steps_); }

private:
    std::string lines_;
    play::Steps steps_{0};
};

/// Follows a file as the editor does.
class Follower {
public:
    explicit Follower(const std::string& path) : tail_(path) {}

    void read() {
        if (const auto part = tail_.read(*smallGame())) got_.add(*part);
        if (!tail_.problem().empty()) requireOneLine(tail_.problem());
    }

    void finish(const std::optional<Play>& whole) {
        for (int calls = 0; calls < 5; ++calls) read();
        if (!whole || !whole->isRecording || tail_.isRevised()) return;
        JoinedPlay expected;
        expected.add(*whole);
        require(got_.lines() == expected.lines(),
                "a recording that is followed is the one that is read whole",
                concat(tail_.problem(), "\n", got_.lines(), "and not\n", expected.lines()));
    }

private:
    RecordingTail tail_;
    JoinedPlay got_;
};

/// A host writes the head of a recording at once. The rest comes in pieces that end anywhere.
void followInPieces(std::string_view bytes) {
    constexpr std::string_view headEnd = "\nrecording\n";
    if (bytes.find(headEnd) == std::string_view::npos) return;
    const std::optional<Play> whole = readOrRefuse(bytes.substr(0, bytes.rfind('\n') + 1), readForSmallGame);
    const std::string path = emptyFolder() + "/growing.play";
    Follower follower(path);
    for (std::size_t size = bytes.find(headEnd) + headEnd.size(); !bytes.empty(); size = size * 7 % 89 + 1) {
        appendTo(path, bytes.substr(0, size));
        bytes.remove_prefix(std::min(size, bytes.size()));
        follower.read();
    }
    follower.finish(whole);
}

struct Played {
    std::string trace;
    std::optional<std::string> failure;
};

/// The first steps of a play, as it may ask for very many.
Played playBack(const Play& play, const std::string& recordTo, const std::function<void()>& afterStep) {
    Played played;
    Session session({smallGame()},
                    {.play = play, .recordTo = recordTo, .onTrace = [&](std::string_view line) {
                         played.trace += concat(line, "\n");
                     }});
    for (int steps = 0; steps < 100 && session.step(); ++steps) afterStep();
    requireSound(session.run());
    played.failure = session.playbackFailure();
    for (const NamedValue& variable : session.run().variables().inReach())
        played.trace += concat(variable.name, " ", toJson(variable.value), "\n");
    return played;
}

}  // namespace

bool tryPlay(std::string_view bytes) {
    followInPieces(bytes);
    const std::optional<Play> play = readOrRefuse(bytes, readForSmallGame);
    if (!play) return false;

    const std::string path = emptyFolder() + "/recorded.play";
    Follower follower(path);
    const Played first = playBack(*play, path, [&] { follower.read(); });
    const Source recording = readSource(path);
    const Play recorded = readForSmallGame(recording);
    follower.finish(recorded);
    if (first.failure) {
        requireOneLine(*first.failure);
        return true;
    }
    const Played again = playBack(recorded, "", [] {});
    require(!again.failure && again.trace == first.trace, "a recording repeats its run",
            concat(recording.text(), first.trace, "\n", again.trace, again.failure.value_or("")));
    return true;
}

}  // namespace loopgraph::fuzz
