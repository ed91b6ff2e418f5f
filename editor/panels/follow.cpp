#include "editor/panels/follow.hpp"

#include <utility>

#include <QApplication>
#include <QScrollArea>

#include "editor/document/document.hpp"

namespace loopgraph {
namespace {

class Follower final : public QObject {
public:
    Follower(const Document& document, QWidget& panel, std::function<void()> refresh)
        : QObject(&panel), panel_(panel), refresh_(std::move(refresh)) {
        connect(&document, &Document::changed, this, &Follower::notice);
        connect(&document, &Document::selectionChanged, this, &Follower::notice);
        connect(qApp, &QApplication::focusChanged, this, [this] {
            if (isBehind_ && hasKeyboard()) catchUp();
        });
        panel.installEventFilter(this);
        if (const auto* area = qobject_cast<QScrollArea*>(&panel)) area->widget()->installEventFilter(this);
    }

private:
    bool hasKeyboard() const {
        return panel_.isVisible() && panel_.isAncestorOf(QApplication::focusWidget());
    }

    /// A dock behind another's tab counts as visible, but lies outside the window.
    bool isSeen() const {
        const QWidget* window = panel_.window();
        return panel_.isVisible() &&
               window->rect().intersects({panel_.mapTo(window, QPoint()), panel_.size()});
    }

    void notice() {
        isBehind_ = true;
        if (isSeen() || hasKeyboard()) catchUp();
    }

    void catchUp() {
        if (std::exchange(isBehind_, false)) refresh_();
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Show) catchUp();
        if (event->type() == QEvent::Paint && isBehind_) {
            QMetaObject::invokeMethod(this, &Follower::catchUp, Qt::QueuedConnection);
        }
        return false;
    }

    QWidget& panel_;
    std::function<void()> refresh_;
    bool isBehind_ = true;
};

}  // namespace

void followWhileSeen(const Document& document, QWidget& panel, std::function<void()> refresh) {
    new Follower(document, panel, std::move(refresh));
}

}  // namespace loopgraph
