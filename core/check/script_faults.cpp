#include "core/check/script_faults.hpp"

#include <algorithm>
#include <filesystem>

#include "core/check/wording.hpp"
#include "core/format/json_tree.hpp"
#include "core/lua/file_references.hpp"
#include "core/lua/signal_use.hpp"
#include "core/lua/syntax.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

using SignalNames = std::set<std::string, std::less<>>;

struct LuaFile {
    std::string path;
    std::optional<LuaSyntaxError> error;
    SignalUse use;
    std::vector<std::string> required;
    bool requiresUnseenFile = false;
    std::set<Place> listeners;  ///< The loops that use it, and the groups around them.
    std::map<std::string, bool> spells;
};

/// A loop's script, followed by all that it requires.
struct ScriptWithModules {
    std::vector<LuaFile*> files;
    const LuaFile* broken = nullptr;
    bool raisesAnyName = false;
    bool raisesValues = false;
    bool redefinesSignal = false;
};

void gatherParamTexts(JsonValue value, SignalNames& texts) {
    if (value.type() == JsonType::List) {
        value.forEachItem([&](JsonValue item) { gatherParamTexts(item, texts); });
    } else if (value.type() == JsonType::Object) {
        value.forEachField([&](std::string_view name, JsonValue field) {
            texts.emplace(name);
            gatherParamTexts(field, texts);
        });
    } else {
        texts.emplace(value.text());
    }
}

bool hasTextVariable(const Game& game) {
    const auto holdsText = [](const std::vector<Variable>& variables) {
        return std::ranges::any_of(
            variables, [](const Variable& each) { return typeOf(each.initial) == ValueType::Text; });
    };
    return holdsText(game.variables) || std::ranges::any_of(game.loops, holdsText, &Loop::variables);
}

std::string nearestOf(std::string_view name, const SignalNames& names) {
    return std::string(nearest(name, std::vector<std::string_view>(names.begin(), names.end())));
}

class ScriptChecker {
public:
    ScriptChecker(const Game& game, const Files& files, Budget& budget)
        : game_(game),
          files_(files),
          budget_(budget),
          groups_(game),
          hasTextVariable_(hasTextVariable(game)) {}

    std::vector<FoundFault> run() && {
        for (std::size_t i = 0; i < game_.loops.size(); ++i) noteLoop(i);
        for (const auto& [loop, script] : scriptOf_)
            script->broken ? reportBadScript(loop, *script) : findUnknownSignal(loop, *script);
        for (const auto& [owner, loops] : loopsOf_) {
            if (!std::ranges::all_of(loops, [&](std::size_t loop) { return scriptOf_.contains(loop); }))
                continue;
            for (std::size_t i = 0; i < ownerAt(game_, owner).transitions.size(); ++i)
                findUnraisedSignal(owner.transitionAt(i), loops);
        }
        return std::move(faults_);
    }

private:
    void noteLoop(std::size_t index) {
        const Loop& loop = game_.loops[index];
        std::vector<Place> owners{Place::loop(index)};
        for (auto group = groups_.find(loop.group); group; group = groups_.parent(*group))
            owners.push_back(Place::group(*group));
        for (const Place& owner : owners) loopsOf_[owner].push_back(index);
        if (loop.script.empty()) return;
        budget_.tick();
        const ScriptWithModules& script = *(scriptOf_[index] = &scriptAt(loop.script));
        for (LuaFile* file : script.files) file->listeners.insert(owners.begin(), owners.end());
        if (loop.params.empty()) return;
        const Source params("params", loop.params);
        gatherParamTexts(JsonTree(params).root(), paramTexts_[index]);
    }

    LuaFile& fileAt(const std::string& name) {
        const auto [entry, isNew] = luaFiles_.try_emplace(std::filesystem::path(name).lexically_normal());
        LuaFile& file = entry->second;
        if (!isNew) return file;
        file.path = entry->first;
        try {
            const Source source(file.path, files_.read(name, mostScriptBytes));
            file.error = findSyntaxError(source.text(), [&] { budget_.tick(); });
            if (!file.error) scan(withoutShebang(source.text()), file);
        } catch (const std::runtime_error& error) {
            file.error = {0, error.what()};
        }
        return file;
    }

