#pragma once

#include <memory>

#include <QMainWindow>

namespace loopgraph {

class Canvas;
class CppMenu;
class Document;
class FileMenu;
class PlayTest;

/// Puts the editor's parts together.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Document& document() const;
    Canvas& canvas() const;
    FileMenu& files() const;
    PlayTest& playTest() const;
    CppMenu& cpp() const;
    /// Follows the host that records to that file.
    void watch(const QString& recording);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct WindowParts;

    void addDocks();
    void addMenus();
    void addViewMenu(QMenu* menu);
    void addBars();
    void offerToRejoin(const QString& message, std::size_t group);
    void showTitle();
    void restoreLayout();

    std::unique_ptr<WindowParts> parts_;
};

}  // namespace loopgraph
