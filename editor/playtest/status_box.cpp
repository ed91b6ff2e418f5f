#include "editor/playtest/status_box.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include "editor/canvas/canvas.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"

namespace loopgraph {

StatusBox::StatusBox(PlayTest& test, Canvas& canvas)
    : QFrame(&canvas),
      test_(test),
      news_(new QLabel),
      progress_(new QProgressBar),
      cancel_(new QPushButton(tr("Cancel"))) {
    setAutoFillBackground(true);
    setAttribute(Qt::WA_NoMousePropagation);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setCursor(Qt::ArrowCursor);
    news_->setObjectName("news");
    news_->setTextFormat(Qt::PlainText);
    news_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    news_->setWordWrap(true);
    news_->setAlignment(Qt::AlignTop);
    progress_->setTextVisible(false);
    progress_->setFixedHeight(8);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 4, 8, 2);
    grid->setColumnStretch(0, 1);
    grid->addWidget(news_, 0, 0, 1, 2);
    grid->addWidget(progress_, 1, 0);
    grid->addWidget(cancel_, 1, 1);
    connect(cancel_, &QPushButton::clicked, this, [this] { test_.command(&Debugger::cancelWork); });
    connect(&test, &PlayTest::changed, this, &StatusBox::refresh);
    connect(&canvas, &Canvas::viewChanged, this, &StatusBox::place);
    hide();
}

void StatusBox::refresh() {
    const Debugger* debugger = test_.debugger();
    if (!debugger) return hide();
    QStringList news{toQt(debugger->message()), test_.staleness()};
    if (debugger->run().halt()) news << toQt(debugger->run().halt()->message);
    news.removeAll(QString());
    news_->setText(news.join('\n'));
    news_->setVisible(!news.isEmpty());

    constexpr int notches = 1000;
    const bool takesLong = debugger->hasWorkedLong();
    const std::optional<double> part = debugger->progress();
    progress_->setMaximum(part ? notches : 0);
    progress_->setValue(static_cast<int>(part.value_or(0) * notches));
    progress_->setVisible(takesLong);
    cancel_->setVisible(takesLong);

    setVisible(takesLong || !news.isEmpty());
    place();
}

void StatusBox::place() {
    if (isHidden()) return;
    const QSize room = parentWidget()->size();
    const int tall =
        std::min(std::max(heightForWidth(room.width()), minimumSizeHint().height()), room.height() / 2);
    setGeometry(0, room.height() - tall, room.width(), tall);
    raise();
}

}  // namespace loopgraph
