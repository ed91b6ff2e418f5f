#include "editor/scripts/error_bar.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

#include "editor/document/qt_text.hpp"
#include "editor/panels/panel_style.hpp"
#include "editor/shell/standard_widgets.hpp"

namespace loopgraph {

ErrorBar::ErrorBar() : message_(plainLabel("scriptError")) {
    setCursor(Qt::PointingHandCursor);
    message_->setAlignment(Qt::AlignTop);
    message_->setMinimumWidth(1);
    message_->setMaximumHeight(5 * fontMetrics().lineSpacing());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 6, 6);
    row->addWidget(message_, 1);
    row->addWidget(new FlatButton(tr("Hide the error"), Glyph::Cross, [this] { emit closed(); }), 0,
                   Qt::AlignTop);
    hide();
}

void ErrorBar::show(const QString& message) {
    message_->setText(message);
    setToolTip(plainToolTip(message));
    QWidget::show();
}

void ErrorBar::mousePressEvent(QMouseEvent* /*event*/) {
    emit clicked();
}

void ErrorBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(0, 0, 3, height(), colourOf(Tone::Error, palette()));
    painter.setOpacity(0.14);
    painter.fillRect(rect(), colourOf(Tone::Error, palette()));
}

}  // namespace loopgraph
