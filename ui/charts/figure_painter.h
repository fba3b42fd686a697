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
    /// On the screen, text stays readable: the words under a figure are cut short sooner than made tiny.
    explicit FigurePainter(Medium medium = Medium::Image) : onScreen_(medium == Medium::Screen) {}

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

    /// Scrolls a forest plot on the screen.
    void setFirstRow(int row);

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
    /// The whole caption and note, if they are cut short and lie under the pixel.
    QString cutWordsAt(QPointF pixel) const;
    /// Those of a forest plot that were last painted, and those that were not; 0 for other figures.
    int rowsShown() const { return rowsShown_; }
    int rowsHidden() const;
    /// The room above the caption and the note.
    const QRectF& contentBox() const { return contentBox_; }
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
    int leastText() const { return onScreen_ ? readableText(theme_.textSize) : smallestText; }
    TextBlock wordsBlock(const QString& words) const;
    void fit();
    int placeWords();
    bool fitContent(int textSize, double leastHeight);
    bool fitDiagram(int& textSize, double leastHeight);
    void layOutDiagram();
    Theme layerTheme(const Theme& theme) const;
    FramePlan framePlan(int textSize) const;
    std::span<const Layer> stillLayers() const;

    bool onScreen_;
    FigurePtr given_;
    FigurePtr figure_;
    QSizeF diagramRoom_; ///< that `figure_` is fitted to, in heights of its text
    Overlay overlay_;
    Cursor cursor_;
    std::optional<Viewport> zoom_;
    bool terse_ = false;
    bool squareFrame_ = false;
    Qt::Orientations menuAxes_;
    int firstRow_ = 0;
    int rowsShown_ = 0;
    bool stale_ = true;

    QRectF room_;
    Theme theme_;
    int wordsSize_ = 0;                   ///< of the caption and the note
    int mostLines_ = TextBlock::anyLines; ///< of each of them
    QString longestCaption_;              ///< its room is kept, so that the plot does not jump as the caption changes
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
