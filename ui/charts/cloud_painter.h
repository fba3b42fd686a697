#pragma once

#include "ui/charts/canvas.h"
#include "ui/charts/geometry.h"

#include <QImage>

namespace cutpoint {

/// The mark of a row of one class, given how it is called.
Mark markOf(Cloud::Colouring colouring, bool positive, bool calledPositive);

/// The mark of a row of one of many classes. A call of `classCount` is undecided.
Mark classMark(Cloud::Colouring colouring, int truth, int called, int classCount);

/// Draws a cloud at any threshold, in a time that does not grow with its rows. A large cloud is binned once, and one
/// row, chosen blindly, stands for each bin. A rare class and the selection are binned apart, so that they stay in
/// view.
class CloudPainter {
public:
    struct Spot {
        QPointF pixel;
        double score = 0;
        std::uint32_t index = 0; ///< in the cloud
        bool positive = false;
        std::uint8_t round = 0; ///< later rounds lie on top
    };

    CloudPainter(const Canvas& canvas, Cloud cloud, const Mapping& mapping);

    void paint(const Canvas& canvas, const Cursor& cursor);

    const Cloud& cloud() const { return cloud_; }
    /// The rows that are drawn.
    const std::vector<Spot>& spots() const { return spots_; }

private:
    void select(const std::shared_ptr<const Selection>& selection);
    void paintSpots(const Canvas& canvas, const std::vector<Spot>& spots, double radius, double cut, bool rings);

    Cloud cloud_;
    Mapping mapping_;
    std::vector<Spot> spots_;
    double radius_ = 0;
    bool crowded_ = false; ///< so that rings would hide the rows round them
    std::shared_ptr<const Selection> selection_;
    std::vector<Spot> selected_;
    QImage sheet_; ///< what the marks are stamped on
};

} // namespace cutpoint
