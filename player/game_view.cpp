#include "player/game_view.hpp"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QOpenGLContext>
#include <QPainter>
#include <QPointer>
#include <QScreen>

#include "player/render/renderer.hpp"
#include "player/session.hpp"
#include "player/viewport.hpp"

namespace loopgraph {

using namespace std::chrono_literals;

GameView::GameView(QWidget* parent) : QOpenGLWidget(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    // paintGL() clears the colours, so Qt need not clear them, the depth and the stencil before.
    setUpdateBehavior(PartialUpdate);
    // The right button is the game's.
    setContextMenuPolicy(Qt::PreventContextMenu);
}

GameView::~GameView() {
    dropRenderer();
    if (context()) context()->disconnect(this);
}

void GameView::play(std::shared_ptr<const Program> program, RunOptions options) {
    start(std::move(program), std::move(options), nullptr);
}

void GameView::replay(std::shared_ptr<const Program> program, RunOptions options, const Play& lines) {
    start(std::move(program), std::move(options), &lines);
}

void GameView::start(std::shared_ptr<const Program> program, RunOptions options, const Play* lines) {
    stop();
    const auto closing = standsAlone_ ? FrameBuilder::Closing::Window : FrameBuilder::Closing::Screen;
    begin(std::make_shared<Production>(std::move(program), std::move(options), closing), lines, {});
}

void GameView::watch(std::shared_ptr<Production> production, Host host) {
    begin(std::move(production), nullptr, std::move(host));
    // At once, or each step back would flash black.
    present(1, FrameLoop::now());
}

void GameView::wake() {
    if (session_) session_->loop.wakeAt(FrameLoop::now());
}

void GameView::begin(std::shared_ptr<Production> production, const Play* lines, Host host) {
    const auto onFrame = [this](const Pace& pace, Microseconds now) {
        present(pace.alpha, now);
        const bool moves = pace.interpolates && !session_->loop.isDone() &&
                           session_->run.hasBody(session_->run.state().stack.size() - 1);
        if (moves || fade_) session_->loop.wakeForNextRefresh();
        announce(pace.steps > 0 || moves || fade_ || std::exchange(session_->owesFrame, false));
    };
    if (session_) session_->loop.sleep();
    dropRenderer();
    session_ = std::make_shared<Session>(std::move(production), lines, std::move(host), onFrame);
    fade_.reset();
    updateGeometry();
    update();
    emit stackChanged();
}

void GameView::queue(Input input) {
    if (session_) session_->queue(std::move(input));
}

void GameView::stop() {
    if (!session_ || !session_->run.isRunning()) return;
    session_->loop.sleep();
    session_->hasEnded = true;
    session_->isFrozen = true;
    session_->run.quit();
    session_->playSound(isMuted_);
    fade_.reset();
    update();
    emit stackChanged();
}

void GameView::setMuted(bool isMuted) {
    // First as it was, so that what came while it was muted is not heard late.
    if (session_) session_->playSound(isMuted_);
    isMuted_ = isMuted;
    if (session_) session_->playSound(isMuted_);
}

void GameView::requestFrame() {
    if (!session_ || session_->loop.keepsGoing()) return;
    session_->owesFrame = true;
    session_->loop.wakeForNextRefresh();
}

void GameView::present(double alpha, Microseconds now) {
    Session& game = *session_;
    game.loop.setRefreshRate(screen()->refreshRate());
    if (game.isFrozen) return;
    game.frameBuilder.compose(game.run, alpha, now);
    game.playSound(isMuted_);
    if (const auto change = game.frameBuilder.nextChange()) game.loop.wakeAt(*change);

    if (const double seconds = game.frameBuilder.takeFade(); seconds > 0 && isVisible()) {
        fade_ = Fade{picture(), now, seconds};
    }
    if (fade_) {
        const double part = std::chrono::duration<double>(now - fade_->start).count() / fade_->seconds;
        fade_->opacity = 1 - part * part * (3 - 2 * part);
        if (part >= 1) fade_.reset();
        update();
    }
    if (game.frameBuilder.scene() == game.painter.scene()) return;
    game.painter.show(game.frameBuilder.scene());
    showCursorAndPrompt();
    update();
}

void GameView::announce(bool isFrame) {
    // Frames count from the first picture, but a game that never shows one still has them.
    constexpr Microseconds patience = 1s;
    const std::shared_ptr<Session> game = session_;
    const QPointer view(this);
    const auto isCurrent = [&] { return view && view->session_ == game; };
    if (std::exchange(game->announcedChanges, game->run.stackChanges()) != game->run.stackChanges())
        emit stackChanged();
    const bool hasBegun = !game->painter.scene().layers.empty() || FrameLoop::now() - game->start > patience;
    if (isCurrent() && isFrame && hasBegun) emit framed();
    if (isCurrent() && game->loop.isDone() && !std::exchange(game->hasEnded, true)) emit ended();
}

void GameView::initializeGL() {
    // Floating a dock gives its view a new context.
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &GameView::dropRenderer);
}

