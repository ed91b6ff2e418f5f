#include "core/ui/line_editor.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/model/text.hpp"
#include "core/ui/unicode.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t maxLineLength = 1000;
constexpr std::size_t maxHistory = 200;

}  // namespace

bool LineEditor::isShortcut(std::string_view key) {
    constexpr auto keys =
        std::to_array<std::string_view>({"A", "C", "V", "X", "Z", "Y", "U", "K", "Left", "Right", "Home",
                                         "End", "Backspace", "Delete", "Insert"});
    return std::ranges::find(keys, key) != keys.end();
}

void LineEditor::press(std::string_view key, bool shift, bool ctrl) {
    const auto moveTo = [&](std::size_t offset) {
        line_.cursor = offset;
        if (!shift) line_.anchor = offset;
    };
    const bool hasSelection = line_.cursor != line_.anchor;
    if (key == "Left" || key == "Right") {
        const bool forward = (key == "Right") != isRightToLeft(line_.text);
        const std::size_t edge =
            forward ? std::max(line_.cursor, line_.anchor) : std::min(line_.cursor, line_.anchor);
        moveTo(hasSelection && !shift && !ctrl ? edge : step(forward, ctrl));
    }
    if (key == "Home" || key == "End") moveTo(key == "Home" ? 0 : line_.text.size());
    if (key == "Backspace" || key == "Delete")
        eraseTo(hasSelection ? line_.anchor : step(key == "Delete", ctrl));
    if (key == "Up" && recalled_ > 0) recall(recalled_ - 1);
    if (key == "Down" && recalled_ + 1 < history_.size()) recall(recalled_ + 1);
    if (!ctrl) return;
    if (key == "A" || key == "U") line_ = {line_.text, line_.text.size(), 0};
    if (key == "X" || key == "U") eraseTo(line_.anchor);
    if (key == "K") eraseTo(line_.text.size());
    if (key == "Z" && !shift) undo(earlier_, undone_);
    if (key == "Y" || (key == "Z" && shift)) undo(undone_, earlier_);
}

/// The cursor's next place: a character on, or the next start of a word.
std::size_t LineEditor::step(bool forward, bool byWord) const {
    const std::string& text = line_.text;
    std::vector<std::size_t> stops = cursorStops(text);
    std::erase_if(stops, [&](std::size_t stop) {
        const bool startsWord =
            stop == 0 || stop == text.size() || (text[stop - 1] == ' ' && text[stop] != ' ');
        return (forward ? stop <= line_.cursor : stop >= line_.cursor) || (byWord && !startsWord);
    });
    return stops.empty() ? line_.cursor : forward ? stops.front() : stops.back();
}

void LineEditor::eraseTo(std::size_t offset) {
    line_.anchor = offset;
    insert("");
}

void LineEditor::insert(std::string_view text) {
    const std::string selection = line_.selection();
    if (text.empty() && selection.empty()) return;
    if (earlier_.size() == maxHistory) earlier_.erase(earlier_.begin());
    earlier_.push_back(line_);
    undone_.clear();
    const std::size_t start = std::min(line_.cursor, line_.anchor);
    line_.text.erase(start, selection.size());
    std::string added =
        truncated(text, maxLineLength - std::min(characterCount(line_.text), maxLineLength), "");
    std::ranges::replace_if(
        added, [](unsigned char byte) { return byte < ' '; }, ' ');
    line_.text.insert(start, added);
    line_.cursor = line_.anchor = start + added.size();
}

void LineEditor::undo(std::vector<TextInput>& from, std::vector<TextInput>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(line_, from.back()));
    from.pop_back();
}

void LineEditor::recall(std::size_t index) {
    if (recalled_ + 1 == history_.size()) history_.back() = line_.text;
    recalled_ = index;
    line_ = {history_[index], history_[index].size(), history_[index].size()};
}

std::string LineEditor::submit() {
    std::string text(trimmed(std::exchange(line_, {}).text));
    if (!text.empty() && (history_.size() == 1 || history_.end()[-2] != text))
        history_.insert(history_.end() - 1, text);
    if (history_.size() > maxHistory) history_.erase(history_.begin());
    recalled_ = history_.size() - 1;
    earlier_.clear();
    undone_.clear();
    return text;
}

}  // namespace loopgraph
