#pragma once

#include <optional>

#include <QWidget>

#include "editor/tools/edit/dialogue.hpp"

class QAbstractButton;
class QComboBox;
class QMenu;
class QToolBar;

namespace loopgraph {

class Document;
class FormLabel;
class ScreenplayEditor;

/// Edits the dialogue of the selected loop or transition as a screenplay. Each keystroke is an edit of the
/// document, and a line's worth of them is one undo step.
class DialoguePane final : public QWidget {
public:
    explicit DialoguePane(Document& document);

private:
    void refresh();
    void store();
    void followCursor();
    void showPlaces();
    void showSpeakers();
    void showProblem();
    void addPortraitCommands(QMenu& menu);
    void choosePortrait(const std::string& who);
    void choosePortraitOfLine();
    void dropPortrait(const QString& file, const std::string& who);
    void setPortrait(const std::string& who, const std::string& path);
    std::string portraitOf(const std::string& who) const;
    std::optional<DialogueLine> lineAtCursor() const;

    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    Document& document_;
    QComboBox* places_;
    FormLabel* portraitsLabel_;
    QToolBar* speakers_;
    ScreenplayEditor* editor_;
    FormLabel* problem_;
    QAbstractButton* create_;
    std::optional<Place> place_;
    std::vector<std::string> shownSpeakers_;
    bool isSyncing_ = false;  ///< The pane itself is changing the text or the document.
};

}  // namespace loopgraph
