#include "core/lua/signal_use.hpp"

#include <algorithm>
#include <optional>

#include "core/lua/tokenizer.hpp"

namespace loopgraph {
namespace {

class SignalScanner {
public:
    explicit SignalScanner(std::string_view script) : tokens_(tokenizeLua(script)) {}

    SignalUse scan() && {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const LuaToken& token = tokens_[i];
            if (token.kind == LuaTokenKind::String) {
                use_.strings.insert(token.value);
            } else if (token.kind == LuaTokenKind::Name) {
                noteName(i);
            } else if (token.is("..")) {
                noteConcatenation(i);
            } else if (token.isAnyOf({"function", "if", "do", "repeat", "{"})) {
                blocks_.push_back(token.text);
            } else if (token.isAnyOf({"end", "until", "}"}) && !blocks_.empty()) {
                if (localDepth_ == blocks_.size() && !token.is("}")) localDepth_.reset();
                blocks_.pop_back();
            }
        }
        return std::move(use_);
    }

private:
    /// An empty token past either end.
    const LuaToken& at(std::size_t i) const { return i < tokens_.size() ? tokens_[i] : noToken_; }
    bool isName(std::size_t i) const { return at(i).kind == LuaTokenKind::Name; }
    bool isString(std::size_t i) const { return at(i).kind == LuaTokenKind::String; }
    bool isField(std::size_t i) const {
        return at(i - 1).isAnyOf({".", ":"}) && !at(i - 2).isAnyOf({"_G", "_ENV"});
    }
    bool isKey(std::size_t i) const { return !blocks_.empty() && blocks_.back() == "{" && at(i + 1).is("="); }

    void noteName(std::size_t i) {
        const LuaToken& name = tokens_[i];
        use_.identifiers.emplace(name.text);
        use_.makesTexts |= givesText(i);
        if (isField(i) || isKey(i)) return;
        if (name.is("signal")) noteSignal(i);
        use_.readsVariables |= name.is("vars");
        use_.raisesAnyName |= name.isAnyOf({"load", "loadstring"}) && !at(i - 1).is("function");
        use_.raisesValues |= name.isAnyOf({"_G", "_ENV"}) && !at(i + 1).is(".");
        // What is stored in `params` is no longer just the loop's own.
        use_.raisesValues |= name.is("params") && at(endOfPath(i)).is("=");
    }

    bool givesText(std::size_t i) const {
        const LuaToken& name = tokens_[i];
        if (name.is("text")) return !at(i - 2).is("gfx");
        if (name.is("vars")) return !at(i + 1).is(".");
        return name.isAnyOf({"event",     "resume",   "loop_id", "store",  "kept",     "menu",
                             "read_json", "load_map", "string",  "utf8",   "tostring", "concat",
                             "format",    "lower",    "upper",   "sub",    "gsub",     "match",
                             "gmatch",    "find",     "rep",     "reverse"});
    }

    void noteConcatenation(std::size_t i) {
        // A string after a name or a bracket is the argument of a call.
        const bool hasLeft = isString(i - 1) && !isName(i - 2) && !at(i - 2).isAnyOf({")", "]"});
        use_.joinedStrings.insert(hasLeft && !at(i - 1).value.empty() ? at(i - 1).value : at(i + 1).value);
    }

    void noteSignal(std::size_t i) {
        std::size_t first = i;
        while (at(first - 1).is(",") && isName(first - 2)) first -= 2;
        std::size_t last = i;
        while (at(last + 1).is(",") && isName(last + 2)) last += 2;

        if (at(i - 1).is("function")) {
            at(i - 2).is("local") ? declareLocal(blocks_.size() - 1) : void(use_.redefinesSignal = true);
        } else if (at(first - 1).is("local")) {
            const bool isSame = first == last && at(i + 1).is("=") && at(i + 2).is("signal");
            if (!isSame) declareLocal(blocks_.size());
        } else if (at(first - 1).is("for")) {
            declareLocal(blocks_.size() + 1);
        } else if (opensParameters(first - 1)) {
            declareLocal(blocks_.size());
        } else if (at(last + 1).is("=") && (blocks_.empty() || blocks_.back() != "{")) {
            use_.redefinesSignal |= !localDepth_;
        } else if (const LuaToken* name = literalArgument(tokens_, i); name && !localDepth_) {
            use_.calls.push_back({name->value, name->line, name->offset, name->text.size()});
        } else {
            noteComputedArgument(i);
        }
    }

    void noteComputedArgument(std::size_t callee) {
        const bool isCall = at(callee + 1).is("(");
        if (isCall && at(callee + 2).is("params") && at(endOfPath(callee + 2)).is(")")) return;
        use_.raisesValues = true;
        for (std::size_t i = callee + 2, depth = isCall ? 1 : 0; depth > 0 && i < tokens_.size(); ++i) {
            if (at(i).is("(")) ++depth;
            if (at(i).is(")")) --depth;
            use_.raisesAnyName |= at(i).is("..");
        }
    }

    void declareLocal(std::size_t depth) {
        if (!localDepth_) localDepth_ = depth;
    }

    /// The index that follows `a.b.c`.
    std::size_t endOfPath(std::size_t i) const {
        while (at(i + 1).is(".") && isName(i + 2)) i += 2;
        return i + 1;
    }

    bool opensParameters(std::size_t i) const {
        if (!at(i).is("(")) return false;
        while (isName(i - 1) && at(i - 2).isAnyOf({".", ":"})) i -= 2;
        return at(isName(i - 1) ? i - 2 : i - 1).is("function");
    }

    const std::vector<LuaToken> tokens_;
    const LuaToken noToken_{};
    SignalUse use_;
    std::vector<std::string_view> blocks_;   // What has opened each block and table around the token.
    std::optional<std::size_t> localDepth_;  // Of the block whose own `signal` hides the engine's.
};

}  // namespace

bool SignalUse::maySpell(std::string_view name) const {
    const auto holdsName = [&](const std::string& text) { return text.find(name) != text.npos; };
    const auto isInName = [&](const std::string& text) { return name.find(text) != name.npos; };
    return identifiers.contains(name) || std::ranges::any_of(strings, holdsName) ||
           std::ranges::any_of(joinedStrings, isInName);
}

SignalUse findSignalUse(std::string_view script) {
    return SignalScanner(script).scan();
}

}  // namespace loopgraph
