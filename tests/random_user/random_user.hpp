#pragma once

#include <memory>
#include <random>

#include "loopgraph/engine.hpp"
#include "tests/random_user/editor_fixture.hpp"
#include "tests/random_user/input_driver.hpp"

class QFileDialog;

namespace loopgraph::test {

/// Does one thing after another that a user could do. The seed fixes its random choices, but what it finds on
/// the screen also depends on time.
class RandomUser {
public:
    RandomUser(EditorFixture& fixture, unsigned seed) : fixture_(fixture), random_(seed) {}

    /// A dialog that it opens holds this up, and must be answered by further calls meanwhile.
    void act();

private:
    int upTo(qsizetype end) { return static_cast<int>(random_() % std::max<qsizetype>(end, 1)); }
    bool oneIn(int chances) { return upTo(chances) == 0; }
    template <class List>
    auto oneOf(const List& list) {
        return *std::next(std::begin(list), upTo(std::ssize(list)));
    }

    WindowPoint anywhereOn(const QWidget& widget);
    WindowPoint somewhereIn(QWidget& window);
    WindowPoint onTheDrawing();
    QString someText();
    Qt::KeyboardModifiers someModifiers();

    void changeGames();
    void answer(QWidget& dialog);
    void chooseFile(QFileDialog& dialog);
    void chooseFrom(QWidget& popup);
    void use(const WindowPoint& spot);
    void drag(const WindowPoint& from, const WindowPoint& to, Qt::MouseButton button);

    void clickCanvas();
    void doubleClickCanvas();
    void dragOnCanvas();
    void zoom();
    void openMenu();
    void useShortcut();
    void usePanel();
    void fillField();
    void typeText();
    void pressKey();
    void undoOrRedo();
    void play();
    void debug();
    void pause();

    // In pane_actions.cpp. These take several steps to reach what chance alone would seldom find.
    QWidget& bringUp(const QString& dock);
    bool run(const QString& command);
    bool clickOn(const QWidget& pane, const QString& name);
    void selectALoop();
    QString someCondition();
    QString someFile();
    void editAreas();
    void writeDialogue();
    void useStoryCommand();
    void changeLook();
    void dropFile();
    void useRules();
    void applyFix();
    void watchAHost();

    EditorFixture& fixture_;
    std::mt19937 random_;
    std::unique_ptr<Engine> host_;  ///< Plays the game, and records it for the editor to watch.
    int actionsLeftOnThisGame_ = 0;
};

}  // namespace loopgraph::test
