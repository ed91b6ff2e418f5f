#include "player/game_view.hpp"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QOpenGLContext>
#include <QPointer>
#include <QScreen>

#include "core/model/text.hpp"
#include "core/ui/key_names.hpp"
#include "player/render/renderer.hpp"
#include "player/shown_game.hpp"
#include "player/sound/speaker.hpp"
#include "player/viewport.hpp"

namespace loopgraph {

using namespace std::chrono_literals;

GameView::GameView(QWidget* parent) : QOpenGLWidget(parent), speaker_(std::make_unique<Speaker>()) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    // paintGL() clears the colours, so Qt need not clear them, the depth and the stencil before.
    setUpdateBehavior(PartialUpdate);
    // A fade copies from the framebuffer, which OpenGL refuses if that is multisampled.
    QSurfaceFormat singleSample = format();
    singleSample.setSamples(0);
    setFormat(singleSample);
    // The right button is the game's.
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
        if (!shown_) return;
        shown_->loop.pictureShown();
        hasShownPicture_ |= !scene().layers.empty();
        listenToPads();
        // Not sooner, or decoding would take processors from painting.
        shown_->images.setNear(frame().nearImages);
    });
}

GameView::~GameView() {
    dropRenderer();
    if (context()) context()->disconnect(this);
}

void GameView::play(std::shared_ptr<Session> session) {
    stop();
    begin(std::move(session), {});
}

void GameView::watch(std::shared_ptr<Session> session, const SessionDriver& driver) {
    // The designer's settings outlast going back in time and starting again.
    if (shown_) session->setPreferences(shown_->session->preferences());
    session->setFullScreen(isFullScreen_);
    begin(std::move(session), driver);
    // At once, or each step back would flash black.
    present(1, FrameLoop::now());
}

void GameView::wake() {
    if (shown_) shown_->loop.wakeAt(FrameLoop::now());
}

void GameView::begin(std::shared_ptr<Session> session, const SessionDriver& driver) {
    const auto onFrame = [this](const FrameLoop::Tick& tick) {
        if (tick.isShown) present(tick.alpha, tick.now);
        const bool fades = frame().fadeOpacity > 0;
        if (fades) shown_->loop.wakeForNextRefresh();
        emitSignals(tick.hasMoved || fades || std::exchange(shown_->owesFrame, false));
    };
    if (shown_) shown_->loop.sleep();
    dropRenderer();
    shown_ = std::make_shared<ShownGame>(std::move(session), driver, onFrame);
    shown_->ui.setFocus(hasKeyboard_);
    if (isFullScreen_) shown_->session->setFullScreen(true);
    listenToPads();
    if (showsHints_) shown_->sceneBuilder.setShowsHints(*showsHints_);
    const Run& shown = shown_->run;
    speaker_->changeRun(shown.assets().sharedFiles(),
                        shown.stepNumber() > 0 ? shown.voices() : std::vector<Voice>());
    updateGeometry();
    update();
    emit stackChanged();
}

void GameView::queue(Input input) {
    if (shown_) shown_->loop.queue(std::move(input));
}

void GameView::stop() {
    speaker_->stop();
    if (!shown_ || !shown_->run.isRunning()) return;
    shown_->loop.sleep();
    shown_->hasEnded = true;
    shown_->isFrozen = true;
    listenToPads();
    shown_->session->quit();
    shown_->sceneBuilder.endFade();
    updateFrame();
    emit stackChanged();
}

void GameView::setMuted(bool isMuted) {
    // First as it was, so that what came while it was muted is not heard late.
    playSound();
    speaker_->setMuted(isMuted);
    playSound();
}

void GameView::playSound() {
    if (!shown_) return;
    for (const std::string& warning : speaker_->play(shown_->run.voices())) shown_->run.warnOnce(warning);
}

bool GameView::isPlayingEffects() const {
    return speaker_->isPlayingEffects();
}

void GameView::setShowsHints(bool showsHints) {
    showsHints_ = showsHints;
    if (!shown_) return;
    shown_->sceneBuilder.setShowsHints(showsHints);
    updateFrame();
}

void GameView::setFullScreen(bool isFullScreen) {
    if (std::exchange(isFullScreen_, isFullScreen) == isFullScreen || !shown_) return;
    shown_->session->setFullScreen(isFullScreen);
    wake();
}

