#include "tests/random_user/editor_fixture.hpp"

#include <filesystem>

#include <QAbstractButton>
#include <QAction>
#include <QScopedValueRollback>
#include <QUndoStack>

#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/random_user/action_log.hpp"
#include "tests/random_user/input_driver.hpp"
#include "tests/support/games.hpp"

namespace loopgraph::test {
namespace {

void expectSame(const Game& game, const Game& expected, const QString& what) {
    if (game == expected) return;
    const QStringList lines = QString::fromStdString(writeGame(game)).split('\n');
    const QStringList expectedLines = QString::fromStdString(writeGame(expected)).split('\n');
    const auto at = std::ranges::mismatch(lines, expectedLines).in1 - lines.begin();
    fail(what + " gives another game:\n" + lines.value(at) + "\nand not\n" + expectedLines.value(at));
}

/// Through the history. The views see only where that ends, as drawing each step would take long.
void jumpTo(Document& document, int index) {
    document.blockSignals(true);
    document.history().setIndex(index);
    document.blockSignals(false);
    emit document.changed();
    emit document.selectionChanged();
    emit document.modifiedChanged();
}

}  // namespace

MainWindow& EditorFixture::window() {
    if (window_ && window_->isVisible()) return *window_;
    window_.reset();
    window_ = std::make_unique<MainWindow>();
    window_->resize(1280, 720);
    // It starts other programs, and writes wherever it is told to.
    window_->findChild<QAction*>("export-game")->setEnabled(false);
    window_->show();
    activate(*window_);
    countOutcome("windows opened");
    watch();
    disableExampleLinks();
    beginHistory();
    return *window_;
}

void EditorFixture::watch() {
    Document& document = window_->document();
    connect(&document, &Document::wasReset, this, &EditorFixture::beginHistory);
    connect(&document, &Document::wasReset, this, &EditorFixture::disableExampleLinks);
    connect(&document, &Document::pathChanged, this, [this] { firstBytes_.reset(); });
    connect(&document, &Document::changed, this, &EditorFixture::checkChange);
    connect(&document, &Document::refused, this, [] { countOutcome("edits refused"); });
    connect(&document.scripts(), &OpenScripts::changed, this, [] { countOutcome("changes of scripts"); });
    connect(&document.history(), &QUndoStack::indexChanged, this,
            [this, &history = document.history()](int index) {
                const int before = std::exchange(steps_, index);
                if (isChecking_ || history.count() == 0) return;
                if (index < before) return countOutcome("undos");
                if (history.canRedo()) return countOutcome("redos");
                countOutcome("edits");
                countOutcome("edits: " + history.undoText().section(':', 0, 0));
            });
    PlayTest& test = window_->playTest();
    connect(&test, &PlayTest::started, this, [] { countOutcome("play-tests"); });
    connect(&test, &PlayTest::fired, this, [] { countOutcome("transitions fired"); });
    connect(&test, &PlayTest::halted, this, [] { countOutcome("halts"); });
    connect(&test, &PlayTest::changed, this, [&test, last = std::int64_t{0}]() mutable {
        const std::int64_t step = test.debugger() ? test.debugger()->run().stepNumber() : 0;
        if (step > last && test.debugger()->isWatching()) countOutcome("advances of a watched host");
        if (std::exchange(last, step) > step && step > 0) countOutcome("seeks backwards");
    });
}

void EditorFixture::beginHistory() {
    const Document& document = window_->document();
    if (document.history().count() > 0) return;
    first_ = document.game();
    if (!document.path().isEmpty()) firstBytes_ = bytesOf(document.path());
}

void EditorFixture::checkChange() const {
    if (isChecking_) return;
    const Document& document = window_->document();
    for (const Place& place : document.selection()) {
        if (!exists(document.game(), place)) fail("Something is selected that the game does not have.");
    }
    try {
        expectSame(readGame(Source("the game", writeGame(document.game()))), document.game(),
                   "Writing and reading");
    } catch (const FileError& error) {
        fail(error.what());
    }
}

void EditorFixture::open(const QString& source) {
    namespace fs = std::filesystem;
    const QDir old = std::exchange(folder_, scratch_.filePath(QString("Мои игры %1").arg(++copies_)));
    const fs::path from = sourcePath(source.toStdString());
    folder_.mkpath(".");
    fs::copy(from, folder_.path().toStdString(), fs::copy_options::recursive);
    logDetail(source);
    const bool isOpen = window().files().open(folder_.path());
    if (isOpen && copies_ > 1) QDir(old).removeRecursively();
}

/// They are the source tree's own files, which a stray Ctrl+S would change.
void EditorFixture::disableExampleLinks() const {
    for (auto* link : window_->findChild<QWidget*>("welcome")->findChildren<QAbstractButton*>()) {
        if (link->toolTip().contains("/resources/examples/")) link->setEnabled(false);
    }
}

bool EditorFixture::save() {
    const Document& document = window_->document();
    const int questions = countOf("dialogs answered");
    const bool isSaved = window_->files().save();
    if (countOf("dialogs answered") != questions) return false;
    if (!isSaved || document.isModified()) fail("The game cannot be saved to " + document.path());
    // A file that holds the game already is left alone, even if it lacks positions.
    if (bytesOf(document.path()) != firstBytes_ || document.game() != first_)
        expectSame(loadGame(document.path().toStdString()), document.game(), "Saving and opening");
    countOutcome("saves read back");
    return true;
}

void EditorFixture::checkSaveAndHistory() {
    Document& document = window().document();
    const bool isSaved = save();
    const QScopedValueRollback checking(isChecking_, true);
    const Game present = document.game();
    const int index = document.history().index();
    jumpTo(document, 0);
    expectSame(document.game(), first_, "Undoing everything");
    if (isSaved && save() && firstBytes_) {
        if (bytesOf(document.path()) != *firstBytes_)
            fail("Undoing everything does not give the first bytes.");
        countOutcome("files undone to their first bytes");
    }
    jumpTo(document, index);
    expectSame(document.game(), present, "Redoing everything");
    if (isSaved) save();
}

}  // namespace loopgraph::test
