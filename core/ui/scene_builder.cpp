#include "core/ui/scene_builder.hpp"

#include <cmath>
#include <utility>

#include "core/model/text.hpp"
#include "core/ui/near_images.hpp"

namespace loopgraph {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t maxCaptions = 3;
constexpr std::size_t maxTranscriptEntries = 500;
/// Each overlay dims what lies beneath it, so cards further down than this cannot be made out.
constexpr std::size_t maxVisibleCards = 6;

template <class T>
void keepLast(std::vector<T>& items, std::size_t count) {
    if (items.size() > count) items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(count));
}

}  // namespace

Microseconds readingTime(std::string_view text) {
    return std::min<Microseconds>(2500ms + static_cast<std::int64_t>(characterCount(text)) * 60ms, 2min);
}

SceneBuilder::SceneBuilder(const Program& program, Controls& controls, EndMode endMode)
    : program_(program), controls_(controls), endMode_(endMode), scene_{.title = program.game.title} {}

void SceneBuilder::happened(const TraceEvent& traceEvent) {
    switch (traceEvent.kind) {
        using enum TraceKind;
        case Init: controls_.forget(height_++); [[fallthrough]];
        case Resume:
            topIsCommand_ = program_.loops[traceEvent.loop].mode == TimingMode::Command;
            if (topIsCommand_) keepAnswersAsText();
            linesBeforeTop_ = pendingLines_.size();
            break;
        case End: --height_; break;
        case Say:
            pendingLines_.emplace_back(traceEvent.text);
            keepLast(pendingLines_, maxTranscriptEntries);
            break;
        case Fire: pendingFade_ = std::max(pendingFade_, program_.transition(traceEvent.rule).fade); break;
        default: break;
    }
}

void SceneBuilder::speaking(const Run& run, TransitionId rule) {
    controls_.dialogue().answer(run, rule);
    if (topIsCommand_) keepAnswersAsText();
}

void SceneBuilder::relaunched(const Run& /*run*/) {
    controls_.dialogue().takeAnswers();
    pendingLines_.clear();
    captions_.clear();
    finalText_.clear();
    scene_.transcript.clear();
    showsEnd_ = false;
}

/// A transcript, and a game that is over, show all lines at once.
void SceneBuilder::keepAnswersAsText() {
    for (const SpokenLine& line : controls_.dialogue().takeAnswers()) pendingLines_.push_back(describe(line));
    keepLast(pendingLines_, maxTranscriptEntries);
}

void SceneBuilder::took(const Input& input) {
    if (!topIsCommand_ || input.text.empty() || input.kind == InputKind::Write) return;
    // Several lines can be taken between two pictures, and each answer belongs beneath its own.
    showPendingLines(true, {});
    write(TranscriptKind::Command, input.text);
}

void SceneBuilder::compose(Run& run, double alpha, Microseconds now) {
    now_ = now;
    if (scene_.fadeOpacity > 0) {
        const double part =
            std::min(std::chrono::duration<double>(now - fadeStart_).count() / fadeSeconds_, 1.0);
        scene_.fadeOpacity = 1 - part * part * (3 - 2 * part);
    }
    if (showsEnd_) return;
    const bool isReady =
        run.isRunning() && (run.isTopUpdated() || (showsCardsAtOnce_ && !run.hasBody(run.topLevel())));
    if (isReady) showStack(run, alpha);
    if (!run.isRunning()) showEnd(run);
    if (!run.isRunning() || isReady) {
        showPendingLines(topIsCommand_ && !run.halt(), now);
        if (pendingFade_ > 0 && !controls_.dialogue().isAnswering()) {
            fadeSeconds_ = std::exchange(pendingFade_, 0);
            fadeStart_ = now;
            scene_.fadeOpacity = 1;
            ++scene_.fadeCount;
        }
    }
    std::erase_if(captions_, [&](const TimedCaption& caption) { return caption.until <= now; });
    scene_.captions.clear();
    for (const TimedCaption& caption : captions_) scene_.captions.push_back(caption.text);
}

