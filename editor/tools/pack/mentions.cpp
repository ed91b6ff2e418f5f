#include "editor/tools/pack/mentions.hpp"

#include <algorithm>
#include <optional>

#include "core/model/text.hpp"

namespace loopgraph::pack {
namespace {

struct Token {
    std::string_view text;  ///< A string's is without its quotes.
    bool isString = false;
    std::size_t line = 0;

    bool is(std::string_view word) const { return !isString && text == word; }
};

/// Takes `[==[…]==]` off the text if it starts so, and gives what is inside.
std::optional<std::string_view> takeLongBracket(std::string_view& rest) {
    const std::size_t second = rest.find_first_not_of('=', 1);
    if (!rest.starts_with('[') || second == rest.npos || rest[second] != '[') return std::nullopt;
    const std::string closer = concat("]", std::string(second - 1, '='), "]");
    const std::size_t end = std::min(rest.find(closer, second), rest.size());
    const std::string_view inside = rest.substr(second + 1, end - second - 1);
    rest.remove_prefix(std::min(end + closer.size(), rest.size()));
    return inside;
}

std::string_view takeQuoted(std::string_view& rest) {
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
    const std::string_view inside = rest.substr(1, end - 1);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    return inside;
}

/// A name with its dots, such as `gfx.image`; or `..`; or any one other character.
std::string_view takeWord(std::string_view& rest) {
    std::size_t end = rest.starts_with("..") ? 2 : 1;
    const auto goesOn = [&] {
        return isIdentifierPart(rest[end]) || (rest[end] == '.' && !rest.substr(end).starts_with(".."));
    };
    while (isIdentifierStart(rest[0]) && end < rest.size() && goesOn()) ++end;
    const std::string_view word = rest.substr(0, end);
    rest.remove_prefix(end);
    return word;
}

std::vector<Token> tokensOf(std::string_view rest) {
    std::vector<Token> tokens;
    for (std::size_t line = 1; !rest.empty();) {
        const char* start = rest.data();
        if (rest.starts_with("--")) {
            rest.remove_prefix(2);
            if (!takeLongBracket(rest)) rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
        } else if (rest[0] == '"' || rest[0] == '\'') {
            tokens.push_back({takeQuoted(rest), true, line});
        } else if (const auto inside = takeLongBracket(rest)) {
            tokens.push_back({*inside, true, line});
        } else if (const std::string_view word = takeWord(rest); word[0] > ' ') {
            tokens.push_back({word, false, line});
        }
        line += std::count(start, rest.data(), '\n');
    }
    return tokens;
}

/// The first argument of a call of the first token, if that is one string as it stands.
const Token* literalArgument(std::span<const Token> call) {
    const auto isPlain = [](const Token& token) {
        return token.isString && token.text.find_first_of("\\\n") == token.text.npos;
    };
    if (call.size() > 1 && isPlain(call[1])) return &call[1];
    if (call.size() > 3 && call[1].is("(") && isPlain(call[2]) && (call[3].is(")") || call[3].is(",")))
        return &call[2];
    return nullptr;
}

std::string pathOfModule(std::string name) {
    if (name.ends_with(".lua")) return name;
    if (name.find('/') == name.npos) std::ranges::replace(name, '.', '/');
    return name + ".lua";
}

}  // namespace

bool isImage(std::string_view path) {
    const std::string lower = lowerAscii(path);
    return lower.ends_with(".png") || lower.ends_with(".jpg") || lower.ends_with(".jpeg");
}

bool isImageOrSound(std::string_view path) {
    const std::string lower = lowerAscii(path);
    return isImage(path) || lower.ends_with(".wav") || lower.ends_with(".ogg");
}

bool looksLikeAsset(std::string_view text) {
    const bool isPattern = text.find_first_of("%*{$:\\\n") != text.npos;
    const bool isSentence = text.find(' ') < text.find('/');
    return isImageOrSound(text) && text.rfind('.') > 0 && !isPattern && !isSentence;
}

Mentions mentionsIn(std::string_view script) {
    const std::vector<Token> tokens = tokensOf(script);
    Mentions mentions;
    const Token* taken = nullptr;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const bool isRequire = token.is("require");
        const bool takesAsset = token.is("gfx.image") || token.is("gfx.image_size") ||
                                token.is("sound.play") || token.is("sound.music");
        if (isRequire || takesAsset) {
            taken = literalArgument(std::span(tokens).subspan(i));
            if (!taken) {
                mentions.computesModules |= isRequire;
            } else if (const std::string text(taken->text); isRequire) {
                mentions.files.push_back({Mention::Kind::Module, pathOfModule(text), taken->line});
            } else {
                mentions.files.push_back({Mention::Kind::Asset, text, taken->line});
            }
        } else if (token.isString && &token != taken && looksLikeAsset(token.text)) {
            if (i + 1 < tokens.size() && tokens[i + 1].is("..")) continue;
            const char first = token.text[0];
            const bool isEnding = (i > 0 && tokens[i - 1].is("..")) || first == '_' || first == '-';
            mentions.files.push_back({isEnding ? Mention::Kind::Ending : Mention::Kind::Name,
                                      std::string(token.text), token.line});
        }
    }
    return mentions;
}

}  // namespace loopgraph::pack
