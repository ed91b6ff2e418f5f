#include "editor/panels/outline.hpp"

#include <algorithm>

#include <QBoxLayout>
#include <QLineEdit>
#include <QScopedValueRollback>

#include "core/model/game_index.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/dialogue_search.hpp"
#include "editor/panels/entry_list.hpp"
#include "editor/tools/edit/naming.hpp"

namespace loopgraph {
namespace {

/// The first of the loop's or group's texts that contains the query, in any letter case.
const std::string* findMatch(const Game& game, const Place& place, const QString& query) {
    const auto matches = [&](const std::string& text) {
        return toQt(text).contains(query, Qt::CaseInsensitive);
    };
    const Owner& owner = ownerAt(game, place);
    if (matches(owner.shownName())) return &owner.shownName();
    if (matches(owner.id)) return &owner.id;
    if (place.isLoop() && matches(game.loops[place.index].text)) return &game.loops[place.index].text;
    if (owner.status && matches(*owner.status)) return &*owner.status;
    for (const Transition& transition : owner.transitions) {
        for (const Trigger& trigger : transition.on) {
            if (matches(trigger.text)) return &trigger.text;
        }
        if (matches(transition.say)) return &transition.say;
        if (matches(transition.label)) return &transition.label;
    }
    return nullptr;
}

struct OutlineRow {
    Place place;
    int depth = 0;
    std::optional<LinePlace> line = {};  ///< The row is a line of its dialogue that a search has found.
    bool operator==(const OutlineRow&) const = default;
};

/// The visible rows of the tree, from top to bottom.
class OutlineRows {
public:
    OutlineRows(const Game& game, const QString& query, const std::set<std::string>& folded)
        : game_(game), query_(query), folded_(folded), members_(game.groups.size() + 1) {
        const GroupTree tree(game);
        const std::size_t top = game.groups.size();
        // A group stands where its first loop does, so that the outline reads in the order of the file.
        std::vector<bool> isListed(top);
        const auto list = [&](std::optional<std::size_t> group) {
            for (; group && !isListed[*group]; group = tree.parent(*group)) {
                isListed[*group] = true;
                members_[tree.parent(*group).value_or(top)].push_back(Place::group(*group));
            }
        };
        for (std::size_t loop = 0; loop < game.loops.size(); ++loop) {
            const auto group = tree.find(game.loops[loop].group);
            list(group);
            members_[group.value_or(top)].push_back(Place::loop(loop));
        }
        for (std::size_t group = 0; group < top; ++group) list(group);
        addMembers(top, 0);
    }

    std::vector<OutlineRow> lines;

private:
    void addMembers(std::size_t group, int depth) {
        for (const Place& member : members_[group]) {
            const std::size_t before = lines.size();
            lines.push_back({member, depth});
            for (const LinePlace& found : dialogue_.findIn(game_, member))
                lines.push_back({member, depth, found});
            if (member.isGroup() && (!query_.isEmpty() || !folded_.contains(game_.groups[member.index].id))) {
                addMembers(member.index, depth + 1);
            }
            if (!query_.isEmpty() && lines.size() == before + 1 && !findMatch(game_, member, query_))
                lines.pop_back();
        }
    }

    const Game& game_;
    const QString& query_;
    DialogueSearch dialogue_{query_};
    const std::set<std::string>& folded_;
    std::vector<std::vector<Place>> members_;
};

/// Whether both games give the same tree. An item at the same address is the same item.
template <class T>
bool haveSameTree(const SharedList<T>& a, const SharedList<T>& b) {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin(), [](const T& x, const T& y) {
               return &x == &y || (x.group == y.group && x.id == y.id);
           });
}

class OutlineTree final : public QObject {
public:
    OutlineTree(Document& document, QWidget& panel)
        : QObject(&panel),
          list(new EntryList("loops", [this](int row) { return entryAt(row); })),
          document_(document) {
        list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        list->wrapTitles();
        list->setEditTriggers(QAbstractItemView::DoubleClicked);
        list->onOpen = [this](int row) {
            rows_[row].line ? goToLine(document_, *rows_[row].line) : document_.goTo(Place(rows_[row].place));
        };
        list->onFold = [this](int row) { fold(row, !isFolded(rows_[row].place)); };
        list->onRename = [this](int row, const QString& name) {
            if (rows_[row].line) return;
            document_.edit("Rename",
                           [&](Game& game) { nameOwner(game, rows_[row].place, name.toStdString()); });
        };
        list->addCommand({}, Qt::Key_Left, [this](int row) { fold(row, true); });
        list->addCommand({}, Qt::Key_Right, [this](int row) { fold(row, false); });
        list->addCommand("Rename", Qt::Key_F2, [this](int row) {
            if (!rows_[row].line) list->edit(list->currentIndex());
        });
        list->addCommand("Delete", Qt::Key_Delete, [this](int row) {
            if (rows_[row].line) return;
            document_.edit("Delete", [](Game& game, Selection& selection) {
                erase(game, std::exchange(selection, {}));
            });
        });
        connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &OutlineTree::selectRows);
        connect(&document, &Document::wasReset, this, [this] {
            folded_.clear();
            isStale_ = true;
            refresh();
        });
        connect(&document, &Document::changed, this, &OutlineTree::refresh);
        connect(&document, &Document::selectionChanged, this, &OutlineTree::refresh);
        refresh();
    }

