#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>

#include "editor/panels/binding.hpp"
#include "editor/panels/form.hpp"
#include "editor/tools/edit/explanations.hpp"

// The fields that are not typed into. Each applies its value at once.

namespace loopgraph {

class ChoiceField final : public QComboBox, public BoundWidget {
public:
    struct ChoiceOption {
        std::string value;
        QString text;
        QString meaning;  ///< Shown after the text in the open list.
        std::optional<LoopKind> swatch;
        bool operator==(const ChoiceOption&) const = default;
    };
    using Options = std::vector<ChoiceOption>;

    /// A value that is none of the options is shown as it is.
    ChoiceField(Binding binding, std::function<Options()> options);

    void refresh() override;
    void unbind() override;

    void showPopup() override;

private:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    Binding binding_;
    std::function<Options()> listOptions_;
    Options options_;
    bool isBound_ = false;
};

/// An option for each word of the enumeration.
template <class Enum>
ChoiceField::Options optionsFor() {
    ChoiceField::Options options;
    for (const std::string_view word : wordsFor<Enum>) {
        const Enum value = fromWord<Enum>(word).value();
        options.push_back({std::string(word), toQt(word), meaningOf(value)});
        if constexpr (std::is_same_v<Enum, LoopKind>) options.back().swatch = value;
    }
    return options;
}

class FlagField final : public QCheckBox, public BoundWidget {
public:
    FlagField(Binding binding, const QString& text, const QString& tip = {});

    void refresh() override;

private:
    void nextCheckState() override;
    bool hitButton(const QPoint& /*point*/) const override { return true; }

    Binding binding_;
};

/// Once clicked, it captures the next key or mouse button. Its menu has those that are awkward to press.
class KeyField final : public QToolButton, public BoundWidget {
public:
    KeyField(Binding binding, bool offersAnyKey);

    void refresh() override;
    void unbind() override { setChecked(false); }
    std::optional<FieldProblem> problem() const override { return problem_; }

private:
    void take(std::string_view key);
    /// Unlike QToolButton::showMenu(), it runs no event loop of its own.
    void openMenu() { menu()->popup(mapToGlobal(rect().bottomLeft())); }

    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

    Binding binding_;
    bool offersAnyKey_;
    std::optional<FieldProblem> problem_;
};

}  // namespace loopgraph
