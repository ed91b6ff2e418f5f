#pragma once

#include <functional>
#include <optional>

#include <QFrame>

#include "core/model/place.hpp"

class QCompleter;
class QKeyEvent;
class QLabel;
class QLineEdit;

namespace loopgraph {

class Canvas;

/// A line to type in, right on the canvas. Enter or a click elsewhere accepts, and Escape cancels.
class TextPrompt final : public QFrame {
    Q_OBJECT

public:
    struct PromptRequest {
        Place place;  ///< The prompt opens over this.
        QString text;
        /// A remark on the text as it stands, shown beneath it. An EditError that it throws is shown instead.
        std::function<QString(const QString&)> explain;
        QStringList completions;
        /// Returns the reason if the text is refused, and then Enter leaves the prompt open.
        std::function<std::optional<QString>(const QString&)> accept;
    };

    explicit TextPrompt(Canvas& canvas);

    void ask(PromptRequest request);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void submit(bool mayRetry);
    void dismiss();
    void explainText();
    void showRemark(const QString& text, bool isError);
    void followPlace();
    bool passesToWindow(const QKeyEvent& key);

    Canvas& canvas_;
    QLineEdit* line_;
    QLabel* remark_;
    QCompleter* completer_;
    std::optional<PromptRequest> request_;
};

}  // namespace loopgraph
