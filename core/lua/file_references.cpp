#include "core/lua/file_references.hpp"

#include <algorithm>

#include "core/lua/tokenizer.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

using LuaTokens = std::span<const LuaToken>;

/// The index that follows the bracket which closes the one at `at`.
std::size_t skipBrackets(LuaTokens tokens, std::size_t at) {
    for (int depth = 0; at < tokens.size();) {
        if (tokens[at].isAnyOf({"(", "[", "{"})) ++depth;
        if (tokens[at].isAnyOf({")", "]", "}"})) --depth;
        ++at;
        if (depth == 0) break;
    }
    return at;
}

/// Skips an operand of `..` that is no string.
std::size_t skipOperand(LuaTokens tokens, std::size_t at) {
    while (at < tokens.size()) {
        const LuaToken& token = tokens[at];
        const bool belongs = token.kind == LuaTokenKind::Name || token.kind == LuaTokenKind::Number ||
                             token.isAnyOf({"(", "[", ".", ":", "...", "#", "+", "-", "*", "/", "//", "%"});
        if (!belongs) break;
        at = skipBrackets(tokens, at);
    }
    return at;
}

/// Reads the concatenation that starts with the string at `at`, and marks its strings as `joined`.
FileReference readConcatenation(LuaTokens tokens, std::size_t at, std::vector<bool>& joined) {
    FileReference reference{.isComputed = at > 0 && tokens[at - 1].is(".."),
                            .line = tokens[at].line,
                            .offset = tokens[at].offset,
                            .length = tokens[at].text.size()};
    std::string glob = reference.isComputed ? "*" : "";
    for (; at < tokens.size(); ++at) {
        if (tokens[at].kind == LuaTokenKind::String) {
            joined[at] = true;
            reference.name += tokens[at].value;
            glob += globOfFormat(tokens[at++].value);
        } else {
            glob += '*';
            at = skipOperand(tokens, at);
        }
        if (at == tokens.size() || !tokens[at].is("..")) break;
        reference.isComputed = true;
    }
    if (reference.isComputed) reference.name = glob;
    return reference;
}

/// How many characters the placeholder at the start of the text has; 0 if there is none.
std::size_t placeholderLength(std::string_view text) {
    const auto endOf = [&](std::size_t start, auto belongs) {
        while (start < text.size() && belongs(text[start])) ++start;
        return start;
    };
    if (text.starts_with('%')) {
        const std::size_t end = endOf(1, [](char c) { return isDigit(c) || c == '.' || c == '-'; });
        return end < text.size() && std::string_view("sdixXfg").find(text[end]) != text.npos ? end + 1 : 0;
    }
    if (text.starts_with('{')) {
        const std::size_t end = endOf(1, isIdentifierPart);
        return text.substr(end).starts_with('}') ? end + 1 : 0;
    }
    return text.starts_with('$') ? endOf(1, isIdentifierPart) : 0;
}

void noteName(LuaTokens tokens, std::size_t at, FileReferences& found) {
    if (at == 0 || tokens[at].kind != LuaTokenKind::Name) return;
    if (tokens[at - 1].is(".")) found.fieldNames.emplace(tokens[at].text);
    if (tokens[at - 1].isAnyOf({"{", ",", ";"}) && at + 1 < tokens.size() && tokens[at + 1].is("="))
        found.tableKeys.emplace(tokens[at].text);
}

}  // namespace

FileReferences findFileReferences(std::string_view script) {
    const std::vector<LuaToken> tokens = tokenizeLua(script);
    FileReferences found;
    std::vector<bool> joined(tokens.size());
    int blockDepth = 0;
    const LuaToken* wholeArgument = nullptr;
    ReferenceKind argumentKind{};
    bool isAlternative = false;
    std::size_t endOfRequire = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const LuaToken& token = tokens[i];
        if (token.isAnyOf({"function", "if", "do", "repeat"})) ++blockDepth;
        if (token.isAnyOf({"end", "until"})) --blockDepth;
        noteName(tokens, i, found);

        const bool mayLoad =
            token.isAnyOf({"require", "image", "image_size", "play", "music", "load_map", "read_json"});
        const std::string callee = mayLoad ? dottedNameEndingAt(tokens, i) : "";
        const bool isRequire = callee == "require" || callee == "_G.require";
        const bool isData = callee == "world.load_map" || callee == "read_json";
        if (isRequire || isData || callee == "gfx.image" || callee == "gfx.image_size" ||
            callee == "sound.play" || callee == "sound.music") {
            wholeArgument = literalArgument(tokens, i);
            argumentKind = isRequire ? ReferenceKind::Module
                           : isData  ? ReferenceKind::Data
                                     : ReferenceKind::Media;
            isAlternative = i > 0 && tokens[i - 1].isAnyOf({"and", "or"});
        }
        if (isRequire && !wholeArgument) {
            const bool isCall = i + 2 < tokens.size() && tokens[i + 1].is("(");
            endOfRequire = isCall ? skipBrackets(tokens, i + 1) : 0;
            found.requiresUnknownName |= !isCall || tokens[i + 2].kind != LuaTokenKind::String;
        }
        if (token.kind != LuaTokenKind::String || joined[i]) continue;

        FileReference& reference = found.references.emplace_back(readConcatenation(tokens, i, joined));
        reference.isWholeArgument = &token == wholeArgument;
        reference.isConditional = blockDepth > 0 || isAlternative;
        if (reference.isWholeArgument) {
            reference.kind = argumentKind;
        } else if (i < endOfRequire) {
            reference.kind = ReferenceKind::Module;
        }
    }
    return found;
}

std::vector<std::string> modulePaths(std::string name) {
    if (name.ends_with(".lua")) return {name};
    if (name.find('/') == name.npos) std::ranges::replace(name, '.', '/');
    return {name + ".lua", name + "/init.lua"};
}

std::string escapeGlob(std::string_view text) {
    return escapeWithBackslash(text, "*?[\\");
}

std::string globOfFormat(std::string_view format) {
    std::string glob;
    while (!format.empty()) {
        const std::size_t length = placeholderLength(format);
        glob += length > 0 ? "*" : escapeGlob(format.substr(0, 1));
        format.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return glob;
}

}  // namespace loopgraph
