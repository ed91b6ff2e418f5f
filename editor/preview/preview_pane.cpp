#include "editor/preview/preview_pane.hpp"

#include <algorithm>
#include <utility>

#include <QBoxLayout>
#include <QKeyEvent>

#include "core/model/game_index.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/asset_drops.hpp"
#include "editor/panels/form.hpp"
#include "editor/preview/area_editor.hpp"

namespace loopgraph {

PreviewPane::PreviewPane(Document& document)
    : document_(document), picture_(new AreaEditor(document)), bar_(new Form) {
    setFocusProxy(picture_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(picture_, 1);
    layout->addWidget(bar_);
    addBar();
    connect(&document, &Document::changed, this, &PreviewPane::followDocument);
    connect(&document, &Document::selectionChanged, this, &PreviewPane::followDocument);
    connect(&document, &Document::linePicked, this, &PreviewPane::followLine);
    acceptAssetDrops(*picture_, document, [this](QPointF point, MediaKind kind) -> DropTarget {
        if (!loop_) return {{Place{}}, picture_->screenRect()};
        if (const auto area = picture_->areaAt(point); area && kind == MediaKind::Sound)
            return {{*area}, picture_->toWidget(transitionAt(document_.game(), *area).area.value())};
        return {{Place::loop(*loop_)}, picture_->screenRect()};
    });
    followDocument();
}

void PreviewPane::addBar() {
    bar_->setContentsMargins(6, 0, 4, 0);
    bar_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    FormRow& row = bar_->line();
    const auto hasPages = [this] { return pages() > 1; };
    row.add(new FormLabel([this] { return picture_->hint(); })).setObjectName("previewHint");
    row.add(new FlatButton("Previous line", Glyph::Left, [this] { turnBy(-1); }), hasPages);
    FormLabel& name = row.add(new FormLabel([this] { return pageName(); }), hasPages);
    name.setObjectName("previewLine");
    name.keepWidth();
    row.add(new FlatButton("Next line", Glyph::Right, [this] { turnBy(1); }), hasPages);
    row.add(new FlatButton(
                "Add area", Glyph::Plus, [this] { addArea(); }, "Area"),
            [this] { return loop_.has_value(); });
}

void PreviewPane::addArea() {
    turnTo(linesOfLoop());
    picture_->setFocus();
    picture_->addInTheMiddle();
}

std::optional<std::size_t> PreviewPane::loopToShow() const {
    const Game& game = document_.game();
    if (game.loops.empty()) return std::nullopt;
    Selection owners;
    for (const Place& place : document_.selection()) {
        if (place.hasOwner()) owners.insert(place.owner());
    }
    const Selection loops = loopsIn(game, owners);
    // Selecting an area that the loop has from its group must not turn to another loop.
    if (loop_ && loops.contains(Place::loop(*loop_))) return loop_;
    if (!loops.empty()) return loops.begin()->index;
    for (std::size_t loop = 0; loop < game.loops.size(); ++loop) {
        if (game.loops[loop].id == game.start) return loop;
    }
    return 0;
}

std::size_t PreviewPane::linesOfLoop() const {
    return loop_ ? document_.game().loops[*loop_].lines.size() : 0;
}

std::size_t PreviewPane::lastLine() const {
    return std::max<std::size_t>(linesOfLoop(), 1) - 1;
}

std::size_t PreviewPane::pagesOfLoop() const {
    return linesOfLoop() + 1;
}

std::size_t PreviewPane::pages() const {
    return pagesOfLoop() + (transition_ ? transitionAt(document_.game(), *transition_).lines.size() : 0);
}

QString PreviewPane::pageName() const {
    const std::size_t own = pagesOfLoop();
    if (page_ >= own) return QString("Answer %1 of %2").arg(page_ - own + 1).arg(pages() - own);
    return page_ == linesOfLoop() ? "Scene" : QString("Line %1 of %2").arg(page_ + 1).arg(linesOfLoop());
}

void PreviewPane::followDocument() {
    const Selection& selection = document_.selection();
    const std::optional<std::size_t> loop = loopToShow();
    const bool isTransition = loop && selection.size() == 1 && selection.begin()->transition;
    const std::optional<Place> transition = isTransition ? std::optional(*selection.begin()) : std::nullopt;
    if (std::exchange(loop_, loop) != loop) page_ = 0;
    // A transition is picked where it shows: an area in the bare scene, and a menu on the last line.
    if (std::exchange(transition_, transition) != transition && transition)
        page_ = transitionAt(document_.game(), *transition).area ? linesOfLoop() : lastLine();
    turnTo(page_);
}

void PreviewPane::followLine(const Place& owner, std::size_t line) {
    if (owner == transition_) turnTo(pagesOfLoop() + line);
    if (loop_ && owner == Place::loop(*loop_)) turnTo(std::min(line, lastLine()));
}

void PreviewPane::turnTo(std::size_t page) {
    page_ = std::min(page, pages() - 1);
    std::optional<PreviewRequest> request;
    if (loop_) request = {*loop_, std::nullopt, page_};
    if (loop_ && page_ >= pagesOfLoop()) request = {*loop_, transition_, page_ - pagesOfLoop()};
    picture_->setRequest(request);
    bar_->refresh();
}

void PreviewPane::turnBy(int offset) {
    if (!loop_ || (offset < 0 && page_ == 0)) return;
    turnTo(offset < 0 ? page_ - 1 : page_ + 1);
    if (page_ == linesOfLoop()) return;
    const PreviewRequest shown = picture_->request().value();
    emit document_.linePicked(shown.transition.value_or(Place::loop(*loop_)), shown.line);
}

void PreviewPane::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_PageUp) return turnBy(-1);
    if (event->key() == Qt::Key_PageDown || event->key() == Qt::Key_Space) return turnBy(1);
    QWidget::keyPressEvent(event);
}

}  // namespace loopgraph
