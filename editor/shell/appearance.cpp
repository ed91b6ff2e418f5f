#include "editor/shell/appearance.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QProcess>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>

namespace loopgraph {
namespace {

class TintedIcon final : public QIconEngine {
public:
    explicit TintedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QByteArray color = QApplication::palette().buttonText().color().name().toLatin1();
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 0.9);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", color)).render(painter, rect);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

    QIconEngine* clone() const override { return new TintedIcon(svg_); }

private:
    QByteArray svg_;
};

/// Fusion, without its grips and gradients round the canvas.
class QuietStyle final : public QProxyStyle {
public:
    QuietStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element == PE_IndicatorDockWidgetResizeHandle) {
            const QRect& gap = option->rect;
            const QRect line = gap.width() > gap.height()
                                   ? QRect(gap.left(), gap.center().y(), gap.width(), 1)
                                   : QRect(gap.center().x(), gap.top(), 1, gap.height());
            return painter->fillRect(line, option->palette.mid());
        }
        if (element != PE_FrameTabBarBase) QProxyStyle::drawPrimitive(element, option, painter, widget);
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        if (element != CE_ToolBar) return QProxyStyle::drawControl(element, option, painter, widget);
        painter->fillRect(QRect(option->rect.bottomLeft(), option->rect.bottomRight()),
                          option->palette.mid());
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText) return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
};

struct Colors {
    QColor window, base, button, line, text, quiet, accent, link;
};

QPalette paletteOf(const Colors& colors) {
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

/// Qt learnt to tell only in 6.5. Before that it shows in its palette on some desktops, and not on others.
bool systemIsDark() {
    if (QApplication::palette().window().color().lightness() < 128) return true;
    if (qEnvironmentVariable("GTK_THEME").contains("dark", Qt::CaseInsensitive)) return true;
    if (qEnvironmentVariableIsEmpty("XDG_CURRENT_DESKTOP")) return false;
    QProcess settings;
    settings.start("gsettings", {"get", "org.gnome.desktop.interface", "color-scheme"});
    return settings.waitForFinished(300) && settings.readAllStandardOutput().contains("dark");
}

}  // namespace

void applyColorScheme(ColorScheme scheme) {
    // Asked before the palette is ours.
    static const bool darkByDefault = systemIsDark();
    if (!dynamic_cast<QuietStyle*>(QApplication::style())) QApplication::setStyle(new QuietStyle);
    const bool dark = scheme == ColorScheme::System ? darkByDefault : scheme == ColorScheme::Dark;
    const QPalette palette = paletteOf(
        dark ? Colors{0x232832, 0x1a1e26, 0x313846, 0x3a4252, 0xe8ecf3, 0x8e98ab, 0x2f6fe0, 0x7db4ff}
             : Colors{0xf1f3f7, 0xffffff, 0xf6f7fa, 0xd0d6e0, 0x1b2230, 0x6b7587, 0x2f6fe0, 0x1d5bd6});
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QIcon icon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new TintedIcon(file.readAll())) : QIcon();
}

}  // namespace loopgraph
