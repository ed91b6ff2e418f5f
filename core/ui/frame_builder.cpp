#include "core/ui/frame_builder.hpp"

#include <cmath>
#include <utility>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostCaptions = 3;
constexpr std::size_t mostPassages = 500;
/// Each overlay dims what lies beneath it, so cards further down than this cannot be made out.
constexpr std::size_t mostCards = 6;

template <class T>
void keepLast(std::vector<T>& items, std::size_t count) {
    if (items.size() > count) items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(count));
}

}  // namespace

Microseconds readingTime(std::string_view text) {
    return std::min<Microseconds>(2500ms + static_cast<std::int64_t>(characterCount(text)) * 60ms, 2min);
}

FrameBuilder::FrameBuilder(const Program& program, Controls& controls, Closing closing)
    : program_(program), controls_(controls), closing_(closing), scene_{.title = program.game.title} {}

void FrameBuilder::happened(const TraceEvent& traceEvent) {
    switch (traceEvent.kind) {
        using enum TraceEvent::Kind;
        case Init: controls_.forget(height_++); [[fallthrough]];
        case Resume:
            topIsCommand_ = program_.loops[traceEvent.loop].mode == TimingMode::Command;
            arrival_ = sayings_.size();
            break;
        case End: --height_; break;
        case Say:
            sayings_.emplace_back(traceEvent.text);
            keepLast(sayings_, mostPassages);
            break;
        case Fire: awaitedFade_ = std::max(awaitedFade_, program_.transition(traceEvent.rule).fade); break;
        default: break;
    }
}

void FrameBuilder::took(const Input& input) {
    if (!topIsCommand_ || input.text.empty() || input.kind == Input::Kind::Write) return;
    // Several lines can be taken between two pictures, and each answer belongs beneath its own.
    placeSayings(true, {});
    write(Passage::Kind::Typed, input.text);
}

void FrameBuilder::compose(Run& run, double alpha, Microseconds now) {
    now_ = now;
    if (scene_.fadeOpacity > 0) {
        const double part =
            std::min(std::chrono::duration<double>(now - fadeStart_).count() / fadeSeconds_, 1.0);
        scene_.fadeOpacity = 1 - part * part * (3 - 2 * part);
    }
    if (showsEnd_) return;
    const bool isReady =
        run.isRunning() && (run.isTopUpdated() || (isEager_ && !run.hasBody(run.state().stack.size() - 1)));
    if (isReady) showStack(run, alpha);
    if (!run.isRunning()) showEnd(run);
    if (!run.isRunning() || isReady) {
        placeSayings(topIsCommand_ && !run.halt(), now);
        if (awaitedFade_ > 0) {
            fadeSeconds_ = std::exchange(awaitedFade_, 0);
            fadeStart_ = now;
            scene_.fadeOpacity = 1;
            ++scene_.fadeCount;
        }
    }
    std::erase_if(captions_, [&](const Caption& caption) { return caption.until <= now; });
    scene_.captions.clear();
    for (const Caption& caption : captions_) scene_.captions.push_back(caption.text);
}

void FrameBuilder::showStack(Run& run, double alpha) {
    const std::vector<StackFrame>& stack = run.state().stack;
    std::size_t level = stack.size() - 1;
    while (level > 0 && program_.game.loops[stack[level].loop].overlay) --level;

    std::vector<Layer> layers;
    for (const std::size_t lowest = level; level < stack.size(); ++level) {
        if (level != lowest && level + mostCards < stack.size() && !run.hasBody(level)) continue;
        Layer& layer = layers.emplace_back(Layer{cardAt(run, level)});
        layer.selected = controls_.selected(level, layer.card);
        run.draw(level, layer.drawing, alpha);
    }
    if (!run.isRunning()) return;
    scene_.layers = std::move(layers);

    const Card& top = scene_.layers.back().card;
    if (top.isCommand && arrival_) introduce(top);
    arrival_.reset();
    // No eye sees a finer change, and each one costs a repaint.
    constexpr double notches = 640;
    scene_.timer = top.hasBody ? std::nullopt : timerProgress(run);
    if (scene_.timer) scene_.timer = std::round(*scene_.timer * notches) / notches;
}

void FrameBuilder::introduce(const Card& card) {
    const auto later = sayings_.begin() + static_cast<std::ptrdiff_t>(std::min(*arrival_, sayings_.size()));
    for (auto saying = sayings_.begin(); saying != later; ++saying) write(Passage::Kind::Told, *saying);
    sayings_.erase(sayings_.begin(), later);
    if (card.hasBody && card.text.empty()) return;
    write(Passage::Kind::Heading, card.label);
    if (!card.text.empty()) write(Passage::Kind::Told, card.text);
}

void FrameBuilder::showEnd(const Run& run) {
    showsEnd_ = true;
    scene_.timer.reset();
    Card card{.kind = LoopKind::Other, .isOverlay = true};
    if (closing_ == Closing::Window) card.ways = {{{"Enter", "Escape"}, "", "Close", true}};
    if (run.halt()) {
        card.label = "The game has halted";
        card.kind = LoopKind::GameOver;
        card.text = run.halt()->message;
    } else if (topIsCommand_ && (!sayings_.empty() || closing_ == Closing::Screen)) {
        lastWords_ = join(sayings_, "\n");
        placeSayings(true, {});
        write(Passage::Kind::Heading, "The end");
        card.isOverlay = false;
        card.isCommand = true;
        if (!scene_.layers.empty()) card.kind = scene_.layers.back().card.kind;
        scene_.layers.clear();
    } else if (closing_ == Closing::Screen) {
        card.label = "The end";
        card.text = sayings_.empty() ? "The game is over." : join(std::exchange(sayings_, {}), "\n");
    } else {
        return;
    }
    captions_.clear();
    scene_.layers.push_back({std::move(card)});
}

void FrameBuilder::placeSayings(bool inTranscript, Microseconds now) {
    for (std::string& saying : sayings_) {
        if (inTranscript) {
            write(Passage::Kind::Told, std::move(saying));
        } else {
            std::erase_if(captions_, [&](const Caption& caption) { return caption.text == saying; });
            captions_.push_back({saying, now + readingTime(saying)});
        }
    }
    sayings_.clear();
    if (arrival_) arrival_ = 0;
    keepLast(captions_, mostCaptions);
}

void FrameBuilder::write(Passage::Kind kind, std::string text) {
    scene_.transcript.push_back({kind, std::move(text)});
    keepLast(scene_.transcript, mostPassages);
}

std::optional<Microseconds> FrameBuilder::nextChange() const {
    if (scene_.fadeOpacity > 0) return now_ + 16ms;
    if (captions_.empty() || showsEnd_) return std::nullopt;
    return std::ranges::min_element(captions_, {}, &Caption::until)->until;
}

}  // namespace loopgraph
