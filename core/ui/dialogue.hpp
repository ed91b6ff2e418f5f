#pragma once

#include <deque>
#include <functional>

#include "core/ui/card.hpp"

namespace loopgraph {

/// The line as the top loop would say it now, whatever its `if`.
SpokenLine spoken(const Run& run, const DialogueLine& line);
/// Likewise for all those whose `if` holds.
std::vector<SpokenLine> spokenLines(const Run& run, const std::vector<DialogueLine>& lines);

/// A place in the top loop's dialogue, for a debugger to return to.
struct Bookmark {
    std::size_t answersLeft = 0;
    std::size_t line = 0;
    bool isClosed = false;
    bool operator==(const Bookmark&) const = default;
};

/// How far the player has read. This is not game state: the run does not depend on it.
class Dialogue {
public:
    /// Says how many bytes of the card's line fit on a page. Without one, any line does.
    using Pager = std::function<std::size_t(const Card&)>;

    void setPager(Pager pager) { pager_ = std::move(pager); }

    /// Puts the current page on the top loop's card, and takes off what comes only with the last.
    void show(const Run& run, Card& card) const;
    /// Turns the page that show() has put on that card, which must have more.
    void advance(const Run& run, const Card& card);

    /// A transition with `lines` has made its assignments. Those lines are its answer.
    void answer(const Run& run, TransitionId rule);
    bool isAnswering() const { return !answers_.empty(); }
    std::vector<SpokenLine> takeAnswers();

    /// Counts all as read, up to the top loop's last line.
    void skip(const Run& run);
    /// A loop has started at that level.
    void forget(std::size_t level);

    Bookmark bookmark(const Run& run) const;
    /// Turns to the first page of that line.
    void open(const Run& run, const Bookmark& mark);

private:
    struct AnswerLine {
        SpokenLine line;  // Less the pages that have been read.
        TransitionId rule;
        std::optional<Card> scene;  // Where it was asked for, unless a body drew that.
    };
    struct ReadingPlace {
        std::size_t line = 0;
        std::string rest;  // Of that line, once its first page has been read.
        bool isClosed = false;
    };

    /// The index of the top loop's line that is to be shown.
    std::optional<std::size_t> currentLine(const Run& run, const ReadingPlace& place) const;
    /// Returns whether all of it fits.
    bool putPage(Card& card, SpokenLine line) const;

    Pager pager_;
    std::deque<AnswerLine> answers_;
    std::vector<ReadingPlace> places_;  // By level.
};

/// Takes off a card what waits for the last line of its dialogue.
void holdBackForDialogue(Card& card);

}  // namespace loopgraph
