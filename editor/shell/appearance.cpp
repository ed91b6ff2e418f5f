#include "editor/shell/appearance.hpp"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>

#include "editor/diagram/theme.hpp"
#include "editor/shell/painted_icon.hpp"

namespace loopgraph {
namespace {

class TintedIcon final : public PaintedIcon {
public:
    explicit TintedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QByteArray color = QApplication::palette().buttonText().color().name().toLatin1();
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 0.9);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", color)).render(painter, rect);
        painter->restore();
    }

    /// Buttons ask for it each time that they are painted or measured.
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QString key =
            "icon " + QString::number(qHashMulti(0, svg_, size.width(), size.height(), int(mode),
                                                 QApplication::palette().buttonText().color().rgb()));
        QPixmap picture;
        if (QPixmapCache::find(key, &picture)) return picture;
        picture = PaintedIcon::pixmap(size, mode, state);
        QPixmapCache::insert(key, picture);
        return picture;
    }

    QIconEngine* clone() const override { return new TintedIcon(svg_); }

private:
    QByteArray svg_;
};

/// The outline of a button, a drop-down list or a line of text, and the fill of the first two.
void drawFlatFrame(QPainter& painter, const QStyleOption& option, bool isFilled) {
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    const bool isDefault = button && button->features.testFlag(QStyleOptionButton::DefaultButton);
    const bool isDown = option.state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On);
    const QPalette::ColorRole fill = isDown                                           ? QPalette::Mid
                                     : option.state.testFlag(QStyle::State_MouseOver) ? QPalette::Button
                                                                                      : QPalette::Base;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(option.palette.color(
        isDefault || option.state.testFlag(QStyle::State_HasFocus) ? QPalette::Highlight : QPalette::Mid));
    painter.setBrush(isFilled ? option.palette.brush(fill) : Qt::NoBrush);
    painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.restore();
}

/// Fusion, with thin lines in place of its grips, boxes and gradients.
class FlatStyle final : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const QRect& room = option->rect;
        if (element == PE_IndicatorDockWidgetResizeHandle) {
            painter->fillRect(room, option->palette.mid());
        } else if (element == PE_IndicatorToolBarSeparator) {
            painter->fillRect(room.center().x(), room.top() + 6, 1, room.height() - 12,
                              option->palette.mid());
        } else if (element == PE_PanelButtonCommand || element == PE_FrameLineEdit) {
            drawFlatFrame(*painter, *option, element == PE_PanelButtonCommand);
        } else if (element != PE_FrameTabBarBase && element != PE_FrameTabWidget) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
        // Fusion's own outline cannot be seen in the dark theme.
        if (element == PE_IndicatorCheckBox) {
            painter->setPen(option->palette.placeholderText().color());
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(room.adjusted(0, 0, -1, -1));
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const QRect& room = option->rect;
        if (element == CE_ToolBar) {
            painter->fillRect(QRect(room.bottomLeft(), room.bottomRight()), option->palette.mid());
        } else if (element == CE_TabBarTabShape) {
            const QRect underline(room.left() + 8, room.bottom() - 1, room.width() - 16, 2);
            if (option->state.testFlag(State_Selected))
                painter->fillRect(underline, option->palette.highlight());
        } else {
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        if (metric == PM_DockWidgetSeparatorExtent) return 1;
        if (metric == PM_DockWidgetTitleMargin) return 5;
        return QProxyStyle::pixelMetric(metric, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText ||
            hint == SH_DockWidget_ButtonsHaveFrame) {
            return 0;
        }
        return QProxyStyle::styleHint(hint, option, widget, data);
    }

    QIcon standardIcon(StandardPixmap name, const QStyleOption* option,
                       const QWidget* widget) const override {
        if (name == SP_TitleBarCloseButton || name == SP_DockWidgetCloseButton ||
            name == SP_LineEditClearButton)
            return icon("close");
        return name == SP_TitleBarNormalButton ? icon("float")
                                               : QProxyStyle::standardIcon(name, option, widget);
    }
};

/// Without a desktop to choose a font, Qt takes the widest one there is.
void preferNarrowFont() {
    QFont font = QApplication::font();
    if (font.family() != "Sans Serif" || !QFontDatabase::hasFamily("Inter")) return;
    font.setFamily("Inter");
    font.setHintingPreference(QFont::PreferVerticalHinting);
    QApplication::setFont(font);
}

struct PaletteColours {
    QColor window, base, button, line, text, quiet, accent, link;
};

QPalette paletteOf(const PaletteColours& colors) {
    QPalette palette(colors.button, colors.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.quiet);
    }
    palette.setColor(QPalette::Base, colors.base);
    palette.setColor(QPalette::ToolTipBase, colors.base);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::Mid, colors.line);
    palette.setColor(QPalette::PlaceholderText, colors.quiet);
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colors.link);
    return palette;
}

}  // namespace

void applyLook(bool dark) {
    if (!dynamic_cast<FlatStyle*>(QApplication::style())) {
        QApplication::setStyle(new FlatStyle);
        preferNarrowFont();
    }
    const QPalette palette = paletteOf(
        dark
            ? PaletteColours{0x232832, 0x1a1e26, 0x313846, 0x3a4252, 0xe8ecf3, 0x8e98ab, 0x2f6fe0, 0x7db4ff}
            : PaletteColours{0xf1f3f7, 0xffffff, 0xf6f7fa, 0xd0d6e0, 0x1b2230, 0x6b7587, 0x2f6fe0, 0x1d5bd6});
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

bool isDark(const QPalette& palette) {
    return palette.window().color().lightness() < 128;
}

Theme themeOf(const QPalette& palette) {
    return isDark(palette) ? Theme::dark() : Theme::light();
}

QIcon icon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new TintedIcon(file.readAll())) : QIcon();
}

}  // namespace loopgraph
