#include "ui/charts/qt_chart.h"

#include <QCategoryAxis>
#include <QChart>
#include <QCoreApplication>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QValueAxis>

#include <future>

namespace cutpoint {
namespace {

/// A chart with nothing but a plot area, which sits in a margin so wide that Qt Charts never hides a label.
class BareChart {
public:
    BareChart() : chart_(new QChart) {
        scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
        scene_.addItem(chart_);
        chart_->legend()->hide();
        chart_->setBackgroundVisible(false);
    }

    QChart& chart() const { return *chart_; }

    void resize(QSizeF plot) {
        chart_->setPlotArea({QPointF(margin, margin), plot});
        chart_->resize(plot + QSizeF(2 * margin, 2 * margin));
        chart_->layout()->activate();
    }

    void render(QPainter& painter, const QRectF& area) {
        scene_.render(&painter, area.adjusted(-margin, -margin, margin, margin), chart_->geometry(),
                      Qt::IgnoreAspectRatio);
    }

private:
    static constexpr double margin = 1000;
    QGraphicsScene scene_;
    QChart* chart_;
};

/// Both axes run from 0 to 1, and carry our own ticks as categories: those of Qt Charts are not round.
class AxesChart {
public:
    AxesChart() {
        bare_.chart().addAxis(x_, Qt::AlignBottom);
        bare_.chart().addAxis(y_, Qt::AlignLeft);
        for (QCategoryAxis* axis : {x_, y_}) {
            axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
            axis->setTruncateLabels(false);
            axis->setRange(0, 1);
            axis->setStartValue(-1);
        }
    }

    void draw(QPainter& painter, const Theme& theme, const Mapping& mapping, const std::vector<Tick>& x,
              const std::vector<Tick>& y, const QFont& font) {
        setTicks(*x_, x, mapping.shown.x, mapping.area.width());
        setTicks(*y_, y, mapping.shown.y, mapping.area.height());
        const double width = std::max(1.0, std::floor(theme.scale()));
        for (QCategoryAxis* axis : {x_, y_}) {
            axis->setLabelsFont(font);
            axis->setLabelsBrush(theme.colour(Ink::Muted));
            axis->setLinePen(QPen(tint(theme, theme.colour(Ink::Muted), 0.55), width));
            axis->setGridLinePen(QPen(theme.grid(), width));
        }
        bare_.resize(mapping.area.size());
        // Thin lines are sharp along the middle of a pixel.
        bare_.render(painter, mapping.area.translated(-0.5, 0.5));
    }

private:
    static void setTicks(QCategoryAxis& axis, const std::vector<Tick>& ticks, const Stretch& stretch, double pixels) {
        for (const QString& label : axis.categoriesLabels())
            axis.remove(label);
        axis.setStartValue(-1);
        const QString space = axis.orientation() == Qt::Vertical ? "&nbsp;" : "";
        // Labels are HTML and must all differ, and one on the very edge is dropped.
        for (const Tick& tick : ticks)
            axis.append(tick.label.toHtmlEscaped() + space + "<!--" + QString::number(axis.count()) + "-->",
                        std::clamp(std::round(stretch.shareOf(tick.value) * pixels) / pixels, 1e-6, 1 - 1e-6));
        axis.setVisible(!ticks.empty());
    }

    BareChart bare_;
    QCategoryAxis* x_ = new QCategoryAxis;
    QCategoryAxis* y_ = new QCategoryAxis;
};

/// A plot so large that every line fits as it is, one unit to a pixel, and no line needs a new layout.
class LineChart {
public:
    LineChart() {
        bare_.chart().addSeries(series_);
        for (const auto side : {Qt::AlignBottom, Qt::AlignLeft}) {
            auto* axis = new QValueAxis;
            axis->hide();
            bare_.chart().addAxis(axis, side);
            series_->attachAxis(axis);
            axis->setRange(0, extent);
            axis->setReverse(side == Qt::AlignLeft);
        }
        bare_.resize({extent, extent});
    }

