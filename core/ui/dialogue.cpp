#include "core/ui/dialogue.hpp"

#include <algorithm>
#include <utility>

#include "core/model/text.hpp"
#include "core/ui/key_names.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t maxWaitingAnswers = 10'000;

const std::vector<DialogueLine>& linesOfTop(const Run& run) {
    return run.program().game.loops[run.state().stack.back().loop].lines;
}

/// Dialogue must not halt a game, so an `if` that meets a run-time error is false.
bool isSaid(const Run& run, const DialogueLine& line) try {
    return !line.guard || run.variables().evaluate(*line.guard) == Value(true);
} catch (const EvaluationError&) {
    return false;
}

std::optional<std::size_t> firstSaidFrom(const Run& run, std::size_t start) {
    const std::vector<DialogueLine>& lines = linesOfTop(run);
    for (std::size_t index = start; index < lines.size(); ++index) {
        if (isSaid(run, lines[index])) return index;
    }
    return std::nullopt;
}

std::string afterPage(std::string_view text, const Card& card) {
    return std::string(trimmed(text.substr(std::min(card.line.value().text.size(), text.size()))));
}

/// The picture and the theme that the player sees, as a card.
std::optional<Card> sceneOf(const Run& run) {
    Card scene{.isScene = true, .hasHeading = false};
    for (std::size_t level = run.topLevel();; --level) {
        if (run.hasBody(level)) return std::nullopt;
        const Card card = cardAt(run, level);
        if (level == run.topLevel()) {
            scene.theme = card.theme;
            scene.status = card.status;
        }
        if (card.isOverlay && level > 0 && !card.image.empty()) return std::nullopt;
        scene.image = card.image;
        if (!card.isOverlay || level == 0) return scene;
    }
}

/// A last line would cover part of a world or a room for good, so it can be put away.
bool canBeClosed(const Run& run, const Card& card) {
    if (card.hasList() || !card.buttons.empty()) return false;
    return card.hasBody || (card.hasAreas() && !run.listensFor(Input::press(knownKey("Enter"))));
}

}  // namespace

SpokenLine spoken(const Run& run, const DialogueLine& line) {
    return {run.variables().fillIn(line.who), std::string(trimmed(run.variables().fillIn(line.text))),
            line.image};
}

std::vector<SpokenLine> spokenLines(const Run& run, const std::vector<DialogueLine>& lines) {
    std::vector<SpokenLine> said;
    for (const DialogueLine& line : lines) {
        if (isSaid(run, line)) said.push_back(spoken(run, line));
    }
    return said;
}

void holdBackForDialogue(Card& card) {
    card.hasMore = true;
    card.text.clear();
    card.menu.clear();
    card.dimmed.clear();
    card.buttons.clear();
    card.hints.clear();
}

void Dialogue::show(const Run& run, Card& card) const {
    if (card.isCommand) return;
    if (isAnswering()) {
        const AnswerLine& answer = answers_.front();
        if (answer.scene && !card.hasBody) card = *answer.scene;
        card.isScene = true;
        card.hasHeading = false;
        putPage(card, answer.line);
        return holdBackForDialogue(card);
    }
    const ReadingPlace place = run.topLevel() < places_.size() ? places_[run.topLevel()] : ReadingPlace();
    const std::optional<std::size_t> index = currentLine(run, place);
    if (!index) return;
    SpokenLine line = spoken(run, linesOfTop(run)[*index]);
    if (*index == place.line && !place.rest.empty()) line.text = place.rest;
    if (!putPage(card, std::move(line)) || firstSaidFrom(run, *index + 1)) return holdBackForDialogue(card);
    card.hasMore = canBeClosed(run, card);
}

std::optional<std::size_t> Dialogue::currentLine(const Run& run, const ReadingPlace& place) const {
    const std::vector<DialogueLine>& lines = linesOfTop(run);
    const std::size_t start = place.line;
    if (const auto index = firstSaidFrom(run, start); index || place.isClosed) return index;
    for (std::size_t index = std::min(start, lines.size()); index-- > 0;) {
        if (isSaid(run, lines[index])) return index;
    }
    return std::nullopt;
}

bool Dialogue::putPage(Card& card, SpokenLine line) const {
    card.line = std::move(line);
    std::string& text = card.line->text;
    const std::size_t length = pager_ ? pager_(card) : text.size();
    const bool fits = length >= text.size();
    if (!fits) text.resize(length);
    return fits;
}

void Dialogue::advance(const Run& run, const Card& card) {
    if (isAnswering()) {
        std::string& text = answers_.front().line.text;
        text = afterPage(text, card);
        if (text.empty()) answers_.pop_front();
        return;
    }
    places_.resize(run.topLevel() + 1);
    ReadingPlace& place = places_.back();
    const std::size_t index = currentLine(run, place).value();
    const bool isMidLine = index == place.line && !place.rest.empty();
    std::string rest = afterPage(isMidLine ? place.rest : spoken(run, linesOfTop(run)[index]).text, card);
    if (!rest.empty()) {
        place = {.line = index, .rest = std::move(rest)};
    } else {
        place = {.line = index + 1, .rest = "", .isClosed = !firstSaidFrom(run, index + 1)};
    }
}

void Dialogue::answer(const Run& run, TransitionId rule) {
    // A script may raise the same signal in every step.
    if (std::ranges::find(answers_, rule, &AnswerLine::rule) != answers_.end()) return;
    const std::optional<Card> scene = sceneOf(run);
    for (SpokenLine& line : spokenLines(run, run.program().transition(rule).lines)) {
        if (answers_.size() < maxWaitingAnswers) answers_.push_back({std::move(line), rule, scene});
    }
}

std::vector<SpokenLine> Dialogue::takeAnswers() {
    std::vector<SpokenLine> lines;
    for (AnswerLine& answer : std::exchange(answers_, {})) lines.push_back(std::move(answer.line));
    return lines;
}

void Dialogue::skip(const Run& run) {
    answers_.clear();
    const std::size_t count = linesOfTop(run).size();
    if (count == 0) return;
    places_.resize(run.topLevel() + 1);
    const std::optional<std::size_t> last = currentLine(run, {.line = count, .rest = ""});
    if (last && *last > places_.back().line) places_.back() = {.line = *last, .rest = ""};
}

Bookmark Dialogue::bookmark(const Run& run) const {
    if (!run.isRunning() || run.topLevel() >= places_.size()) return {answers_.size()};
    return {answers_.size(), places_[run.topLevel()].line, places_[run.topLevel()].isClosed};
}

void Dialogue::open(const Run& run, const Bookmark& mark) {
    if (!run.isRunning()) return;
    while (answers_.size() > mark.answersLeft) answers_.pop_front();
    places_.resize(run.topLevel() + 1);
    places_.back() = {.line = mark.line, .rest = "", .isClosed = mark.isClosed};
}

void Dialogue::forget(std::size_t level) {
    places_.resize(std::min(level, places_.size()));
}

}  // namespace loopgraph
