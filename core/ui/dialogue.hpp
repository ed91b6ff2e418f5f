#pragma once

#include <deque>
#include <functional>

#include "core/ui/card.hpp"

namespace loopgraph {

/// The line as the top loop would say it now, whatever its `if`.
SpokenLine spoken(const Run& run, const DialogueLine& line);
/// Likewise for all those whose `if` holds.
std::vector<SpokenLine> spokenLines(const Run& run, const std::vector<DialogueLine>& lines);

/// How far the player has read. This is not game state: the run never hears of it.
class Dialogue {
public:
    /// Says how many bytes of the card's line fit on a page. Without one, any line does.
    using Pager = std::function<std::size_t(const Card&)>;

    void setPager(Pager pager) { pager_ = std::move(pager); }

    /// Puts the present page on the top loop's card, and takes off what comes only with the last.
    void show(const Run& run, Card& card) const;
    /// Turns the page that show() has put on that card, which must have more.
    void advance(const Run& run, const Card& card);

    /// A transition with `lines` has made its assignments. Those lines are its answer.
    void answer(const Run& run, TransitionId rule);
    bool isAnswering() const { return !answers_.empty(); }
    std::vector<SpokenLine> takeAnswers();

    /// Counts all as read, up to the last line of the loop at that level.
    void skip(std::size_t level);
    /// A loop has started at that level.
    void forget(std::size_t level);

private:
    struct AnswerLine {
        SpokenLine line;  // Less the pages that have been read.
        TransitionId rule;
        std::optional<Card> scene;  // Where it was asked for, unless a body drew that.
    };
    struct ReadingPlace {
        std::size_t line = 0;
        std::string rest;  // Of that line, once its first page has been read.
        bool isSkipped = false;
        bool isClosed = false;
    };

    /// The index of the top loop's line that is to be shown.
    std::optional<std::size_t> presentLine(const Run& run, const ReadingPlace& place) const;
    /// Returns whether all of it fits.
    bool putPage(Card& card, SpokenLine line) const;

    Pager pager_;
    std::deque<AnswerLine> answers_;
    std::vector<ReadingPlace> places_;  // By level.
};

/// Takes off a card what waits for the last line of its dialogue.
void holdBackForDialogue(Card& card);

}  // namespace loopgraph
