#pragma once

#include <cstdint>

#include <QProcess>

class QMenu;

namespace loopgraph {

class Commands;

/// Keeps the application light or dark: as the user has chosen, or else as the system is.
class ThemeChoice final : public QObject {
    Q_OBJECT

public:
    /// The system is asked again whenever the user comes back to that window.
    explicit ThemeChoice(QWidget& window);
    ~ThemeChoice() override;

    void addCommands(Commands& commands, QMenu* menu);

protected:
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    enum class ColourScheme : std::uint8_t { System, Light, Dark };

    static ColourScheme chosen();
    bool wantsDark() const;
    void readSystemPalette();
    void askDesktop();

    QProcess desktop_;
    bool paletteIsDark_ = false;
    bool desktopIsDark_ = false;
};

}  // namespace loopgraph
