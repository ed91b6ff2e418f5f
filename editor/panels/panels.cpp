#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>

#include "core/edit/naming.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/bulk_dialogs.hpp"
#include "editor/panels/command_palette.hpp"
#include "editor/panels/declarations.hpp"
#include "editor/panels/inspector.hpp"
#include "editor/panels/outline.hpp"

namespace loopgraph {

Inspector::Inspector(Document& document, QWidget* parent) : QScrollArea(parent), document_(document) {
    auto* name = new QLineEdit;
    (new QFormLayout(this))->addRow("Name", name);
    const auto owner = [this] {
        return document_.selection().empty() ? Place{} : *document_.selection().begin();
    };
    connect(&document, &Document::selectionChanged, name, [=, this] {
        name->setText(owner().hasOwner() ? toQt(ownerAt(document_.game(), owner()).shownName()) : "");
    });
    connect(name, &QLineEdit::returnPressed, this, [=, this] {
        if (!owner().hasOwner()) return;
        document_.edit("Rename", [&](Game& game) { nameOwner(game, owner(), name->text().toStdString()); });
    });
}

void Inspector::editTrigger() {
    findChild<QLineEdit*>()->setFocus();
}

Outline::Outline(Document& document, QWidget* parent) : QWidget(parent), search_(new QLineEdit) {
    auto* list = new QListWidget;
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(search_);
    layout->addWidget(list);
    connect(&document, &Document::wasReset, list, [list, &document] {
        list->clear();
        for (const Loop& loop : document.game().loops) list->addItem(toQt(loop.shownName()));
    });
    connect(list, &QListWidget::clicked, &document,
            [&document](const QModelIndex& row) { document.goTo(Place::loop(row.row())); });
}

void Outline::focusSearch() {
    search_->setFocus();
}

Declarations::Declarations(Document& /*document*/, QWidget* parent) : QWidget(parent) {}

void showCommandPalette(Document& /*document*/, const QList<QAction*>& actions, QWidget* window) {
    auto* menu = new QMenu(window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(actions);
    menu->popup(window->mapToGlobal(QPoint()));
}

void askForChain(Document& document, Point /*near*/, QWidget* /*parent*/) {
    emit document.refused("Chains cannot be added yet.");
}

void askForSharedTransition(Document& document, QWidget* /*parent*/) {
    emit document.refused("Shared transitions cannot be added yet.");
}

}  // namespace loopgraph