/// Not before the first picture, which loading SDL would delay.
void GameView::listenToPads() {
    if (!shown_) return;
    // Without a window manager, as in an arcade cabinet, a window never gets the focus.
    const bool standsAlone = !hasHadFocus_ && isWindow() &&
                             !windowFlags().testFlag(Qt::WindowDoesNotAcceptFocus) &&
                             !shown_->session->isPlayingBack();
    pads_.setListening(hasShownPicture_ && (hasKeyboard_ || standsAlone) && !shown_->isFrozen);
}

void GameView::takePad(const PadState& state) {
    if (!shown_) return;
    const KeySet pressed = shown_->input.deliver(state);
    if (!shown_->loop.keepsGoing()) updateFrame();
    const auto has = [&](std::string_view name) { return pressed[bitOf(knownKey(name))]; };
    if (shown_->hasEnded && (has("PadA") || has("PadB") || has("PadStart"))) emit dismissed();
}

void GameView::requestFrame() {
    if (!shown_ || shown_->loop.keepsGoing()) return;
    shown_->owesFrame = true;
    shown_->loop.wakeForNextRefresh();
}

void GameView::present(double alpha, Microseconds now) {
    ShownGame& game = *shown_;
    game.loop.setRefreshRate(screen()->refreshRate());
    if (game.isFrozen) return;
    game.session->compose(alpha, now);
    updateFrame();
    playSound();
    const auto change = game.sceneBuilder.nextChange();
    if (change && frame().fadeOpacity == 0) game.loop.wakeAt(*change);
}

void GameView::updateFrame() {
    const bool hasChanged = shown_->ui.update();
    const bool isOverButton = shown_->ui.isOverButton() && shown_->session->isRunning();
    const Qt::CursorShape shape = !frame().showsCursor && !shown_->isFrozen ? Qt::BlankCursor
                                  : isOverButton                            ? Qt::PointingHandCursor
                                                                            : Qt::ArrowCursor;
    if (cursor().shape() != shape) setCursor(shape);
    if (!hasChanged) return;
    // An input method would swallow the keys of a loop without a prompt.
    const bool hasPrompt = frame().prompt.has_value();
    if (testAttribute(Qt::WA_InputMethodEnabled) != hasPrompt)
        setAttribute(Qt::WA_InputMethodEnabled, hasPrompt);
    if (hasPrompt && hasKeyboard_) QGuiApplication::inputMethod()->update(Qt::ImQueryInput);
    update();
}

void GameView::emitSignals(bool isFrame) {
    // Frames count from the first picture, but a game that never shows one still has them.
    constexpr Microseconds maxWait = 1s;
    const std::shared_ptr<ShownGame> game = shown_;
    const QPointer view(this);
    const auto isCurrent = [&] { return view && view->shown_ == game; };
    if (std::exchange(game->announcedChanges, game->run.stackChanges()) != game->run.stackChanges())
        emit stackChanged();
    if (isCurrent() && game->session->preferences().fullScreen != isFullScreen_) {
        isFullScreen_ = !isFullScreen_;
        emit fullScreenChosen(isFullScreen_);
    }
    const bool hasBegun =
        !game->sceneBuilder.scene().layers.empty() || FrameLoop::now() - game->start > maxWait;
    if (isCurrent() && isFrame && hasBegun) emit frameAdvanced();
    // The play-test can relaunch a game that has ended.
    if (game->session->isRunning()) game->hasEnded = false;
    if (isCurrent() && !game->session->isRunning() && !std::exchange(game->hasEnded, true)) emit ended();
}

void GameView::initializeGL() {
    // Floating a dock gives its view a new context.
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &GameView::dropRenderer);
}

/// Qt gives each new framebuffer a depth and stencil buffer, of four bytes a pixel, that nothing here uses.
void GameView::resizeGL(int /*width*/, int /*height*/) {
    QOpenGLFunctions& gl = *context()->functions();
    GLint buffer = 0;
    gl.glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                             GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &buffer);
    if (buffer == 0) return;
    for (const GLenum attachment : {GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT})
        gl.glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, 0);
    // Qt still owns it, so it is shrunk and not deleted.
    gl.glBindRenderbuffer(GL_RENDERBUFFER, static_cast<GLuint>(buffer));
    gl.glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, 1, 1);
}

