#include "editor/tools/pack/vetting.hpp"

#include <algorithm>
#include <deque>

#include <lua.hpp>

#include "core/check/check.hpp"
#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/json_tree.hpp"
#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/session/test_runner.hpp"
#include "core/world/assets.hpp"
#include "editor/tools/pack/game_files.hpp"
#include "editor/tools/pack/mentions.hpp"

namespace loopgraph::pack {
namespace {

using Presence = Files::Presence;

std::string normal(std::string_view path) {
    return fs::path(path).lexically_normal();
}

std::string lackOf(std::string_view path, Presence presence) {
    return concat("error: The file ", cited(path),
                  presence == Presence::Missing ? " is not in" : " lies outside",
                  " the game's folder. [missing-file]");
}

/// `LINE: error: cause`.
std::optional<std::string> syntaxErrorIn(std::string_view script) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
    if (!lua) throw std::bad_alloc();
    if (luaL_loadbufferx(lua.get(), script.data(), script.size(), "=", "t") == LUA_OK) return std::nullopt;
    const std::string message = lua_tostring(lua.get(), -1);
    const std::size_t cause = message.starts_with(':') ? message.find(' ') + 1 : 0;
    return concat(message.substr(0, cause), cause == 0 ? ": " : "", "error: ", message.substr(cause),
                  " [script-error]");
}

class ScriptVetter {
public:
    ScriptVetter(const std::string& game, std::set<std::string>& files, Report& report)
        : game_(game), folder_(game), files_(files), report_(report) {}

    void vet(const Game& game) {
        for (const Loop& loop : game.loops) {
            if (!loop.script.empty()) reach(loop.script);
            if (loop.params.empty() || (loop.script.empty() && loop.body.empty())) continue;
            const Source params("params", loop.params);
            vetParams(JsonTree(params).root(), concat(game_, ": loop ", loop.id, ", params"));
        }
        for (; !waiting_.empty(); waiting_.pop_front()) vetScript(waiting_.front());
        for (const std::string& file : files_) {
            if (isImageOrSound(file)) vetAsset(file);
        }
    }

private:
    void reach(const std::string& script) {
        if (reached_.insert(normal(script)).second) waiting_.push_back(normal(script));
        files_.insert(normal(script));
    }

    void vetScript(const std::string& script) {
        const std::string path = fs::path(game_).replace_filename(script);
        const Source source = readSource(path);
        std::string_view text = source.text();
        if (text.starts_with("#!")) text.remove_prefix(std::min(text.find('\n'), text.size()));
        if (const auto error = syntaxErrorIn(text)) return report_.errors.push_back(path + *error);

        const Mentions mentions = mentionsIn(text);
        for (const Mention& mention : mentions.files) vetMention(mention, concat(path, ":", mention.line));
        if (!mentions.computesModules) return;
        for (const std::string& file : files_) {
            if (file.ends_with(".lua")) reach(file);
        }
    }

    void vetAsset(const std::string& path) {
        Assets assets(std::make_shared<GameFolder>(folder_));
        try {
            AssetUse use(assets);
            isImage(path) ? void(use.image(path)) : void(use.sound(path));
        } catch (const std::runtime_error& error) {
            const bool isNamed = named_.contains(path);
            (isNamed ? report_.errors : report_.warnings)
                .push_back(concat(game_, isNamed ? ": error: " : ": warning: ", error.what()));
        }
    }

    void vetParams(JsonValue value, const std::string& place) {
        if (value.type() == JsonType::List) {
            value.forEachItem([&](JsonValue item) { vetParams(item, place); });
        } else if (value.type() == JsonType::Object) {
            value.forEachField([&](std::string_view, JsonValue field) { vetParams(field, place); });
        } else if (value.type() == JsonType::Text && looksLikeAsset(value.text())) {
            vetMention({Mention::Kind::Name, std::string(value.text())}, place);
        }
    }

