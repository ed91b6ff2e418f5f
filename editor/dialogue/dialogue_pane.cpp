#include "editor/dialogue/dialogue_pane.hpp"

#include <algorithm>
#include <utility>

#include <QBoxLayout>
#include <QComboBox>
#include <QDropEvent>
#include <QMenu>
#include <QScopedValueRollback>
#include <QTextBlock>
#include <QToolBar>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "editor/dialogue/screenplay_editor.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/asset_chooser.hpp"
#include "editor/panels/asset_import.hpp"
#include "editor/tools/edit/missing_variables.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

constexpr auto speakerProperty = "speaker";

QString withLineCount(const std::string& name, const DialogueLines& lines) {
    constexpr qsizetype longest = 60;
    const QString shown = toQt(onOneLine(name)).left(longest);
    return lines.empty() ? shown : shown + toQt(concat("  ·  ", counted(lines.size(), "line")));
}

QString placeholderFor(const std::optional<Place>& place) {
    if (!place) return DialoguePane::tr("Select a loop or an arrow, and write its dialogue here.");
    return place->transition
               ? DialoguePane::tr("What is said when this is chosen, such as   Smith: I was at home.")
               : DialoguePane::tr("Write it like a screenplay, such as   Smith: Good morning.");
}

}  // namespace

