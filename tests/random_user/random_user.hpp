#pragma once

#include <random>

#include "tests/random_user/hands.hpp"
#include "tests/random_user/sitting.hpp"

class QFileDialog;
class QMenu;

namespace loopgraph::test {

/// Does one thing after another that a user could do. The seed fixes its dice, but what it finds on the
/// screen also depends on time.
class RandomUser {
public:
    RandomUser(Sitting& sitting, unsigned seed) : sitting_(sitting), dice_(seed) {}

    /// A dialog that it opens holds this up, and must be answered by further calls meanwhile.
    void act();

private:
    int upTo(qsizetype end) { return static_cast<int>(dice_() % std::max<qsizetype>(end, 1)); }
    bool oneIn(int chances) { return upTo(chances) == 0; }
    template <class List>
    auto oneOf(const List& list) {
        return *std::next(std::begin(list), upTo(std::ssize(list)));
    }

    Spot anywhereOn(const QWidget& widget);
    Spot somewhereIn(QWidget& window);
    Spot onTheDrawing();
    QString someText();
    Qt::KeyboardModifiers someModifiers();

    void changeGames();
    void answer(QWidget& dialog);
    void chooseFile(QFileDialog& dialog);
    void chooseFrom(QWidget& popup);
    void use(const Spot& spot);
    void drag(const Spot& from, const Spot& to, Qt::MouseButton button);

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

    Sitting& sitting_;
    std::mt19937 dice_;
    int actionsLeftOnThisGame_ = 0;
};

}  // namespace loopgraph::test
