#include "core/ui/settings_menu.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/vocabulary.hpp"

namespace loopgraph {
namespace {

constexpr int volumeStep = 5;

double volumeLevel(int volume) {
    return static_cast<double>(volume) / Preferences::fullVolume;
}

Button rowOf(Setting setting, const Preferences& preferences) {
    const Input input = settingRow(setting);
    switch (setting) {
        case Setting::Music:
            return {.input = input, .label = "Music", .level = volumeLevel(preferences.music)};
        case Setting::Sound:
            return {.input = input, .label = "Sound", .level = volumeLevel(preferences.sound)};
        case Setting::FullScreen:
            return {.input = input, .label = "Full screen", .isOn = preferences.fullScreen};
        case Setting::Controls: break;
    }
    return {.input = input, .label = "Controls", .value = "›"};
}

}  // namespace

Input settingRow(Setting setting) {
    return Input::setting(std::string(wordFor(setting)));
}

SettingsMenu::SettingsMenu(const Program& program) : bindings_(program) {
    for (const Loop& loop : program.game.loops) offered_.insert(loop.settings.begin(), loop.settings.end());
}

void SettingsMenu::setPreferences(const Preferences& preferences) {
    if (offered_.contains(Setting::Music)) preferences_.music = preferences.music;
    if (offered_.contains(Setting::Sound)) preferences_.sound = preferences.sound;
    if (offered_.contains(Setting::FullScreen)) preferences_.fullScreen = preferences.fullScreen;
    if (offered_.contains(Setting::Controls)) bindings_.setChanges(preferences.keys);
    preferences_.keys = bindings_.changes();
}

Volumes SettingsMenu::volumes() const {
    // Squared, equal steps of a slider sound about equal.
    const auto gain = [](int volume) { return volumeLevel(volume) * volumeLevel(volume); };
    return {.music = gain(preferences_.music), .sound = gain(preferences_.sound)};
}

void SettingsMenu::addRows(const Loop& loop, Card& card) const {
    if (loop.settings.empty()) return;
    // They come before the last entry, which is mostly Back or Quit.
    const auto entries =
        std::ranges::count_if(card.menu, [](const Button& entry) { return entry.areas.empty(); });
    auto place = std::max<std::ptrdiff_t>(entries - 1, 0);
    for (const Setting setting : loop.settings) {
        if (std::ranges::count(card.menu, settingRow(setting), &Button::input) > 0) continue;
        for (DimmedEntry& dimmed : card.dimmed)
            dimmed.position += dimmed.position > static_cast<std::size_t>(place) ? 1 : 0;
        card.menu.insert(card.menu.begin() + place++, rowOf(setting, preferences_));
    }
}

bool SettingsMenu::captureKey(const Run& run, Key pressed) {
    if (!page_ || !page(run) || !page_->awaitsKey()) return false;
    page_->bindTo(pressed);
    preferences_.keys = bindings_.changes();
    return true;
}

void SettingsMenu::choose(const Run& run, const Input& row, bool usesPad) {
    if (page_ && page(run)) {
        if (!page_->choose(row)) closePage();
        preferences_.keys = bindings_.changes();
    } else if (row == settingRow(Setting::Controls)) {
        page_.emplace(bindings_, usesPad);
        pageOpenedAt_ = run.stackChanges();
    } else if (row == settingRow(Setting::FullScreen)) {
        preferences_.fullScreen = !preferences_.fullScreen;
    }
}

void SettingsMenu::adjust(const Run& run, const Input& row, int direction) {
    if (page_ && page(run)) return page_->adjust(row);
    if (row == settingRow(Setting::FullScreen)) preferences_.fullScreen = direction > 0;
    if (int* volume = volumeOf(row))
        *volume = std::clamp(*volume + direction * 2 * volumeStep, 0, Preferences::fullVolume);
}

void SettingsMenu::slide(const Input& row, double level) {
    if (int* volume = volumeOf(row))
        *volume = volumeStep * static_cast<int>(std::lround(level * Preferences::fullVolume / volumeStep));
}

int* SettingsMenu::volumeOf(const Input& row) {
    if (row == settingRow(Setting::Music)) return &preferences_.music;
    return row == settingRow(Setting::Sound) ? &preferences_.sound : nullptr;
}

}  // namespace loopgraph
