#pragma once

#include "ui/charts/class_matrix_painter.h"
#include "ui/charts/cloud_painter.h"
#include "ui/charts/matrix_painter.h"
#include "ui/charts/plot_frame.h"

namespace cutpoint {

/// What a figure shows at a cursor: no layers, if it has no overlay or only a message.
Overlay overlayOf(const Figure& figure, const Cursor& cursor);
/// None for a table or a matrix.
std::span<const Layer> layersOf(const Overlay& overlay);

/// Draws a figure, for the screen and for files alike, in two parts: one that stands still and one that follows the
/// cursor. Keep it from figure to figure, and it reuses whatever has not changed.
class FigurePainter {
public:
    /// `overlay` is the figure's own at this cursor.
    void show(FigurePtr figure, Overlay overlay, Cursor cursor);
    /// Empty for the figure's own axes.
    void setZoom(std::optional<Viewport> zoom);
    /// Where room is short, leaves out the note or the caption rather than make the text smaller.
    void setTerse(bool terse);
    /// Makes a plot as high as it is wide.
    void setSquareFrame(bool square);
    /// Marks the titles of these axes as menus.
    void setMenuAxes(Qt::Orientations axes);

    /// Call before painting. True if the still part has changed.
    bool layOut(const QRectF& room, const Theme& theme);
    void paintStill(const Canvas& canvas);
    void paintMoving(const Canvas& canvas);

    /// As it is drawn: a diagram is fitted to its room.
    const FigurePtr& figure() const { return figure_; }
    const Overlay& overlay() const { return overlay_; }
    const std::optional<Viewport>& zoom() const { return zoom_; }
    /// The axis whose title is a menu and lies under the pixel.
    std::optional<Qt::Orientation> menuAt(QPointF pixel) const;
    /// Null if no box lies under the pixel.
    const Box* boxAt(QPointF pixel) const;
    /// The figure's own axes, padded.
    Viewport wholeView() const;
    const Axis& xAxis() const { return overlay_.x ? *overlay_.x : figure_->x; }
    const Axis& yAxis() const { return overlay_.y ? *overlay_.y : figure_->y; }

    // These describe the last layout, and are null for other kinds of figure.
    const Mapping* mapping() const { return frame_ ? &frame_->mapping() : nullptr; }
    const PlotFrame* frame() const { return frame_ ? &*frame_ : nullptr; }
    const MatrixPainter* matrix() const { return matrix_ ? &*matrix_ : nullptr; }
    const ClassMatrixPainter* classMatrix() const { return classMatrix_ ? &*classMatrix_ : nullptr; }
    const std::vector<CloudPainter>& clouds() const { return clouds_; }

private:
    void fit();
    void placeWords();
    bool fitContent(int textSize, double leastHeight);
    bool fitDiagram(int& textSize, double leastHeight);
    void layOutDiagram();
    Theme layerTheme(const Theme& theme) const;
    FramePlan framePlan(int textSize) const;
    std::span<const Layer> stillLayers() const;

    FigurePtr given_;
    FigurePtr figure_;
    QSizeF diagramRoom_; ///< that `figure_` is fitted to, in heights of its text
    Overlay overlay_;
    Cursor cursor_;
    std::optional<Viewport> zoom_;
    bool terse_ = false;
    bool squareFrame_ = false;
    Qt::Orientations menuAxes_;
    bool stale_ = true;

    QRectF room_;
    Theme theme_;
    int wordsSize_ = 0;      ///< of the caption and the note
    QString longestCaption_; ///< its room is kept, so that the plot does not jump as the caption changes
    bool withCaption_ = false;
    bool withNote_ = false;
    QRectF contentBox_;
    QRectF captionBox_;
    TextBlock caption_;
    TextBlock note_;
    std::optional<PlotFrame> frame_;
    std::optional<MatrixPainter> matrix_;
    std::optional<ClassMatrixPainter> classMatrix_;
    std::vector<CloudPainter> clouds_;
};

} // namespace cutpoint
