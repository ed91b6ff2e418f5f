#pragma once

#include <optional>
#include <string>

#include "core/session/session.hpp"
#include "core/ui/card.hpp"
#include "editor/tools/cli/line_reader.hpp"

namespace loopgraph::cli {

/// Plays a game on standard input and output: it prints each loop's card, and takes a line at a time.
/// It must be among the session's observers.
class Terminal final : public RunObserver {
public:
    /// Returns when the game is over or halted. The end of the input closes the game.
    /// False if an instruction such as `/expect` has failed.
    bool play(Session& session);

    void happened(const TraceEvent& event) override;
    void speaking(const Run& run, TransitionId rule) override;

private:
    /// Steps until the game waits for the player, and says how long it may be left alone.
    std::optional<Microseconds> catchUp(Session& session);
    void show(const Run& run);
    void handleLine(Session& session, std::string_view line);
    void runInstruction(Session& session, std::string_view instruction);
    /// Prints a line, though the cursor may stand behind the prompt.
    void write(std::string_view line);

    LineReader input_;
    Microseconds skipped_{0};       // How far the game's time is ahead of the real one.
    std::optional<Card> shown_;     // Nothing when the whole card is due.
    std::vector<SpokenLine> said_;  // The top loop's lines, as they were printed.
    bool isAtPrompt_ = false;
    bool awaitsEffect_ = false;  // The player's last line has fired nothing so far.
    bool hasFailed_ = false;
};

}  // namespace loopgraph::cli
