#include "core/disk/preferences_file.hpp"

#include <utility>

#include "core/disk/disk.hpp"
#include "core/format/json_fields.hpp"
#include "core/format/json_writer.hpp"

namespace loopgraph {
namespace {

void readPreference(const JsonField& field, Preferences& preferences) {
    const auto volume = [&] { return static_cast<int>(field.wholeNumber(0, Preferences::fullVolume)); };
    if (field.name == "music") preferences.music = volume();
    if (field.name == "sound") preferences.sound = volume();
    if (field.name == "fullScreen") preferences.fullScreen = field.boolean();
    if (field.name != "keys") return;
    field.require(JsonType::Object);
    field.json.forEachField([&](std::string_view name, JsonValue value) {
        const JsonField binding{name, value};
        const std::optional<Key> key = keyNamed(name);
        const std::optional<Key> pressed = keyNamed(binding.text());
        if (!key || !pressed) value.fail(concat(cited(key ? value.text() : name), " is no key."));
        preferences.keys[*key] = *pressed;
    });
}

std::string preferencesJson(const Preferences& preferences) {
    JsonObject keys;
    for (const auto& [key, pressed] : preferences.keys) keys.addText(nameOf(key), nameOf(pressed));
    JsonObject all;
    all.add("music", concat(preferences.music)).add("sound", concat(preferences.sound));
    all.add("fullScreen", toJson(preferences.fullScreen)).add("keys", keys.onOneLine());
    return all.onLines() + '\n';
}

}  // namespace

PreferencesFile::PreferencesFile(std::string saveFolder, SaveStorage::Warn warn)
    : folder_(std::move(saveFolder)), path_(folder_ + "/preferences.json"), warn_(std::move(warn)) {
    try {
        read();
    } catch (const FileError& error) {
        warn_(concat(error.what(), " The default settings are used."));
    }
}

void PreferencesFile::read() {
    const FileKind kind = platform().status(path_).kind;
    if (kind == FileKind::Missing) return;
    if (kind != FileKind::File) throw FileError(concat(path_, ": Cannot read it as a file."));
    const Source source = readSource(path_);
    const JsonTree tree(source);
    if (tree.root().type() != JsonType::Object) tree.root().fail("The preferences must be an object.");
    tree.root().forEachField([&](std::string_view name, JsonValue value) {
        try {
            readPreference({name, value}, preferences_);
        } catch (const FileError& error) {
            warn_(concat(error.what(), " The default is used."));
        }
    });
}

void PreferencesFile::write(const Preferences& preferences) {
    if (preferences == preferences_) return;
    try {
        platform().makeFolder(folder_);
        writeAtomically(path_, preferencesJson(preferences));
        preferences_ = preferences;
    } catch (const FileError& error) {
        if (!std::exchange(hasFailed_, true)) warn_(concat(error.what(), " The settings are not saved."));
    }
}

}  // namespace loopgraph
