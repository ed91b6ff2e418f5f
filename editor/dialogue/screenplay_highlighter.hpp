#pragma once

#include <memory>
#include <optional>

#include <QSyntaxHighlighter>
#include <QTextBlockUserData>

#include "core/model/files.hpp"
#include "core/model/game_index.hpp"
#include "editor/dialogue/screenplay.hpp"
#include "editor/panels/form.hpp"

namespace loopgraph {

/// What a screenplay is read against. It stays the same while the user types, so that the meaning of the text
/// does too.
struct ScreenplayContext {
    Game game;
    std::shared_ptr<const Files> files = std::make_shared<NoFiles>();
    Cast cast = castOf(game);
    VariableIndex variables{game};
};

/// What a paragraph that is not blank says.
struct ReadParagraph final : QTextBlockUserData {
    static const ReadParagraph* of(const QTextBlock& block) {
        return static_cast<ReadParagraph*>(block.userData());
    }

    DialogueLine line;
    std::optional<FieldProblem> problem;  ///< The first.
    bool lacksVariable = false;
};

/// Reads each paragraph as it changes, colours its parts, and underlines its problem.
class ScreenplayHighlighter final : public QSyntaxHighlighter {
public:
    ScreenplayHighlighter(QTextDocument* text, const QWidget& view) : QSyntaxHighlighter(text), view_(view) {}

    const ScreenplayContext& context() const { return *context_; }
    /// It applies to the paragraphs that are read from now on.
    void setContext(std::unique_ptr<ScreenplayContext> context) { context_ = std::move(context); }

private:
    void highlightBlock(const QString& text) override;

    const QWidget& view_;
    std::unique_ptr<ScreenplayContext> context_ = std::make_unique<ScreenplayContext>();
};

}  // namespace loopgraph