    void scan(std::string_view text, LuaFile& file) const {
        file.use = findSignalUse(text);
        const FileReferences found = findFileReferences(text);
        file.requiresUnseenFile = found.requiresUnknownName;
        for (const FileReference& reference : found.references) {
            if (reference.kind != ReferenceKind::Module) continue;
            const auto paths =
                reference.isWholeArgument ? modulePaths(reference.name) : std::vector<std::string>();
            const auto path = std::ranges::find(paths, Files::Presence::Found,
                                                [&](const std::string& each) { return files_.look(each); });
            path == paths.end() ? void(file.requiresUnseenFile = true) : file.required.push_back(*path);
        }
    }

    const ScriptWithModules& scriptAt(const std::string& name) {
        LuaFile& first = fileAt(name);
        ScriptWithModules& script = scripts_[first.path];
        if (!script.files.empty()) return script;
        script.files = {&first};
        std::set<const LuaFile*> seen{&first};
        bool makesTexts = false;
        for (std::size_t i = 0; i < script.files.size(); ++i) {
            const LuaFile& file = *script.files[i];
            if (file.error && !script.broken) script.broken = &file;
            script.raisesAnyName |= file.use.raisesAnyName || file.requiresUnseenFile;
            script.raisesValues |= file.use.raisesValues;
            script.redefinesSignal |= file.use.redefinesSignal;
            makesTexts |= file.use.makesTexts || (file.use.readsVariables && hasTextVariable_);
            for (const std::string& path : file.required) {
                if (LuaFile& module = fileAt(path); seen.insert(&module).second)
                    script.files.push_back(&module);
            }
        }
        script.raisesAnyName |= script.broken || (script.raisesValues && makesTexts);
        return script;
    }

    void add(Code code, const Place& place, Explanation explanation) {
        faults_.push_back(
            {code, place, [kept = std::move(explanation)](const Playthrough*) { return kept; }});
    }

    void reportBadScript(std::size_t loop, const ScriptWithModules& script) {
        const LuaFile& file = *script.broken;
        const auto& [line, cause] = file.error.value();
        const std::string subject =
            &file == script.files.front() ? "The script" : "A file that the script requires";
        const bool namesFile = line == 0 && cause.find(file.path) != cause.npos;
        const std::string where = namesFile ? "" : concat(file.path, line > 0 ? concat(":", line) : "", ": ");
        add(Code::BadScript, Place::loop(loop),
            {.message = concat(subject, " does not compile: ", where, cause, cause.ends_with('.') ? "" : "."),
             .cause = "script " + file.path,
             .script = {.file = file.path, .line = line}});
    }

    /// The signals that the loops which use the file listen for.
    const SignalNames& heardBy(const LuaFile& file) {
        const auto [entry, isNew] = heard_.try_emplace(&file);
        if (!isNew) return entry->second;
        for (const Place& owner : file.listeners) {
            for (const Transition& transition : ownerAt(game_, owner).transitions) {
                for (const Trigger& trigger : transition.on) {
                    if (trigger.kind == TriggerKind::Signal) entry->second.insert(trigger.text);
                }
            }
        }
        return entry->second;
    }

    /// The first call of each name that nothing listens for.
    const std::vector<SignalCall>& unheardIn(const LuaFile& file) {
        const auto [entry, isNew] = unheard_.try_emplace(&file);
        if (!isNew) return entry->second;
        SignalNames known = heardBy(file);
        for (const SignalCall& call : file.use.calls) {
            if (known.insert(call.name).second) entry->second.push_back(call);
        }
        return entry->second;
    }

    /// A module may be a library, with signals for other games, so only the script's own calls count.
    void findUnknownSignal(std::size_t loop, const ScriptWithModules& script) {
        const LuaFile& file = *script.files.front();
        const std::vector<SignalCall>& calls = unheardIn(file);
        if (calls.empty() || script.redefinesSignal) return;
        budget_.tick();
        const SignalCall& first = calls.front();
        const std::string meant = nearestOf(first.name, heardBy(file));
        std::vector<std::string> others;
        for (const SignalCall& call : std::span(calls).subspan(1))
            others.push_back(concat(cited(call.name), " (line ", call.line, ")"));
        add(Code::UnknownSignal, Place::loop(loop),
            {.message = concat(file.path, ":", first.line, " raises the signal ", cited(first.name),
                               ", but no transition of a loop with this script waits for it.",
                               meant.empty() ? " Add one, or delete the call." : didYouMean(meant),
                               others.empty() ? "" : concat(" Nor does any wait for ", listOf(others), ".")),
             .cause = concat("signal ", file.path, " ", first.name),
             .script = {file.path, first.line, first.name, meant}});
    }

