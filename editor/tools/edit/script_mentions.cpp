// A name is rewritten only where it is handed straight to `vars`, `signal`, `input` or compared with
// `loop_id()`. Any other use that may break is only reported.

#include "core/lua/tokenizer.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/mentions.hpp"

namespace loopgraph {
namespace {

/// The Lua global through which a script uses names of that kind.
std::string_view globalFor(NameKind kind) {
    switch (kind) {
        case NameKind::Loop: return "loop_id";
        case NameKind::Variable: return "vars";
        case NameKind::Action: return "input";
        default: return "signal";
    }
}

class MentionSearch {
public:
    MentionSearch(std::string_view text, const Rename& rename)
        : tokens_(tokenizeLua(text)), rename_(rename), global_(globalFor(rename.kind)) {}

    std::vector<Mention> run(bool isInData) {
        std::set<std::size_t> sure;
        std::set<std::size_t> unsure;
        bool isRebound = false;
        bool isUsedIndirectly = false;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (!tokens_[i].is(global_)) continue;
            const bool isGlobal = !isField(i) || dottedNameEndingAt(tokens_, i) == concat("_G.", global_);
            isRebound = isRebound || (isGlobal && isBound(i));
            if (const auto name = nameUsedBy(i)) {
                if (isOldName(*name)) (isGlobal ? sure : unsure).insert(*name);
            } else if (isGlobal && isIndirectUse(i)) {
                isUsedIndirectly = true;
                if (isInData || buildsOldName(i)) unsure.insert(i);
            }
        }
        std::vector<Mention> mentions;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const bool isKey = isField(i) || isTableKey(i);
            if (sure.contains(i) && !isRebound && rename_.to) {
                mentions.push_back(rewriting(i));
            } else if (sure.contains(i) || unsure.contains(i) ||
                       (isOldName(i) && (isString(i) || (isKey && isUsedIndirectly)))) {
                mentions.push_back({tokens_[i].offset, tokens_[i].text.size(), tokens_[i].line});
            }
        }
        return mentions;
    }

private:
    /// These take any index. One before the first has wrapped round, and so lies past the last.
    bool is(std::size_t i, std::initializer_list<std::string_view> words) const {
        return i < tokens_.size() && tokens_[i].isAnyOf(words);
    }
    bool isString(std::size_t i) const {
        return i < tokens_.size() && tokens_[i].kind == LuaTokenKind::String;
    }
    bool isName(std::size_t i) const { return i < tokens_.size() && tokens_[i].kind == LuaTokenKind::Name; }
    bool isField(std::size_t i) const { return is(i - 1, {".", ":"}); }
    bool isTableKey(std::size_t i) const { return is(i - 1, {"{", ",", ";"}) && is(i + 1, {"="}); }
    bool isOldName(std::size_t i) const {
        return (isString(i) ? tokens_[i].value : tokens_[i].text) == rename_.from;
    }

    /// Whether the script gives the name a meaning of its own there, as a local, a parameter or a global.
    bool isBound(std::size_t i) const {
        if (isAliasOfItself(i)) return false;
        std::size_t before = i - 1;
        while (is(before, {","}) && isName(before - 1)) before -= 2;
        if (is(before, {"("})) {
            for (--before; isName(before) || is(before, {".", ":"});) --before;
            return is(before, {"function"});
        }
        if (is(i + 1, {".", ":"})) return false;
        return is(before, {"local", "for", "function"}) || (is(i + 1, {"="}) && !isTableKey(i));
    }

    /// `local vars = vars`
    bool isAliasOfItself(std::size_t i) const {
        return is(i + 1, {"="}) && is(i + 2, {global_}) && !is(i + 3, {".", "[", "(", ":", "or", "and"});
    }

    bool isIndirectUse(std::size_t i) const {
        const bool isLocalCopy = is(i - 3, {"local"}) && is(i - 2, {global_}) && isAliasOfItself(i - 2);
        return !isLocalCopy && !isBound(i) && !is(i + 1, {"="}) && !is(i + 2, {"mouse"});
    }

    /// The token that holds the whole name which the global at `i` is used with.
    std::optional<std::size_t> nameUsedBy(std::size_t i) const {
        if (rename_.kind == NameKind::Variable) {
            const bool isIndexed = is(i + 1, {"["}) && isString(i + 2) && is(i + 3, {"]"});
            return isIndexed || (is(i + 1, {"."}) && isName(i + 2)) ? std::optional(i + 2) : std::nullopt;
        }
        if (rename_.kind == NameKind::Loop) {
            if (!is(i + 1, {"("}) || !is(i + 2, {")"})) return std::nullopt;
            if (is(i + 3, {"==", "~="}) && isString(i + 4) && !is(i - 1, {".."}) && !is(i + 5, {".."}))
                return i + 4;
            if (is(i - 1, {"==", "~="}) && isString(i - 2) && !is(i - 3, {".."}) && !is(i + 3, {"..", ":"}) &&
                !isName(i - 3))
                return i - 2;
            return std::nullopt;
        }
        const bool isAction = rename_.kind == NameKind::Action;
        if (isAction && !(is(i + 1, {"."}) && is(i + 2, {"held", "held_for", "pressed", "released"})))
            return std::nullopt;
        const LuaToken* argument = literalArgument(tokens_, isAction ? i + 2 : i);
        return argument ? std::optional(static_cast<std::size_t>(argument - tokens_.data())) : std::nullopt;
    }

    /// As in `vars["key_" .. colour]`, or `require("levels." .. loop_id())`.
    bool buildsOldName(std::size_t i) const {
        if (rename_.kind == NameKind::Loop) return true;
        for (const int line = tokens_[i].line; i < tokens_.size() && tokens_[i].line == line; ++i) {
            const std::string& part = tokens_[i].value;
            const std::string start = part.substr(0, part.find('%'));
            if (!start.empty() && (start != part || is(i + 1, {".."})) && rename_.from.starts_with(start))
                return true;
            if (!part.empty() && is(i - 1, {".."}) && rename_.from.ends_with(part)) return true;
        }
        return false;
    }

    Mention rewriting(std::size_t i) const {
        const LuaToken& token = tokens_[i];
        const std::string to = rename_.to.value_or("");
        Mention mention{token.offset, token.text.size(), token.line, to};
        if (isString(i)) {
            mention.replacement = luaString(to, token.text[0]);
        } else if (!isIdentifier(to) || tokenizeLua(to)[0].kind == LuaTokenKind::Keyword) {
            mention.offset = tokens_[i - 1].offset;
            mention.length += token.offset - mention.offset;
            mention.replacement = concat("[", luaString(to, '"'), "]");
        }
        return mention;
    }

    std::vector<LuaToken> tokens_;
    const Rename& rename_;
    std::string_view global_;
};

}  // namespace

std::string luaString(std::string_view text, char quote) {
    if (quote != '\'') quote = '"';
    return quote + escapeWithBackslash(text, std::string{quote, '\\', '\n'}) + quote;
}

std::vector<Mention> mentionsInScript(std::string_view text, const Rename& rename, bool isInData) {
    if (rename.kind == NameKind::Choice) return {};
    return MentionSearch(text, rename).run(isInData);
}

}  // namespace loopgraph