void GameView::dropRenderer() {
    if (!renderer_) return;
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

void GameView::draw(const DrawList& drawing, const Viewport& port) {
    if (!renderer_) renderer_ = std::make_unique<Renderer>(session_->run);
    QRect fromBelow = port.pixels();
    fromBelow.moveTop((size() * port.ratio()).height() - fromBelow.y() - fromBelow.height());
    renderer_->draw(drawing, fromBelow);
}

void GameView::paintGL() {
    context()->functions()->glClearColor(0, 0, 0, 1);
    context()->functions()->glClear(GL_COLOR_BUFFER_BIT);
    if (!session_) return;
    const Viewport port = viewport();
    // A QPainter compiles shaders of its own, which would delay the first frame of a game that needs none.
    if (!fade_ && session_->painter.isOnlyDrawings()) {
        for (const Layer& layer : scene().layers) draw(layer.drawing, port);
    } else {
        paintWithSheets(port);
    }
    if (renderer_) renderer_->endFrame();
}

void GameView::paintWithSheets(const Viewport& port) {
    QPainter painter(this);
    painter.scale(1 / port.ratio(), 1 / port.ratio());
    session_->painter.paint(painter, port, [&](const DrawList& drawing) {
        painter.beginNativePainting();
        draw(drawing, port);
        painter.endNativePainting();
    });
    if (!fade_) return;
    painter.setOpacity(fade_->opacity);
    painter.drawImage(port.pixels(), fade_->from);
}

bool GameView::event(QEvent* event) {
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        hasKeyboard_ = event->type() == QEvent::FocusIn;
    }
    return (session_ && takeInput(*event)) || QOpenGLWidget::event(event);
}

bool GameView::takeInput(QEvent& event) {
    GameInput& input = session_->input;
    switch (event.type()) {
        case QEvent::ShortcutOverride:
            event.setAccepted(input.claims(static_cast<QKeyEvent&>(event)));
            return true;
        case QEvent::KeyPress:
            // Once the game has ended, Tab moves the focus again.
            if (session_->hasEnded && static_cast<QKeyEvent&>(event).key() == Qt::Key_Tab) return false;
            pressKey(static_cast<QKeyEvent&>(event));
            return true;
        case QEvent::KeyRelease: input.release(static_cast<QKeyEvent&>(event)); return true;
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonDblClick:
        case QEvent::MouseButtonRelease:
        case QEvent::MouseMove: {
            const auto& mouse = static_cast<QMouseEvent&>(event);
            const QPointF point = viewport().toScreen(mouse.position());
            input.point(mouse, point);
            hover(point);
            return true;
        }
        case QEvent::Wheel: {
            const auto& wheel = static_cast<QWheelEvent&>(event);
            const qreal notches = -wheel.angleDelta().y() / qreal{QWheelEvent::DefaultDeltasPerStep};
            if (session_->painter.scroll(notches, viewport().toScreen(wheel.position()))) update();
            return true;
        }
        case QEvent::InputMethod:
            if (input.hasPrompt()) input.prompt().compose(static_cast<QInputMethodEvent&>(event));
            showCursorAndPrompt();
            return true;
        case QEvent::Leave: hover(std::nullopt); return false;
        case QEvent::FocusOut: input.releaseAll(); [[fallthrough]];
        case QEvent::FocusIn: showCursorAndPrompt(); return false;
        default: return false;
    }
}

