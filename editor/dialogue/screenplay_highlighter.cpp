#include "editor/dialogue/screenplay_highlighter.hpp"

#include "core/model/placeholders.hpp"
#include "core/model/text.hpp"
#include "core/model/type_check.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/appearance.hpp"

namespace loopgraph {
namespace {

/// Finds the first problem of a paragraph.
class ParagraphCheck {
public:
    ParagraphCheck(std::string_view paragraph, const ScreenplayContext& context, ReadParagraph& read)
        : paragraph_(paragraph), context_(context), read_(read) {}

    void run(const ScreenplayLine& parsed) {
        if (parsed.line.guard) checkGuard(*parsed.line.guard, parsed.condition);
        if (!parsed.line.image.empty() && context_.files->look(parsed.line.image) != Files::Presence::Found) {
            report(parsed.portrait.empty() ? parsed.speaker : parsed.portrait,
                   concat("The game’s folder has no portrait ", cited(parsed.line.image), "."), Tone::Error);
        }
        for (const Placeholder& each : parsePlaceholders(paragraph_)) {
            const std::optional<ValueType> type = context_.variables.typeOf(each.name);
            if (!type) {
                read_.lacksVariable = true;
                const std::vector<std::string_view> known = context_.variables.names().texts();
                report(each.name,
                       concat("No variable is named ", cited(each.name), ".",
                              didYouMean(nearest(each.name, known))),
                       Tone::Warning);
            } else if (each.isConditional && type != ValueType::Boolean) {
                report(each.name, concat(cited(each.name), " is ", describe(*type), ", not true or false."),
                       Tone::Warning);
            }
        }
    }

private:
    void checkGuard(const std::string& guard, std::string_view typed) try {
        checkCondition(guard, context_.variables);
    } catch (const ExpressionError& error) {
        const std::size_t at = error.part.empty() ? std::string_view::npos : typed.find(error.part);
        read_.lacksVariable = error.code == Code::UnknownVariable;
        report(at == std::string_view::npos ? typed : typed.substr(at, error.part.size()), error.what(),
               Tone::Error);
    }

    void report(std::string_view part, std::string reason, Tone tone) {
        if (read_.problem) return;
        read_.problem = {std::move(reason), tone, static_cast<std::size_t>(part.data() - paragraph_.data()),
                         part.size()};
    }

    std::string_view paragraph_;
    const ScreenplayContext& context_;
    ReadParagraph& read_;
};

QTextCharFormat inkFormat(const QColor& colour, QFont::Weight weight = QFont::Normal) {
    QTextCharFormat format;
    format.setForeground(colour);
    format.setFontWeight(weight);
    return format;
}

}  // namespace

void ScreenplayHighlighter::highlightBlock(const QString& text) {
    const std::string paragraph = text.toStdString();
    const std::optional<ScreenplayLine> parsed = parseScreenplayLine(paragraph, context_->cast);
    if (!parsed) return setCurrentBlockUserData(nullptr);
    auto* read = new ReadParagraph;
    setCurrentBlockUserData(read);
    read->line = parsed->line;
    ParagraphCheck(paragraph, *context_, *read).run(*parsed);

    const std::string_view whole = paragraph;
    const auto mark = [&](std::string_view part, const QTextCharFormat& look) {
        if (part.empty()) return;
        const auto start = int(toQt({whole.data(), part.data()}).size());
        QTextCharFormat merged = format(start);
        merged.merge(look);
        setFormat(start, int(toQt(part).size()), merged);
    };
    const QPalette& palette = view_.palette();
    const QTextCharFormat quiet = inkFormat(colourOf(Tone::Quiet, palette));
    const QTextCharFormat code = inkFormat(QColor(isDark(palette) ? 0xc9a2f7 : 0x8230c4));
    mark(parsed->condition, code);
    mark(parsed->speaker, inkFormat(colourOf(Tone::Accent, palette), QFont::Bold));
    mark(parsed->portrait, quiet);
    for (const Placeholder& each : parsePlaceholders(whole)) {
        mark(whole.substr(each.open, each.name.size() + 2), code);
        mark(whole.substr(each.bar, 1), code);
        mark(whole.substr(each.close, 1), code);
    }
    for (std::size_t at = 0; (at = whole.find('\\', at)) < whole.size() - 1; at += 2)
        mark(whole.substr(at, whole[at + 1] == 'n' ? 2 : 1), quiet);
    mark(parsed->unknownFields, quiet);
    if (!read->problem) return;
    QTextCharFormat faulty;
    faulty.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    faulty.setUnderlineColor(colourOf(read->problem->tone, palette));
    mark(whole.substr(read->problem->begin, read->problem->length), faulty);
}

}  // namespace loopgraph
