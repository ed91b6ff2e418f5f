#include "editor/scripts/script_pane.hpp"

#include <set>

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QStackedLayout>

#include "core/format/source.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/panel_style.hpp"
#include "editor/scripts/cpp_source.hpp"
#include "editor/scripts/error_bar.hpp"
#include "editor/scripts/find_bar.hpp"
#include "editor/scripts/script_editor.hpp"
#include "editor/shell/standard_widgets.hpp"

namespace loopgraph {
namespace {

/// A list that is filled as it opens.
class ScriptChooser final : public QComboBox {
public:
    explicit ScriptChooser(std::function<void()> fill) : fill_(std::move(fill)) {}

    void showPopup() override {
        fill_();
        QComboBox::showPopup();
    }

private:
    std::function<void()> fill_;
};

}  // namespace

ScriptPane::ScriptPane(Document& document)
    : document_(document),
      notice_(plainLabel("scriptNotice")),
      blank_(plainLabel("scriptBlank")),
      pages_(new QStackedLayout),
      find_(new FindBar),
      errorBar_(new ErrorBar) {
    setObjectName("scriptPane");
    notice_->setMargin(6);
    for (QLabel* label : {notice_, blank_}) label->setMinimumWidth(1);
    pages_->addWidget(makeBlankPage());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeHeader());
    column->addWidget(notice_);
    column->addLayout(pages_, 1);
    column->addWidget(find_);
    column->addWidget(errorBar_);

    connect(errorBar_, &ErrorBar::closed, this, &ScriptPane::clearError);
    connect(errorBar_, &ErrorBar::clicked, this, [this] {
        goToError();
        setFocus();
    });
    connect(&document.scripts(), &OpenScripts::changed, this, &ScriptPane::followFileChange);
    connect(&document, &Document::selectionChanged, this, &ScriptPane::followSelection);
    connect(&document, &Document::changed, this, &ScriptPane::followSelection);
    connect(&document, &Document::filesChanged, this, [this] {
        if (path_.isEmpty()) followSelection();
    });
    connect(&document, &Document::wasReset, this, [this] {
        clearError();
        if (path_.isEmpty()) display({});
    });
    display({});
}

QLayout* ScriptPane::makeHeader() {
    chooser_ = new ScriptChooser([this] { listFiles(true); });
    chooser_->setObjectName("scriptChooser");
    chooser_->setAccessibleName(tr("Script"));
    chooser_->setPlaceholderText(tr("Choose a script"));
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(chooser_, &QComboBox::activated, this, [this] {
        open(chooser_->currentData().toString());
        setFocus();
    });
    const QString buttonText = tr("Open in My Editor");
    externalEditor_ = new FlatButton(
        buttonText, Glyph::None, [this] { emit externalEditorRequested(); }, buttonText);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 4, 6, 4);
    row->setSpacing(4);
    row->addWidget(chooser_, 1);
    row->addWidget(externalEditor_);
    return row;
}

QWidget* ScriptPane::makeBlankPage() {
    auto* button = new QPushButton(tr("Add Script"));
    connect(button, &QPushButton::clicked, this, &ScriptPane::addRequested);
    blank_->setAlignment(Qt::AlignCenter);
    blank_->setForegroundRole(QPalette::PlaceholderText);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->addStretch();
    column->addWidget(blank_);
    column->addWidget(add_ = button, 0, Qt::AlignCenter);
    column->addStretch(2);
    return page;
}

ScriptEditor* ScriptPane::editorOf(const QString& path) const {
    return editors_.contains(path) ? editors_.at(path) : nullptr;
}

ScriptEditor* ScriptPane::makeEditor(const QString& path) {
    if (ScriptEditor* known = editorOf(path)) return known;
    document_.scripts().open(path);
    auto* editor = new ScriptEditor(*document_.scripts().bytesOf(path), isCppFile(path));
    editor->setAccessibleName(path);
    connect(editor, &ScriptEditor::edited, this,
            [this, path](const std::string& bytes) { document_.scripts().edit(path, bytes); });
    connect(editor, &ScriptEditor::findRequested, this, [this, editor] { find_->openFor(*editor); });
    pages_->addWidget(editor);
    return editors_[path] = editor;
}

int ScriptPane::line() const {
    return path_.isEmpty() ? 0 : editorOf(path_)->line();
}

void ScriptPane::open(const QString& path) {
    const QString clean = QDir::cleanPath(path);
    try {
        makeEditor(clean);
        display(clean);
    } catch (const FileError& error) {
        display({}, toQt(error.what()));
    }
}

