#include "editor/panels/outline.hpp"

#include <algorithm>

#include <QBoxLayout>
#include <QLineEdit>
#include <QScopedValueRollback>

#include "core/model/game_index.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/entry_list.hpp"
#include "editor/panels/follow.hpp"
#include "editor/panels/form.hpp"
#include "editor/panels/search_field.hpp"
#include "editor/tools/edit/naming.hpp"

namespace loopgraph {
namespace {

/// Finds a text in any letter case.
class Query {
public:
    explicit Query(const QString& text) : text_(text.trimmed()), bytes_(text_.toLower().toStdString()) {}

    bool isEmpty() const { return bytes_.empty(); }

    /// The first of the owner's texts that holds it.
    const std::string* findIn(const Game& game, const Place& place) const {
        const Owner& owner = ownerAt(game, place);
        if (liesIn(owner.shownName())) return &owner.shownName();
        if (liesIn(owner.id)) return &owner.id;
        if (place.isLoop() && liesIn(game.loops[place.index].text)) return &game.loops[place.index].text;
        for (const Transition& transition : owner.transitions) {
            for (const Trigger& trigger : transition.on) {
                if (liesIn(trigger.text)) return &trigger.text;
            }
            if (liesIn(transition.say)) return &transition.say;
            if (liesIn(transition.label)) return &transition.label;
        }
        return nullptr;
    }

private:
    bool liesIn(std::string_view text) const {
        // For ASCII, which is the rule, the game's texts need no converting.
        if (std::ssize(bytes_) != text_.size()) return toQt(text).contains(text_, Qt::CaseInsensitive);
        const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
        const auto isSame = [&](char a, char b) { return lower(a) == b; };
        return std::search(text.begin(), text.end(), bytes_.begin(), bytes_.end(), isSame) != text.end();
    }

    QString text_;
    std::string bytes_;
};

struct Line {
    Place place;
    int depth = 0;
    bool operator==(const Line&) const = default;
};

/// The tree as the lines that show, top to bottom.
class Flattener {
public:
    Flattener(const Game& game, const Query& query, const std::set<std::string>& folded)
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

    std::vector<Line> lines;

private:
    void addMembers(std::size_t group, int depth) {
        for (const Place& member : members_[group]) {
            const std::size_t before = lines.size();
            lines.push_back({member, depth});
            if (member.isGroup() && (!query_.isEmpty() || !folded_.contains(game_.groups[member.index].id))) {
                addMembers(member.index, depth + 1);
            }
            if (!query_.isEmpty() && lines.size() == before + 1 && !query_.findIn(game_, member))
                lines.pop_back();
        }
    }

    const Game& game_;
    const Query& query_;
    const std::set<std::string>& folded_;
    std::vector<std::vector<Place>> members_;
};

/// Whether both games give the same tree. An item at the same address is the same item.
template <class T>
bool nestAlike(const SharedList<T>& a, const SharedList<T>& b) {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin(), [](const T& x, const T& y) {
               return &x == &y || (x.group == y.group && x.id == y.id);
           });
}

class Tree final : public QObject {
public:
    Tree(Document& document, QWidget& panel)
        : QObject(&panel),
          list(new EntryList("loops", [this](int row) { return entryAt(row); })),
          document_(document) {
        list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        list->setEditTriggers(QAbstractItemView::DoubleClicked);
        list->onOpen = [this](int row) { document_.goTo(Place(lines_[row].place)); };
        list->onFold = [this](int row) { fold(row, !isFolded(lines_[row].place)); };
        list->onRename = [this](int row, const QString& name) {
            document_.edit("Rename",
                           [&](Game& game) { nameOwner(game, lines_[row].place, name.toStdString()); });
        };
        list->addCommand({}, Qt::Key_Left, [this](int row) { fold(row, true); });
        list->addCommand({}, Qt::Key_Right, [this](int row) { fold(row, false); });
        list->addCommand("Rename", Qt::Key_F2, [this](int) { list->edit(list->currentIndex()); });
        list->addCommand("Delete", Qt::Key_Delete, [this](int) {
            document_.edit("Delete", [](Game& game, Selection& selection) {
                erase(game, std::exchange(selection, {}));
            });
        });
        connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Tree::selectRows);
        connect(&document, &Document::wasReset, this, [this] {
            folded_.clear();
            isStale_ = true;
            follow();
        });
    }

