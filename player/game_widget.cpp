#include "loopgraph/game_widget.hpp"

#include <QBoxLayout>

#include "core/session/sitting.hpp"
#include "player/game_view.hpp"
#include "player/open_gl.hpp"

namespace loopgraph {

struct GameWidget::Parts {
    void keep() const {
        if (sitting) sitting->keep(*view.run());
    }

    std::shared_ptr<Sitting> sitting;
    GameView view;
};

GameWidget::GameWidget(QWidget* parent) : QWidget(parent), parts_(std::make_unique<Parts>()) {
    GameView* view = &parts_->view;
    auto* filling = new QVBoxLayout(this);
    filling->setContentsMargins({});
    filling->addWidget(view);
    setFocusPolicy(view->focusPolicy());
    setFocusProxy(view);
    for (const auto news : {&GameView::framed, &GameView::stackChanged, &GameView::ended})
        connect(view, news, this, [this] { parts_->keep(); });
    connect(view, &GameView::stackChanged, this, &GameWidget::stackChanged);
    connect(view, &GameView::ended, this, &GameWidget::ended);
}

GameWidget::~GameWidget() {
    blockSignals(true);
    stop();
}

void GameWidget::play(const std::string& game, Options options) {
    if (const auto reason = whyNoOpenGl()) throw std::runtime_error(reason->toStdString());
    auto next = std::make_shared<Sitting>(game, std::move(options));
    {
        const QSignalBlocker onlyTheNewStackIsNews(this);
        stop();
    }
    const std::shared_ptr<Sitting> outlivesItsRun = std::exchange(parts_->sitting, next);
    parts_->view.play(next->program(), next->begin());
}

void GameWidget::stop() {
    parts_->view.stop();
}

void GameWidget::signal(std::string_view name) {
    parts_->view.queue(Input::signal(std::string(name)));
}

bool GameWidget::isRunning() const {
    return parts_->sitting && parts_->view.run()->isRunning();
}

std::optional<std::string> GameWidget::error() const {
    return parts_->sitting ? errorOf(*parts_->view.run()) : std::nullopt;
}

std::vector<std::string> GameWidget::stack() const {
    return parts_->sitting ? stackOf(*parts_->view.run()) : std::vector<std::string>();
}

std::optional<Value> GameWidget::get(std::string_view name) const {
    return parts_->sitting ? parts_->view.run()->variables().get(name) : std::nullopt;
}

}  // namespace loopgraph
