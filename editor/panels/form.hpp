#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <vector>

#include <QLabel>

#include "editor/panels/panel_style.hpp"

class QBoxLayout;
class QScrollArea;

// A form is built once, from widgets that each know how to read their part of the document. After a change it
// is refreshed, never rebuilt, so the focus and the cursor stay where they are.

namespace loopgraph {

using Condition = std::function<bool()>;

/// A text that is fixed, or worked out at each refresh.
struct DynamicText : std::function<QString()> {
    DynamicText(const char* text = "") : DynamicText(QString(text)) {}
    DynamicText(const QString& text) : function([text] { return text; }) {}
    template <std::invocable Make>
    DynamicText(Make make) : function(std::move(make)) {}
};

struct FieldProblem {
    std::string reason;
    Tone tone = Tone::Error;
    std::size_t begin = 0;  ///< The faulty part, in bytes.
    std::size_t length = 0;
    bool isRefusal = false;  ///< The game has not taken the text.
    QString fixText;         ///< The button that calls `fix`, if there is one.
    std::function<void()> fix;
};

/// A widget that shows a part of the document.
class BoundWidget {
public:
    virtual ~BoundWidget() = default;

    virtual void refresh() = 0;
    /// Applies what has been typed but not applied yet.
    virtual void commit() {}
    /// Called when what it shows is gone. It drops pending input, and reads nothing until the next refresh.
    virtual void unbind() {}
    virtual std::optional<FieldProblem> problem() const { return std::nullopt; }
};

/// Plain text that never widens its form.
class FormLabel final : public QLabel, public BoundWidget {
public:
    explicit FormLabel(DynamicText words, Tone tone = Tone::Quiet, bool wraps = false);

    void refresh() override { setText(words_()); }
    void setTone(Tone tone);
    /// Takes the width of its text, and no share of the rest of its row.
    void keepWidth() { setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed); }

private:
    void paintEvent(QPaintEvent* event) override;

    DynamicText words_;
    Tone tone_;
};

class FormRow;
class FormSection;

class Form : public QWidget, public BoundWidget {
public:
    Form();

    /// A widget that is not shown is not refreshed, so it may rely on its condition.
    template <class Widget>
    Widget& add(Widget* widget, const Condition& shownIf = {}) {
        place(widget, shownIf);
        return *widget;
    }
    /// A row that starts with a label, which may be empty.
    FormRow& row(const QString& label, const Condition& shownIf = {});
    /// A row as wide as the form.
    FormRow& line(const Condition& shownIf = {});
    /// The name of what the form shows.
    void addHeading(DynamicText words);
    FormSection& section(const QString& name, DynamicText summary, bool open, const Condition& shownIf = {});
    void addSeparator(const Condition& shownIf = {});
    /// A remark, shown unless it is empty.
    void hint(const DynamicText& words);
    /// As many forms as `count` says, each filled once by `fill`.
    void repeat(const std::function<std::size_t()>& count, std::function<void(Form&, std::size_t)> fill);

    void refresh() override;
    void commit() override;
    void unbind() override;
    std::optional<FieldProblem> problem() const override;

    /// Focuses the last widget of that name that is shown, if there is one.
    bool focusOn(const QString& name);

protected:
    std::size_t size() const { return parts_.size(); }
    void orderTabStops();
    QBoxLayout* box_;

private:
    struct FormPart {
        QWidget* widget;
        BoundWidget* bound;
        Condition shownIf;
    };
    void place(QWidget* widget, const Condition& shownIf);
    void collectShown(QWidgetList& widgets, bool hiddenToo) const;

    std::vector<FormPart> parts_;
};

/// Widgets side by side, above the reason for the first problem among them.
class FormRow final : public Form {
public:
    explicit FormRow(int indent);

    void refresh() override;
    /// Updates the message of the row that holds the field.
    static void showProblemOf(const QWidget& field);

private:
    void showReason();

    FormLabel* reason_;
    FlatButton* fix_;
};

/// A collapsible part of a form, which shows a summary while it is closed.
class FormSection final : public Form {
public:
    FormSection(const QString& name, DynamicText title, DynamicText summary, bool open);

    FormRow& head() const { return *head_; }
    Form& body() const { return *body_; }
    void setOpen(bool open);
    void refresh() override;

private:
    DynamicText title_;
    FlatButton* toggle_;
    FormRow* head_;
    Form* body_;
    bool open_;
};

/// Makes the form the content of a scroll area that it never widens.
void scrollIn(QScrollArea& area, Form* form);

}  // namespace loopgraph
