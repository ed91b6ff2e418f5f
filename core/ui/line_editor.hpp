#pragma once

#include <string>
#include <vector>

#include "loopgraph/frame.hpp"

namespace loopgraph {

/// The line that is typed in a `command` loop, with its history. Keys go by their names in a game file.
class LineEditor {
public:
    /// Whether that key edits while Ctrl is held. The host does the copying and pasting.
    static bool isShortcut(std::string_view key);

    /// A key that does not edit is ignored.
    void press(std::string_view key, bool shift, bool ctrl);
    /// Replaces the selection.
    void insert(std::string_view text);
    /// What an input method is still composing.
    void setPreedit(std::string_view text) { line_.preedit = text; }
    /// Empties the line, and returns what it held.
    std::string submit();

    const TextInput& line() const { return line_; }

private:
    std::size_t step(bool forward, bool byWord) const;
    void eraseTo(std::size_t offset);
    void undo(std::vector<TextInput>& from, std::vector<TextInput>& to);
    void recall(std::size_t index);

    TextInput line_;
    std::vector<TextInput> undone_;
    std::vector<TextInput> earlier_;
    std::vector<std::string> history_{""};  // The last is the line being written.
    std::size_t recalled_ = 0;
};

}  // namespace loopgraph