void SceneBuilder::showStack(Run& run, double alpha) {
    const std::vector<StackFrame>& stack = run.state().stack;
    std::size_t level = stack.size() - 1;
    Card topmost = controls_.cardAt(run, level);
    if (topmost.isOverlay) {
        while (level > 0 && program_.game.loops[stack[level].loop].overlay) --level;
    }

    std::size_t count = 0;
    for (const std::size_t lowest = level; level < stack.size(); ++level) {
        if (level != lowest && level + maxVisibleCards < stack.size() && !run.hasBody(level)) continue;
        if (count == nextLayers_.size()) nextLayers_.emplace_back();
        SceneLayer& layer = nextLayers_[count++];
        layer.drawing.clear();
        layer.card = level + 1 == stack.size() ? std::exchange(topmost, {}) : controls_.cardAt(run, level);
        layer.selected = controls_.selected(level, layer.card);
        run.draw(level, layer.drawing, alpha);
    }
    if (!run.isRunning()) return;
    nextLayers_.resize(count);
    scene_.layers.swap(nextLayers_);

    const Card& top = scene_.layers.back().card;
    if (top.isCommand && linesBeforeTop_) writeHeading(run, top);
    linesBeforeTop_.reset();
    const BodyRequests& requests = run.requests(run.topLevel());
    const auto& [line, maxLength, at] = requests.line;
    scene_.typedLine.reset();
    if (requests.takesText) scene_.typedLine = {line, line.size(), line.size(), "", {at.x, at.y, 1, 1}};
    scene_.showsCursor = requests.showsCursor || !top.hasBody;
    findNearImages(run);
    // Finer steps cannot be seen, and each one costs a repaint.
    constexpr double steps = 640;
    scene_.timer = top.hasBody || (top.isScene && top.menu.empty()) ? std::nullopt : timerProgress(run);
    if (scene_.timer) scene_.timer = std::round(*scene_.timer * steps) / steps;
}

void SceneBuilder::findNearImages(const Run& run) {
    const SceneLayer& top = scene_.layers.back();
    const Button* selected = top.card.buttonAt(top.selected);
    const std::pair now(run.stackChanges(), selected ? std::optional(selected->input) : std::nullopt);
    if (std::exchange(nearImagesFor_, now) != now) scene_.nearImages = imagesNear(run, now.second);
}

void SceneBuilder::writeHeading(const Run& run, const Card& card) {
    const auto later =
        pendingLines_.begin() + static_cast<std::ptrdiff_t>(std::min(*linesBeforeTop_, pendingLines_.size()));
    for (auto line = pendingLines_.begin(); line != later; ++line) write(TranscriptKind::Narration, *line);
    pendingLines_.erase(pendingLines_.begin(), later);
    if (!card.hasBody || !card.text.empty()) write(TranscriptKind::Heading, card.label);
    if (!card.text.empty()) write(TranscriptKind::Narration, card.text);
    for (const SpokenLine& line : spokenLines(run, program_.game.loops[run.state().stack.back().loop].lines))
        write(TranscriptKind::Narration, describe(line));
}

void SceneBuilder::showEnd(const Run& run) {
    showsEnd_ = true;
    scene_.timer.reset();
    scene_.typedLine.reset();
    scene_.showsCursor = true;
    Card card{.kind = LoopKind::Other, .isOverlay = true};
    if (endMode_ == EndMode::CloseWindow) card.hints = {{{"Enter", "Escape"}, "", "Close", true, "Close"}};
    const bool hasUnreadLines = controls_.dialogue().isAnswering();
    keepAnswersAsText();
    if (!scene_.layers.empty() && !run.halt()) card.theme = scene_.layers.back().card.theme;
    if (run.halt()) {
        card.label = "The game has halted";
        card.kind = LoopKind::GameOver;
        card.text = run.halt()->message;
    } else if (topIsCommand_ && (!pendingLines_.empty() || endMode_ == EndMode::ShowEndScreen)) {
        finalText_ = join(pendingLines_, "\n");
        showPendingLines(true, {});
        write(TranscriptKind::Heading, "The end");
        card.isOverlay = false;
        card.isCommand = true;
        if (!scene_.layers.empty()) card.image = scene_.layers.back().card.image;
        scene_.layers.clear();
    } else if (endMode_ == EndMode::ShowEndScreen || hasUnreadLines) {
        card.label = "The end";
        card.text =
            pendingLines_.empty() ? "The game is over." : join(std::exchange(pendingLines_, {}), "\n");
        if (hasUnreadLines) finalText_ = card.text;
    } else {
        return;
    }
    captions_.clear();
    scene_.layers.push_back({std::move(card)});
}

void SceneBuilder::showPendingLines(bool inTranscript, Microseconds now) {
    for (std::string& line : pendingLines_) {
        if (inTranscript) {
            write(TranscriptKind::Narration, std::move(line));
        } else {
            std::erase_if(captions_, [&](const TimedCaption& caption) { return caption.text == line; });
            captions_.push_back({line, now + readingTime(line)});
        }
    }
    pendingLines_.clear();
    if (linesBeforeTop_) linesBeforeTop_ = 0;
    keepLast(captions_, maxCaptions);
}

void SceneBuilder::write(TranscriptKind kind, std::string text) {
    scene_.transcript.push_back({kind, std::move(text)});
    keepLast(scene_.transcript, maxTranscriptEntries);
}

std::optional<Microseconds> SceneBuilder::nextChange() const {
    if (scene_.fadeOpacity > 0) return now_ + 16ms;
    if (captions_.empty() || showsEnd_) return std::nullopt;
    return std::ranges::min_element(captions_, {}, &TimedCaption::until)->until;
}

}  // namespace loopgraph
