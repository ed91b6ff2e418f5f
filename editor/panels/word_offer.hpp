#pragma once

#include <QTextCursor>

#include "editor/panels/assists.hpp"

class QTextEdit;

namespace loopgraph {

class EntryList;

/// The list beneath a field, of the words that could complete what is being typed.
class WordOffer {
public:
    WordOffer(QTextEdit& field, const Assist& assist) : field_(field), assist_(assist) {}

    /// Those that hold what has been typed, or `all` that could stand there.
    void show(bool all, bool isFaulty);
    void hide();
    bool isShown() const;
    /// Says whether the key was meant for the list.
    bool steer(int key);

private:
    /// The part of the text that a word would replace; null where there is nothing to complete.
    QTextCursor wordAtCursor() const;
    void takeWord(int row);

    QTextEdit& field_;
    const Assist& assist_;
    QStringList words_;
    EntryList* list_ = nullptr;
};

}  // namespace loopgraph
