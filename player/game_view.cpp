#include "player/game_view.hpp"

#include <QKeyEvent>
#include <QPainter>

namespace loopgraph {

GameView::GameView(QWidget* parent) : QOpenGLWidget(parent) {
    setFocusPolicy(Qt::StrongFocus);
    connect(&timer_, &QTimer::timeout, this, &GameView::tick);
}

GameView::~GameView() = default;

void GameView::play(std::shared_ptr<const Program> program, RunOptions options) {
    stop();
    options.translate = [this](const Input& input) { return controls_.translate(*run_, input); };
    run_ = std::make_unique<Run>(std::move(program), std::move(options));
    pacer_.forgetTime();
    timer_.start(16);
    emit stackChanged();
}

void GameView::stop() {
    timer_.stop();
    if (!run_ || !run_->isRunning()) return;
    run_->quit();
    emit stackChanged();
}

const Run* GameView::run() const {
    return run_.get();
}

void GameView::tick() {
    const std::int64_t changes = run_->stackChanges();
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    pacer_.advance(*run_, std::chrono::duration_cast<Microseconds>(now));
    const bool hasEnded = !run_->isRunning();
    if (hasEnded) timer_.stop();
    if (changes != run_->stackChanges()) {
        update();
        emit stackChanged();
    }
    if (hasEnded) emit ended();
}

void GameView::paintGL() {
    QPainter painter(this);
    painter.fillRect(rect(), Qt::black);
    painter.setPen(Qt::white);
    if (run_ && run_->isRunning())
        painter.drawText(rect(), Qt::AlignCenter, QString::fromStdString(topCard(*run_).label));
}

void GameView::keyPressEvent(QKeyEvent* event) {
    const auto key = keyNamed(QKeySequence(event->key()).toString().toStdString());
    if (!run_ || !key || event->isAutoRepeat()) return;
    run_->queue(Input::press(*key));
    run_->queue(Input::release(*key));
}

}  // namespace loopgraph