    void follow() {
        const Game& game = document_.game();
        isStale_ = isStale_ || !nestAlike(game.loops, game_.loops) || !nestAlike(game.groups, game_.groups) ||
                   (!query_.isEmpty() && game != game_);
        game_ = game;
        const bool selectsOthers = selection_ != document_.selection();
        if (selectsOthers) selection_ = document_.selection();
        if (selectsOthers && selection_.size() == 1) unfoldAround(*selection_.begin());
        const QScopedValueRollback following(isFollowing_, true);
        const bool isRebuilt = std::exchange(isStale_, false);
        if (isRebuilt) {
            const std::vector<Line> old = std::exchange(lines_, Flattener(game_, query_, folded_).lines);
            // A name that is being typed is tied to its row, which may now stand for another loop.
            if (old != lines_) list->reset();
        }
        list->setCount(lines_.size());
        if (selectsOthers || isRebuilt) showSelection(selectsOthers);
    }

    void search(const QString& text) {
        query_ = Query(text);
        isStale_ = true;
        follow();
        if (query_.isEmpty()) return;
        const auto first =
            std::ranges::find_if(lines_, [&](const Line& line) { return query_.findIn(game_, line.place); });
        if (first != lines_.end()) makeCurrent(static_cast<int>(first - lines_.begin()));
    }

    EntryList* const list;

private:
    bool isFolded(const Place& place) const {
        return query_.isEmpty() && folded_.contains(ownerAt(game_, place).id);
    }

    Entry entryAt(int row) const {
        const auto& [place, depth] = lines_[row];
        const Owner& owner = ownerAt(game_, place);
        Entry entry{.title = toQt(owner.shownName()),
                    .icon = swatchOf(game_, place),
                    .indent = depth + (game_.groups.empty() ? 0 : 1)};
        entry.tip = owner.label.empty() ? entry.title : toQt(owner.label + '\n' + owner.id);
        if (place.isGroup()) entry.fold = isFolded(place) ? Glyph::Right : Glyph::Down;
        if (place.isLoop() && owner.id == game_.start) entry.note = "start";
        const std::string* found = query_.isEmpty() ? nullptr : query_.findIn(game_, place);
        if (found && found != &owner.shownName()) entry.note = toQt(*found);
        return entry;
    }

    void fold(int row, bool folds) {
        if (!lines_[row].place.isGroup()) return;
        const std::string& id = ownerAt(game_, lines_[row].place).id;
        isStale_ = folds ? folded_.insert(id).second : folded_.erase(id) > 0;
        follow();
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
        const auto isSelected = [&](const Line& line) { return selection_.contains(line.place); };
        QItemSelection rows;
        for (auto end = lines_.begin(); !selection_.empty();) {
            const auto begin = std::find_if(end, lines_.end(), isSelected);
            if (begin == lines_.end()) break;
            end = std::find_if_not(begin, lines_.end(), isSelected);
            rows.select(indexOf(static_cast<int>(begin - lines_.begin())),
                        indexOf(static_cast<int>(end - lines_.begin() - 1)));
        }
        list->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
        if (rows.isEmpty()) return;
        list->setAutoScroll(reveals);
        makeCurrent(rows.first().top());
        list->setAutoScroll(true);
    }

    void selectRows() {
        if (isFollowing_) return;
        selection_.clear();
        for (const QItemSelectionRange& range : list->selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row) selection_.insert(lines_[row].place);
        }
        selection_.size() == 1 ? document_.goTo(Place(*selection_.begin())) : document_.select(selection_);
    }

    Document& document_;
    Game game_;  ///< What the lines stand for, even while the panel is out of sight and lags behind.
    Selection selection_;
    Query query_{""};
    std::set<std::string> folded_;
    std::vector<Line> lines_;
    bool isStale_ = true;
    bool isFollowing_ = false;
};

}  // namespace

Outline::Outline(Document& document, QWidget* parent) : QWidget(parent) {
    setName(*this, "outline");
    auto* tree = new Tree(document, *this);
    QLineEdit* search = makeSearchField("Search", *tree->list);
    search->setClearButtonEnabled(true);
    search_ = search;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 4);
    layout->addWidget(search);
    layout->addWidget(tree->list);
    connect(search, &QLineEdit::textChanged, tree, &Tree::search);
    followWhileSeen(document, *this, [tree] { tree->follow(); });
}

void Outline::focusSearch() {
    search_->setFocus(Qt::ShortcutFocusReason);
}

}  // namespace loopgraph
