#include "editor/playtest/play_test.hpp"

#include <QBoxLayout>
#include <QTimer>

#include "core/edit/relations.hpp"
#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/game_pane.hpp"
#include "player/game_view.hpp"
#include "player/open_gl.hpp"

namespace loopgraph {

PlayTest::PlayTest(Canvas& canvas, QWidget* parent)
    : QWidget(parent), canvas_(canvas), document_(canvas.document()), flash_(new QTimer(this)) {
    (new QVBoxLayout(this))->setContentsMargins({});
    layout()->addWidget(pane_ = new GamePane);
    flash_->setInterval(600);
    flash_->setSingleShot(true);
    connect(flash_, &QTimer::timeout, this, [this] {
        fired_.reset();
        lightCanvas();
    });
    connect(&document_, &Document::changed, this, &PlayTest::lightCanvas);
    connect(&document_, &Document::wasReset, this, &PlayTest::stop);
}

PlayTest::~PlayTest() {
    delete pane_;
}

std::optional<QString> PlayTest::start() {
    const Game& game = document_.game();
    for (const Finding& problem : findProblems(game, *document_.files())) {
        if (isError(problem.code)) return toQt(describe(game, problem.place) + ": " + problem.message);
    }
    if (auto reason = whyNoOpenGl()) return reason;
    if (!view_) {
        view_ = &pane_->view();
        connect(view_, &GameView::stackChanged, this, &PlayTest::lightCanvas);
    }
    view_->stop();
    program_ = compile(game);
    fired_.reset();
    emit started();
    view_->play(program_, {.files = document_.files(), .observers = {this}});
    pane_->setFocus();
    lightCanvas();
    return std::nullopt;
}

void PlayTest::stop() {
    if (!isPlaying()) return;
    view_->stop();
    program_.reset();
    lightCanvas();
    emit stopped();
}

void PlayTest::happened(const Happening& happening) {
    if (const auto line = traceLine(happening)) emit traced(toQt(*line));
    if (happening.kind != Happening::Kind::Fire) return;
    fired_ = happening.rule;
    flash_->start();
}

void PlayTest::lightCanvas() {
    const auto drawn = [&](const Place& place) {
        return counterpart(program_->game, place, document_.game());
    };
    canvas_.emphasize([&](Emphasis& emphasis) {
        emphasis.stack.clear();
        emphasis.fired.clear();
        if (!isPlaying()) return;
        for (const Frame& frame : view_->run()->state().stack) {
            if (const auto loop = drawn(Place::loop(frame.loop))) emphasis.stack.push_back(loop->index);
        }
        if (const auto arrow = fired_ ? drawn(program_->places[*fired_]) : std::nullopt)
            emphasis.fired.insert(*arrow);
    });
}

}  // namespace loopgraph
