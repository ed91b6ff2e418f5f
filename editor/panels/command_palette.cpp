#include "editor/panels/command_palette.hpp"

#include <algorithm>

#include <QAction>
#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QRegularExpression>

#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/dialogue_search.hpp"
#include "editor/panels/entry_list.hpp"
#include "editor/panels/form.hpp"

namespace loopgraph {
namespace {

constexpr int paletteWidth = 480;
constexpr int rowsShown = 12;
constexpr std::size_t mostLines = 500;
/// After the names that hold what was typed, but before those that only have its letters.
constexpr int dialogueScore = 900;

/// How well a name fits the typed letters, which it must hold in their order. Runs of letters and the starts
/// of words count most. Both are in lower case.
std::optional<int> matchScore(const QString& name, const QString& typed) {
    const auto startsAWord = [&](qsizetype at) { return at == 0 || !name[at - 1].isLetterOrNumber(); };
    if (const qsizetype at = name.indexOf(typed); at >= 0)
        return 1000 + (at == 0 ? 200 : startsAWord(at) ? 100 : 0);
    int score = 0;
    qsizetype last = -1;
    for (const QChar letter : typed) {
        if (letter.isSpace()) continue;
        const qsizetype at = name.indexOf(letter, last + 1);
        if (at < 0) return std::nullopt;
        score += startsAWord(at) ? 8 : at == last + 1 ? 5 : -1;
        last = at;
    }
    return score;
}

class CommandPalette final : public QFrame {
public:
    CommandPalette(Document& document, const QList<QAction*>& actions, QWidget* window)
        : QFrame(window, Qt::Popup),
          document_(document),
          list_(new EntryList("matches", [this](int row) { return entryOf(*matches_[row]); })),
          nothing_(new FormLabel("Nothing matches")) {
        setName(*this, "command palette");
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(StyledPanel);
        collectItems(actions);
        QLineEdit* search = list_->makeSearchField("Run a command, or go to a loop or a line of dialogue");
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(8, 8, 8, 8);
        layout->addWidget(search);
        layout->addWidget(list_);
        layout->addWidget(nothing_);
        nothing_->refresh();
        list_->setFocusPolicy(Qt::NoFocus);
        list_->fitRows(rowsShown);
        list_->onOpen = [this](int row) { run(*matches_[row]); };
        connect(search, &QLineEdit::textChanged, this, &CommandPalette::filter);
        // Any change may invalidate the places in the list.
        connect(&document, &Document::changed, this, &QWidget::close);
        setFixedWidth(std::min(paletteWidth, window->width()));
        filter({});
        move(window->mapToGlobal(QPoint((window->width() - width()) / 2, window->height() / 10)));
        search->setFocus();
    }

private:
    struct PaletteItem {
        QString title;
        QString key;  ///< What is searched.
        QPointer<QAction> action;
        Place place;
        std::optional<std::size_t> line = {};  ///< Of its dialogue.
    };

    void collectItems(const QList<QAction*>& actions) {
        static const QRegularExpression mnemonic("&(.)");
        for (QAction* action : actions) {
            if (!action->isEnabled() || !action->isVisible() || action->text().isEmpty() || action->menu())
                continue;
            const QString title = action->text().replace(mnemonic, "\\1");
            items_.push_back({title, title.toLower(), action});
        }
        forEachOwner(game_, [&](const Place& place, const Owner& owner) {
            const QString title = toQt(owner.shownName());
            items_.push_back(
                {title, (owner.label.empty() ? title : title + ' ' + toQt(owner.id)).toLower(), {}, place});
        });
    }

    ListEntry entryOf(const PaletteItem& item) const {
        if (item.line) {
            return {.title = item.title,
                    .note = toQt(ownerAt(game_, item.place).shownName()),
                    .icon = swatchOf(game_, item.place)};
        }
        if (item.place.hasOwner()) {
            return {.title = item.title,
                    .note = item.place.isLoop() ? "Go to loop" : "Go to group",
                    .icon = swatchOf(game_, item.place)};
        }
        return {.title = item.title,
                .note = item.action ? item.action->shortcut().toString(QKeySequence::NativeText) : ""};
    }

    void findLines(const QString& typed) {
        lines_.clear();
        const DialogueSearch search(typed);
        forEachOwner(game_, [&](const Place& owner, const Owner&) {
            if (lines_.size() >= mostLines) return;
            for (const LinePlace& found : search.findIn(game_, owner))
                lines_.push_back({search.excerptOf(game_, found), {}, {}, found.place, found.line});
        });
    }

    void filter(const QString& text) {
        const QString typed = text.simplified().toLower();
        std::vector<std::pair<int, const PaletteItem*>> ranked;
        for (const PaletteItem& item : items_) {
            const bool isExact = item.title.compare(typed, Qt::CaseInsensitive) == 0;
            if (const auto fit = matchScore(item.key, typed))
                ranked.emplace_back(*fit + (isExact ? 1 : 0), &item);
        }
        findLines(typed);
        for (const PaletteItem& line : lines_) ranked.emplace_back(dialogueScore, &line);
        std::ranges::stable_sort(ranked, std::greater(), &std::pair<int, const PaletteItem*>::first);
        matches_.clear();
        for (const auto& [fit, item] : ranked) matches_.push_back(item);
        list_->setCount(matches_.size());
        list_->setCurrentRow(0);
        list_->setVisible(!matches_.empty());
        nothing_->setVisible(matches_.empty());
        adjustSize();
    }

    void run(const PaletteItem& item) {
        close();
        if (item.line) return goToLine(document_, {item.place, *item.line});
        if (item.place.hasOwner()) return document_.goTo(item.place);
        // Queued, so that the window has the focus back first.
        if (item.action) QMetaObject::invokeMethod(item.action, &QAction::trigger, Qt::QueuedConnection);
    }

    Document& document_;
    Game game_ = document_.game();
    std::vector<PaletteItem> items_;
    std::vector<PaletteItem> lines_;
    std::vector<const PaletteItem*> matches_;
    EntryList* list_;
    FormLabel* nothing_;
};

}  // namespace

void showCommandPalette(Document& document, const QList<QAction*>& actions, QWidget* window) {
    (new CommandPalette(document, actions, window))->show();
}

}  // namespace loopgraph