void GameView::dropRenderer() {
    if (!renderer_) return;
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

void GameView::paintGL() {
    context()->functions()->glClearColor(0, 0, 0, 1);
    context()->functions()->glClear(GL_COLOR_BUFFER_BIT);
    if (!shown_) return;
    if (!renderer_) {
        const auto load = [&game = *shown_](std::uint16_t id, int maxSide) {
            try {
                QImage image = game.images.load(id);
                if (std::max(image.width(), image.height()) <= maxSide) return image;
                game.run.warnOnce(concat("The image `", game.run.assets().path(id),
                                         "` is too large for this graphics card, which takes ", maxSide,
                                         " pixels a side."));
            } catch (const std::exception& error) {
                game.run.warnOnce(error.what());
            }
            return QImage();
        };
        renderer_ = std::make_unique<Renderer>(load);
    }
    renderer_->draw(frame(), viewport());
}

bool GameView::event(QEvent* event) {
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        hasKeyboard_ = event->type() == QEvent::FocusIn;
        hasHadFocus_ = true;
        listenToPads();
    }
    return (shown_ && takeInput(*event)) || QOpenGLWidget::event(event);
}

bool GameView::takeInput(QEvent& event) {
    const bool isKey = event.type() == QEvent::KeyPress || event.type() == QEvent::ShortcutOverride;
    if (isKey && takeWindowKey(static_cast<QKeyEvent&>(event))) return true;
    // Once the game has ended, Tab moves the focus again.
    if (isKey && shown_->hasEnded && static_cast<QKeyEvent&>(event).key() == Qt::Key_Tab) return false;
    if (!shown_->input.deliver(event, viewport())) return false;
    if (event.type() != QEvent::MouseMove || !frame().hitBoxes.empty()) updateFrame();
    return event.isInputEvent() || event.type() == QEvent::InputMethod;
}

bool GameView::takeWindowKey(QKeyEvent& event) {
    if (event.type() == QEvent::ShortcutOverride) {
        event.setAccepted(shown_->run.isRunning() && shown_->input.overridesShortcut(event));
        return true;
    }
    const auto isUnused = [&](std::string_view key) {
        return !shown_->session->controls().settings().bindings().isNamed(knownKey(key));
    };
    const bool isEnter = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    if (event.key() == Qt::Key_F11
            ? isUnused("F11")
            : isEnter && event.modifiers().testFlag(Qt::AltModifier) && isUnused("Alt")) {
        if (!event.isAutoRepeat()) emit fullScreenToggled();
        return true;
    }
    if (!shown_->hasEnded || !(isEnter || event.key() == Qt::Key_Escape)) return false;
    if (!event.isAutoRepeat()) emit dismissed();
    return true;
}

QVariant GameView::inputMethodQuery(Qt::InputMethodQuery query) const {
    if (!shown_ || !frame().prompt) return QOpenGLWidget::inputMethodQuery(query);
    const TextInput& line = *frame().prompt;
    const auto lengthOf = [&](std::size_t bytes) {
        return QString::fromStdString(line.text.substr(0, bytes)).size();
    };
    switch (query) {
        case Qt::ImCursorRectangle: return viewport().toWidget(line.cursorBox);
        case Qt::ImSurroundingText: return QString::fromStdString(line.text);
        case Qt::ImCurrentSelection: return QString::fromStdString(line.selection());
        case Qt::ImCursorPosition: return lengthOf(line.cursor);
        case Qt::ImAnchorPosition: return lengthOf(line.anchor);
        default: return QOpenGLWidget::inputMethodQuery(query);
    }
}

const Run* GameView::run() const {
    return shown_ ? &shown_->run : nullptr;
}

const Scene& GameView::scene() const {
    return shown_->sceneBuilder.scene();
}

const Frame& GameView::frame() const {
    return shown_->ui.frame();
}

QImage GameView::picture() {
    QImage image = grabFramebuffer().copy(viewport().pixels());
    image.setDevicePixelRatio(1);
    return image;
}

QSize GameView::sizeHint() const {
    const Screen screen = shown_ ? shown_->run.program().game.screen : Screen();
    return QSize(screen.width, screen.height).scaled(640, 480, Qt::KeepAspectRatio);
}

Viewport GameView::viewport() const {
    const Screen& screen = shown_->run.program().game.screen;
    return {{screen.width, screen.height}, size(), devicePixelRatioF(), screen.pixelArt};
}

}  // namespace loopgraph
