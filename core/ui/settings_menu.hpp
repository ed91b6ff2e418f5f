#pragma once

#include <optional>
#include <set>

#include "core/model/preferences.hpp"
#include "core/ui/controls_page.hpp"

namespace loopgraph {

/// The rows that a loop's `settings` add to its menu, and the preferences that they change. A row goes by its
/// Button's input, which never reaches the game.
class SettingsMenu {
public:
    explicit SettingsMenu(const Program& program);
    SettingsMenu(const SettingsMenu&) = delete;
    SettingsMenu& operator=(const SettingsMenu&) = delete;

    /// Whether any loop of the game has a row.
    bool isOffered() const { return !offered_.empty(); }
    const Preferences& preferences() const { return preferences_; }
    /// Takes only those that the game has a row for, as the player could not change the others back.
    void setPreferences(const Preferences& preferences);
    void setFullScreen(bool isFullScreen) { preferences_.fullScreen = isFullScreen; }
    Volumes volumes() const;
    const KeyBindings& bindings() const { return bindings_; }

    void addRows(const Loop& loop, Card& card) const;
    /// Null unless it is open. It closes when the stack changes.
    const ControlsPage* page(const Run& run) const {
        return page_ && run.stackChanges() == pageOpenedAt_ ? &*page_ : nullptr;
    }
    void closePage() { page_.reset(); }
    /// Returns whether the page was waiting for a key, and has taken this one.
    bool captureKey(const Run& run, Key pressed);

    /// Enter or a click. The controls page opens on the device that is in use.
    void choose(const Run& run, const Input& row, bool usesPad);
    /// Left is -1, and Right is 1.
    void adjust(const Run& run, const Input& row, int direction);
    /// From 0 to 1.
    void slide(const Input& row, double level);

private:
    int* volumeOf(const Input& row);

    std::set<Setting> offered_;
    Preferences preferences_;
    KeyBindings bindings_;
    std::optional<ControlsPage> page_;
    std::int64_t pageOpenedAt_ = 0;
};

/// The input of that row.
Input settingRow(Setting setting);

}  // namespace loopgraph
