#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace loopgraph::cli {

/// Lines from standard input, with a limit on the wait for each, which iostreams cannot give.
class LineReader {
public:
    /// Nothing if no whole line has come in that time, or at the end. Throws FileError.
    std::optional<std::string> next(std::optional<std::chrono::microseconds> timeout);

    bool isAtEnd() const { return isClosed_ && unread_.empty(); }

    /// Whether a person types the lines.
    static bool isInteractive();

private:
    void readMore(std::optional<std::chrono::microseconds> timeout);

    std::string unread_;
    bool isClosed_ = false;
};

}  // namespace loopgraph::cli
