#include "editor/diagram/painting.hpp"

namespace loopgraph::geometry {
namespace {

constexpr FontSpec enlargedFont{9, 10, true};
constexpr FontSpec enlargedFrameFont{13, 16, true};

/// Which parts of the view, in pixels, have a name on them already.
class NameMask {
public:
    explicit NameMask(const Rect& view)
        : view_(view),
          columns_(cellOf(view.width()) + 1),
          isTaken_(std::size_t(columns_) * (cellOf(view.height()) + 1)) {}

    /// False if some of it is taken.
    bool take(const Rect& rect) {
        const Point first = view_.nearestTo(rect.corner()) - view_.corner();
        const Point last = view_.nearestTo({rect.right, rect.bottom}) - view_.corner();
        // Most names are refused, and nearly always a corner shows that.
        for (const double y : {first.y, last.y}) {
            for (const double x : {first.x, last.x}) {
                if (isTaken_[cellOf(y) * columns_ + cellOf(x)]) return false;
            }
        }
        for (const bool marks : {false, true}) {
            for (int y = cellOf(first.y); y <= cellOf(last.y); ++y) {
                for (int x = cellOf(first.x); x <= cellOf(last.x); ++x) {
                    if (!marks && isTaken_[y * columns_ + x]) return false;
                    isTaken_[y * columns_ + x] = marks;
                }
            }
        }
        return true;
    }

private:
    static int cellOf(double pixels) { return int(pixels / 2); }

    Rect view_;
    int columns_;
    std::vector<bool> isTaken_;
};

Rect scaled(const Rect& rect, double scale) {
    return {rect.left * scale, rect.top * scale, rect.right * scale, rect.bottom * scale};
}

Size sizeIn(const FontSpec& font, const WrappedText& name) {
    return {name.size.width * font.size / nameFont.size + 6, double(name.lines.size()) * font.lineHeight + 3};
}

void paintName(const PaintContext& context, const DiagramNode& node, const FontSpec& font, const Rect& rect) {
    const Theme::Swatch swatch = context.swatchOf(node);
    const bool isSelected = context.emphasis.selected.contains(node.place);
    context.fillRounded(rect, 3, isSelected ? context.theme.accent : swatch.outline);
    context.fillRounded(rect.grown(-1), 2, swatch.fill);
    context.write(node.shape.name, font, rect.grown(-2, 0), context.theme.text);
}

}  // namespace

void paintEnlargedNames(const PaintContext& context, const std::vector<const DiagramNode*>& boxes) {
    // With very many boxes, only a few names are shown, or they would hide the picture.
    const double spacing = boxes.size() > 4 * maxDetailedBoxes                      ? 30
                           : boxes.size() > maxDetailedBoxes && context.scale < 0.2 ? 4
                                                                                    : -1;
    const bool showsOnlyRegions = context.scale < 0.12 && context.frames.size() > 2;
    NameMask mask(scaled(context.view, context.scale));
    const Rect dirty = scaled(context.dirty, context.scale);
    context.painter.save();
    context.painter.scale(1 / context.scale, 1 / context.scale);
    for (const DiagramNode* frame : context.frames) {
        // The name stays in view as long as some of the frame does.
        const Rect view = scaled(context.view, context.scale).grown(-10);
        const Rect whole = scaled(frame->rect, context.scale);
        const Rect room =
            Rect::between(view.nearestTo(whole.corner()), view.nearestTo({whole.right, whole.bottom}));
        const Size size = sizeIn(enlargedFrameFont, frame->shape.name);
        const double header = (frame->solid.bottom - frame->rect.top) * context.scale;
        for (const double left : {room.left + 3, room.right - 3 - size.width}) {
            const Rect rect = Rect::at(
                {left, std::max(view.top, whole.top + std::min(2.0, header - 4 - size.height))}, size);
            if (size.width > 2 * room.width() || !mask.take(rect)) continue;
            paintName(context, *frame, enlargedFrameFont, rect);
            break;
        }
    }
    for (const bool wantsLandmarks : {true, false}) {
        for (const DiagramNode* box : boxes) {
            if (showsOnlyRegions && box->kind == LoopKind::Stage) continue;
            const bool isLandmark = box == context.picture.start() || box->arrowEnds > 6 ||
                                    (box->kind != LoopKind::Stage && box->kind != LoopKind::Menu);
            if (box->place.isNote() || isLandmark != wantsLandmarks) continue;
            const Rect room = scaled(box->rect, context.scale);
            const bool showsMore = box->shape.panel || (context.showsLabels() && !box->shape.tags.empty());
            const double y =
                showsMore ? room.top + box->shape.nameRect.centre().y * context.scale : room.centre().y;
            const Size size = sizeIn(enlargedFont, box->shape.name);
            const Rect rect = Rect::around({room.centre().x, y}, size);
            if (!mask.take(rect.grown(spacing)) || !(rect | room).overlaps(dirty)) continue;
            if (room.grown(2).holds(rect)) {
                context.write(box->shape.name, enlargedFont, rect, context.theme.text);
            } else {
                paintName(context, *box, enlargedFont, showsMore ? rect : rect | room);
            }
        }
    }
    context.painter.restore();
}

}  // namespace loopgraph::geometry