    void refresh() {
        const Game& game = document_.game();
        isStale_ = isStale_ || !haveSameTree(game.loops, game_.loops) ||
                   !haveSameTree(game.groups, game_.groups) || (!query_.isEmpty() && game != game_);
        game_ = game;
        const bool selectsOthers = selection_ != document_.selection();
        if (selectsOthers) selection_ = document_.selection();
        if (selectsOthers && selection_.size() == 1) unfoldAround(*selection_.begin());
        const QScopedValueRollback refreshing(isRefreshing_, true);
        const bool isRebuilt = std::exchange(isStale_, false);
        if (isRebuilt) {
            const std::vector<OutlineRow> old =
                std::exchange(rows_, OutlineRows(game_, query_, folded_).lines);
            // A name that is being typed is tied to its row, which may now stand for another loop.
            if (old != rows_) list->reset();
        }
        list->setCount(rows_.size());
        if (selectsOthers || isRebuilt) showSelection(selectsOthers);
    }

    void search(const QString& text) {
        query_ = text.trimmed();
        isStale_ = true;
        refresh();
        if (query_.isEmpty()) return;
        const auto first = std::ranges::find_if(
            rows_, [&](const OutlineRow& line) { return line.line || findMatch(game_, line.place, query_); });
        if (first != rows_.end()) makeCurrent(static_cast<int>(first - rows_.begin()));
    }

    EntryList* const list;

private:
    bool isFolded(const Place& place) const {
        return query_.isEmpty() && folded_.contains(ownerAt(game_, place).id);
    }

    ListEntry entryAt(int row) const {
        const auto& [place, depth, line] = rows_[row];
        if (line) {
            const QString words = DialogueSearch(query_).excerptOf(game_, *line);
            return {.title = words, .tip = words, .indent = depth + (game_.groups.empty() ? 1 : 2)};
        }
        const Owner& owner = ownerAt(game_, place);
        ListEntry entry{.title = toQt(owner.shownName()),
                        .icon = swatchOf(game_, place),
                        .indent = depth + (game_.groups.empty() ? 0 : 1)};
        entry.tip = entry.title;
        if (place.isGroup()) entry.fold = isFolded(place) ? Glyph::Right : Glyph::Down;
        if (place.isLoop() && owner.id == game_.start) entry.note = "start";
        const std::string* found = query_.isEmpty() ? nullptr : findMatch(game_, place, query_);
        if (found && found != &owner.shownName()) entry.note = toQt(*found);
        return entry;
    }

    void fold(int row, bool folds) {
        if (!rows_[row].place.isGroup()) return;
        const std::string& id = ownerAt(game_, rows_[row].place).id;
        isStale_ = folds ? folded_.insert(id).second : folded_.erase(id) > 0;
        refresh();
        makeCurrent(row);
    }

    void unfoldAround(const Place& place) {
        if (folded_.empty() || !place.hasOwner()) return;
        const GroupTree tree(game_);
        for (auto group = tree.find(ownerAt(game_, place).group); group; group = tree.parent(*group)) {
            isStale_ = folded_.erase(game_.groups[*group].id) > 0 || isStale_;
        }
    }

    QModelIndex indexOf(int row) const { return list->model()->index(row, 0); }
    void makeCurrent(int row) {
        list->selectionModel()->setCurrentIndex(indexOf(row), QItemSelectionModel::NoUpdate);
    }

    void showSelection(bool reveals) {
        const auto isSelected = [&](const OutlineRow& row) {
            return !row.line && selection_.contains(row.place);
        };
        QItemSelection rows;
        for (auto end = rows_.begin(); !selection_.empty();) {
            const auto begin = std::find_if(end, rows_.end(), isSelected);
            if (begin == rows_.end()) break;
            end = std::find_if_not(begin, rows_.end(), isSelected);
            rows.select(indexOf(static_cast<int>(begin - rows_.begin())),
                        indexOf(static_cast<int>(end - rows_.begin() - 1)));
        }
        list->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
        if (rows.isEmpty()) return;
        list->setAutoScroll(reveals);
        makeCurrent(rows.first().top());
        list->setAutoScroll(true);
    }

    void selectRows() {
        if (isRefreshing_) return;
        selection_.clear();
        for (const QItemSelectionRange& range : list->selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row)
                selection_.insert(rows_[row].line ? rows_[row].line->place : rows_[row].place);
        }
        selection_.size() == 1 ? document_.goTo(Place(*selection_.begin())) : document_.select(selection_);
    }

    Document& document_;
    Game game_;  ///< The version that the rows were made from.
    Selection selection_;
    QString query_;
    std::set<std::string> folded_;
    std::vector<OutlineRow> rows_;
    bool isStale_ = true;
    bool isRefreshing_ = false;
};

}  // namespace

OutlinePanel::OutlinePanel(Document& document) {
    setName(*this, "outline");
    auto* tree = new OutlineTree(document, *this);
    QLineEdit* search = tree->list->makeSearchField("Search");
    search->setClearButtonEnabled(true);
    search_ = search;
    list_ = tree->list;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 4);
    layout->addWidget(search);
    layout->addWidget(tree->list);
    connect(search, &QLineEdit::textChanged, tree, &OutlineTree::search);
}

void OutlinePanel::focusSearch() {
    search_->setFocus(Qt::ShortcutFocusReason);
}

}  // namespace loopgraph
