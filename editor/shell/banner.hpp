#pragma once

#include <functional>
#include <vector>

#include <QWidget>

namespace loopgraph {

/// Non-modal notices above the canvas. Each stays until it is answered.
class Banner final : public QWidget {
    Q_OBJECT

public:
    struct NoticeButton {
        QString text;
        std::function<void()> run;  ///< The notice goes away in any case.
    };

    Banner();

    /// Replaces the notice on that topic. Without answers it gets a "Close".
    void post(const QString& topic, const QString& message, std::vector<NoticeButton> answers = {});
    void withdraw(const QString& topic);
};

/// A list that is short enough for a notice, as in `a, b, c and 7 more`.
QString firstFewOf(const QStringList& items);

}  // namespace loopgraph