DialoguePane::DialoguePane(Document& document)
    : document_(document),
      places_(new QComboBox),
      portraitsLabel_(new FormLabel(tr("Portraits"))),
      speakers_(new QToolBar),
      editor_(new ScreenplayEditor),
      problem_(new FormLabel({})),
      create_(new FlatButton(
          "create the variable", Glyph::Plus,
          [this] {
              document_.edit(tr("Create Variable"),
                             [&](Game& game) { declareMissingVariables(game, {*place_}); });
              editor_->setFocus();
          },
          tr("Create It"))) {
    setName(*this, "dialogue");
    setName(*places_, "dialogue of");
    setName(*speakers_, "speakers");
    setName(*problem_, "problem of the line");
    setFocusProxy(editor_);
    portraitsLabel_->keepWidth();
    portraitsLabel_->refresh();
    places_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    places_->setMinimumContentsLength(22);
    places_->setToolTip(tr("A loop’s lines are shown as it starts, and a transition’s when it has fired."));
    speakers_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    speakers_->setIconSize({20, 20});
    speakers_->setStyleSheet("QToolBar { border: none; padding: 0; background: transparent }");
    auto* header = new QHBoxLayout;
    header->setContentsMargins(6, 4, 6, 4);
    header->addWidget(places_);
    header->addSpacing(8);
    header->addWidget(portraitsLabel_);
    header->addWidget(speakers_, 1);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(8, 2, 6, 2);
    footer->addWidget(problem_, 1);
    footer->addWidget(create_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(editor_, 1);
    column->addLayout(footer);

    editor_->onPortraitsLoaded = [this] { showSpeakers(); };
    editor_->onContextMenu = [this](QMenu& menu) { addPortraitCommands(menu); };
    editor_->onPortraitClicked = [this] { choosePortraitOfLine(); };
    editor_->onImageDropped = [this](const QString& file) { dropPortrait(file, {}); };
    connect(editor_, &QPlainTextEdit::textChanged, this, &DialoguePane::store);
    connect(editor_, &QPlainTextEdit::cursorPositionChanged, this, &DialoguePane::followCursor);
    connect(places_, &QComboBox::activated, this, [this](int row) {
        const int transition = places_->itemData(row).toInt();
        document_.goTo(transition < 0 ? place_->owner() : place_->transitionAt(std::size_t(transition)));
        editor_->setFocus();
    });
    connect(&document, &Document::selectionChanged, this, &DialoguePane::refresh);
    connect(&document, &Document::changed, this, [this, last = Game()]() mutable {
        // A move changes nothing here, and finding the cast takes long in a large game.
        if (!playAlike(std::exchange(last, document_.game()), document_.game())) refresh();
    });
    for (const auto signal : {&Document::filesChanged, &Document::pathChanged}) {
        connect(&document, signal, this, [this] {
            // A reset changes the path before the game.
            QMetaObject::invokeMethod(this, &DialoguePane::refresh, Qt::QueuedConnection);
        });
    }
    connect(&document, &Document::linePicked, this, [this](const Place& place, std::size_t line) {
        if (place == place_ && line != editor_->currentLine()) editor_->setCurrentLine(line);
    });
}

void DialoguePane::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void DialoguePane::refresh() {
    if (isSyncing_) return;
    const std::optional<Place> old = std::exchange(place_, std::nullopt);
    if (!isVisible()) return;
    const Selection& selection = document_.selection();
    if (selection.size() == 1 && takesLines(*selection.begin())) place_ = *selection.begin();
    {
        const QScopedValueRollback syncing(isSyncing_, true);
        if (place_ != old) editor_->clear();
        editor_->showLines(place_ ? linesAt(document_.game(), *place_) : DialogueLines(),
                           place_ ? std::make_unique<ScreenplayContext>(
                                        ScreenplayContext{document_.game(), document_.files()})
                                  : std::make_unique<ScreenplayContext>());
        editor_->reloadPortraits();
    }
    editor_->setReadOnly(!place_);
    editor_->setPlaceholderText(placeholderFor(place_));
    showPlaces();
    showSpeakers();
    showProblem();
}

void DialoguePane::store() {
    if (isSyncing_ || !place_) return;
    const DialogueLines lines = editor_->lines();
    if (lines == linesAt(document_.game(), *place_)) return;
    {
        const QScopedValueRollback syncing(isSyncing_, true);
        document_.edit(
            tr("Write Dialogue"), [&](Game& game) { setLines(game, *place_, lines); },
            QString("dialogue %1").arg(editor_->textCursor().blockNumber()));
    }
    showPlaces();
    showSpeakers();
    followCursor();
}

void DialoguePane::followCursor() {
    if (isSyncing_ || !place_) return;
    showProblem();
    const std::size_t line = editor_->currentLine();
    if (line < linesAt(document_.game(), *place_).size()) emit document_.linePicked(*place_, line);
}

void DialoguePane::showPlaces() {
    places_->setVisible(place_.has_value());
    if (!place_) return;
    // Rows are changed in place, as a new one has the whole window laid out again.
    int rows = 0;
    const auto setRow = [&](const QIcon& picture, const QString& text, int transition) {
        if (rows == places_->count()) places_->addItem({});
        places_->setItemIcon(rows, picture);
        places_->setItemText(rows, text);
        places_->setItemData(rows++, transition);
    };
    const Game& game = document_.game();
    const Place owner = place_->owner();
    if (owner.isLoop())
        setRow(swatchOf(game, owner), withLineCount(ownerAt(game, owner).shownName(), linesAt(game, owner)),
               -1);
    const std::vector<Transition>& transitions = ownerAt(game, owner).transitions;
    for (std::size_t i = 0; i < transitions.size(); ++i) {
        const Transition& answer = transitions[i];
        const std::string rule =
            describeRule({.on = answer.on, .guard = answer.guard, .chance = answer.chance});
        setRow(iconOf(Glyph::Right), withLineCount(rule, answer.lines), int(i));
    }
    while (places_->count() > rows) places_->removeItem(rows);
    places_->setCurrentIndex(places_->findData(place_->transition ? int(*place_->transition) : -1));
}

void DialoguePane::showSpeakers() {
    std::vector<std::string> speakers;
    for (const DialogueLine& line : place_ ? linesAt(document_.game(), *place_) : DialogueLines()) {
        if (!line.who.empty() && std::ranges::count(speakers, line.who) == 0) speakers.push_back(line.who);
    }
    portraitsLabel_->setVisible(!speakers.empty());
    if (std::exchange(shownSpeakers_, speakers) != speakers) {
        for (QAction* action : speakers_->actions()) action->deleteLater();
        speakers_->clear();
        for (const std::string& who : speakers) {
            QAction* action = speakers_->addAction(withoutMnemonics(withoutMnemonics(toQt(who).left(30))),
                                                   this, [this, who] { choosePortrait(who); });
            action->setToolTip(plainToolTip(
                tr("Click to choose the portrait of %1, or drop an image here.").arg(toQt(who))));
            QWidget* button = speakers_->widgetForAction(action);
            button->setProperty(speakerProperty, toQt(who));
            button->setAcceptDrops(true);
            button->installEventFilter(this);
        }
    }
    for (std::size_t i = 0; i < speakers.size(); ++i) {
        const QImage portrait = editor_->portraitOf(portraitOf(speakers[i]));
        speakers_->actions()
            .at(qsizetype(i))
            ->setIcon(portrait.isNull() ? iconOf(Glyph::Plus) : QPixmap::fromImage(portrait));
    }
}

void DialoguePane::showProblem() {
    const auto problemAt = [](const QTextBlock& block) {
        const ReadParagraph* paragraph = ReadParagraph::of(block);
        return paragraph && paragraph->problem ? paragraph : nullptr;
    };
    // The writer has often gone on to the next line, so any other line's problem will do.
    const ReadParagraph* read = problemAt(editor_->textCursor().block());
    for (QTextBlock block = editor_->document()->begin(); !read && block.isValid(); block = block.next())
        read = problemAt(block);
    const bool hasProblem = read != nullptr;
    problem_->setTone(hasProblem ? read->problem->tone : Tone::Quiet);
    problem_->setText(
        hasProblem ? toQt(read->problem->reason)
        : place_ ? tr("[has_key] before a line is its condition · {gold} shows a variable · Tab completes")
                 : QString());
    create_->setVisible(hasProblem && read->lacksVariable);
}

std::optional<DialogueLine> DialoguePane::lineAtCursor() const {
    const ReadParagraph* read = ReadParagraph::of(editor_->textCursor().block());
    return read ? std::optional(read->line) : std::nullopt;
}

std::string DialoguePane::portraitOf(const std::string& who) const {
    return usualPortrait(editor_->context().cast, who);
}

void DialoguePane::addPortraitCommands(QMenu& menu) {
    const std::optional<DialogueLine> line = lineAtCursor();
    if (!line) return;
    const std::string who = line->who;
    const QString name = withoutMnemonics(toQt(who));
    if (!who.empty())
        menu.addAction(tr("&Portrait of %1…").arg(name), this, [this, who] { choosePortrait(who); });
    if (!portraitOf(who).empty())
        menu.addAction(tr("No Portrait for %1").arg(name), this, [this, who] { setPortrait(who, ""); });
    menu.addAction(tr("Portrait for This &Line…"), this, &DialoguePane::choosePortraitOfLine);
    if (!line->image.empty())
        menu.addAction(tr("No Portrait for This Line"), this, [this] { editor_->setPortraitOfLine(""); });
}

void DialoguePane::choosePortrait(const std::string& who) {
    if (const auto path = chooseAsset(*this, document_, MediaKind::Image, portraitOf(who)))
        setPortrait(who, *path);
}

void DialoguePane::choosePortraitOfLine() {
    const std::optional<DialogueLine> line = lineAtCursor();
    if (const auto path = line ? chooseAsset(*this, document_, MediaKind::Image, line->image) : std::nullopt)
        setPortrait({}, *path);
}

void DialoguePane::dropPortrait(const QString& file, const std::string& who) {
    const auto import = [this, file, who] {
        if (const auto path = importAsset(*this, document_, file, MediaKind::Image)) setPortrait(who, *path);
    };
    // Later, as a question asked now would hold up the program that the file is dragged from.
    QMetaObject::invokeMethod(this, import, Qt::QueuedConnection);
}

/// With no speaker it is for the cursor's line, and for its speaker too if that has no portrait yet.
void DialoguePane::setPortrait(const std::string& who, const std::string& path) {
    const std::string speaker = who.empty() ? lineAtCursor().value_or(DialogueLine()).who : who;
    const std::string old = portraitOf(speaker);
    if (who.empty() && (speaker.empty() || !old.empty())) return editor_->setPortraitOfLine(path);
    document_.edit(tr("Choose Portrait"), [&](Game& game) { replacePortrait(game, speaker, old, path); });
    editor_->setFocus();
}

bool DialoguePane::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop) return false;
    auto& drop = *static_cast<QDropEvent*>(event);
    const QString file = draggedImage(*drop.mimeData());
    if (file.isEmpty()) return false;
    if (event->type() == QEvent::Drop)
        dropPortrait(file, watched->property(speakerProperty).toString().toStdString());
    drop.setDropAction(Qt::CopyAction);
    drop.accept();
    return true;
}

}  // namespace loopgraph
