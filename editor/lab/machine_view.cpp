#include "editor/lab/machine_view.hpp"

#include <cmath>

#include <QPainter>

#include "editor/document/qt_text.hpp"
#include "editor/lab/experiment.hpp"
#include "editor/panels/panel_style.hpp"

namespace loopgraph::lab {
namespace {

using namespace std::chrono_literals;

constexpr double labelWidth = 62;
constexpr double gap = 6;

double inSeconds(Microseconds time) {
    return std::chrono::duration<double>(time).count();
}

QString durationText(double seconds) {
    return std::abs(seconds) < 1 ? QObject::tr("%L1 ms").arg(std::lround(seconds * 1000))
                                 : QObject::tr("%L1 s").arg(seconds, 0, 'f', 1);
}

/// The frames that have reached the screen, oldest first.
std::vector<SimulatedFrame> shownBy(const SimulatedMachine& machine, Microseconds now) {
    return {machine.frames().begin(), std::ranges::find_if(machine.frames(), [&](const SimulatedFrame& each) {
                return each.end > now;
            })};
}

/// The paint of one side at one moment.
class MachinePainter {
public:
    MachinePainter(QWidget& widget, const Experiment& experiment, std::size_t side)
        : painter_(&widget),
          palette_(widget.palette()),
          machine_(experiment.machine(side)),
          now_(experiment.now()),
          shown_(shownBy(machine_, now_)),
          others_(shownBy(experiment.machine(1 - side), now_)),
          ink_(colourOf(side == 0 ? Tone::Accent : Tone::Warning, palette_)),
          otherInk_(colourOf(side == 0 ? Tone::Warning : Tone::Accent, palette_)) {
        painter_.setRenderHint(QPainter::Antialiasing);
    }

    void screen(const QRectF& box) {
        panel(box);
        const QRectF field = box.adjusted(14, 30, -14, -10);
        const auto at = [&](Point ball) {
            return QPointF(field.left() + ball.x * field.width(), field.bottom() - ball.y * field.height());
        };
        painter_.setPen(Qt::NoPen);
        for (const SimulatedFrame& frame : shown_) {
            QColor trail = ink_;
            trail.setAlphaF(static_cast<float>(0.6 * std::max(1 - inSeconds(now_ - frame.end) / 1.5, 0.0)));
            painter_.setBrush(trail);
            if (trail.alpha() > 0) painter_.drawEllipse(at(frame.ball), 2, 2);
        }
        painter_.setBrush(ink_);
        painter_.drawEllipse(at(shown_.empty() ? Point{} : shown_.back().ball), 7, 7);
        painter_.setBrush(Qt::NoBrush);
        painter_.setPen(QPen(otherInk_, 1.5));
        if (!others_.empty()) painter_.drawEllipse(at(others_.back().ball), 8.5, 8.5);
        caption(box.adjusted(10, 6, -10, -6));
    }

    void rates(const QRectF& box) {
        double frames = 0;
        double steps = 0;
        const Microseconds since = std::max<Microseconds>(now_ - SimulatedMachine::history, 0s);
        for (const SimulatedFrame& frame : shown_) {
            frames += frame.end > since ? 1 : 0;
            steps += frame.end > since ? frame.steps : 0;
        }
        const double span = inSeconds(std::max<Microseconds>(now_ - since, 1ms));
        text(box, QObject::tr("%L1 frames/s, %L2 steps/s")
                      .arg(std::lround(frames / span))
                      .arg(std::lround(steps / span)));
        text(box, QObject::tr("game time %L1 s").arg(inSeconds(machine_.gameTime()), 0, 'f', 1), Tone::Normal,
             Qt::AlignRight | Qt::AlignVCenter);
    }

    /// Each is as wide as it took, so that sleep shows as a gap.
    void frames(const QRectF& box) {
        const QRectF plot = plotArea(box, QObject::tr("frames"), {});
        for (const SimulatedFrame& frame : machine_.frames()) bar(plot, frame, 1, 0.55F);
    }

    void steps(const QRectF& box) {
        int most = 3;
        for (const SimulatedFrame& frame : machine_.frames()) most = std::max(most, frame.steps);
        const QRectF plot = plotArea(box, QObject::tr("steps"), QObject::tr("0 to %L1").arg(most));
        for (const SimulatedFrame& frame : machine_.frames())
            bar(plot, frame, static_cast<double>(frame.steps) / most, 1);
    }

    void lag(const QRectF& box) {
        QPolygonF line;
        for (const SimulatedFrame& frame : machine_.frames()) {
            line << QPointF(inSeconds(frame.start), inSeconds(frame.lagBefore))
                 << QPointF(inSeconds(frame.start), inSeconds(frame.lagAfter));
        }
        if (machine_.isRunning()) line << QPointF(inSeconds(now_), inSeconds(now_ - machine_.gameTime()));
        const double low = std::min(line.boundingRect().top(), 0.0);
        const double high = std::max(line.boundingRect().bottom(), 0.0);
        const QRectF plot = plotArea(box, QObject::tr("lag"), durationText(high >= -low ? high : low));
        const auto height = [&](double lag) {
            return plot.bottom() - plot.height() * (lag - low) / std::max(high - low, 0.05);
        };
        for (QPointF& point : line) point = {xOfTime(plot, point.x()), height(point.y())};
        painter_.setPen(colourOf(Tone::Line, palette_));
        painter_.drawLine(QLineF(plot.left(), height(0), plot.right(), height(0)));
        painter_.setPen(ink_);
        // One long line that crosses itself is slow to smooth.
        for (qsizetype i = 1; i < line.size(); ++i) painter_.drawLine(line[i - 1], line[i]);
    }

