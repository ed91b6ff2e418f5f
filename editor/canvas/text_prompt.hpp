#pragma once

#include <functional>
#include <optional>

#include <QFrame>

#include "core/model/place.hpp"

class QCompleter;
class QLabel;
class QLineEdit;

namespace loopgraph {

class Canvas;

/// A line to type in, right on the canvas. Enter or a click elsewhere accepts, and Escape cancels.
class TextPrompt final : public QFrame {
    Q_OBJECT

public:
    struct Question {
        Place place;  ///< It opens over this.
        QString text;
        QString hint;
        QStringList completions;
        /// Gives the reason if the answer will not do, and then Enter leaves the prompt open.
        std::function<std::optional<QString>(const QString&)> accept;
    };

    explicit TextPrompt(Canvas& canvas);

    void ask(Question question);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void submit(bool mayRetry);
    void dismiss();
    void followPlace();

    Canvas& canvas_;
    QLineEdit* line_;
    QLabel* remark_;
    QCompleter* completer_;
    std::optional<Question> question_;
};

}  // namespace loopgraph