    bool mayRaise(std::size_t loop, const std::string& name) {
        const ScriptWithModules& script = *scriptOf_.at(loop);
        if (script.raisesAnyName || paramTexts_[loop].contains(name)) return true;
        return std::ranges::any_of(script.files,
                                   [&](LuaFile* file) {
                                       if (!script.raisesValues) return file->use.strings.contains(name);
                                       const auto [entry, isNew] = file->spells.try_emplace(name);
                                       if (isNew) entry->second = file->use.maySpell(name);
                                       return entry->second;
                                   }) ||
               isClickable(loop, name);
    }

    /// The player raises a signal that has an `area`.
    bool isClickable(std::size_t loop, const std::string& name) const {
        return std::ranges::any_of(transitionsOf(game_, groups_, loop), [&](const Place& place) {
            const Transition& transition = transitionAt(game_, place);
            return transition.area && std::ranges::count(transition.on, name, &Trigger::text) > 0;
        });
    }

    /// A call that nothing listens for and whose name is near the wanted one; else just the script.
    ScriptMention misspeltCall(const ScriptWithModules& script, const std::string& wanted) {
        for (const LuaFile* file : script.files) {
            for (const SignalCall& call : unheardIn(*file)) {
                if (!nearestOf(call.name, {wanted}).empty())
                    return {file->path, call.line, call.name, wanted};
            }
        }
        return {.file = script.files.front()->path};
    }

    void findUnraisedSignal(const Place& place, const std::vector<std::size_t>& loops) {
        const std::vector<Trigger>& triggers = transitionAt(game_, place).on;
        std::vector<std::string> names;
        for (const Trigger& trigger : triggers) {
            const auto raises = [&](std::size_t loop) {
                return budget_.tick(), mayRaise(loop, trigger.text);
            };
            if (trigger.kind != TriggerKind::Signal || std::ranges::any_of(loops, raises)) return;
            names.push_back(cited(trigger.text));
        }
        if (names.empty()) return;
        const std::string& wanted = triggers.front().text;
        const ScriptMention call = misspeltCall(*scriptOf_.at(loops.front()), wanted);
        const std::string raiser =
            place.kind == PlaceKind::Loop
                ? concat(scriptOf_.at(loops.front())->files.front()->path, " never raises ")
                : "no script in the group raises ";
        const std::string cure = call.line > 0 ? concat(" ", call.file, ":", call.line, " raises ",
                                                        cited(call.signal), ": spell the two alike.")
                                               : " Call `signal` with that name, or change the trigger.";
        add(Code::UnraisedSignal, place,
            {.message = concat("This never fires: ", raiser, join(names, " or "), ".", cure),
             .cause = concat("signal ", call.file, " ", call.line > 0 ? call.signal : wanted),
             .script = call});
    }

    const Game& game_;
    const Files& files_;
    Budget& budget_;
    GroupTree groups_;
    bool hasTextVariable_;
    std::map<std::string, LuaFile> luaFiles_;
    std::map<std::string, ScriptWithModules> scripts_;
    std::map<std::size_t, const ScriptWithModules*> scriptOf_;
    std::map<std::size_t, SignalNames> paramTexts_;
    std::map<Place, std::vector<std::size_t>> loopsOf_;
    std::map<const LuaFile*, SignalNames> heard_;
    std::map<const LuaFile*, std::vector<SignalCall>> unheard_;
    std::vector<FoundFault> faults_;
};

}  // namespace

std::vector<FoundFault> findScriptFaults(const Game& game, const Files& files, Budget& budget) {
    const auto hasScript = [](const Loop& loop) { return !loop.script.empty(); };
    if (std::ranges::none_of(game.loops, hasScript)) return {};
    budget.allowShares(1, 1);
    return ScriptChecker(game, files, budget).run();
}

}  // namespace loopgraph::search
