#pragma once

#include <array>
#include <optional>

#include "core/script/watchdog.hpp"

namespace loopgraph::script {

/// Matches Lua's patterns. Lua's own matcher can take years over one call, and nothing can interrupt it.
class PatternMatcher {
public:
    /// The pattern comes without the `^` that anchors it.
    PatternMatcher(lua_State* lua, std::string_view text, std::string_view pattern);

    /// Where the match that starts there ends.
    std::optional<std::size_t> matchAt(std::size_t start);

    int captureCount() const { return captureCount_; }
    /// Of the last match, from 0. In a pattern without any, the whole match is the first.
    void pushCapture(int number) const;
    /// Gives their number.
    int pushCaptures() const;

private:
    static constexpr std::size_t failed = std::string_view::npos;

    enum class CaptureState : std::uint8_t { Open, Closed, Position };
    struct Capture {
        CaptureState kind;
        std::size_t start;
        std::size_t end;
    };

    // `at` is an offset in the text and `item` one in the pattern. These give an offset in the text, or
    // `failed`.
    std::size_t matchRest(std::size_t at, std::size_t item, int depth);
    std::size_t openCapture(std::size_t at, std::size_t item, int depth);
    std::size_t closeCapture(std::size_t at, std::size_t item, int depth);
    std::size_t matchRepeated(std::size_t at, std::size_t item, std::size_t itemEnd, int depth);
    /// For `%b`, `%f` and `%1`. It moves `item` past them.
    std::size_t matchSpecial(std::size_t at, std::size_t& item) const;
    std::size_t matchBalanced(std::size_t at, char open, char close) const;

    char patternAt(std::size_t item) const { return item < pattern_.size() ? pattern_[item] : '\0'; }
    std::size_t endOfClass(std::size_t item) const;
    bool accepts(std::size_t at, std::size_t item, std::size_t itemEnd) const;
    bool isInSet(char letter, std::size_t item, std::size_t itemEnd) const;
    [[noreturn]] void refuse(std::string_view cause) const;

    lua_State* lua_;
    Watchdog& watchdog_;
    std::string_view text_;
    std::string_view pattern_;
    std::string_view whole_;
    int captureCount_ = 0;
    std::array<Capture, 32> captures_;
};

}  // namespace loopgraph::script
