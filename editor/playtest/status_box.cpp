#include "editor/playtest/status_box.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include "editor/canvas/canvas.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/shell/standard_widgets.hpp"

namespace loopgraph {

StatusBox::StatusBox(PlayTest& test, Canvas& canvas)
    : QFrame(&canvas),
      test_(test),
      message_(plainLabel("playMessage")),
      progress_(new QProgressBar),
      cancel_(new QPushButton(tr("Cancel"))),
      restart_(new QPushButton) {
    setAutoFillBackground(true);
    setAttribute(Qt::WA_NoMousePropagation);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setCursor(Qt::ArrowCursor);
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    message_->setAlignment(Qt::AlignTop);
    progress_->setTextVisible(false);
    progress_->setFixedHeight(8);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 4, 8, 2);
    grid->setColumnStretch(0, 1);
    grid->addWidget(message_, 0, 0, 1, 2);
    grid->addWidget(progress_, 1, 0);
    grid->addWidget(cancel_, 1, 1);
    grid->addWidget(restart_, 2, 0, 1, 2, Qt::AlignLeft);
    restart_->setObjectName("restartLoop");
    restart_->setToolTip(
        tr("Under the changed game, with the stack and variables that it was entered with  (Ctrl+Shift+F5)"));
    connect(restart_, &QPushButton::clicked, &test, &PlayTest::restartLoop);
    connect(cancel_, &QPushButton::clicked, this, [this] { test_.command(&Debugger::cancelWork); });
    connect(&test, &PlayTest::changed, this, &StatusBox::refresh);
    connect(&canvas, &Canvas::viewChanged, this, &StatusBox::place);
    hide();
}

void StatusBox::refresh() {
    const Debugger* debugger = test_.debugger();
    if (!debugger) return hide();
    QStringList lines{toQt(debugger->message()), toQt(debugger->hostStatus()), toQt(debugger->repeatStatus()),
                      test_.outdatedReason()};
    if (debugger->run().halt()) lines << toQt(debugger->run().halt()->message);
    lines.removeAll(QString());
    message_->setText(lines.join('\n'));
    message_->setVisible(!lines.isEmpty());

    constexpr int notches = 1000;
    const bool takesLong = debugger->hasWorkedLong();
    const std::optional<double> part = debugger->progress();
    progress_->setMaximum(part ? notches : 0);
    progress_->setValue(static_cast<int>(part.value_or(0) * notches));
    progress_->setVisible(takesLong);
    cancel_->setVisible(takesLong);

    constexpr int widestName = 240;
    const std::optional<std::string> left = debugger->loopLeftBehind();
    const QString name =
        fontMetrics().elidedText(toQt(left.value_or("")).simplified(), Qt::ElideRight, widestName);
    restart_->setText(tr("Restart “%1” with This Change").arg(name).replace('&', "&&"));
    restart_->setVisible(left.has_value());

    setVisible(takesLong || !lines.isEmpty());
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
