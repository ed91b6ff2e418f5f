#pragma once

#include <QCheckBox>
#include <QComboBox>

#include "editor/panels/binding.hpp"
#include "editor/panels/form.hpp"

// The fields that are not typed into. Each applies its value at once.

namespace loopgraph {

class ChoiceField final : public QComboBox, public Live {
public:
    struct Option {
        std::string value;
        QString text;
        QString tip;
        std::optional<LoopKind> swatch;
        bool operator==(const Option&) const = default;
    };
    using Options = std::vector<Option>;

    /// A value that is none of the options is shown as it is.
    ChoiceField(Binding binding, std::function<Options()> options);

    void refresh() override;
    void forget() override;
    QSize sizeHint() const override { return {0, controlHeight(*this)}; }
    QSize minimumSizeHint() const override { return sizeHint(); }
    void showPopup() override;

private:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    Binding binding_;
    std::function<Options()> makeOptions_;
    Options options_;
    bool isCurrent_ = false;
};

/// An option for each word of the enumeration, with a tip each.
template <class Enum, std::size_t Count>
ChoiceField::Options optionsFor(const std::array<const char*, Count>& tips) {
    static_assert(Count == wordsFor<Enum>.size());
    ChoiceField::Options options;
    for (std::size_t i = 0; i < Count; ++i) {
        options.push_back({std::string(wordsFor<Enum>[i]), toQt(wordsFor<Enum>[i]), tips[i]});
    }
    return options;
}

class FlagField final : public QCheckBox, public Live {
public:
    FlagField(Binding binding, const QString& text, const QString& tip = {});

    void refresh() override;

private:
    void nextCheckState() override;
    bool hitButton(const QPoint& /*point*/) const override { return true; }
    void paintEvent(QPaintEvent* event) override;

    Binding binding_;
};

/// Pressed, it takes the next key or mouse button. Its menu has those that are awkward to press.
class KeyField final : public QAbstractButton, public Live {
public:
    KeyField(Binding binding, bool offersAnyKey);

    void refresh() override;
    void forget() override { setChecked(false); }
    std::optional<Mistake> mistake() const override { return mistake_; }
    QSize sizeHint() const override { return {0, controlHeight(*this)}; }

private:
    void take(std::string_view key);
    void showMenu();
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    Binding binding_;
    bool offersAnyKey_;
    std::optional<Mistake> mistake_;
};

}  // namespace loopgraph
