#include "editor/playtest/game_pane.hpp"

#include <algorithm>
#include <array>

#include <QBoxLayout>
#include <QEvent>
#include <QPainter>
#include <QRasterWindow>

#include "player/game_view.hpp"

namespace loopgraph {
namespace {

/// Wayland shows a child window only while its parent has a picture.
class BlackWindow final : public QRasterWindow {
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(QRect({}, size()), Qt::black);
    }
};

bool isInput(QEvent::Type type) {
    using enum QEvent::Type;
    constexpr std::array types{
        ShortcutOverride,    KeyPress,  KeyRelease, InputMethod, MouseButtonPress, MouseButtonRelease,
        MouseButtonDblClick, MouseMove, Wheel,      Leave,       FocusIn,          FocusOut};
    return std::ranges::find(types, type) != types.end();
}

}  // namespace

GamePane::GamePane() {
    setObjectName("gamePane");
    setAccessibleName(tr("Game"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(160, 90);
    (new QVBoxLayout(this))->setContentsMargins({});
}

GamePane::~GamePane() = default;

GameView& GamePane::view() {
    if (view_) return *view_;
    view_ = std::make_unique<GameView>();
    const auto flags = Qt::FramelessWindowHint | Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus;
    view_->setWindowFlags(flags);
    view_->setAttribute(Qt::WA_QuitOnClose, false);
    view_->setAttribute(Qt::WA_ShowWithoutActivating);
    view_->setShowsHints(showsHints_);
    view_->resize(size());
    view_->winId();
    // From Qt 6.7 on, a widget's own window gets no container: the widget would become an ordinary child.
    auto* holder = new BlackWindow;
    holder->setFlags(flags);
    view_->windowHandle()->setParent(holder);
    view_->move(0, 0);
    QWidget* container = createWindowContainer(holder, this);
    container->setAttribute(Qt::WA_TransparentForMouseEvents);
    container->setFocusPolicy(Qt::NoFocus);
    layout()->addWidget(container);
    connect(holder, &QWindow::visibleChanged, view_.get(), &QWidget::setVisible);
    connect(view_.get(), &GameView::frameAdvanced, this, &GamePane::mirrorView);
    connect(view_.get(), &GameView::fullScreenToggled, this, &GamePane::fullScreenToggled);
    connect(view_.get(), &GameView::fullScreenChosen, this, [this](bool isOn) {
        if (isOn != window()->isFullScreen()) emit fullScreenToggled();
    });
    return *view_;
}

void GamePane::setShowsHints(bool showsHints) {
    showsHints_ = showsHints;
    if (view_) view_->setShowsHints(showsHints);
}

bool GamePane::event(QEvent* event) {
    if (view_ && event->type() == QEvent::Resize) {
        // Or each showing would give it its own size hint again.
        view_->resize(size());
        view_->setFullScreen(window()->isFullScreen());
    }
    if (!view_ || !isInput(event->type())) return QWidget::event(event);
    static_cast<QObject&>(*view_).event(event);
    mirrorView();
    return true;
}

void GamePane::mirrorView() {
    if (cursor().shape() != view_->cursor().shape()) setCursor(view_->cursor());
    const bool takesText = view_->testAttribute(Qt::WA_InputMethodEnabled);
    if (testAttribute(Qt::WA_InputMethodEnabled) != takesText)
        setAttribute(Qt::WA_InputMethodEnabled, takesText);
}

QVariant GamePane::inputMethodQuery(Qt::InputMethodQuery query) const {
    return view_ ? view_->inputMethodQuery(query) : QWidget::inputMethodQuery(query);
}

}  // namespace loopgraph
