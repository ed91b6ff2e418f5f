#include "editor/panels/asset_drops.hpp"

#include <algorithm>

#include <QDropEvent>
#include <QFileInfo>
#include <QPainter>

#include "core/model/describe.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/asset_import.hpp"
#include "editor/panels/panel_style.hpp"
#include "editor/tools/edit/look_keys.hpp"

namespace loopgraph {
namespace {

struct PlannedDrop {
    DroppedAsset asset;
    DropTarget target;
};

/// As in "Image of Hall: hall.png".
QString describeDrop(const Game& game, const PlannedDrop& drop) {
    const Place& place = drop.target.places.front();
    const char* role = drop.asset.kind == MediaKind::Image  ? "Image"
                       : drop.asset.kind == MediaKind::Font ? "Font"
                       : place.transition                   ? "Sound"
                                                            : "Music";
    const std::string owner = drop.target.places.size() > 1 ? "the selection"
                              : place.transition            ? describeRule(transitionAt(game, place))
                              : place.hasOwner()            ? ownerAt(game, place).shownName()
                                                            : "the game";
    return QString("%1 of %2: %3").arg(role, toQt(owner), QFileInfo(drop.asset.file).fileName());
}

void setAsset(Game& game, const Place& place, MediaKind kind, const std::string& path) {
    if (!exists(game, place)) return;
    if (place.transition && kind == MediaKind::Sound)
        return updateTransition(game, place, [&](Transition& transition) { transition.sound = path; });
    const LookKey key = kind == MediaKind::Image   ? LookKey::Image
                        : kind == MediaKind::Sound ? LookKey::Music
                                                   : LookKey::Font;
    setOwnValue(game, place.owner(), key, path);
}

/// Lies over the widget while files are dragged across it.
class DropOverlay final : public QWidget {
public:
    DropOverlay(QWidget& widget, Document& document, std::function<DropTarget(QPointF, MediaKind)> targetAt)
        : QWidget(&widget), document_(document), targetAt_(std::move(targetAt)) {
        setObjectName("dropHint");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        hide();
        widget.setAcceptDrops(true);
        widget.installEventFilter(this);
    }

private:
    bool eventFilter(QObject* /*widget*/, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (type == QEvent::DragLeave || type == QEvent::Drop) hide();
        if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) return false;
        auto& drag = static_cast<QDropEvent&>(*event);
        const std::vector<PlannedDrop> drops = plan(drag);
        if (drops.empty()) return false;
        // Never a move, after which a file manager would delete the original.
        drag.setDropAction(Qt::CopyAction);
        drag.accept();
        if (type != QEvent::Drop) {
            showHint(drops);
        } else {
            // Later, as a question asked now would hold up the program that the files are dragged from.
            QMetaObject::invokeMethod(
                this, [this, drops] { take(drops); }, Qt::QueuedConnection);
        }
        return true;
    }

    std::vector<PlannedDrop> plan(const QDropEvent& drag) const {
        std::vector<PlannedDrop> drops;
        for (const DroppedAsset& asset : droppedAssets(*drag.mimeData())) {
            if (std::ranges::any_of(drops, [&](const auto& drop) { return drop.asset.kind == asset.kind; }))
                continue;
            DropTarget target = targetAt_(drag.position(), asset.kind);
            for (Place& place : target.places) {
                if (asset.kind != MediaKind::Sound) place = place.owner();
            }
            if (!target.places.empty()) drops.push_back({asset, std::move(target)});
        }
        return drops;
    }

    void showHint(const std::vector<PlannedDrop>& drops) {
        QStringList lines;
        for (const PlannedDrop& drop : drops) lines << describeDrop(document_.game(), drop);
        const QRectF bounds = drops.front().target.bounds & parentWidget()->rect();
        if (isVisible() && bounds == bounds_ && lines == lines_) return;
        bounds_ = bounds;
        lines_ = lines;
        setAccessibleDescription(lines.join('\n'));
        setGeometry(parentWidget()->rect());
        raise();
        show();
        update();
    }

    void take(const std::vector<PlannedDrop>& drops) {
        std::vector<std::string> paths;
        for (const PlannedDrop& drop : drops) {
            const auto path = importAsset(*window(), document_, drop.asset.file, drop.asset.kind);
            if (!path) return;
            paths.push_back(*path);
        }
        document_.edit("Drop File", [&](Game& game, Selection& selection) {
            for (std::size_t i = 0; i < drops.size(); ++i) {
                for (const Place& place : drops[i].target.places)
                    setAsset(game, place, drops[i].asset.kind, paths[i]);
            }
            selection = {drops.front().target.places.begin(), drops.front().target.places.end()};
            selection.erase(Place{});
        });
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QColor accent = colourOf(Tone::Accent, palette());
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(accent, 2));
        painter.setBrush(colourOf(Tone::Chosen, palette()));
        painter.drawRoundedRect(bounds_.adjusted(1, 1, -1, -1), 6, 6);

        const int lineHeight = controlHeight(*this);
        int textWidth = 0;
        for (const QString& line : lines_)
            textWidth = std::max(textWidth, fontMetrics().horizontalAdvance(line));
        QRect label(0, 0, std::min(textWidth + 20, width()), lineHeight * static_cast<int>(lines_.size()));
        const QRect target = bounds_.toRect();
        const int above = target.top() - label.height() - 4;
        label.moveTo(std::clamp(target.center().x() - label.width() / 2, 0, width() - label.width()),
                     above >= 0 ? above : target.top() + 8);
        drawRounded(painter, label, accent);
        QRect row(label.left() + 8, label.top(), label.width() - 16, lineHeight);
        for (const QString& line : lines_) {
            drawElidedText(painter, row, line, palette().color(QPalette::Active, QPalette::HighlightedText),
                           Qt::AlignHCenter);
            row.translate(0, lineHeight);
        }
    }

    Document& document_;
    std::function<DropTarget(QPointF, MediaKind)> targetAt_;
    QRectF bounds_;
    QStringList lines_;
};

}  // namespace

void acceptAssetDrops(QWidget& widget, Document& document,
                      std::function<DropTarget(QPointF, MediaKind)> targetAt) {
    new DropOverlay(widget, document, std::move(targetAt));
}

}  // namespace loopgraph
