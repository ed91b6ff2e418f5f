#include "editor/shell/banner.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

#include "editor/shell/standard_widgets.hpp"

namespace loopgraph {
namespace {

class BannerNotice final : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), palette().window());
        painter.fillRect(rect(), QColor(240, 167, 34, 56));
        painter.fillRect(0, height() - 1, width(), 1, palette().mid());
    }
};

}  // namespace

Banner::Banner() {
    setObjectName("banner");
    auto* notices = new QVBoxLayout(this);
    notices->setContentsMargins({});
    notices->setSpacing(0);
}

void Banner::post(const QString& topic, const QString& message, std::vector<NoticeButton> answers) {
    withdraw(topic);
    auto* notice = new BannerNotice;
    notice->setObjectName(topic);
    auto* row = new QHBoxLayout(notice);
    row->setContentsMargins(12, 6, 8, 6);
    row->setSpacing(6);
    QLabel* label = plainLabel();
    label->setText(message);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(80);
    row->addWidget(label, 1);
    if (answers.empty()) answers.push_back({tr("Close")});
    for (const NoticeButton& answer : answers) {
        auto* button = new QPushButton(answer.text);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, [this, topic, run = answer.run] {
            withdraw(topic);
            if (run) run();
        });
        row->addWidget(button);
    }
    layout()->addWidget(notice);
}

void Banner::withdraw(const QString& topic) {
    auto* notice = findChild<QWidget*>(topic, Qt::FindDirectChildrenOnly);
    if (!notice) return;
    notice->setObjectName({});
    notice->hide();
    notice->deleteLater();
}

QString firstFewOf(const QStringList& items) {
    constexpr qsizetype most = 4;
    const QString first = items.mid(0, most).join(", ");
    return items.size() <= most ? first : first + Banner::tr(" and %L1 more").arg(items.size() - most);
}

}  // namespace loopgraph
