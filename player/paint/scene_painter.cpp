#include "player/paint/scene_painter.hpp"

#include <QPainter>

#include "player/paint/parts.hpp"
#include "player/viewport.hpp"

namespace loopgraph {

ScenePainter::ScenePainter(QSize screen)
    : unit_(std::min(screen.width() / 880.0, screen.height() / 720.0)), size_(QSizeF(screen) / unit_) {}

paint::SheetContent ScenePainter::contentOf(const Card& card, bool isLowest, bool hasDrawing) const {
    return {card, scene_.title, card.isCommand ? scene_.transcript : std::vector<Passage>(), isLowest,
            hasDrawing};
}

void ScenePainter::show(Scene scene) {
    if (scene.captions != scene_.captions)
        captions_ = {.sheet = paint::layOutCaptions(scene.captions, size_)};
    scene_ = std::move(scene);
    panes_.resize(scene_.layers.size());
    for (std::size_t level = 0; level < panes_.size(); ++level) updatePane(level);
    hover(pointer_);
}

void ScenePainter::updatePane(std::size_t level) {
    const Layer& layer = scene_.layers[level];
    const Card& card = layer.card;
    Pane& pane = panes_[level];
    if (auto content = contentOf(card, level == 0, !layer.drawing.items().empty()); content != pane.content) {
        paint::Sheet sheet = paint::layOut(content, size_);
        // A long text or list keeps its place when only a variable has changed.
        const bool isSameLoop = pane.content && pane.content->card.label == card.label && !card.isCommand;
        for (std::size_t i = 0; isSameLoop && i < std::min(sheet.pages.size(), pane.sheet.pages.size()); ++i)
            sheet.pages[i].scrollTo(pane.sheet.pages[i].scroll());
        pane = {std::move(content), std::move(sheet)};
    }
    std::optional<Input> selected;
    if (!card.menu.empty() && !card.isCommand) selected = card.menu[layer.selected].input;
    if (selected == pane.selected) return;
    pane.selected = selected;
    pane.image = {};
    // An entry that the pointer has selected is in sight, and must not move from under it.
    if (!selected || (pointer_ && pane.sheet.inputAt(*pointer_ / unit_) == selected)) return;
    for (paint::Page& page : pane.sheet.pages) page.reveal(*selected);
}

bool ScenePainter::setPrompt(const PromptLine& prompt) {
    if (std::exchange(prompt_, prompt) == prompt || panes_.empty() || !panes_.back().sheet.prompt)
        return false;
    panes_.back().image = {};
    return true;
}

bool ScenePainter::hover(std::optional<QPointF> point) {
    pointer_ = point;
    if (panes_.empty()) return false;
    const auto input = point ? panes_.back().sheet.inputAt(*point / unit_) : std::nullopt;
    if (std::exchange(hovered_, input) == input) return false;
    panes_.back().image = {};
    return true;
}

bool ScenePainter::scroll(qreal notches, std::optional<QPointF> point) {
    constexpr qreal notchLength = 70;
    if (panes_.empty()) return false;
    paint::Page* chosen = nullptr;
    for (paint::Page& page : panes_.back().sheet.pages) {
        if (page.overflows() && (!chosen || (point && page.frame.contains(*point / unit_)))) chosen = &page;
    }
    if (!chosen) return false;
    const qreal most = chosen->frame.height() * 0.9;
    chosen->scrollTo(chosen->scroll() + std::clamp(notches * notchLength, -most, most));
    panes_.back().image = {};
    hover(pointer_);
    return true;
}

std::optional<Input> ScenePainter::inputAt(const Card& card, QPointF point) const {
    if (card.menu.empty() && card.buttons.empty()) return std::nullopt;
    if (!panes_.empty() && panes_.back().content->card == card)
        return panes_.back().sheet.inputAt(point / unit_);
    return paint::layOut(contentOf(card, true, false), size_).inputAt(point / unit_);
}

std::optional<QRectF> ScenePainter::boxOf(const Input& input) const {
    if (panes_.empty()) return std::nullopt;
    for (const paint::Page& page : panes_.back().sheet.pages) {
        if (const auto box = page.boxOf(input)) return toScreen(*box);
    }
    return std::nullopt;
}

QRectF ScenePainter::toScreen(const QRectF& onSheet) const {
    return {onSheet.topLeft() * unit_, onSheet.size() * unit_};
}

bool ScenePainter::isOnlyDrawings() const {
    const auto isBlank = [](const Pane& pane) { return pane.sheet.isBlank(); };
    return !scene_.timer && isBlank(captions_) && std::ranges::all_of(panes_, isBlank);
}

void ScenePainter::paint(QPainter& painter, const Viewport& viewport, const Draw& draw) {
    for (std::size_t level = 0; level < panes_.size(); ++level) {
        if (const DrawList& drawing = scene_.layers[level].drawing; !drawing.items().empty()) draw(drawing);
        paintPane(painter, panes_[level], viewport);
    }
    if (scene_.timer) {
        QRectF bar = viewport.pixels();
        bar.setTop(bar.bottom() - std::ceil(6 * bar.height() / size_.height()));
        const QColor accent = paint::accentOf(scene_.layers.back().card.kind);
        painter.fillRect(bar, paint::withAlpha(accent, 40));
        bar.setWidth(bar.width() * (1 - *scene_.timer));
        painter.fillRect(bar, paint::withAlpha(accent, 210));
    }
    paintPane(painter, captions_, viewport);
}

void ScenePainter::paintPane(QPainter& painter, Pane& pane, const Viewport& viewport) {
    if (pane.sheet.isBlank()) return;
    const QRect pixels = viewport.pixels();
    if (pane.image.size() != pixels.size()) {
        pane.image = QImage(pixels.size(), QImage::Format_ARGB32_Premultiplied);
        pane.image.fill(Qt::transparent);
        QPainter raster(&pane.image);
        raster.setRenderHint(QPainter::Antialiasing);
        const qreal zoom = std::max(pixels.width() / size_.width(), pixels.height() / size_.height());
        raster.scale(zoom, zoom);
        if (pane.sheet.ground) pane.sheet.ground(raster);
        const paint::IsLit isLit = [&](const Input& input) {
            const bool isByKeys = pane.selected && input.kind == Input::Kind::Choice;
            return input == (isByKeys ? pane.selected : hovered_);
        };
        for (const paint::Page& page : pane.sheet.pages) page.paint(raster, isLit);
        if (const auto box = pane.sheet.prompt)
            caret_ = toScreen(paint::paintPrompt(raster, prompt_, *box, paint::accentOf(LoopKind::Menu)));
    }
    painter.drawImage(pixels.topLeft(), pane.image);
}

}  // namespace loopgraph
