#pragma once

#include <QWidget>

class QLabel;

namespace loopgraph {

/// A script's error, beneath its text.
class ErrorBar final : public QWidget {
    Q_OBJECT

public:
    ErrorBar();

    void show(const QString& message);

signals:
    void clicked();
    void closed();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* message_;
};

}  // namespace loopgraph