    void alpha(const QRectF& box) {
        const QRectF plot = plotArea(box, QObject::tr("alpha"), QObject::tr("0 to 1"));
        for (const SimulatedFrame& frame : machine_.frames()) {
            const QPointF dot(xOfTime(plot, inSeconds(frame.start)),
                              plot.bottom() - frame.alpha * plot.height());
            painter_.fillRect(QRectF(dot - QPointF(1.25, 1.25), QSizeF(2.5, 2.5)), ink_);
        }
    }

    void timeAxis(const QRectF& box) {
        painter_.setClipping(false);
        const QRectF axis = box.adjusted(labelWidth, 0, 0, 0);
        text(axis, QObject::tr("%L1 s ago").arg(inSeconds(SimulatedMachine::history)), Tone::Quiet);
        text(axis, QObject::tr("real time %L1 s").arg(inSeconds(now_), 0, 'f', 1), Tone::Quiet,
             Qt::AlignRight | Qt::AlignVCenter);
    }

private:
    void panel(const QRectF& box) {
        drawRounded(painter_, box, palette_.base().color(), colourOf(Tone::Line, palette_));
    }

    void text(const QRectF& box, const QString& words, Tone tone = Tone::Normal,
              int flags = Qt::AlignVCenter) {
        painter_.setPen(colourOf(tone, palette_));
        painter_.drawText(box, flags, words);
    }

    void caption(const QRectF& box) {
        if (!machine_.failure().empty())
            return text(box, toQt(machine_.failure()), Tone::Error, Qt::TextWordWrap);
        text(box, QObject::tr("step %L1").arg(machine_.run().stepNumber()), Tone::Quiet, Qt::AlignRight);
        const Program& program = machine_.run().program();
        const LoopId loop = shown_.empty() ? program.start : shown_.back().loop;
        const QFont usual = painter_.font();
        painter_.setFont(emphasised(usual));
        text(box.adjusted(0, 0, -100, 0),
             loop == none ? QObject::tr("The game is over") : toQt(program.game.loops[loop].shownName()),
             Tone::Normal, Qt::TextSingleLine);
        painter_.setFont(usual);
    }

    /// Draws a plot's name, scale and frame, and gives the room for its marks.
    QRectF plotArea(const QRectF& box, const QString& name, const QString& scale) {
        painter_.setClipping(false);
        text(box, name, Tone::Normal, scale.isEmpty() ? Qt::AlignVCenter : Qt::AlignTop);
        text(box.adjusted(0, painter_.fontMetrics().height(), 0, 0), scale, Tone::Quiet, Qt::AlignTop);
        const QRectF border = box.adjusted(labelWidth, 0, 0, 0);
        panel(border);
        painter_.setClipRect(border.adjusted(4, 1, -4, -1));
        return border.adjusted(4, 5, -4, -5);
    }

    double xOfTime(const QRectF& plot, double seconds) const {
        return plot.right() -
               plot.width() * (inSeconds(now_) - seconds) / inSeconds(SimulatedMachine::history);
    }

    void bar(const QRectF& plot, const SimulatedFrame& frame, double share, float opacity) {
        const double left = xOfTime(plot, inSeconds(frame.start));
        const double width = xOfTime(plot, inSeconds(frame.end)) - left;
        QColor colour = ink_;
        colour.setAlphaF(opacity);
        painter_.fillRect(QRectF(left, plot.bottom() - share * plot.height(),
                                 std::max(width - 1, width * 0.6), share * plot.height()),
                          colour);
    }

    QPainter painter_;
    QPalette palette_;
    const SimulatedMachine& machine_;
    Microseconds now_;
    std::vector<SimulatedFrame> shown_;
    std::vector<SimulatedFrame> others_;
    QColor ink_;
    QColor otherInk_;
};

}  // namespace

MachineView::MachineView(std::size_t side) : side_(side) {
    setMinimumSize(380, 360);
}

void MachineView::display(const Experiment* experiment) {
    experiment_ = experiment;
    update();
}

void MachineView::paintEvent(QPaintEvent* /*event*/) {
    if (!experiment_) return;
    const double line = fontMetrics().height() + 2;
    const double share = (height() - 3.5 * line - 6 * gap) / 6;
    double top = 0;
    const auto next = [&](double tall) {
        return QRectF(0, std::exchange(top, top + std::floor(tall) + gap), width(), std::floor(tall));
    };
    MachinePainter painting(*this, *experiment_, side_);
    painting.screen(next(3 * share));
    painting.rates(next(line));
    painting.frames(next(1.5 * line));
    painting.steps(next(share));
    painting.lag(next(share));
    painting.alpha(next(share));
    painting.timeAxis(next(line));
}

}  // namespace loopgraph::lab