    void vetMention(const Mention& mention, const std::string& place) {
        const Presence presence = folder_.look(mention.text);
        if (presence == Presence::Found) {
            files_.insert(normal(mention.text));
            named_.insert(normal(mention.text));
            if (mention.kind == Mention::Kind::Module) reach(mention.text);
        } else if (!couldBeCompleted(mention)) {
            const bool isEnding = mention.kind == Mention::Kind::Ending;
            report_.errors.push_back(concat(
                place, ": ",
                isEnding ? lackOf("*" + mention.text, Presence::Missing) : lackOf(mention.text, presence)));
        }
    }

    bool couldBeCompleted(const Mention& mention) const {
        if (mention.kind == Mention::Kind::Module || mention.kind == Mention::Kind::Asset) return false;
        const bool needsSlash = mention.kind == Mention::Kind::Name && !mention.text.starts_with('/');
        const std::string end = concat(needsSlash ? "/" : "", mention.text);
        return std::ranges::any_of(files_, [&](const std::string& file) { return file.ends_with(end); });
    }

    const std::string& game_;
    GameFolder folder_;
    std::set<std::string>& files_;
    Report& report_;
    std::set<std::string> named_;
    std::set<std::string> reached_;
    std::deque<std::string> waiting_;
};

/// The game's folder, noting what is asked of it.
class WatchedFolder final : public Files {
public:
    WatchedFolder(const std::string& game, std::set<std::string>& found) : folder_(game), found_(found) {}

    Presence look(std::string_view path) const override {
        const Presence presence = folder_.look(path);
        presence == Presence::Found ? found_.insert(normal(path)) : lacking_.emplace(path);
        return presence;
    }

    /// Whether that message is about a file that is not there.
    bool explains(const std::string& message) const {
        return std::ranges::any_of(
            lacking_, [&](const std::string& path) { return message.find(path) != message.npos; });
    }

private:
    std::optional<std::string> contents(std::string_view path, std::size_t mostBytes) const override {
        return folder_.read(path, mostBytes);
    }

    GameFolder folder_;
    std::set<std::string>& found_;
    mutable std::set<std::string> lacking_;
};

}  // namespace

void vetGraph(const Game& game, const Order& order, Report& report) {
    std::stop_source stop;
    const auto goOn = [&](std::size_t) {
        if (!order.progress("Checking the game", 0)) stop.request_stop();
    };
    const CheckReport found =
        check(game, GameFolder(order.game), {.stop = stop.get_token(), .progress = goOn});
    for (const CheckFinding& finding : found.findings) {
        (isError(finding.code) ? report.errors : report.warnings)
            .push_back(concat(order.game, ": ", describe(game, finding)));
    }
}

void vetScripts(const Game& game, const Order& order, std::set<std::string>& files, Report& report) {
    try {
        ScriptVetter(order.game, files, report).vet(game);
    } catch (const FileError& error) {
        report.errors.emplace_back(error.what());
    }
}

void vetPlays(const Game& game, const Order& order, std::set<std::string>& files, Report& report) {
    const std::shared_ptr<const Program> program = compile(game);
    const auto playThrough = [&](const Source& source, bool mustNotHalt) {
        const Play play = readPlay(source, *program);
        const auto folder = std::make_shared<WatchedFolder>(order.game, files);
        const auto goesOn = [&] { return order.progress("Playing its tests", 0.1); };
        const std::optional<Halt> halt = TestRunner({program, folder}).run(play, goesOn).halt;
        if (!halt) return;
        const bool isFatal = mustNotHalt || folder->explains(halt->message);
        (isFatal ? report.errors : report.warnings)
            .push_back(concat(source.name(), isFatal ? ": error: " : ": warning: The game halts: ",
                              halt->message, " [", halt->code, "]"));
    };
    // Without the game's C++, or after a test's `set`, a halt may be one that no player can meet.
    playThrough(Source(order.game, "step 50\n"), !hasBodies(game));
    for (const std::string& path : playFilesOf(order.game)) {
        if (!report.errors.empty()) return;
        try {
            playThrough(readSource(path), false);
        } catch (const FileError& error) {
            report.warnings.push_back(concat(error.what(), " This test was not played."));
        }
    }
}

}  // namespace loopgraph::pack
