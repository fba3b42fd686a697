#include "tests/ui/charts/samples.h"

#include <cmath>

namespace cutpoint::test {
namespace {

Figure awkwardLines() {
    Figure figure = curveFigure();
    figure.title = longName(0);
    figure.x = {longName(1), -250000, 1250000};
    figure.y = {"収入の中央値（万ドル）<=50K", -7, 1, Axis::Format::PowerOfTen};
    figure.note = "A slice: <img src='x'> and the other features are held at their medians.";
    figure.layers = {Area{"Band", Ink::Accent, {{0, -1}, {2e6, -3}, {2e6, -5}, {0, -2}}},
                     Line{longName(2), seriesInk(0), {{-1e300, 0}, {5e5, -2}, {9e5, -9}, {1e6, -4}}},
                     Line{"<=50K", seriesInk(1), {{0, -6}, {1e6, 0}}, Stroke::Dashed},
                     Guide{Qt::Vertical, 1.2e6, "threshold <b>"}};
    return figure;
}

Figure awkwardBars() {
    Figure figure{.title = "Weights", .x = {"Weight", -3, 4}, .y = {{}, -0.5, 7.5}};
    Bars bars{{}, Ink::Positive};
    for (int index = 0; index < 8; ++index) {
        figure.y.categories << (index % 3 == 0 ? longName(index) : index % 3 == 1 ? "住宅の築年数" : "<=50K");
        bars.bars << QRectF(0, index - 0.35, index - 3.0, 0.7);
    }
    figure.layers = {bars};
    return figure;
}

Figure showing(const QString& title, const Overlay& overlay) {
    return {.title = title, .note = "Held-out rows", .overlay = [overlay](const Cursor&) { return overlay; }};
}

} // namespace

QString longName(int number) {
    return QString("median_household_income_of_the_surrounding_census_district_%1").arg(number);
}

Cloud sampleCloud(std::size_t rows, std::size_t onePositiveIn) {
    ScoredRows scored{std::make_shared<const Table>(std::vector<Column>(), rows), Rows(rows), BinaryLabels(rows),
                      Scores(rows)};
    std::vector<QPointF> points(rows);
    for (Row row = 0; row < rows; ++row) {
        const double radius = std::sqrt(-2 * std::log(1 - std::fmod(row * 0.7548776662, 1)));
        const double angle = row * 3.5804358;
        scored.rows[row] = row;
        scored.labels[row] = row % onePositiveIn == 1;
        points[row] = {radius * std::cos(angle) + (scored.labels[row] ? 1 : -1), radius * std::sin(angle)};
        scored.scores[row] = points[row].x();
    }
    return {.rows = std::make_shared<const ScoredRows>(std::move(scored)),
            .points = std::make_shared<const std::vector<QPointF>>(std::move(points)),
            .positiveName = ">50K",
            .negativeName = "<=50K"};
}

Figure cloudFigure(const Cloud& cloud) {
    return {.title = "Boundary",
            .x = {"x", -5, 5},
            .y = {"y", -4, 4},
            .layers = {Shading{{-5, -4, 10, 8}, {4, 1}, {-1, -0.4F, 0.4F, 1}}, cloud}};
}

Figure curveFigure() {
    Figure figure{.title = "Curve",
                  .x = {"False positive rate", 0, 1, Axis::Format::Percent},
                  .y = {"Recall", 0, 1, Axis::Format::Percent}};
    Line line{"Held-out", Ink::Accent};
    for (int step = 0; step <= 100; ++step)
        line.points << QPointF(step / 100.0, std::sqrt(step / 100.0));
    figure.layers = {line};
    figure.overlay = [](const Cursor& cursor) {
        const QPointF at(cursor.threshold, std::sqrt(std::abs(cursor.threshold)));
        return Overlay{std::vector<Layer>{Dots{{}, Ink::FalseNegative, {at}, Dots::Shape::Handle, "here"}},
                       QString("Threshold %1").arg(cursor.threshold.shown)};
    };
    return figure;
}

std::vector<FigurePtr> awkwardFigures() {
    const Matrix matrix{longName(3),
                        "<=50K 以下",
                        {{{"True positive", "1,234,567", 0.6, true},
                          {"False positive", "15", 0.1},
                          {"False negative", "10", 0.05, false, true},
                          {"True negative", "85", 1}}}};
    Sheet sheet{{"Feature", "<=50K", "Spread"}};
    for (int row = 0; row < 4; ++row)
        sheet.rows.push_back({{row % 2 == 0 ? longName(row) : "住宅の築年数", {}, seriesInk(row)},
                              {"1,234.5", 1234.5},
                              {.histogram = {0.2F, 1, 0.6F, 0, 0.1F}}});
    Figure cloud = cloudFigure(sampleCloud(300));
    cloud.x.title = longName(4);
    cloud.y.title = longName(5);
    std::vector<FigurePtr> figures;
    for (const Figure& figure :
         {awkwardLines(), awkwardBars(), cloud, showing("Matrix", {matrix, "44 / (44 + 15)"}),
          showing("Sheet", {sheet}), Figure{.title = "Message", .message = longName(6) + " is not a number."}})
        figures.push_back(std::make_shared<const Figure>(figure));
    return figures;
}

int countPixels(const QImage& image, const QColor& colour, int tolerance) {
    const QImage plain = image.convertToFormat(QImage::Format_RGB32);
    const QRgb wanted = colour.rgb();
    int count = 0;
    for (const QRgb pixel : std::span(reinterpret_cast<const QRgb*>(plain.constBits()), plain.width() * plain.height()))
        count += std::abs(qRed(pixel) - qRed(wanted)) + std::abs(qGreen(pixel) - qGreen(wanted)) +
                     std::abs(qBlue(pixel) - qBlue(wanted)) <=
                 tolerance;
    return count;
}

} // namespace cutpoint::test
