// What a player keeps: `save.sqlite`, release 1's `save.json`, checkpoints, preferences and a host's states.

#include <stdexcept>

#include "core/format/checkpoint_file.hpp"
#include "core/format/save_file.hpp"
#include "core/model/text.hpp"
#include "core/platform/posix/sqlite.hpp"
#include "core/session/session.hpp"
#include "core/world/digest.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

/// Starts the game from a save, chooses Continue, plays on, and gives what it then saves.
SavedValues continueFrom(const std::shared_ptr<const Program>& program, const SavedValues& saved) {
    Run run(program, {.saved = saved});
    requireSound(run);
    const SavedValues kept = run.savedValues();
    require(Run(program, {.saved = kept}).savedValues() == kept,
            "a save that was fitted once stays as it is");
    for (const Input& input : {Input::choice("Continue"), Input::press(keyNamed("Space").value()),
                               Input::signal("died"), Input::signal("died")}) {
        if (!run.isRunning()) break;
        run.queue(input);
        run.step();
        requireSound(run);
    }
    return run.savedValues();
}

void playBothVersions(const SavedValues& saved) {
    continueFrom(editedGame(), continueFrom(smallGame(), saved));
    continueFrom(smallGame(), continueFrom(editedGame(), saved));
}

bool tryCheckpoint(std::string_view bytes) {
    const std::optional<StoredCheckpoint> checkpoint = readOrRefuse(bytes, readCheckpoint);
    if (!checkpoint) return false;
    const std::string text = writeCheckpoint(*checkpoint);
    require(writeCheckpoint(readCheckpoint(Source("written", text))) == text, "a checkpoint is read back",
            text);
    playBothVersions({{checkpointName, text}});
    return true;
}

bool tryRelease1Save(std::string_view bytes) {
    const std::optional<SavedValues> values = readOrRefuse(bytes, readSave);
    if (!values) return false;
    require(readSave(Source("written", writeSave(*values))) == *values, "a save is read back");
    playBothVersions(*values);

    const std::string folder = emptyFolder();
    appendTo(folder + "/save.json", bytes);
    const auto fail = [](const std::string& warning) {
        require(false, "a good save gives no warning", warning);
    };
    require(Save({folder}, fail).variables() == *values, "a save of release 1 is converted whole");
    require(Save({folder}, fail).variables() == *values, "`save.sqlite` holds what was put into it");
    return true;
}

/// No fuzzer would find the checksums of the values that it has changed.
void mendChecksums(const std::string& path) {
    try {
        Sqlite database(path, "");
        std::map<std::int64_t, std::int64_t> checksums;
        database.run("SELECT rowid, key, value FROM entries", {}, [&](const SqliteRow& row) {
            checksums[row.number(0)] =
                static_cast<std::int64_t>(Digest().add(row.bytes(1), row.bytes(2)).value());
        });
        for (const auto& [row, checksum] : checksums)
            database.run("UPDATE entries SET checksum = ? WHERE rowid = ?", {checksum, row});
    } catch (const SqliteError&) {
        // The file is tried with the damage that it has.
    }
}

bool tryDatabase(std::string_view bytes) {
    const std::string folder = emptyFolder();
    appendTo(folder + "/save.sqlite", bytes);
    if (bytes.size() % 2 == 0) mendChecksums(folder + "/save.sqlite");
    bool hasWarned = false;
    const auto warn = [&](const std::string& warning) {
        requireOneLine(warning);
        hasWarned = true;
    };
    {
        Save save({folder}, warn);
        playBothVersions(save.variables());
        save.get("key");
        save.commit({{"best", std::int64_t{77}}});
    }
    const SavedValues again = Save({folder}, warn).variables();
    require(hasWarned || (again.contains("best") && again.at("best") == Value(std::int64_t{77})),
            "progress is saved, or there is a warning");
    return !hasWarned;
}

bool tryPreferences(std::string_view bytes) {
    const std::string folder = emptyFolder();
    appendTo(folder + "/preferences.json", bytes);
    const Preferences preferences = PreferencesFile(folder, requireOneLine).preferences();
    PreferencesFile(emptyFolder(), requireOneLine).write(preferences);
    require(PreferencesFile(folder, requireOneLine).preferences() == preferences,
            "preferences are read back");
    return preferences != Preferences();
}

bool tryStateOn(const std::shared_ptr<const Program>& program, std::string_view bytes) {
    Session session({program});
    const std::string before = session.save();
    try {
        session.restore(bytes);
    } catch (const std::runtime_error& refusal) {
        requireOneLine(refusal.what());
        require(session.save() == before, "a refused state changes nothing");
        return false;
    }
    requireSound(session.run());
    const std::string restored = session.save();
    Session other({program});
    other.restore(restored);
    require(other.save() == restored, "a state that was saved is restored as it was", restored);
    for (int steps = 0; steps < 20; ++steps) {
        for (Session* each : {&session, &other}) {
            if (steps % 8 == 7) each->queue(Input::choice(steps == 7 ? "Forget" : "Continue"));
            each->step();
        }
        requireSound(session.run());
    }
    require(session.run().hash() == other.run().hash(), "the same state gives the same run", restored);
    return true;
}

}  // namespace

bool trySave(std::string_view bytes) {
    if (bytes.starts_with("SQLite")) return tryDatabase(bytes);
    if (bytes.starts_with(R"({"music")")) return tryPreferences(bytes);
    return tryCheckpoint(bytes) || tryRelease1Save(bytes);
}

bool tryState(std::string_view bytes) {
    if (tryStateOn(smallGame(), bytes)) return true;
    // No fuzzer would find the checksum.
    const std::string state = withChecksum(takeLine(bytes));
    const bool fitsEdited = tryStateOn(editedGame(), state);
    return tryStateOn(smallGame(), state) || fitsEdited;
}

}  // namespace loopgraph::fuzz
