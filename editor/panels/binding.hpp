#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"

namespace loopgraph {

/// Ties a field to the document. Every value is passed as text: a flag as "true" or "", a choice as its word.
struct Binding {
    QString name;
    /// Nothing where the values of several things differ.
    std::function<std::optional<std::string>()> read;
    /// Returns the reason if it is refused. `series` is that of Document::edit().
    std::function<std::optional<QString>(const std::string& value, const QString& series)> write;
};

/// A binding that writes by an edit. Within a series a refusal is not announced: the user is still typing.
Binding bindEdit(Document& document, const QString& name, std::function<std::optional<std::string>()> read,
                 std::function<void(Game&, const std::string&)> change);

/// Makes a binding of a loop's id show that loop's name, and take its name or its id.
Binding byLoopName(const Document& document, const Binding& id);

/// These throw EditError. A decimal comma is read as a point.
double numberFrom(const std::string& text, double lowest, double highest);
std::int64_t wholeNumberFrom(const std::string& text, std::int64_t lowest, std::int64_t highest);

/// The things that a form edits at once: the selected loops, say, or the second trigger of each of them.
template <class T>
class EditTargets {
public:
    using Change = std::function<void(T&)>;
    struct TargetAccess {
        std::function<std::size_t()> count;
        std::function<const T&(std::size_t)> at;
        std::function<void(Game&, const Change&)> update;
    };

    EditTargets(Document& edited, TargetAccess access)
        : document(edited), access_(std::make_shared<TargetAccess>(std::move(access))) {}

    std::size_t count() const { return access_->count(); }
    const T& at(std::size_t i) const { return access_->at(i); }
    void update(Game& edited, const Change& change) const { access_->update(edited, change); }

    const Game& game() const { return document.game(); }
    const T& first() const { return at(0); }
    bool isOne() const { return count() == 1; }

    bool any(const std::function<bool(const T&)>& holds) const {
        for (std::size_t i = 0, end = count(); i < end; ++i) {
            if (holds(at(i))) return true;
        }
        return false;
    }

    /// The value that all have, if they agree.
    std::optional<std::string> common(const std::function<std::string(const T&)>& get) const {
        std::string value = get(first());
        if (any([&](const T& item) { return get(item) != value; })) return std::nullopt;
        return value;
    }

    void edit(const QString& what, const Change& change) const {
        document.edit(what, [&](Game& edited) { update(edited, change); });
    }

    Binding bind(const QString& name, std::function<std::string(const T&)> get,
                 std::function<void(T&, const std::string&)> set) const {
        return bindEdit(
            document, name, [*this, get = std::move(get)] { return common(get); },
            [*this, set = std::move(set)](Game& edited, const std::string& value) {
                update(edited, [&](T& item) { set(item, value); });
            });
    }

    /// For a member that is a text, a flag or one of a list of words.
    template <class Member, class Class>
    Binding bind(const QString& name, Member Class::*member) const {
        const auto get = [member](const T& item) -> std::string {
            if constexpr (std::is_enum_v<Member>) {
                return std::string(wordFor(item.*member));
            } else if constexpr (std::is_same_v<Member, bool>) {
                return item.*member ? "true" : "";
            } else {
                return item.*member;
            }
        };
        return bind(name, get, [member](T& item, const std::string& value) {
            if constexpr (std::is_enum_v<Member>) {
                item.*member = fromWord<Member>(value).value();
            } else if constexpr (std::is_same_v<Member, bool>) {
                item.*member = !value.empty();
            } else {
                item.*member = value;
            }
        });
    }

    /// A part of each. `pick` takes a T, const or not, and returns a reference to the part.
    template <class Pick>
    auto part(Pick pick) const {
        using Member = std::remove_cvref_t<std::invoke_result_t<Pick, T&>>;
        return EditTargets<Member>(
            document, {access_->count,
                       [*this, pick](std::size_t i) -> const Member& { return std::invoke(pick, at(i)); },
                       [*this, pick](Game& edited, const std::function<void(Member&)>& change) {
                           update(edited, [&](T& item) { change(std::invoke(pick, item)); });
                       }});
    }

    Document& document;

private:
    std::shared_ptr<const TargetAccess> access_;  // Shared, as nearly every callback of a form holds a copy.
};

template <class List>
void removeAt(List& list, std::size_t position) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(position));
}

EditTargets<Game> wholeGame(Document& document);

// In all of these, `places` may change, and must outlive the result.

/// What `read(game, place)` gives at each place, and `write(game, place, change)` changes.
template <class T, class Read, class Write>
EditTargets<T> targetsAt(Document& document, const std::vector<Place>& places, Read read, Write write) {
    return {
        document,
        {[&places] { return places.size(); },
         [&document, &places, read](std::size_t i) -> const T& { return read(document.game(), places[i]); },
         [&places, write](Game& game, const std::function<void(T&)>& change) {
             for (const Place& place : places) write(game, place, change);
         }}};
}

/// The loops, groups or notes at those places.
template <class T>
EditTargets<T> itemsAt(Document& document, SharedList<T> Game::*list, const std::vector<Place>& places) {
    return targetsAt<T>(
        document, places,
        [list](const Game& game, const Place& place) -> const T& { return (game.*list)[place.index]; },
        [list](Game& game, const Place& place, const auto& change) {
            (game.*list).update(place.index, change);
        });
}

EditTargets<Owner> ownersIn(Document& document, const std::vector<Place>& places);
EditTargets<Transition> transitionsIn(Document& document, const std::vector<Place>& places);

}  // namespace loopgraph