void GameView::pressKey(const QKeyEvent& event) {
    const int key = event.key();
    if (key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        constexpr qreal aPageOrMore = 100;
        if (session_->painter.scroll(key == Qt::Key_PageUp ? -aPageOrMore : aPageOrMore, std::nullopt))
            update();
    }
    if (session_->input.asksForFullScreen(event)) {
        if (!event.isAutoRepeat()) emit fullScreenToggled();
    } else if (session_->hasEnded) {
        const bool dismisses = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape;
        if (dismisses && !event.isAutoRepeat()) emit dismissed();
    } else if (!session_->play) {
        session_->input.press(event);
        showCursorAndPrompt();
    }
}

void GameView::hover(std::optional<QPointF> point) {
    if (!session_->painter.hover(point)) return;
    showCursorAndPrompt();
    update();
}

void GameView::showCursorAndPrompt() {
    const bool isOverButton = session_->painter.isOverButton() && !session_->loop.isDone();
    const Qt::CursorShape shape = isOverButton ? Qt::PointingHandCursor : Qt::ArrowCursor;
    if (cursor().shape() != shape) setCursor(shape);

    // An input method would swallow the keys of any other loop.
    const bool hasPrompt = !scene().layers.empty() && scene().layers.back().card.hasPrompt;
    if (testAttribute(Qt::WA_InputMethodEnabled) != hasPrompt)
        setAttribute(Qt::WA_InputMethodEnabled, hasPrompt);
    if (!session_->painter.setPrompt(session_->input.prompt().line(hasKeyboard_))) return;
    if (hasKeyboard_) QGuiApplication::inputMethod()->update(Qt::ImQueryInput);
    update();
}

QVariant GameView::inputMethodQuery(Qt::InputMethodQuery query) const {
    if (!session_ || query == Qt::ImEnabled || query == Qt::ImInputItemClipRectangle)
        return QOpenGLWidget::inputMethodQuery(query);
    if (query == Qt::ImCursorRectangle) return viewport().toWidget(session_->painter.caret());
    return session_->input.prompt().query(query);
}

const Run* GameView::run() const {
    return session_ ? &session_->run : nullptr;
}

const Scene& GameView::scene() const {
    return session_->painter.scene();
}

const std::string& GameView::lastWords() const {
    return session_->frameBuilder.lastWords();
}

std::optional<std::string> GameView::replayFailure() const {
    return session_->playback ? session_->playback->failure() : std::nullopt;
}

std::optional<QRectF> GameView::placeOf(const Input& input) const {
    const auto box = session_->painter.boxOf(input);
    return box ? std::optional(viewport().toWidget(*box)) : std::nullopt;
}

QImage GameView::picture() {
    QImage image = grabFramebuffer().copy(viewport().pixels());
    image.setDevicePixelRatio(1);
    return image;
}

QSize GameView::sizeHint() const {
    const Screen screen = session_ ? session_->run.program().game.screen : Screen();
    return QSize(screen.width, screen.height).scaled(640, 480, Qt::KeepAspectRatio);
}

Viewport GameView::viewport() const {
    const Screen& screen = session_->run.program().game.screen;
    return {{screen.width, screen.height}, size(), devicePixelRatioF()};
}

}  // namespace loopgraph