    void draw(QPainter& painter, const QRectF& area, const std::vector<QPolygonF>& lines, const QPen& pen) {
        const QPointF origin = area.topLeft() - QPointF(pen.widthF(), pen.widthF());
        series_->setPen(pen);
        for (const QPolygonF& line : lines) {
            series_->replace(line.translated(-origin));
            bare_.render(painter, {origin, QSizeF(extent, extent)});
        }
        series_->replace(QList<QPointF>{{}});
    }

private:
    static constexpr double extent = 16384;
    BareChart bare_;
    QLineSeries* series_ = new QLineSeries;
};

/// Made when first needed, and destroyed with the application.
template <class Chart>
Chart& sharedChart() {
    static std::unique_ptr<Chart> chart;
    if (!chart) {
        chart = std::make_unique<Chart>();
        qAddPostRoutine([] { chart.reset(); });
    }
    return *chart;
}

/// `draw` must own what it uses, since a cancelled job does not wait for it.
QPicture recordOnUiThread(const Job& job, const std::function<void(QPainter&)>& draw) {
    const auto task = std::make_shared<std::packaged_task<QPicture()>>([draw] {
        QPicture picture;
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        draw(painter);
        painter.end();
        return picture;
    });
    std::future<QPicture> recorded = task->get_future();
    QMetaObject::invokeMethod(QCoreApplication::instance(), [task] { (*task)(); });
    while (recorded.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready)
        job.checkpoint();
    return recorded.get();
}

void replay(QPainter& painter, const QPicture& picture) {
    // A picture scales itself by the device's resolution, which ours must not.
    painter.save();
    painter.scale(1.0 * picture.logicalDpiX() / painter.device()->logicalDpiX(),
                  1.0 * picture.logicalDpiY() / painter.device()->logicalDpiY());
    painter.drawPicture(0, 0, picture);
    painter.restore();
}

bool isNoisy(const std::vector<QPolygonF>& lines, const QRectF& area) {
    double length = 0;
    for (const QPolygonF& line : lines)
        for (qsizetype index = 1; index < line.size(); ++index)
            length += (line[index] - line[index - 1]).manhattanLength();
    return length > 8 * (area.width() + area.height());
}

} // namespace

ChartAxes::ChartAxes(const Canvas& canvas, const Mapping& mapping, const std::vector<Tick>& x,
                     const std::vector<Tick>& y, const QFont& font)
    : picture_(recordOnUiThread(canvas.job, [theme = canvas.theme, mapping, x, y, font](QPainter& painter) {
          sharedChart<AxesChart>().draw(painter, theme, mapping, x, y, font);
      })) {}

void ChartAxes::paint(QPainter& painter) const {
    replay(painter, picture_);
}

void paintChartLines(const Canvas& canvas, const QRectF& area, const std::vector<QPolygonF>& lines, QPen pen) {
    if (lines.empty())
        return;
    canvas.painter.setBrush(Qt::NoBrush); // Qt Charts would fill the line with it

    // A noisy line is drawn thin and solid: its dashes could not be seen, and a thick pen is slow.
    if (isNoisy(lines, area))
        pen = QPen(pen.color(), canvas.medium == Medium::Screen ? 0 : 1);
    // Qt Charts draws a solid line segment by segment, which leaves it rough. One endless dash makes it a single path.
    if (pen.style() == Qt::SolidLine && !pen.isCosmetic()) {
        pen.setDashPattern({1e5, 1});
        pen.setCapStyle(Qt::FlatCap);
    }
    if (canvas.medium == Medium::Screen) {
        sharedChart<LineChart>().draw(canvas.painter, area, lines, pen);
        return;
    }
    replay(canvas.painter, recordOnUiThread(canvas.job, [area, lines, pen](QPainter& painter) {
               sharedChart<LineChart>().draw(painter, area, lines, pen);
           }));
}

} // namespace cutpoint
