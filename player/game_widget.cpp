#include "loopgraph/game_widget.hpp"

#include <QBoxLayout>

#include "core/session/session.hpp"
#include "player/game_view.hpp"
#include "player/open_gl.hpp"

namespace loopgraph {

struct GameWidget::Parts {
    std::shared_ptr<Session> session;
    GameView view;
};

GameWidget::GameWidget(QWidget* parent) : QWidget(parent), parts_(std::make_unique<Parts>()) {
    GameView* view = &parts_->view;
    auto* filling = new QVBoxLayout(this);
    filling->setContentsMargins({});
    filling->addWidget(view);
    setFocusPolicy(view->focusPolicy());
    setFocusProxy(view);
    connect(view, &GameView::stackChanged, this, &GameWidget::stackChanged);
    connect(view, &GameView::fullScreenChosen, this, [this](bool isOn) {
        window()->setWindowState(window()->windowState().setFlag(Qt::WindowFullScreen, isOn));
    });
    connect(view, &GameView::ended, this, &GameWidget::ended);
}

GameWidget::~GameWidget() {
    blockSignals(true);
    stop();
}

void GameWidget::play(const std::string& game, Options options) {
    if (const auto reason = whyNoOpenGl()) throw std::runtime_error(reason->toStdString());
    auto [loaded, sessionOptions] = loadSession(game, std::move(options));
    {
        // The old game writes its save before the new one reads it. Only the new stack is announced.
        const QSignalBlocker blocker(this);
        stop();
    }
    parts_->session = std::make_shared<Session>(std::move(loaded), std::move(sessionOptions));
    parts_->view.play(parts_->session);
}

void GameWidget::stop() {
    parts_->view.stop();
}

void GameWidget::signal(std::string_view name) {
    parts_->view.queue(Input::signal(std::string(name)));
}

bool GameWidget::isRunning() const {
    return parts_->session && parts_->session->isRunning();
}

std::optional<std::string> GameWidget::error() const {
    return parts_->session ? parts_->session->error() : std::nullopt;
}

std::vector<std::string> GameWidget::stack() const {
    return parts_->session ? parts_->session->stack() : std::vector<std::string>();
}

std::optional<Value> GameWidget::get(std::string_view name) const {
    return parts_->session ? parts_->session->run().variables().get(name) : std::nullopt;
}

}  // namespace loopgraph
