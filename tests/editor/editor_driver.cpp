#include "tests/editor/editor_driver.hpp"

#include <filesystem>

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QTimer>

#include "core/format/game_writer.hpp"
#include "core/model/game_index.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/support/games.hpp"

namespace loopgraph::test {

EditorDriver::EditorDriver() {
    QApplication::setOrganizationName("loopgraph");
    window_ = std::make_unique<MainWindow>();
    window_->resize(1366, 976);
    window_->show();
    window_->activateWindow();
    if (!QTest::qWaitForWindowActive(window_.get(), 20'000)) qFatal("The window did not get the keyboard.");
}

EditorDriver::EditorDriver(std::string_view fields, const QString& name) : EditorDriver() {
    QDir().mkpath(QFileInfo(path(name)).path());
    writeFile(path(name), QByteArray::fromStdString(writeGame(gameOf(fields))));
    window_->files().open(path(name));
}

void EditorDriver::openCopy(std::string_view relative) {
    namespace fs = std::filesystem;
    const fs::path copy = folder_.path().toStdString() / fs::path(relative).filename();
    fs::copy(sourcePath(relative), copy, fs::copy_options::recursive);
    window_->files().open(QString::fromStdString(copy));
}

Place EditorDriver::place(std::string_view id) const {
    if (const auto found = LoopIndex(game()).find(id)) return Place::loop(*found);
    return Place::group(GroupTree(game()).find(id).value());
}

bool EditorDriver::has(std::string_view id) const {
    return LoopIndex(game()).find(id) || GroupTree(game()).find(id);
}

QPoint EditorDriver::at(QPointF scene) const {
    return canvas().camera().toView(scene).toPoint();
}

QPoint EditorDriver::centreOf(const Place& place) const {
    return at(canvas().diagram().rectOf(place).center());
}

QPoint EditorDriver::bodyOf(std::string_view id) const {
    const QRectF box = canvas().diagram().rectOf(place(id));
    return at(place(id).isLoop() ? QPointF(box.center().x(), box.top() + 20)
                                 : box.topLeft() + QPointF(50, 18));
}

QPoint EditorDriver::rimOf(std::string_view id) const {
    const QRectF box = canvas().diagram().rectOf(place(id));
    for (const double along : {0.5, 0.3, 0.7}) {
        for (const double y : {box.bottom() - 1, box.top() + 1}) {
            const QPoint point = at({box.left() + along * box.width(), y});
            if (canvas().hitAt(point) == Hit{place(id), Hit::Part::Edge}) return point;
        }
    }
    throw std::runtime_error("The rim cannot be reached.");
}

void EditorDriver::click(QPoint point, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) const {
    QTest::mouseClick(window_->windowHandle(), button, modifiers, inWindow(point));
}

void EditorDriver::doubleClick(QPoint point) const {
    QTest::mouseDClick(window_->windowHandle(), Qt::LeftButton, {}, inWindow(point));
}

void EditorDriver::pull(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) const {
    QTest::mousePress(window_->windowHandle(), Qt::LeftButton, modifiers, inWindow(from));
    for (const QPoint point : {(from + to) / 2, to}) {
        QTest::mouseEvent(QTest::MouseMove, window_->windowHandle(), Qt::NoButton, modifiers,
                          inWindow(point));
    }
}

void EditorDriver::letGo(QPoint point, Qt::KeyboardModifiers modifiers) const {
    QTest::mouseRelease(window_->windowHandle(), Qt::LeftButton, modifiers, inWindow(point));
}

void EditorDriver::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) const {
    pull(from, to, modifiers);
    letGo(to, modifiers);
}

void EditorDriver::clickButton(const QString& text) const {
    QApplication::processEvents();
    for (QAbstractButton* button : window_->findChildren<QAbstractButton*>()) {
        if (button->isVisible() && (button->text() == text || button->accessibleName() == text)) {
            return QTest::mouseClick(button, Qt::LeftButton);
        }
    }
    throw std::runtime_error("There is no button " + text.toStdString());
}

void EditorDriver::press(const QString& chords) const {
    for (const QString& chord : chords.split(' ')) {
        const QKeyCombination keys = QKeySequence(chord)[0];
        QTest::keyClick(window_->windowHandle(), keys.key(), keys.keyboardModifiers());
    }
    // A panel that opens takes a few rounds to settle, and moves the picture.
    for (int round = 0; round < 4; ++round) QApplication::processEvents();
}

void EditorDriver::type(const QString& text) const {
    for (const QChar letter : text) {
        QTest::sendKeyEvent(QTest::Click, window_->windowHandle(),
                            static_cast<Qt::Key>(letter.toUpper().unicode()), letter, Qt::NoModifier);
    }
}

void EditorDriver::enter(const QString& text) const {
    type(text);
    press("Return");
}

QString EditorDriver::notices() const {
    QString all;
    for (const QWidget* banner : window_->findChildren<QWidget*>("banner")) {
        for (const QLabel* label : banner->findChildren<QLabel*>()) {
            if (label->isVisible()) all += label->text();
        }
    }
    return all;
}

QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeFile(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s.", qPrintable(path));
}

void answerNextDialog(const std::function<void(QWidget&)>& answer, const char* className) {
    auto* watch = new QTimer(qApp);
    watch->callOnTimeout([=] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog || !dialog->inherits(className)) return;
        watch->stop();
        QWidget* editor = dialog->parentWidget();
        answer(*dialog);
        // There is no window manager to give the keyboard back.
        editor->activateWindow();
    });
    watch->start(10);
}

void answerNextQuestion(const QString& button, QString* question) {
    answerNextDialog(
        [=](QWidget& dialog) {
            const auto& box = dynamic_cast<QMessageBox&>(dialog);
            if (question) *question = box.text();
            for (QAbstractButton* candidate : box.buttons()) {
                if (candidate->text().remove('&').contains(button)) candidate->click();
            }
        },
        "QMessageBox");
}

void answerNextFileDialog(const QString& path) {
    answerNextDialog([=](QWidget& dialog) {
        // A file that is selected in the list would count, and not the name.
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        dynamic_cast<QDialog&>(dialog).accept();
    });
}

}  // namespace loopgraph::test
