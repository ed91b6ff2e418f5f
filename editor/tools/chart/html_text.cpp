#include "editor/tools/chart/html_text.hpp"

#include <array>
#include <map>

#include <utf8proc.h>

#include "core/model/text.hpp"
#include "editor/tools/chart/chart.hpp"
#include "editor/tools/chart/text_cursor.hpp"

namespace loopgraph::chart {
namespace {

bool isListed(std::string_view word, std::string_view list) {
    return list.find(concat(" ", word, " ")) != none;
}

/// What stands in the place of a tag, given without its angle brackets. Nothing if it is no known tag.
std::optional<std::string_view> replacementFor(std::string_view tag) {
    const bool closes = tag.starts_with('/');
    tag.remove_prefix(closes);
    const std::string name = lowerAscii(tag.substr(0, tag.find_first_of(" \t\n/")));
    if (name == "br") return "\n";
    if (isListed(name, " tr p div li h1 h2 h3 h4 h5 h6 ")) return closes ? "\n" : "";
    if (isListed(name, " td th ")) return closes ? " " : "";
    if (isListed(name,
                 " a b big center code em font hr i img o ol s small span strong sub sup table u ul vr "))
        return "";
    return std::nullopt;
}

std::map<std::string_view, std::int32_t> namedEntities() {
    std::map<std::string_view, std::int32_t> codes{
        {"quot", '"'},   {"amp", '&'},    {"apos", '\''},  {"lt", '<'},     {"gt", '>'},     {"num", '#'},
        {"colon", ':'},  {"semi", ';'},   {"lpar", '('},   {"rpar", ')'},   {"ndash", U'–'}, {"mdash", U'—'},
        {"lsquo", U'‘'}, {"rsquo", U'’'}, {"ldquo", U'“'}, {"rdquo", U'”'}, {"bull", U'•'},  {"hellip", U'…'},
        {"euro", U'€'},  {"trade", U'™'}, {"larr", U'←'},  {"uarr", U'↑'},  {"rarr", U'→'},  {"darr", U'↓'},
        {"harr", U'↔'},  {"infin", U'∞'}, {"ne", U'≠'},    {"le", U'≤'},    {"ge", U'≥'},    {"hearts", U'♥'},
        {"check", U'✓'}};
    const auto addRun = [&](std::int32_t code, std::string_view names) {
        for (; !names.empty(); names.remove_prefix(names.find(' ') + 1))
            codes[names.substr(0, names.find(' '))] = code++;
    };
    addRun(U'Α', "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho ");
    addRun(U'Σ', "Sigma Tau Upsilon Phi Chi Psi Omega ");
    addRun(U'α',
           "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigmaf "
           "sigma tau upsilon phi chi psi omega ");
    addRun(
        0xA0,
        "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 "
        "sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc "
        "Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve "
        "Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute "
        "acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde "
        "ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml ");
    return codes;
}

std::optional<std::int32_t> codeOf(std::string_view entity) {
    static const auto findOrAdd = namedEntities();
    if (const auto known = findOrAdd.find(entity); known != findOrAdd.end()) return known->second;
    if (!entity.starts_with('#')) return std::nullopt;
    const bool isHex = entity.starts_with("#x") || entity.starts_with("#X");
    const auto code = parseNumber<std::int32_t>(entity.substr(isHex ? 2 : 1), isHex ? 16 : 10);
    return code && utf8proc_codepoint_valid(*code) ? code : std::nullopt;
}

}  // namespace

std::string withoutTags(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t end = text[at] == '<' ? text.find_first_of("<>", at + 1) : none;
        const auto standIn = end != none && text[end] == '>'
                                 ? replacementFor(text.substr(at + 1, end - at - 1))
                                 : std::nullopt;
        plain += standIn.value_or(text.substr(at, 1));
        if (standIn) at = end;
    }
    return plain;
}

std::string trimmedLines(std::string_view text) {
    std::string tidy;
    while (!text.empty()) {
        std::string_view line = takeLine(text);
        while (!line.empty() && isBlank(line.front())) line.remove_prefix(1);
        while (!line.empty() && isBlank(line.back())) line.remove_suffix(1);
        if (!tidy.empty()) tidy += '\n';
        tidy += line;
    }
    tidy.resize(tidy.find_last_not_of('\n') + 1);
    return tidy;
}

std::string withoutEntities(std::string_view text) {
    constexpr std::size_t longestEntity = 10;
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t length = text[at] == '&' ? text.substr(at + 1, longestEntity).find(';') : none;
        if (const auto code = length == none ? std::nullopt : codeOf(text.substr(at + 1, length))) {
            std::array<utf8proc_uint8_t, 4> bytes{};
            plain.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(*code, bytes.data()));
            at += length + 1;
        } else {
            plain += text[at];
        }
    }
    return plain;
}

bool needsEntity(std::string_view text, std::size_t at) {
    const char c = text[at];
    const bool isAtAnEnd = at == 0 || at + 1 == text.size();
    if (c == '\n') return isAtAnEnd;
    if (c == ' ') return isAtAnEnd || text[at - 1] == '\n' || text[at + 1] == '\n';
    return (c >= 0 && c < ' ') || c == '\x7F';
}

}  // namespace loopgraph::chart
