#pragma once

#include <memory>
#include <optional>

#include <QDir>

#include "core/model/game.hpp"
#include "editor/window/main_window.hpp"

namespace loopgraph::test {

/// An editor in a scratch folder, and all that must hold of it whatever its user does.
class EditorFixture final : public QObject {
public:
    explicit EditorFixture(const QDir& scratch) : scratch_(scratch) {}

    /// A new one, if the user has closed the last.
    MainWindow& window();
    /// Where the user may open and save files.
    const QDir& folder() const { return folder_; }

    /// Opens a fresh copy of a folder or a game of the source tree.
    void open(const QString& source);

    /// The game is saved and read back; all is undone, and gives the first bytes; all is redone.
    void checkSaveAndHistory();

private:
    void watch();
    void disableExampleLinks() const;
    void beginHistory();
    void checkChange() const;
    /// False if the user has been asked something, and so may have refused.
    bool save();

    QDir scratch_;
    QDir folder_;
    std::unique_ptr<MainWindow> window_;
    Game first_;
    std::optional<QByteArray> firstBytes_;
    int copies_ = 0;
    int steps_ = 0;
    bool isChecking_ = false;
};

}  // namespace loopgraph::test