void ScriptPane::showLine(const QString& path, int line) {
    emit showRequested();
    open(path);
    if (ScriptEditor* editor = editorOf(path)) editor->goToLine(line);
}

void ScriptPane::display(const QString& path, const QString& whyNone) {
    ScriptEditor* editor = editorOf(path);
    const bool isAnother = path != path_;
    path_ = path;
    if (isAnother) find_->dismiss();
    pages_->setCurrentWidget(editor ? editor : pages_->widget(0));
    setFocusProxy(editor ? static_cast<QWidget*>(editor) : chooser_);
    blank_->setText(whyNone.isEmpty() ? tr("Select a loop to see its script.") : whyNone);
    const Loop* loop = selectedLoopOf(document_);
    add_->setVisible(loop && loop->script.empty() && loop->body.empty());
    externalEditor_->setVisible(editor != nullptr);
    notice_->setText(tr("This file is not plain UTF-8 text, so it cannot be edited here."));
    notice_->setVisible(editor && editor->isReadOnly());
    listFiles(false);
    if (isAnother) emit pathChanged();
}

void ScriptPane::setInFront(bool isInFront) {
    if (std::exchange(isInFront_, isInFront) == isInFront) return;
    followed_.reset();
    followSelection();
}

void ScriptPane::followSelection() {
    if (!isInFront_) return;
    const Loop* loop = selectedLoopOf(document_);
    // A file that the user has chosen stays while the same loop is merely edited.
    const auto subject =
        loop ? std::optional(loop->id + '\n' + loop->script + '\n' + loop->body) : std::nullopt;
    if (std::exchange(followed_, subject) == subject && !path_.isEmpty()) return;
    loop ? openCodeOf(*loop) : display(path_);
}

void ScriptPane::openCodeOf(const Loop& loop) {
    if (!loop.script.empty()) return open(toQt(loop.script));
    const QString name = toQt(loop.shownName());
    if (loop.body.empty()) return display({}, tr("%1 has no script.").arg(name));
    const auto source = document_.path().isEmpty()
                            ? std::nullopt
                            : findBodySource(QFileInfo(document_.path()).absolutePath(), toQt(loop.body));
    if (!source) {
        return display(
            {}, tr("%1 runs the C++ body “%2”, which no source in the game's folder names. To give it a "
                   "script instead, clear its body in the inspector.")
                    .arg(name, toQt(loop.body)));
    }
    const bool isNew = editorOf(source->path) == nullptr;
    open(source->path);
    if (ScriptEditor* editor = editorOf(source->path); editor && (isNew || source->line > 1))
        editor->goToLine(source->line);
}

void ScriptPane::followFileChange(const QString& path) {
    const std::string* bytes = document_.scripts().bytesOf(path);
    ScriptEditor* editor = editorOf(path);
    if (editor && bytes) {
        editor->setBytes(*bytes);
    } else if (editor) {
        editors_.erase(path);
        if (path == path_) display({});
        delete editor;
    } else if (bytes && path_.isEmpty()) {
        // Recovered text should not go unseen.
        emit showRequested();
        open(path);
    }
    if (path == path_) display(path_);
}

void ScriptPane::listFiles(bool searchesFolder) {
    std::set<QString> paths;
    if (!path_.isEmpty()) paths.insert(path_);
    if (searchesFolder) {
        for (const QString& path : document_.scripts().luaFiles() + document_.scripts().paths())
            paths.insert(path);
    }
    chooser_->clear();
    for (const QString& path : paths)
        chooser_->addItem(document_.scripts().isModified(path) ? path + " *" : path, path);
    chooser_->setCurrentIndex(chooser_->findData(path_));
}

void ScriptPane::showError(const QString& path, int line, const QString& message) {
    clearError();
    errorPath_ = QDir::cleanPath(path);
    errorBar_->show(message);
    try {
        makeEditor(errorPath_)->markError(line);
    } catch (const FileError&) {
        // The message says what is wrong with the file.
    }
    if (isInFront_ && isAncestorOf(QApplication::focusWidget())) return;
    emit showRequested();
    goToError();
}

void ScriptPane::goToError() {
    open(errorPath_);
    ScriptEditor* editor = editorOf(errorPath_);
    if (editor && editor->errorLine() > 0) editor->goToLine(editor->errorLine());
}

void ScriptPane::clearError() {
    if (errorBar_->isHidden()) return;
    if (ScriptEditor* editor = editorOf(errorPath_)) editor->markError(0);
    errorBar_->hide();
}

}  // namespace loopgraph
