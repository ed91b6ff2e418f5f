#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <vector>

#include <QLabel>

#include "editor/panels/look.hpp"

class QBoxLayout;
class QScrollArea;

// A form is built once, from widgets that each know how to read their part of the document. After a change it
// is refreshed, never rebuilt, so the focus and the cursor stay where they are.

namespace loopgraph {

using Condition = std::function<bool()>;

/// A text that is fixed, or worked out at each refresh.
struct Words : std::function<QString()> {
    Words(const char* text = "") : Words(QString(text)) {}
    Words(const QString& text) : function([text] { return text; }) {}
    template <std::invocable Make>
    Words(Make make) : function(std::move(make)) {}
};

struct Mistake {
    std::string reason;
    Tone tone = Tone::Error;
    std::size_t begin = 0;  ///< The faulty part, in bytes.
    std::size_t length = 0;
    bool isRefusal = false;  ///< The game has not taken the text.
};

/// A widget that shows a part of the document.
class Live {
public:
    virtual ~Live() = default;

    virtual void refresh() = 0;
    /// Applies what has been typed but not applied yet.
    virtual void commit() {}
    /// What it showed is gone: it drops what was typed, and reads nothing until the next refresh.
    virtual void forget() {}
    virtual std::optional<Mistake> mistake() const { return std::nullopt; }
};

/// Plain text that never widens its form.
class Caption final : public QLabel, public Live {
public:
    explicit Caption(Words words, Tone tone = Tone::Quiet, bool wraps = false);

    void refresh() override { setText(words_()); }
    void setTone(Tone tone);
    /// Takes the width of its text, and no share of the rest of its row.
    void keepWidth() { setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed); }

private:
    void paintEvent(QPaintEvent* event) override;

    Words words_;
    Tone tone_;
};

class Row;
class Section;

class Form : public QWidget, public Live {
public:
    Form();

    /// A widget that is not shown is not refreshed, so it may rely on its condition.
    template <class Widget>
    Widget& add(Widget* widget, const Condition& shownIf = {}) {
        place(widget, shownIf);
        return *widget;
    }
    /// A row that starts with a label, which may be empty.
    Row& row(const QString& label, const Condition& shownIf = {});
    /// A row as wide as the form.
    Row& line(const Condition& shownIf = {});
    /// The name of what the form shows.
    void addHeading(Words words);
    Section& section(const QString& name, Words summary, bool open, const Condition& shownIf = {});
    void addRule(const Condition& shownIf = {});
    /// A remark, shown while it has words.
    void hint(const Words& words);
    /// As many forms as `count` says, each filled once by `fill`.
    void repeat(const std::function<std::size_t()>& count, std::function<void(Form&, std::size_t)> fill);

    void refresh() override;
    void commit() override;
    void forget() override;
    std::optional<Mistake> mistake() const override;

    /// Gives the keyboard to the last widget of that name that is shown, if there is one.
    bool focusOn(const QString& name);

protected:
    std::size_t size() const { return parts_.size(); }
    void orderTabStops();
    QBoxLayout* box_;

private:
    struct Part {
        QWidget* widget;
        Live* live;
        Condition shownIf;
    };
    void place(QWidget* widget, const Condition& shownIf);
    void collectShown(QWidgetList& widgets, bool hiddenToo) const;

    std::vector<Part> parts_;
};

/// Widgets side by side, above the reason for the first mistake among them.
class Row final : public Form {
public:
    explicit Row(int indent);

    void refresh() override;
    /// Has the row that holds the field show its mistake anew.
    static void explain(const QWidget& field);

private:
    void showReason();

    Caption* reason_;
};

/// A heading that folds its body away, and then sums it up.
class Section final : public Form {
public:
    Section(const QString& name, Words title, Words summary, bool open);

    Row& head() const { return *head_; }
    Form& body() const { return *body_; }
    void setOpen(bool open);

private:
    Row* head_;
    Form* body_;
    bool open_;
};

/// The width of a row's label.
int labelWidth(const QWidget& widget);

/// Makes the form the content of a scroll area that it never widens.
void scrollIn(QScrollArea& area, Form* form);

}  // namespace loopgraph
